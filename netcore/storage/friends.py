"""The people we have played with, remembered by identity key."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum

from netcore.errors import Malformed, Problem
from netcore.platform.home import Home
from netcore.text import NAME, look_alike

FILE = "friends.json"
MAX_FRIENDS = 2_000
MAX_FILE_BYTES = 1 << 20

_ENTRY = re.compile(rb'("[^"\n]{1,99}")\s{0,9}:\s{0,9}("(?:[^"\\\n]|\\.){1,199}")')
_DAMAGED = "{} is damaged, so some friends may show as unknown; restore it, or play them again."


class Acquaintance(StrEnum):
    YOU = "you"
    FRIEND = "friend"
    UNKNOWN = "unknown"
    NEW_KEY = "new key"  # a friend's name, but not that friend's key


class Friends:
    def __init__(self, home: Home, own_fingerprint: str | None) -> None:
        self._home = home
        self._own = own_fingerprint
        self._names, damaged = self._load()
        self.fault = _DAMAGED.format(home.path / FILE) if damaged is not None else None

    def judge(self, name: str, fingerprint: str) -> Acquaintance:
        namesakes = {key for key, known in self._names.items() if look_alike(known, name)}
        if namesakes and fingerprint not in {self._own, *namesakes}:  # even another friend's key
            return Acquaintance.NEW_KEY
        return self.judge_key(fingerprint)

    def judge_key(self, fingerprint: str) -> Acquaintance:
        if fingerprint == self._own:
            return Acquaintance.YOU
        return Acquaintance.FRIEND if fingerprint in self._names else Acquaintance.UNKNOWN

    def remember(self, people: dict[str, str]) -> None:
        """Add names by fingerprint. The list is a courtesy, so a failed write stops no game."""
        stored, damaged = self._load()
        self._names = stored | {key: name for key, name in people.items() if key != self._own}
        newest = dict(list(self._names.items())[-MAX_FRIENDS:])
        with suppress(Problem):
            if damaged:
                self._home.set_aside(FILE, damaged)
            self._home.save(FILE, json.dumps(newest, indent=1).encode())

    def _load(self) -> tuple[dict[str, str], bytes | None]:
        """The entries that are sound, and the file's content unless that is all of it."""
        try:
            with (self._home.path / FILE).open("rb") as file:
                content = file.read(MAX_FILE_BYTES)
        except (FileNotFoundError, NotADirectoryError):
            return {}, None
        except OSError:
            return {}, b""
        try:
            return {key: NAME.read(name) for key, name in json.loads(content).items()}, None
        except (ValueError, AttributeError, RecursionError, Malformed):
            return dict(_salvage(content)), content


def _salvage(content: bytes) -> Iterator[tuple[str, str]]:
    for entry in _ENTRY.findall(content):
        with suppress(ValueError, Malformed):
            key, name = json.loads(b"[%b, %b]" % entry)
            yield key, NAME.read(name)
