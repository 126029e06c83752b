"""A series as its entrants agree on it, and what they sign in its course."""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

from netcore.codec import Value, at_most, blob, fields, number, optional
from netcore.crypto.hashing import DIGEST_SIZE, digest
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.room.limits import MAX_PRESENT, MAX_SERIES_GAMES, MAX_SERIES_STATEMENTS
from netcore.room.plan import Format, Plan
from netcore.room.statements import Key, Statement, StatementKind, read_key
from netcore.table.charter import SERIES_ID_SIZE
from netcore.text import NAME, TextRule

Fixture = tuple[int, ...]  # entrants, by their place in the series

_FINGERPRINT = TextRule(cells=39)


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person or a bot who plays in a series."""

    name: str
    key: Key = b""  # these three are empty for a bot
    fingerprint: str = ""
    machine: Key = b""  # their own key, or that of the member whose door guest they are

    def wire(self) -> Value:
        return [self.name, self.key, self.fingerprint, self.machine]

    @classmethod
    def read(cls, value: Value) -> Self:
        name, key, fingerprint, machine = fields(value, 4)
        if key == b"":
            return cls(NAME.read(name))
        return cls(
            NAME.read(name), read_key(key), _FINGERPRINT.read(fingerprint), read_key(machine)
        )


@dataclass(frozen=True, slots=True)
class FixtureOutcome:
    """The outcome of a game that counts, whether it was played or forfeited."""

    fixture: Fixture
    winner: int | None

    def wire(self) -> Value:
        return [self.fixture, [] if self.winner is None else [self.winner]]

    @classmethod
    def read(cls, value: Value, entrants: int) -> Self:
        listed, winner = fields(value, 2)
        outcome = cls(read_fixture(listed, entrants), optional(number, winner))
        if outcome.winner not in (None, *outcome.fixture):
            raise Malformed(phrase("a game of a series was won by someone who was not in it"))
        return outcome


@dataclass(frozen=True)
class Series:
    """The fixed facts of a series: its plan, its entrants, and anything carried over."""

    plan: Plan
    entrants: tuple[Entrant, ...]
    nonce: bytes  # random, or the id of the series from which it was carried over
    earlier: tuple[FixtureOutcome, ...] = ()  # the outcomes that were carried over
    withdrawn: Fixture = ()  # those who had withdrawn before that

    @cached_property
    def id(self) -> bytes:
        return digest("series", self.wire())[:SERIES_ID_SIZE]

    @property
    def format(self) -> Format:
        assert self.plan.format
        return self.plan.format

    @cached_property
    def people(self) -> Fixture:
        entrants = enumerate(self.entrants)
        return tuple(at for at, each in entrants if each.key and at not in self.withdrawn)

    @cached_property
    def machines(self) -> frozenset[Key]:
        return frozenset(self.entrants[at].machine for at in self.people)

    def place_of(self, key: Key) -> int | None:
        return next((at for at in self.people if self.entrants[at].key == key), None)

    def machine_of(self, key: Key) -> Key | None:
        """Return the machine for which this key's signature counts, if any."""
        if (place := self.place_of(key)) is not None:
            return self.entrants[place].machine
        return key if key in self.machines else None

    def seated(self, fixture: Fixture) -> Fixture:
        """Put entrants in the order of their seats: the people first, and then the bots."""
        return tuple(sorted(fixture, key=lambda each: not self.entrants[each].key))

    def has_a_person(self, fixture: Fixture) -> bool:
        """Return whether a person is among these.

        A bot needs one's machine, so two bots never meet.
        """
        return any(self.entrants[each].key for each in fixture)

    def wire(self) -> Value:
        entrants, earlier = ([each.wire() for each in x] for x in (self.entrants, self.earlier))
        return [self.plan.wire(), entrants, self.nonce, earlier, self.withdrawn]

    @classmethod
    def read(cls, value: Value) -> Self:
        plan, listed, nonce, earlier, withdrawn = fields(value, 5)
        entrants = at_most(MAX_PRESENT, Entrant.read, listed)
        count = len(entrants)
        series = cls(
            Plan.read(plan),
            entrants,
            blob(nonce, SERIES_ID_SIZE),
            at_most(MAX_SERIES_GAMES, partial(FixtureOutcome.read, entrants=count), earlier),
            read_fixture(withdrawn, count),
        )
        bots = sorted(each.name for each in entrants if not each.key)
        keys = {entrants[at].key for at in series.people}
        if not series.plan.format or bots != sorted(bot.name for bot in series.plan.bots):
            raise Malformed(phrase("a series does not fit its plan"))
        if count < 2 or not keys or len(keys) < len(series.people):
            raise Malformed(phrase("a series has nobody to play it"))
        return series


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A game given up for lost. It stands once more than half of the machines have signed it."""

    number: int  # of the game
    pair: Fixture  # who were to play it; empty if it is for everyone
    losers: Fixture  # one who was waited for, or a pair whose game would not start

    def wire(self) -> Value:
        return [self.number, self.pair, self.losers]

    @classmethod
    def read(cls, value: Value, entrants: int) -> Self:
        game, pair, losers = fields(value, 3)
        return cls(number(game), read_fixture(pair, entrants), read_fixture(losers, entrants))


@dataclass(frozen=True, slots=True)
class Change:
    """A proposal to end a series early, or to carry it over with a late friend in it.

    It stands once all who remain have signed it, and only for the standings that it names.
    """

    standings: bytes  # their hash
    friend: Entrant | None  # None to end it

    def wire(self) -> Value:
        return [self.standings, [self.friend.wire()] if self.friend else []]

    @classmethod
    def read(cls, value: Value) -> Self:
        standings, friend = fields(value, 2)
        return cls(blob(standings, DIGEST_SIZE), optional(Entrant.read, friend))


SeriesStatement = Forfeit | Change | int  # the last is the place of an entrant who withdraws


class SeriesRecord:
    """The statements of one series, and who has signed each. Nothing is taken back."""

    def __init__(self, series: Series, room: bytes) -> None:
        self.series, self._room = series, room
        self.statements: list[Statement] = []
        self._signers: defaultdict[SeriesStatement, set[Key]] = defaultdict(set)
        self._counts: Counter[Key] = Counter()

    def add(self, statement: Statement, *, trusted: bool = False) -> bool:
        """Add a statement.

        Return False if it is known or past its author's limit. Raises Malformed.
        """
        author, said = statement.author, self._read(statement)
        if author in self.signers(said) or author in self._flooders:
            return False
        if not trusted:
            statement.check(self._room)
        self.statements.append(statement)
        self._signers[said].add(author)
        self._counts[author] += 1
        return True

    def signers(self, said: SeriesStatement) -> Set[Key]:
        return self._signers.get(said, frozenset())

    @property
    def withdrawn(self) -> frozenset[int]:
        series, flooders = self.series, self._flooders
        entrants = ((at, series.entrants[at]) for at in series.people)
        gone = (at for at, e in entrants if self.signers(at) or flooders & {e.key, e.machine})
        return frozenset((*gone, *series.withdrawn))

    @property
    def forfeits(self) -> list[Forfeit]:
        """The forfeits that more than half of the machines have signed."""
        series, flooders = self.series, self._flooders
        return [
            said
            for said, signers in self._signers.items()
            if isinstance(said, Forfeit)
            and 2 * len(set(map(series.machine_of, signers | flooders))) > len(series.machines)
        ]

    def changes(self, standings: bytes) -> list[Change]:
        """Return the changes that anyone has signed for these standings."""
        return [s for s in self._signers if isinstance(s, Change) and s.standings == standings]

    def yet_to_agree(self, change: Change) -> list[int]:
        series, withdrawn, signers = self.series, self.withdrawn, self.signers(change)
        remaining = (at for at in series.people if at not in withdrawn)
        return [at for at in remaining if series.entrants[at].key not in signers]

    @property
    def _flooders(self) -> set[Key]:
        """Those who have reached the limit on statements.

        Members may hold different statements of theirs. So that all still agree, they count as
        having withdrawn, and as having signed every forfeit.
        """
        return {key for key, count in self._counts.items() if count >= MAX_SERIES_STATEMENTS}

    def _read(self, statement: Statement) -> SeriesStatement:
        series, author, (name, value) = self.series, statement.author, fields(statement.value, 2)
        if blob(name) != series.id or not series.machine_of(author):
            raise Malformed(phrase("a statement is not of this series"))
        if statement.kind is StatementKind.FORFEIT:
            return Forfeit.read(value, len(series.entrants))
        if statement.kind is StatementKind.CHANGE:
            return Change.read(value)
        entrant = series.entrants[place := number(value, len(series.entrants))]
        speaks_for_them = author in (entrant.key, entrant.machine)
        if statement.kind is not StatementKind.WITHDRAWAL or not speaks_for_them:
            raise Malformed(phrase("a statement is out of place"))
        return place


def read_fixture(value: Value, entrants: int) -> Fixture:
    fixture = at_most(entrants, lambda each: number(each, entrants), value)
    if len(set(fixture)) < len(fixture):
        raise Malformed(phrase("a series lists an entrant twice"))
    return fixture
