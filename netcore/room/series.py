"""Several games under one `ready`: who plays whom next, and who has won."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations
from typing import Self

from netcore.cards.hashing import DIGEST_SIZE
from netcore.codec import Value, at_most, blob, fields, flag, number, one_of, optional, string
from netcore.errors import Malformed, Problem
from netcore.room.limits import (
    MAX_PRESENT,
    MAX_SERIES_GAMES,
    MAX_SERIES_LENGTH,
    MAX_SERIES_WINS,
    MAX_TABLES,
)
from netcore.room.statements import Key, read_key
from netcore.table.charter import SERIES_ID_SIZE, SeriesGame
from netcore.text import NAME, WORD

MAX_REPLAYS = 5  # of one fixture in a row, after which it is void

Fixture = tuple[int, ...]  # entrants, by their place in the series


class SeriesKind(StrEnum):
    FIRST_TO = "first-to"
    ROUND_ROBIN = "round-robin"
    WINNER_STAYS = "winner-stays"


_LONGEST = {SeriesKind.FIRST_TO: MAX_SERIES_WINS, SeriesKind.WINNER_STAYS: MAX_SERIES_LENGTH}


@dataclass(frozen=True, slots=True)
class Format:
    style: SeriesKind
    length: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        word, colon, digits = (part.strip() for part in WORD.clean(text).lower().partition(":"))
        if word not in tuple(SeriesKind):
            raise Problem(
                f"{WORD.clean(text)!r} is not a series; "
                "write first-to:N, round-robin or winner-stays:N."
            )
        if (style := SeriesKind(word)) is SeriesKind.ROUND_ROBIN:
            if colon:
                raise Problem("In a round robin each pair plays once; leave the number out.")
            return cls(style)
        if not (digits.isdecimal() and 1 <= int(digits) <= _LONGEST[style]):
            raise Problem(f"{style} takes a number from 1 to {_LONGEST[style]}, as in {style}:3.")
        return cls(style, int(digits))

    @classmethod
    def read(cls, value: Value) -> Self:
        try:
            return cls.parse(string(value))
        except Problem as problem:
            raise Malformed("a series is of no known kind") from problem

    @property
    def in_pairs(self) -> bool:
        return self.style is not SeriesKind.FIRST_TO

    def __str__(self) -> str:
        return f"{self.style}:{self.length}" if self.length else self.style.value


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    key: Key | None  # None for a bot
    gone: bool = False  # for good

    def wire(self) -> Value:
        return [self.name, [self.key] if self.key else [], int(self.gone)]

    @classmethod
    def read(cls, value: Value) -> Self:
        name, key, gone = fields(value, 3)
        return cls(NAME.read(name), optional(read_key, key), flag(gone))


class End(StrEnum):
    OPEN = "open"  # being played
    WON = "won"
    FORFEIT = "forfeit"
    REPLAY = "replay"  # a draw, or no result
    VOID = "void"  # it could not be played


@dataclass(frozen=True, slots=True)
class Bout:
    fixture: Fixture
    game: bytes = b""
    end: End = End.OPEN
    winner: int | None = None
    number: int = 0  # that its charter names; a game that was never started has none

    def wire(self) -> Value:
        winner = [] if self.winner is None else [self.winner]
        return [self.fixture, self.game, self.end.value, winner, self.number]

    @classmethod
    def read(cls, value: Value, entrants: int) -> Self:
        listed, game, end, winner, serial = fields(value, 5)
        fixture = at_most(MAX_PRESENT, lambda each: number(each, entrants), listed)
        game = blob(game, DIGEST_SIZE if game else 0)
        bout = cls(fixture, game, one_of(End, end), optional(number, winner), number(serial))
        won = bout.end in (End.WON, End.FORFEIT)
        if len(set(fixture)) != len(fixture) or not fixture or won != (bout.winner in fixture):
            raise Malformed("a result of a series makes no sense")
        return bout if won else replace(bout, winner=None)


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    played: int
    won: int
    entrant: int


@dataclass(frozen=True, slots=True)
class Series:
    id: bytes
    format: Format
    entrants: tuple[Entrant, ...]
    bouts: tuple[Bout, ...] = ()
    stopped: bool = False  # by the host, before its end

    @property
    def is_complete(self) -> bool:
        return not self.open and next(self._unplayed(), None) is None

    @property
    def is_over(self) -> bool:
        full = len(self.bouts) >= MAX_SERIES_GAMES and not self.open
        return self.stopped or full or self.is_complete

    @property
    def open(self) -> list[Bout]:
        return [bout for bout in self.bouts if bout.end is End.OPEN]

    @property
    def next_game(self) -> SeriesGame:
        return SeriesGame(self.id, 1 + max((bout.number for bout in self.bouts), default=0))

    def game_of(self, game: bytes) -> SeriesGame | None:
        """What the charter of one of its open games must name."""
        return next((SeriesGame(self.id, b.number) for b in self.open if b.game == game), None)

    def place_of(self, key: Key) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if each.key == key), None)

    def seated(self, fixture: Fixture) -> list[int]:
        """By seat: a table has its people first, and then its bots."""
        return sorted(fixture, key=lambda each: self.entrants[each].key is None)

    def due(self) -> list[Fixture]:
        """What could be played now, the likeliest first. They may overlap."""
        busy = {entrant for bout in self.open for entrant in bout.fixture}
        if self.is_over or len(self.bouts) >= MAX_SERIES_GAMES or len(self.open) >= MAX_TABLES:
            return []
        if self.open and self.format.style is not SeriesKind.ROUND_ROBIN:
            return []
        return [fixture for fixture in self._unplayed() if busy.isdisjoint(fixture)]

    def standings(self) -> list[Standing]:
        """The best first."""
        decided = [bout for bout in self.bouts if bout.winner is not None]
        rows = [
            Standing(
                entrant.name,
                sum(at in bout.fixture for bout in decided),
                sum(at == bout.winner for bout in decided),
                at,
            )
            for at, entrant in enumerate(self.entrants)
        ]
        return sorted(rows, key=lambda row: (-row.won, self.entrants[row.entrant].gone, row.played))

    def adding(self, bout: Bout) -> Self:
        return replace(self, bouts=(*self.bouts, bout))

    def without(self, game: bytes) -> Self:
        return replace(self, bouts=tuple(b for b in self.bouts if b.game != game))

    def ending(self, bout: Bout, end: End, winner: int | None = None) -> Self:
        replays = (b for b in self._since_decided(bout.fixture) if b.end is End.REPLAY)
        if end is End.REPLAY and len(list(replays)) >= MAX_REPLAYS:
            end = End.VOID
        ended = replace(bout, end=end, winner=winner)
        return replace(self, bouts=tuple(ended if each is bout else each for each in self.bouts))

    def losing(self, entrant: int) -> Self:
        """Someone has gone for good."""
        marked = (replace(e, gone=e.gone or at == entrant) for at, e in enumerate(self.entrants))
        return replace(self, entrants=tuple(marked))

    def _since_decided(self, fixture: Fixture) -> Iterator[Bout]:
        for bout in reversed(self.bouts):
            if bout.fixture == fixture:
                if bout.end not in (End.OPEN, End.REPLAY):
                    return
                yield bout

    def _unplayed(self) -> Iterator[Fixture]:
        settled = [bout for bout in self.bouts if bout.end not in (End.OPEN, End.REPLAY)]
        everyone = range(len(self.entrants))
        match self.format.style:
            case SeriesKind.FIRST_TO:
                void = any(bout.end is End.VOID for bout in settled)
                if not void and self.standings()[0].won < self.format.length:
                    yield self._without_the_gone(list(everyone))
            case SeriesKind.ROUND_ROBIN:
                done = {bout.fixture for bout in settled}
                pairs = (p for p in _rounds(len(everyone)) if p not in done)
                yield from filter(self._has_a_person, pairs)
            case SeriesKind.WINNER_STAYS if len(settled) < self.format.length:
                queue = list(everyone)
                for bout in settled:
                    losers = [each for each in bout.fixture if each != bout.winner]
                    ahead = [] if bout.winner is None else [bout.winner]
                    queue = [*ahead, *(e for e in queue if e not in bout.fixture), *losers]
                in_line = combinations(self._without_the_gone(queue), 2)
                if pair := next(filter(self._has_a_person, in_line), None):
                    yield pair

    def _without_the_gone(self, entrants: list[int]) -> Fixture:
        """They stay if they are needed for a forfeit."""
        here = [each for each in entrants if not self.entrants[each].gone]
        return tuple(here if len(here) > 1 else entrants)

    def _has_a_person(self, fixture: Fixture) -> bool:
        """A bot needs a person's machine at its table, so two bots never meet."""
        return any(self.entrants[each].key for each in fixture)

    def wire(self) -> Value:
        entrants, bouts = [e.wire() for e in self.entrants], [b.wire() for b in self.bouts]
        return [self.id, str(self.format), entrants, bouts, int(self.stopped)]

    @classmethod
    def read(cls, value: Value) -> Self:
        name, format_, listed, bouts, stopped = fields(value, 5)
        entrants = at_most(MAX_PRESENT, Entrant.read, listed)
        if len(entrants) < 2:
            raise Malformed("a series has nobody to play it")
        return cls(
            blob(name, SERIES_ID_SIZE),
            Format.read(format_),
            entrants,
            at_most(MAX_SERIES_GAMES, lambda bout: Bout.read(bout, len(entrants)), bouts),
            flag(stopped),
        )


def _rounds(count: int) -> Iterator[Fixture]:
    """Every pair, in rounds that can be played side by side: one stays put, and the rest turn."""
    circle: list[int | None] = [*range(count), *[None] * (count % 2)]
    for _ in circle[1:]:
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one is not None and other is not None:
                yield min(one, other), max(one, other)
        circle.insert(1, circle.pop())
