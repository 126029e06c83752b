"""How briskly a game against bots goes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pace:
    """The delays of a game against bots, in seconds."""

    window: float  # the time to shout in, unless the player has asked for another
    thinking: tuple[float, float]  # the least and the most that a bot seems to take over a move
    big_moment: float  # added to a bot's thinking after a Boo or a counter
    breath: float  # the least that a bot waits, even if it could think during the last window
    suspense: float  # the least that a window lasts, once no person is left to answer


PACES = {
    "slow": Pace(3.0, (1.2, 1.8), 1.0, 1.0, 0.8),
    "normal": Pace(2.2, (0.8, 1.2), 0.8, 0.2, 0.6),
    "fast": Pace(1.1, (0.35, 0.55), 0.7, 0.05, 0.4),
}
USUAL_PACE = "normal"  # bots also keep this pace at any table with other people
