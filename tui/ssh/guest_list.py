"""The guests who have proved an SSH key at this host's door, kept from one evening to the next."""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple, dataclass

from netcore.codec import fields, number, string
from netcore.errors import Malformed, Problem
from netcore.platform.home import Home
from netcore.storage.identity import derived_seed
from netcore.text import NAME, look_of

FILE = "ssh-guests.json"
MAX_ENTRIES = 500  # those who came longest ago are dropped
MAX_PEOPLE_A_KEY = 1 << 20  # in a file that is read
MAX_FILE_BYTES = 1 << 20


def key_id(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()


def _login(user_name: str) -> str:
    return look_of(NAME.clean(user_name))


@dataclass(frozen=True, slots=True)
class Person:
    """One row in the score."""

    key: str  # as `key_id` gives it
    number: int  # 0, unless several people share the key


@dataclass(frozen=True, slots=True)
class _Entry:
    login: str
    name: str  # empty until they have been in the room


class GuestList:
    """A key's first person has the same identity even if this list is lost."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._changed: dict[Person, _Entry] = {}
        self._entries, damaged = self._load()
        self.fault = (
            f"{home.path / FILE} is damaged, so SSH guests are asked their names again, and "
            "those who share a key may get each other's rows; restore it if you can."
            if damaged is not None
            else None
        )

    @property
    def is_saved(self) -> bool:
        return not self._changed

    def known_as(self, user_name: str) -> list[Person]:
        """Those who last gave this user name, and then those who were called by it."""
        login, entries = _login(user_name), self._entries.items()
        by_login = [person for person, entry in entries if entry.login == login]
        return by_login + [p for p, entry in entries if entry.name and look_of(entry.name) == login]

    def choose(self, key: str, user_name: str, taken: set[Person]) -> Person:
        """Who has come with this key. `taken` are those whom other guests already are tonight."""
        known = [person for person in self.known_as(user_name) if person.key == key]
        last = max((p.number for p in (*self._entries, *taken) if p.key == key), default=0)
        candidates = (*known, Person(key, 0), Person(key, last + 1))
        return next(person for person in candidates if person not in taken)

    def identity_seed(self, person: Person) -> bytes:
        """Raises Problem."""
        return derived_seed(self._home, "ssh guest identity", *astuple(person))

    def name_of(self, person: Person) -> str:
        return self._entries[person].name if person in self._entries else ""

    def note_arrival(self, person: Person, user_name: str) -> None:
        self._put(person, _Entry(_login(user_name), self.name_of(person)))

    def note_name(self, person: Person, name: str) -> None:
        if (entry := self._entries.get(person)) and entry.name != name:
            self._put(person, _Entry(entry.login, name))

    def save(self) -> None:
        """Keeps what another door on this home has written. A failed write stops no game."""
        if self.is_saved:
            return
        stored, damaged = self._load()
        others = [each for each in stored.items() if each[0] not in self._changed]
        newest = [*others, *self._changed.items()][-MAX_ENTRIES:]
        records = [[*astuple(person), *astuple(entry)] for person, entry in newest]
        with suppress(Problem):
            if damaged:
                self._home.set_aside(FILE, damaged)
            self._home.save(FILE, json.dumps(records).encode())
            self._entries, self._changed = dict(newest), {}

    def _put(self, person: Person, entry: _Entry) -> None:
        self._entries[person] = self._changed[person] = entry

    def _load(self) -> tuple[dict[Person, _Entry], bytes | None]:
        """The entries; or none, and the content of a file that is damaged."""
        try:
            with (self._home.path / FILE).open("rb") as file:
                content = file.read(MAX_FILE_BYTES)
        except FileNotFoundError:
            return {}, None
        except OSError:
            return {}, b""
        entries = {}
        try:
            for record in json.loads(content):
                key, place, login, name = fields(record, 4)
                entry = _Entry(string(login), NAME.clean(string(name)))
                entries[Person(string(key), number(place, MAX_PEOPLE_A_KEY))] = entry
        except (ValueError, TypeError, RecursionError, Malformed):
            return {}, content
        return entries, None
