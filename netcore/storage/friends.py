"""The people we have played with, remembered by identity key."""

import json
from contextlib import suppress
from enum import StrEnum

from netcore.errors import Malformed, Problem, cause_of
from netcore.formats.report import Report
from netcore.phrases import Phrase, phrase
from netcore.ports.store import Store
from netcore.text import NAME, look_alike

FILE = "friends.json"
MAX_FRIENDS = 2_000
MAX_FILE_BYTES = 1 << 20


class Acquaintance(StrEnum):
    """How well this player knows a name with its key."""

    YOU = "you"
    FRIEND = "friend"
    UNKNOWN = "unknown"
    NEW_KEY = "new key"  # not translated: a friend's name, but not that friend's key


class Friends:
    """The list of friends. If its file cannot be read, it is empty and `fault` says why."""

    def __init__(self, store: Store, own_fingerprint: str | None) -> None:
        self._store, self._own = store, own_fingerprint
        self._names: dict[str, str] = {}  # by fingerprint
        self.fault: Phrase | str | None = None
        try:
            self._names = _read(store)
        except Problem as problem:
            self.fault = problem.reason

    def judge(self, name: str, fingerprint: str) -> Acquaintance:
        namesakes = {key for key, known in self._names.items() if look_alike(known, name)}
        if namesakes and fingerprint not in {self._own, *namesakes}:  # even another friend's key
            return Acquaintance.NEW_KEY
        return self.judge_key(fingerprint)

    def judge_key(self, fingerprint: str) -> Acquaintance:
        if fingerprint == self._own:
            return Acquaintance.YOU
        return Acquaintance.FRIEND if fingerprint in self._names else Acquaintance.UNKNOWN

    def judge_players(self, report: Report) -> list[Acquaintance]:
        """Judge each seat's key. A bot or a door's guest has none to hold its name to."""
        return [
            self.judge(player.name, player.fingerprint)
            if player.keeper == seat
            else self.judge_key(player.fingerprint)
            for seat, player in enumerate(report.players)
        ]

    def remember(self, people: dict[str, str]) -> None:
        """Add names by fingerprint. A file that cannot be read or written stops no game."""
        others = {key: name for key, name in people.items() if key != self._own}
        self._names |= others
        with suppress(Problem):
            self._names = _read(self._store) | others  # another window may have added some
            newest = dict(list(self._names.items())[-MAX_FRIENDS:])
            self._store.save(FILE, json.dumps(newest, indent=1).encode())


def _read(store: Store) -> dict[str, str]:
    try:
        with store.open(FILE) as file:
            stored = json.loads(file.read(MAX_FILE_BYTES))
        if not isinstance(stored, dict):
            raise Malformed(phrase("it is not a list of names by key"))
        return {key: NAME.read(name) for key, name in stored.items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError, Malformed) as error:
        raise Problem(
            phrase(
                "Cannot read {path} ({why}), so your friends show as unknown; mend it, restore "
                "it or delete it.",
                path=store.locate(FILE),
                why=cause_of(error),
            )
        ) from error
