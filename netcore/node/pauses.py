"""Pauses and stand-ins. They are only each client's own claim, and leave no trace in the log.

A pause begins when its caller has a turn, and gives only them more time. The table stops because it
waits for them. A player who has used either keeps telling the table how things stand with them in a
signed report, whose tag on the wire is "aside".
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from netcore.codec import Value, fields, flag, number
from netcore.crypto.signing import check_signature
from netcore.formats.journal import Seating
from netcore.games.needs import Seat
from netcore.node.chat import ChatFilter
from netcore.table.table import Table

MAX_PAUSES = 2  # for each person in a match
LONGEST_PAUSE = 300.0
TELL_EVERY = 2.0
SLACK = 2.0  # a pause's end, told again this close to what it was, has not moved


@dataclass(frozen=True, slots=True)
class Pause:
    """A pause that someone has called."""

    by: Seat
    until: float | None  # None: it waits for its caller's turn


class Pauses:
    """Tracks everyone's pauses and stand-ins, and reports our own."""

    def __init__(self, table: Table, seating: Seating, numbers: Callable[[], int]) -> None:
        self.stand_ins: set[Seat] = set()
        self.used = 0  # how many pauses we have called
        self._table, self._numbers = table, numbers
        self._person, self._keys = seating.person, seating.keys
        self._called: dict[Seat, tuple[int, float]] = {}  # which of their pauses, and how long
        self._ends: dict[tuple[Seat, int], float] = {}  # when each pause that has begun ends
        self._heard_of: dict[Seat, int] = {}  # the number of each person's latest pause
        self._latest: dict[Seat, tuple[Value, bool]] = {}  # their report, and whether it pauses
        self._filter = ChatFilter()
        self._tell_at = float("inf")

    def current(self, now: float) -> Pause | None:
        """Return a pause that has begun, or else one that is waiting to."""
        return min(self._in_force(now), key=lambda pause: pause.until is None, default=None)

    def running(self, now: float) -> frozenset[Seat]:
        """Return whose pause holds the table up. It begins at their turn, and never in a race."""
        if not (self._called and self._table.play.prompt) or self._table.play.is_racing:
            return frozenset()
        choosers = self._called.keys() & self._table.awaited()
        for seat in choosers:
            which, seconds = self._called[seat]
            self._ends.setdefault((seat, which), now + seconds)
        return frozenset(pause.by for pause in self._in_force(now) if pause.by in choosers)

    def _in_force(self, now: float) -> Iterator[Pause]:
        table = self._table
        for seat, (which, _) in self._called.items():
            until = self._ends.get((seat, which))
            playing = seat in table.step.people and seat not in table.notices and not table.ended
            if playing and (until is None or now < until):
                yield Pause(seat, until)

    def call(self, wanted: bool, now: float) -> None:
        if self._person is None:
            return
        if not wanted:
            self._called.pop(self._person, None)
        elif not self._left(now) and self.used < MAX_PAUSES:
            self.used += 1
            self._called[self._person] = (self.used, LONGEST_PAUSE)
        self._tell_at = now

    def stand_in(self, wanted: bool, now: float) -> None:
        if self._person is not None:
            (self.stand_ins.add if wanted else self.stand_ins.discard)(self._person)
            self._tell_at = now

    def moments(self) -> Iterator[float]:
        yield self._tell_at
        yield from self._ends.values()

    def due(self, now: float) -> Value | None:
        """Return our own report, if it is time for one."""
        if now < self._tell_at or self._person is None:
            return None
        self._tell_at = now + TELL_EVERY
        standing_in, left = int(self._person in self.stand_ins), round(1000 * self._left(now))
        said = [self._person, self._numbers(), self.used, left, standing_in]
        signer = self._keys[self._person].signer
        return ["aside", said, signer.sign("aside", self._table.charter.game_id, said)]

    def reminders(self, peer: Seat) -> list[Value]:
        """Return the reports to send down a new link.

        They are those of pauses that have ended, and the peer's own, which a resume forgets.
        """
        return [said for seat, (said, runs) in self._latest.items() if seat == peer or not runs]

    def hear(self, frame: Value, now: float) -> bool:
        """Take a report, and return whether it should be passed on. Raises Malformed."""
        charter = self._table.charter
        _, said, signature = fields(frame, 3)
        written, serial, used, left, standing_in = fields(said, 5)
        seat, which = number(written, len(charter.places)), number(used, MAX_PAUSES + 1)
        seconds, stands_in = min(number(left) / 1000, LONGEST_PAUSE), flag(standing_in)
        key = charter.places[seat].member.seat_key
        check_signature(key, signature, "aside", charter.game_id, said)
        if seat == self._person:
            self.used, self._tell_at = max(self.used, which), min(self._tell_at, now)
            return False
        if charter.person(seat) != seat:
            return False
        moved = self._note_pause(seat, which, seconds, now)
        if fresh := self._filter.admits(key, number(serial), now):
            (self.stand_ins.add if stands_in else self.stand_ins.discard)(seat)
        if moved or (fresh and which == self._heard_of.get(seat, 0)):
            self._latest[seat] = (frame, bool(seconds))
        return moved or fresh

    def _note_pause(self, seat: Seat, which: int, seconds: float, now: float) -> bool:
        """Return whether a report begins, shortens or ends a pause, and apply it if so.

        A pause changes in no other way. Each such report is passed on, whatever its number, so that
        the players agree on how long the caller has.
        """
        latest = self._heard_of.get(seat, 0)
        if which < latest or not which or (which == latest and seat not in self._called):
            return False
        self._heard_of[seat] = which
        if not seconds:
            self._called.pop(seat, None)
        elif (seat, which) in self._ends:
            if now + seconds >= self._ends[seat, which] - SLACK:
                return False
            self._ends[seat, which] = now + seconds
        elif which > latest or seconds < self._called[seat][1] - SLACK:
            self._called[seat] = (which, seconds)
        else:
            return False
        return True

    def _left(self, now: float) -> float:
        """Return how many seconds are left of our own pause."""
        if self._person is None or self._person not in self._called:
            return 0
        return max(0.0, self._ends.get((self._person, self.used), now + LONGEST_PAUSE) - now)
