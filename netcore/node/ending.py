"""When a game is over for one node, and whom it still has to serve after that."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from netcore.games.needs import Seat
from netcore.node.attendance import Attendance
from netcore.node.gossip import TableGossip

SIGNATURE_WAIT = 3.0  # seconds for the last signatures on a result that already stands


class EndReason(Enum):
    """Why this node's game is over."""

    RESULT = auto()
    EVIDENCE = auto()
    REMOVED = auto()
    LEFT = auto()
    STOPPED = auto()  # the player gave up waiting; the seat is kept


class Timers:
    """A stopwatch for each named condition, which runs while that condition holds."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._began: dict[str, float] = {}

    def note(self, condition: str, holds: bool, now: float) -> None:
        if holds:
            self._began.setdefault(condition, now)
        else:
            self._began.pop(condition, None)

    def has_lasted(self, condition: str, seconds: float) -> bool:
        # The very sum that `moments` makes. A difference could round to just too little.
        return self._clock() >= self._began.get(condition, float("inf")) + seconds

    def moments(self, *lengths: float) -> Iterator[float]:
        return (began + length for began in self._began.values() for length in lengths)

    def skip_time(self, since: float, now: float) -> None:
        """Discount the time between `since` and `now`."""
        self._began = {what: began + now - since for what, began in self._began.items()}


class EndTracker:
    """Decides when the game is over for us, and when nobody needs us any longer."""

    def __init__(self, gossip: TableGossip, attendance: Attendance, timers: Timers) -> None:
        self._table, self._person = gossip.replica.table, gossip.replica.seating.person
        self._gossip, self._attendance, self._timers = gossip, attendance, timers

    def find(self, now: float, *, overruled: bool, on_disk: bool) -> EndReason | None:
        """Return why the game is over for us, if it is. A result has to be on disk first."""
        table, person, grace = self._table, self._person, self._table.charter.terms.grace
        due = (seat for seat in table.remaining if table.charter.person(seat) not in table.pending)
        signed = table.ended and all(map(table.step.done, due))
        stranded = person is None and not self._gossip.neighbours and not table.ended
        self._timers.note("stranded", stranded, now)
        self._timers.note("ended", table.ended, now)

        why, wait = None, SIGNATURE_WAIT if table.finished else grace
        if person in table.notices:
            why = EndReason.LEFT
        elif person is not None and (overruled or person not in table.step.people):
            why = EndReason.REMOVED
        elif self._timers.has_lasted("stranded", grace):
            why = EndReason.STOPPED
        elif not on_disk:
            return None
        elif signed or self._timers.has_lasted("ended", wait):
            why = EndReason.RESULT
        elif table.evidence:
            why = EndReason.EVIDENCE
        if person is not None and (signed or table.evidence):
            self._gossip.needs_nothing.add(person)
        return why

    def is_settled(self, over: EndReason, now: float) -> bool:
        """Return whether nobody is still waiting for anything that we hold."""
        if over is EndReason.LEFT and self.only_door_guests_remain:
            return self._door_guests_are_done(now)
        if over not in (EndReason.RESULT, EndReason.EVIDENCE) or self._person is None:
            return not self.lacking(over)
        step, waited = self._table.step.number, self._timers.has_lasted("over", SIGNATURE_WAIT)
        watchers = (n for peer, n in self._gossip.neighbours.items() if peer < 0)
        return not self.lacking(over) and (waited or all(n.step >= step for n in watchers))

    def lacking(self, over: EndReason | None) -> frozenset[Seat]:
        """Return the people to whom we still have to serve the end of the game."""
        table = self._table
        if over in (None, EndReason.REMOVED, EndReason.STOPPED) or self._person is None:
            return frozenset()
        if over is EndReason.LEFT and self._gossip.notice_is_out:  # its holder passes it on
            return frozenset()
        if self._timers.has_lasted("over", table.charter.terms.grace):
            return frozenset()
        excused = table.notices.keys() | table.charter.people(table.evidence)
        return table.step.people - self._gossip.needs_nothing - excused

    @property
    def only_door_guests_remain(self) -> bool:
        places, others = self._table.charter.places, self._table.step.people - {self._person}
        return bool(others) and all(places[person].keeper == self._person for person in others)

    def _door_guests_are_done(self, now: float) -> bool:
        table = self._table
        door_guests = table.step.people - {self._person} - table.leaving
        if table.evidence or (table.ended and not door_guests.intersection(table.unsigned)):
            return True
        away = self._attendance.away_since
        return all(now >= away.get(p, now) + table.charter.terms.grace for p in door_guests)
