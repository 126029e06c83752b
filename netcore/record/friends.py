"""The people we have played with, remembered by identity key."""

import json
from contextlib import suppress
from enum import StrEnum

from netcore.errors import Malformed, Problem
from netcore.record.home import Home
from netcore.text import NAME, look_of

FILE = "friends.json"
MAX_FRIENDS = 2_000
MAX_FILE_BYTES = 1 << 20


class Acquaintance(StrEnum):
    YOU = "you"
    FRIEND = "friend"
    UNKNOWN = "unknown"
    NEW_KEY = "new key"  # a friend's name, but not that friend's key


class Friends:
    def __init__(self, home: Home, own_fingerprint: str | None) -> None:
        self._home = home
        self._own = own_fingerprint
        self._names = self._load()

    def judge(self, name: str, fingerprint: str) -> Acquaintance:
        look = look_of(name)
        namesakes = {key for key, known in self._names.items() if look_of(known) == look}
        if namesakes and fingerprint not in {self._own, *namesakes}:  # even another friend's key
            return Acquaintance.NEW_KEY
        return self.judge_key(fingerprint)

    def judge_key(self, fingerprint: str) -> Acquaintance:
        if fingerprint == self._own:
            return Acquaintance.YOU
        return Acquaintance.FRIEND if fingerprint in self._names else Acquaintance.UNKNOWN

    def remember(self, people: dict[str, str]) -> None:
        """Add names by fingerprint. The list is a courtesy, so a failed write stops no game."""
        self._names = self._load() | {key: n for key, n in people.items() if key != self._own}
        newest = dict(list(self._names.items())[-MAX_FRIENDS:])
        with suppress(Problem):
            self._home.save(FILE, json.dumps(newest, indent=1).encode())

    def _load(self) -> dict[str, str]:
        try:
            with (self._home.path / FILE).open("rb") as file:
                stored = json.loads(file.read(MAX_FILE_BYTES))
            return {key: NAME.read(name) for key, name in stored.items()}
        except (OSError, ValueError, AttributeError, RecursionError, Malformed):
            return {}
