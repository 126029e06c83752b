"""The awards of a duel, the best first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from netcore.games.awards import Award, Nomination, leader, share_out
from netcore.games.base import Event
from netcore.games.needs import Faces
from netcore.games.terrible import events
from netcore.games.terrible.cards import Kind


def award_all(seats: int, history: Sequence[Event], faces: Faces) -> tuple[Award, ...]:
    return share_out(seats, _nominations(history))


def _nominations(history: Sequence[Event]) -> Iterator[Nomination]:
    """Yield every award that some seat has earned, the best first."""
    blows = [event for event in history if isinstance(event, events.Hurt)]
    lives = {blow.seat: blow.life for blow in blows}
    for blow in blows:
        other = 1 - blow.seat
        if not blow.life and lives.get(other) == 1:
            yield other, Award("whisker")
        if blow.reflected:
            yield blow.seat, Award("own_enemy", about=(blow.source,))
    for event in history:
        match event:
            case events.Divined(seat, kind, True):
                yield seat, Award("mind_reader", about=(kind,))
            case events.Banished(owner, Kind.TERRIBLE_MONSTER):
                yield owner, Award("so_close")
            case events.Broke(seat, kind):
                yield seat, Award("unstoppable", about=(kind,))
    for blow in blows:
        if blow.source is Kind.TERRIBLE_MONSTER:
            yield 1 - blow.seat, Award("tamer")
        if not blow.life and 1 - blow.seat not in lives:
            yield 1 - blow.seat, Award("unhurt")
    for seat, count in leader(Counter(e.seat for e in history if isinstance(e, events.Countered))):
        yield seat, Award("spoilsport", count)
    if blows and not blows[0].reflected:
        yield 1 - blows[0].seat, Award("first_hit", about=(blows[0].source,))
    for seat, count in Counter(e.seat for e in history if isinstance(e, events.Played)).items():
        yield seat, Award("busy_hands", count)
