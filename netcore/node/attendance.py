"""Who is here, and when the table stops waiting for those who are not."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set

from netcore.games.needs import Seat
from netcore.table.table import Table

# So many returns in one step restart a clock; a link that keeps dropping cannot stall the game.
MAX_RETURNS = 3
NOTICED_AFTER = 2.0  # so that a link being made or remade does not flicker on screen
NEVER = float("-inf")


class Attendance:
    """Keeps each other person's deadline, allowing for pauses and for our own outages."""

    def __init__(
        self, table: Table, person: Seat | None, heard: Mapping[Seat, float], now: float
    ) -> None:
        self._table = table
        self._others = table.step.people - {person}
        self._heard = heard  # when each person was last known to be awake
        self.away_since = dict.fromkeys(self._others, now)
        self._back_at = dict.fromkeys(self._others, now)
        self._returns: Counter[Seat] = Counter()
        self._step = table.step.number
        self._step_opened = now
        self._cut_off_since: float | None = now
        self._unfrozen_at = NEVER
        self._cut_offs = 0  # in this step, since `_stuck_since`
        self._stuck_since = now  # unlike the other clocks, no outage puts this back
        self.restarted = now  # when the player last chose to keep waiting
        self.voted_at = now  # when we last voted against someone, or last saw that vote joined
        self._paused: defaultdict[Seat, float] = defaultdict(float)  # seconds, in this step

    def update(self, present: Set[Seat], now: float) -> None:
        if self._step != self._table.step.number:
            self._step, self._step_opened = self._table.step.number, now
            self._returns.clear()
            self._paused.clear()
            self._cut_offs, self._stuck_since = 0, now
        for person in self._others:
            if person not in present:
                self.away_since.setdefault(person, now)
            elif self.away_since.pop(person, None) is not None:
                self._returns[person] += 1
                if self._returns[person] <= MAX_RETURNS:
                    self._back_at[person] = now

        # Out of reach of a majority, we cannot tell their outage from ours. The clocks run on,
        # so that the player is asked what to do, and are put back if the majority returns.
        people = self._table.step.people
        away = people.intersection(self.away_since)
        cut_off = 2 * len(away) >= len(people)
        if cut_off and self._cut_off_since is None:  # it began before we noticed
            last_heard = (self._heard.get(person, NEVER) for person in away)
            self._cut_off_since = max([self._unfrozen_at, *last_heard])
            self._cut_offs += 1
        elif not cut_off and self._cut_off_since is not None:
            self.excuse(self._cut_off_since, now)
            self._cut_off_since = None

    def keep_waiting(self, now: float) -> None:
        self.restarted = self._stuck_since = now
        self._cut_offs = 0

    def allow_pause(self, person: Seat, seconds: float) -> None:
        """A pause lengthens its caller's deadline, and nobody else's."""
        self._paused[person] += seconds
        self._stuck_since += seconds

    def allow_wait(self, person: Seat, seconds: float, now: float) -> None:
        """Give back time in which a person could neither move nor answer our vote."""
        self.allow_pause(person, seconds)
        self.voted_at = min(now, self.voted_at + seconds)

    def skip_time(self, since: float, now: float) -> None:
        """Discount a stretch of time in which this node was frozen."""
        if self._cut_off_since is not None:
            since, self._cut_off_since = min(since, self._cut_off_since), now
        self.excuse(since, now)
        self._unfrozen_at = now

    def is_flapping(self, now: float) -> bool:
        """Return whether outages alone keep this step from falling due. Peers can stage them."""
        awaited = self._others & self._table.owing
        return self._cut_offs > MAX_RETURNS and now >= self._stuck_for_good() and bool(awaited)

    def is_missed(self, person: Seat, now: float) -> bool:
        """Return whether a person has been away for long enough to show it."""
        return now >= self.away_since.get(person, now) + NOTICED_AFTER

    def moments(self) -> Iterator[float]:
        """Yield the times at which any answer of this class can change by itself."""
        yield self._stuck_for_good()
        yield from (due for p in self._others if (due := self.deadline(p)) is not None)
        yield from map(self._grace_ends, self._others)
        for since in self.away_since.values():
            yield from (since + NOTICED_AFTER, since + self._table.charter.terms.grace)

    def _stuck_for_good(self) -> float:
        terms = self._table.charter.terms
        return self._stuck_since + terms.window + terms.turn_clock + terms.grace

    def excuse(self, since: float, now: float) -> None:
        """Count this stretch of time against nobody."""

        def later(began: float) -> float:
            return began + max(0.0, now - max(since, began))

        self.away_since = {person: later(began) for person, began in self.away_since.items()}
        self._back_at = {person: later(began) for person, began in self._back_at.items()}
        self._step_opened, self.restarted = later(self._step_opened), later(self.restarted)
        self.voted_at = later(self.voted_at)

    def deadline(self, person: Seat) -> float | None:
        """Return when a person who is away, or whose message is awaited, becomes overdue."""
        terms = self._table.charter.terms
        grace = terms.grace + self._paused.get(person, 0)
        if person in self.away_since:
            return max(self.away_since[person], self.restarted) + grace
        play = self._table.play
        if play.prompt and not play.is_racing and not terms.turn_clock:
            return None
        start = max(self._step_opened, self._back_at[person], self.restarted)
        return start + (terms.window if play.is_racing else 0) + terms.turn_clock + grace

    @property
    def answers_due(self) -> float:
        """When those who have not answered our latest vote become overdue."""
        return max(self.voted_at, self.restarted) + self._table.charter.terms.grace

    def is_silent(self, person: Seat, now: float) -> bool:
        """Return whether a person is missed, or has owed a message for the grace time."""
        waited = now >= self._grace_ends(person)
        return self.is_missed(person, now) or (waited and person in self._table.owing)

    def _grace_ends(self, person: Seat) -> float:
        return self._step_opened + self._table.charter.terms.grace + self._paused.get(person, 0)

    def to_vote_out(self, now: float) -> frozenset[Seat]:
        """Return whom a vote would name, which is nobody unless a speaker is overdue.

        A vote needs everyone outside its set, so it must also name whoever else is away. They get
        their own grace time first.
        """
        table = self._table
        others = self._others & table.step.people
        awaited = others & table.owing
        left = others & table.notices.keys()
        away = (others & self.away_since.keys()) - left
        deadlines = {person: self.deadline(person) for person in awaited | away}
        overdue = {person for person, due in deadlines.items() if due is not None and now >= due}
        return frozenset(overdue | left if overdue & awaited and away <= overdue else ())

    def fell_due(self, against: frozenset[Seat], now: float) -> float:
        """Return when the last of those whom `to_vote_out` names became overdue."""
        return max(d for p in against if (d := self.deadline(p)) is not None and d <= now)

    def voters_are_awake(self, against: frozenset[Seat], due: float) -> bool:
        """Return whether everyone else whose vote is needed has been heard from since `due`.

        A link outlives a machine that falls asleep, and a vote that waits for it is slow to undo.
        """
        voters = (self._others & self._table.step.people) - against
        return all(self._heard.get(person, NEVER) >= due for person in voters)
