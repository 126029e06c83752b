"""How briskly a game against bots goes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds."""

    window: float  # to shout in, unless the player has asked for some other time
    thinking: tuple[float, float]  # the least and the most that a bot seems to take over a move
    big_moment: float  # on top, after a Boo or a counter
    breath: float  # before a move that the bot could think over while the others might shout
    suspense: float  # the least that a window lasts, once no person is left to answer


PACES = {
    "slow": Pace(3.0, (1.2, 1.8), 1.0, 1.0, 0.8),
    "normal": Pace(2.2, (0.8, 1.2), 0.8, 0.2, 0.6),
    "fast": Pace(1.1, (0.35, 0.55), 0.7, 0.05, 0.4),
}
USUAL_PACE = "normal"  # and that of the bots at any table with other people
