"""What a table agrees to play: the game, its options and the clocks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from netcore.codec import Value, at_most, exactly, fields, number
from netcore.errors import Malformed
from netcore.games.limits import MAX_OPTIONS
from netcore.phrases import phrase
from netcore.text import WORD

MAX_SECONDS = 86_400
MIN_WINDOW = 0.1
MIN_GRACE = 1.0


@dataclass(frozen=True, slots=True)
class Terms:
    """The game, its options and its clocks, as a charter holds them."""

    game: str = "boo"
    options: Mapping[str, str] = field(default_factory=dict)
    window: float = 3.0  # seconds to shout in
    turn_clock: float = 60.0  # 0 for none
    grace: float = 90.0  # how long a silent seat is waited for

    def wire(self) -> Value:
        clocks = (self.window, self.turn_clock, self.grace)
        return [self.game, sorted(self.options.items()), [round(s * 1000) for s in clocks]]

    @classmethod
    def read(cls, value: Value) -> Self:
        game, options, clocks = fields(value, 3)
        pairs = at_most(MAX_OPTIONS, _option, options)
        window, turn_clock, grace = exactly(3, _seconds, clocks)
        if window < MIN_WINDOW or grace < MIN_GRACE:
            raise Malformed(phrase("a clock is too short"))
        return cls(WORD.read(game), dict(pairs), window, turn_clock, grace)


def _option(value: Value) -> tuple[str, str]:
    name, setting = fields(value, 2)
    return WORD.read(name), WORD.read(setting)


def _seconds(milliseconds: Value) -> float:
    return number(milliseconds, MAX_SECONDS * 1000 + 1) / 1000
