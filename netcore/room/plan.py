"""What is to be played: the game and its terms, any series, and the bots."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from netcore import catalog
from netcore.bots.levels import LEVELS
from netcore.codec import Value, at_most, fields, number, optional, string
from netcore.errors import Malformed, Problem
from netcore.games.base import Game
from netcore.phrases import Phrase, phrase
from netcore.room.limits import MAX_BOTS, MAX_PRESENT, MAX_SERIES_LENGTH, MAX_SERIES_WINS
from netcore.table.terms import Terms
from netcore.text import NAME, WORD


class SeriesKind(StrEnum):
    """The ways in which a series pairs its players and finds its winner."""

    FIRST_TO = "first-to"
    ROUND_ROBIN = "round-robin"
    WINNER_STAYS = "winner-stays"


_LONGEST = {SeriesKind.FIRST_TO: MAX_SERIES_WINS, SeriesKind.WINNER_STAYS: MAX_SERIES_LENGTH}


@dataclass(frozen=True, slots=True)
class Format:
    """A kind of series and its length, such as `first-to:3`."""

    style: SeriesKind
    length: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a format that a player has typed. Raises Problem, which says how to correct it."""
        word, colon, digits = (part.strip() for part in WORD.clean(text).lower().partition(":"))
        if word not in tuple(SeriesKind):
            raise Problem(
                phrase(
                    "{text} is not a series; write first-to:N, round-robin or winner-stays:N.",
                    text=repr(WORD.clean(text)),
                )
            )
        if (style := SeriesKind(word)) is SeriesKind.ROUND_ROBIN:
            if colon:
                raise Problem(
                    phrase("In a round robin each pair plays once; leave the number out.")
                )
            return cls(style)
        if not (digits.isdecimal() and 1 <= int(digits) <= _LONGEST[style]):
            raise Problem(
                phrase(
                    "{style} takes a number from 1 to {longest}, as in {style}:3.",
                    style=style,
                    longest=_LONGEST[style],
                )
            )
        return cls(style, int(digits))

    @classmethod
    def read(cls, value: Value) -> Self:
        try:
            return cls.parse(string(value))
        except Problem as problem:
            raise Malformed(phrase("a series is of no known kind")) from problem

    @property
    def in_pairs(self) -> bool:
        return self.style is not SeriesKind.FIRST_TO

    def __str__(self) -> str:
        return f"{self.style}:{self.length}" if self.length else self.style.value


@dataclass(frozen=True, slots=True)
class PlannedBot:
    """A bot that the host wants at the table."""

    name: str
    level: str

    @classmethod
    def read(cls, value: Value) -> Self:
        name, level = fields(value, 2)
        if level not in LEVELS:
            raise Malformed(phrase("a bot is of no known level"))
        return cls(NAME.read(name), string(level))


@dataclass(frozen=True, slots=True)
class Plan:
    """The host's plan for the next game or series."""

    terms: Terms
    format: Format | None = None
    players: int = 0  # if given, the game starts by itself once so many are ready, bots included
    bots: tuple[PlannedBot, ...] = ()

    @property
    def rules(self) -> type[Game] | None:
        """The rules of the planned game, or None if this program does not have them."""
        return catalog.GAMES.get(self.terms.game)

    @property
    def most_players(self) -> int:
        if self.format and self.format.in_pairs:
            return self.players or MAX_PRESENT
        return self.players or (self.rules.seat_counts[-1] if self.rules else 0)

    def refuses(self, players: int) -> Phrase | None:
        """Return why so many players cannot play it, or None if they can."""
        if not (rules := self.rules):
            return phrase("This program does not have that game")
        if not (self.format and self.format.in_pairs):
            return rules.refuses(players)
        if not 2 <= players <= MAX_PRESENT:
            return phrase(
                "A series takes 2 to {most_present} players, not {players}",
                most_present=MAX_PRESENT,
                players=players,
            )
        return rules.refuses(2)

    @property
    def particulars(self) -> Value:
        """What a player consents to. Bots may come and go, since the final table is shown."""
        return [self.terms.wire(), [str(self.format)] * bool(self.format), self.players]

    def wire(self) -> Value:
        return [self.particulars, [[bot.name, bot.level] for bot in self.bots]]

    @classmethod
    def read(cls, value: Value) -> Self:
        particulars, listed = fields(value, 2)
        terms, format_, players = fields(particulars, 3)
        bots = at_most(MAX_BOTS, PlannedBot.read, listed)
        if len({bot.name for bot in bots}) < len(bots):
            raise Malformed(phrase("two bots have one name"))
        count = number(players, MAX_PRESENT + 1)
        return cls(Terms.read(terms), optional(Format.read, format_), count, bots)
