"""Which games of a series are in play or next, whom the others wait for, and who may forfeit."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from netcore.room.debts import LONGEST_TICK
from netcore.room.gossip import RoomGossip
from netcore.room.progress import DueGame, SeriesProgress
from netcore.room.series import Fixture, Forfeit, Series
from netcore.room.status import Activity, MemberStatus, SeriesPart
from netcore.table.charter import SeriesGame

LEAST_WAIT = 20.0  # seconds before a forfeit, however short the grace time
LEAST_WAIT_FOR_A_START = 60.0  # seconds before a game is left out because it will not start
MAX_RETURNS = 3  # how often, between two games, coming back restarts someone's wait
AT_A_TABLE = 1 / 3  # how much time counts against someone who is waiting at another table


class Awaited(Enum):
    """What an entrant has to do before their game can go ahead."""

    TO_TAKE_IT_UP = auto()  # they have put the series aside
    TO_COME_BACK = auto()
    TO_BE_READY = auto()
    TO_PLAY_ON = auto()  # in a game that has stopped
    TO_START = auto()  # they are ready, but their table has yet to come about


@dataclass(frozen=True, slots=True)
class Delay:
    """A game that is due but not in play, and the entrants for whom it is waiting."""

    due: DueGame
    entrants: Fixture
    awaited: Awaited


class Delays:
    """One member's view of what holds a series up, timed by its own clock."""

    def __init__(self, gossip: RoomGossip) -> None:
        self.in_play: list[DueGame] = []
        self.open: list[Delay] = []  # one for each other game whose players are not busy
        self.starting: list[DueGame] = []  # the open games that are to start now, side by side
        self.forfeits: list[Forfeit] = []  # those that we have waited long enough to sign
        self.has_majority = False  # enough entrants are in touch to forfeit a waiting game
        self.idle_for = 0.0  # seconds since a game was last in play
        self._gossip = gossip
        self._here: dict[int, MemberStatus] = {}  # by entrant
        self._waited: dict[Fixture, float] = {}  # seconds, by who would forfeit
        self._returns: Counter[int] = Counter()
        self._now: float | None = None

    def update(
        self, progress: SeriesProgress, present: Mapping[bytes, MemberStatus], now: float
    ) -> None:
        series, before = progress.series, self._here
        keys = ((at, series.entrants[at].key) for at in series.people)
        self._here = {at: present[key] for at, key in keys if key in present}
        delays = {due: self._delay(progress, due) for due in progress.due}
        self.in_play = [due for due, delay in delays.items() if not delay]
        busy = {entrant for due in self.in_play for entrant in due.fixture}
        self.open = [d for d in delays.values() if d and busy.isdisjoint(d.due.fixture)]
        self._count_afresh(busy, self._here.keys() - before.keys())
        ready = [delay.due for delay in self.open if delay.awaited is Awaited.TO_START]
        linked = [due for due in ready if self._are_linked(progress, due)]
        self.starting = self._side_by_side(progress, linked)
        passed = 0.0 if self._now is None else min(now - self._now, LONGEST_TICK)
        self._now, self.idle_for = now, 0.0 if self.in_play else self.idle_for + passed
        # A member who is not ready themselves is not waiting for anyone.
        own, unready = series.place_of(self._gossip.me), Awaited.TO_BE_READY
        is_waiting = not any(d.awaited is unready and own in d.entrants for d in self.open)
        self._wait(progress, set(linked).difference(self.starting), passed * is_waiting)
        self.forfeits = self.forfeits if is_waiting else []

    def _delay(self, progress: SeriesProgress, due: DueGame) -> Delay | None:
        """Return what this game is waiting for, or None if it is in play."""
        series, here = progress.series, self._here
        people = due.duel.left if due.duel else tuple(e for e in due.fixture if e in series.people)
        game = SeriesGame(series.id, due.number)
        unseated = tuple(at for at in people if self._table_of(at) != game)
        if 2 * len(unseated) < len(people):
            return None
        if aside := tuple(at for at in unseated if self._has_put_aside(series, at)):
            return Delay(due, aside, Awaited.TO_TAKE_IT_UP)
        if absent := tuple(at for at in people if at not in here):
            return Delay(due, absent, Awaited.TO_COME_BACK)
        if due.duel:
            owing = unseated if due.duel.debtor is None else (due.duel.debtor,)
            return Delay(due, owing, Awaited.TO_PLAY_ON)
        if late := tuple(at for at in unseated if not is_ready(here[at], series.id)):
            return Delay(due, late, Awaited.TO_BE_READY)
        return Delay(due, people, Awaited.TO_START)

    def _has_put_aside(self, series: Series, entrant: int) -> bool:
        status = self._gossip.statuses.get(series.entrants[entrant].key)
        return status is not None and (status.series, status.part) == (series.id, SeriesPart.NONE)

    def _table_of(self, entrant: int) -> SeriesGame | None:
        status = self._here.get(entrant)
        if not status or status.activity is not Activity.PLAYING:
            return None
        start = self._gossip.starts.get(status.game)
        return start.charter.series_game if start else None

    def _are_linked(self, progress: SeriesProgress, due: DueGame) -> bool:
        """Return whether this game's players reach each other with no go-between from outside."""
        keys = [key for at in due.fixture if (key := progress.series.entrants[at].key)]
        return self._gossip.reach(keys[0], keys) == set(keys)

    def _side_by_side(self, progress: SeriesProgress, dues: list[DueGame]) -> list[DueGame]:
        """Choose games with no player in common, in an order that every member shares.

        A game that will not start makes way for the others.
        """

        def precedence(due: DueGame) -> tuple[bool, bool]:
            offers = (self._here[at].ready for at in due.fixture if at in self._here)
            is_chosen = all(offer and offer.number == due.number for offer in offers)
            return self._is_overdue(progress, due.fixture), not is_chosen

        chosen: list[DueGame] = []
        for due in sorted(dues, key=precedence):
            if all(set(due.fixture).isdisjoint(other.fixture) for other in chosen):
                chosen.append(due)
        return chosen

    def _count_afresh(self, busy: set[int], back: set[int]) -> None:
        """Restart the waits for entrants who are playing or have just come back.

        All other waits add up, so that nobody can stall by being ready for a moment.
        """
        self._returns = Counter({at: n for at, n in self._returns.items() if at not in busy})
        self._returns.update(back)
        afresh = busy | {at for at in back if self._returns[at] <= MAX_RETURNS}
        self._waited = {who: s for who, s in self._waited.items() if afresh.isdisjoint(who)}

    def _wait(self, progress: SeriesProgress, queued: set[DueGame], passed: float) -> None:
        """Advance the waits, and list the forfeits that are due.

        The games in `queued` could start, but for another that goes before them.
        """
        self.has_majority = False
        possible = {delay.due: list(_forfeits(progress, delay)) for delay in self.open}
        for losers in {f.losers for due in possible.keys() - queued for f in possible[due]}:
            if self._could_be_signed(progress, losers):
                rate = AT_A_TABLE if self._table_of(losers[0]) else 1
                self._waited[losers] = self._waited.get(losers, 0) + passed * rate
                self.has_majority = True
            else:  # it may be we who are cut off
                self._waited.pop(losers, None)
        overdue = [
            [forfeit for forfeit in forfeits if self._is_overdue(progress, forfeit.losers)]
            for forfeits in possible.values()
        ]
        can_play = self.in_play or not all(overdue)  # and those games come first
        self.forfeits = [] if can_play else [forfeit for each in overdue for forfeit in each]

    def _could_be_signed(self, progress: SeriesProgress, losers: Fixture) -> bool:
        """Return whether those in touch are enough to sign this forfeit.

        A single loser does not count among them, but a pair whose game will not start does.
        """
        series = progress.series
        playing = (series.id, SeriesPart.PLAYING)
        signers = (at for at, s in self._here.items() if (s.series, s.part) == playing)
        machines = {series.entrants[at].machine for at in signers if (at,) != losers}
        return 2 * len(machines) > len(series.machines)

    def _is_overdue(self, progress: SeriesProgress, losers: Fixture) -> bool:
        least = LEAST_WAIT if len(losers) == 1 else LEAST_WAIT_FOR_A_START
        return self._waited.get(losers, 0) >= max(progress.series.plan.terms.grace, least)


def is_ready(status: MemberStatus, series: bytes) -> bool:
    return status.ready is not None and status.ready.consent == series


def _forfeits(progress: SeriesProgress, delay: Delay) -> Iterator[Forfeit]:
    """Yield the forfeits that would end this delay.

    If all its players are ready, nobody else can tell whose fault it is, so nobody wins that game.
    """
    due, in_pairs = delay.due, progress.series.format.in_pairs
    pair = due.fixture if in_pairs else ()
    if delay.awaited is not Awaited.TO_START:
        yield from (Forfeit(due.number, pair, (entrant,)) for entrant in delay.entrants)
    elif in_pairs:
        yield Forfeit(due.number, pair, pair)
