"""The guests who have shown a key at one of the doors, kept from one evening to the next."""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from netcore.codec import Value, fields, number, string
from netcore.errors import Malformed, Problem, cause_of
from netcore.phrases import Phrase, in_turn, phrase
from netcore.platform.home import Home
from netcore.storage.identity import derived_seed
from netcore.text import NAME, name_key

MAX_ENTRIES = 500  # those who came longest ago are dropped
MAX_PEOPLE_A_KEY = 1 << 20  # in a file that is read
MAX_FILE_BYTES = 1 << 20


class ListFile(NamedTuple):
    """Where a door keeps its guest list."""

    name: str
    label: str  # under which identities are derived, so that no two doors give the same one
    if_unreadable: Phrase


SSH_GUESTS = ListFile(
    "ssh-guests.json",
    "ssh guest identity",  # not translated
    phrase(
        "So SSH guests are asked their names again, and those who share a key may get "
        "each other's rows. Restore the file, or delete it."
    ),
)
WEB_GUESTS = ListFile(
    "web-guests.json",
    "web guest identity",  # not translated
    phrase("So web guests start afresh in the score. Restore the file, or delete it."),
)


def key_id(key: bytes) -> str:
    """Hash an SSH public key or a web guest's token."""
    return hashlib.sha256(key).hexdigest()


def _login(user_name: str) -> str:
    return name_key(NAME.clean(user_name))


class Person(NamedTuple):
    """One human behind an SSH key or a token. Each has an identity, and so a row in the score."""

    key: str  # as `key_id` gives it
    number: int  # 0, unless several people share the key


class _Entry(NamedTuple):
    login: str = ""  # a web guest has none
    name: str = ""  # empty until they have been in the room
    language: str = ""  # empty until they or their client have named one
    new_key: str = ""  # of the token with which the host last let them back to a seat


class GuestList:
    """The user name, name and language that each person last had, stored in the host's home.

    The first person on each SSH key has the same identity even if this list is lost.
    """

    def __init__(self, home: Home, file: ListFile) -> None:
        self._home, self._file = home, file
        self._changed: dict[Person, _Entry] = {}
        self._entries: dict[Person, _Entry] = {}
        self.fault: Phrase | str | None = None  # why the file could not be read
        try:
            self._entries = self._load()
        except Problem as problem:
            self.fault = problem.reason

    @property
    def is_saved(self) -> bool:
        return not self._changed

    def knows(self, key: str) -> bool:
        return Person(key, 0) in self._entries or bool(self._with_new_key(key))

    def known_as(self, user_name: str) -> list[Person]:
        """Return the people who last gave this user name, and then those who had it as a name."""
        login, entries = _login(user_name), self._entries.items()
        by_login = [person for person, entry in entries if entry.login == login]
        by_name = [p for p, entry in entries if entry.name and name_key(entry.name) == login]
        return by_login + by_name

    def choose(self, key: str, user_name: str, taken: set[Person]) -> Person:
        """Decide who has come with this key. `taken` are those that other guests are tonight."""
        known = [person for person in self.known_as(user_name) if person.key == key]
        last = max((p.number for p in (*self._entries, *taken) if p.key == key), default=0)
        candidates = (*known, *self._with_new_key(key), Person(key, 0), Person(key, last + 1))
        return next(person for person in candidates if person not in taken)

    def identity_seed(self, person: Person) -> bytes:
        """Derive the seed of a person's identity key. Raises Problem if the host's is unusable."""
        return derived_seed(self._home, self._file.label, *person)

    def name_of(self, person: Person) -> str:
        return self._entries[person].name if person in self._entries else ""

    def language_of(self, person: Person) -> str:
        return self._entries[person].language if person in self._entries else ""

    def note_arrival(self, person: Person, user_name: str) -> None:
        """Those with no name of any kind are not listed, so a flood of them pushes nobody out."""
        entry = self._entries.get(person, _Entry())
        if user_name or entry.name:
            self._put(person, entry._replace(login=_login(user_name)))

    def note_name(self, person: Person, name: str) -> None:
        if (entry := self._entries.get(person, _Entry())).name != name:
            self._put(person, entry._replace(name=name))

    def note_language(self, person: Person, language: str) -> None:
        if (entry := self._entries.get(person)) and entry.language != language:
            self._put(person, entry._replace(language=language))

    def note_new_key(self, person: Person, key: str) -> None:
        """Let another token lead to this person too, unless it is somebody's already."""
        if (entry := self._entries.get(person)) and not self.knows(key):
            self._put(person, entry._replace(new_key=key))

    def save(self) -> None:
        """Write the changes, keeping what another door on this home has written.

        A file that cannot be read is left as it is. Neither that nor a failed write stops a game.
        """
        if self.is_saved:
            return
        with suppress(Problem):
            others = [each for each in self._load().items() if each[0] not in self._changed]
            newest = [*others, *self._changed.items()][-MAX_ENTRIES:]
            records = [_record(person, entry) for person, entry in newest]
            self._home.save(self._file.name, json.dumps(records).encode())
            self._entries, self._changed = dict(newest), {}

    def _with_new_key(self, key: str) -> list[Person]:
        return [person for person, entry in self._entries.items() if entry.new_key == key]

    def _put(self, person: Person, entry: _Entry) -> None:
        self._entries[person] = self._changed[person] = entry

    def _load(self) -> dict[Person, _Entry]:
        """Return the entries in the file. Raises Problem if it exists but cannot be read."""
        path = self._home.path / self._file.name
        try:
            with path.open("rb") as file:
                return dict(map(_parse_record, json.loads(file.read(MAX_FILE_BYTES))))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, TypeError, RecursionError, Malformed) as error:
            unreadable = phrase(
                "{file} cannot be read ({cause}).", file=str(path), cause=_cause(error)
            )
            raise Problem(in_turn(unreadable, self._file.if_unreadable)) from error


def _cause(error: Exception) -> Phrase | str:
    if isinstance(error, json.JSONDecodeError):
        return phrase(
            "it is damaged at line {line}, column {column}", line=error.lineno, column=error.colno
        )
    if isinstance(error, UnicodeDecodeError):
        return phrase("it is damaged at position {position}", position=error.start)
    return cause_of(error) if isinstance(error, OSError | Malformed) else phrase("it is damaged")


def _record(person: Person, entry: _Entry) -> list[Value]:
    """Leave out the optional fields at the end that are empty."""
    length = 4 if entry.new_key else 3 if entry.language else 2
    return [*person, *entry[:length]]


def _parse_record(record: Value) -> tuple[Person, _Entry]:
    length = len(record) if isinstance(record, list) and len(record) in (5, 6) else 4
    key, index, login, name, *optional = fields(record, length)
    person = Person(string(key), number(index, MAX_PEOPLE_A_KEY))
    return person, _Entry(string(login), NAME.clean(string(name)), *map(string, optional))
