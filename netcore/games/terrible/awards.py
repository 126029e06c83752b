"""The awards of a duel, the best first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from netcore.games.awards import Award, Nomination, leader, share_out
from netcore.games.base import Event
from netcore.games.needs import Faces
from netcore.games.terrible import events
from netcore.games.terrible.cards import Kind
from netcore.games.wording import counted


def award_all(seats: int, history: Sequence[Event], faces: Faces) -> tuple[Award, ...]:
    return share_out(seats, _nominations(history))


def _nominations(history: Sequence[Event]) -> Iterator[Nomination]:
    """Yield every award that some seat has earned, the best first."""
    blows = [event for event in history if isinstance(event, events.Hurt)]
    lives = {blow.seat: blow.life for blow in blows}
    for blow in blows:
        other = 1 - blow.seat
        if not blow.life and lives.get(other) == 1:
            yield other, Award("By a whisker", "won with one life left")
        if blow.reflected:
            yield blow.seat, Award("Own worst enemy", f"was hit by their own {blow.source.printed}")
    for event in history:
        match event:
            case events.Divined(seat, kind, True):
                yield seat, Award("Mind reader", f"named {kind.printed}, and took it")
            case events.Banished(owner, Kind.TERRIBLE_MONSTER):
                yield owner, Award("So close", "had Terrible Monster in play, and lost it")
            case events.Broke(seat, kind):
                yield seat, Award("Unstoppable", f"forced {kind.printed} through a counter")
    for blow in blows:
        if blow.source is Kind.TERRIBLE_MONSTER:
            yield 1 - blow.seat, Award("Monster tamer", "let Terrible Monster loose")
        if not blow.life and 1 - blow.seat not in lives:
            yield 1 - blow.seat, Award("Not a scratch", "won without losing a life")
    for seat, count in leader(Counter(e.seat for e in history if isinstance(e, events.Countered))):
        yield seat, Award("Spoilsport", f"countered {counted(count, 'card')}")
    if blows and not blows[0].reflected:
        yield 1 - blows[0].seat, Award("First blood", f"struck with {blows[0].source.printed}")
    for seat, count in Counter(e.seat for e in history if isinstance(e, events.Played)).items():
        yield seat, Award("Busy hands", f"played {counted(count, 'card')}")
