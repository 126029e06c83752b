"""How far a series has got. Results and signed statements give its standings and pairings.

Every game has a number, which its charter names. A result counts only under a number at which its
players were due to meet.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from netcore.crypto.hashing import digest
from netcore.room.limits import MAX_PRESENT, MAX_SERIES_GAMES
from netcore.room.plan import SeriesKind
from netcore.room.result import GameResult, ResultState, SeatOutcome
from netcore.room.series import Change, Fixture, FixtureOutcome, Series, SeriesRecord
from netcore.room.statements import Key

MAX_DRAWS = 6  # of one pair in a round robin, after which their game is left out


@dataclass(frozen=True, slots=True)
class StoppedGame:
    """A game that has stopped with two entrants left in it."""

    game: bytes
    left: Fixture
    debtor: int | None


@dataclass(frozen=True, slots=True)
class DueGame:
    """A game that could be played now."""

    number: int
    fixture: Fixture
    duel: StoppedGame | None = None  # if set, that game must be finished, not begun again


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row in the standings."""

    name: str
    played: int
    won: int
    entrant: int
    rank: int = 1  # shared, in a tie


class SeriesProgress:
    """The outcomes, standings and due games of a series, worked out once when it is made."""

    def __init__(self, record: SeriesRecord, results: Iterable[GameResult]) -> None:
        """`results` are those whose charters name this series."""
        series = self.series = record.series
        self.withdrawn = record.withdrawn
        self.outcomes = list(series.earlier)
        self.due: list[DueGame] = []  # a round robin's may overlap; the likeliest is first
        self.disputed = 0  # games with two results, which count for nobody
        self.is_complete = False
        self.forfeits: dict[tuple[int, Fixture], set[int]] = {}  # the losers, by number and pair
        for forfeit in record.forfeits:
            self.forfeits.setdefault((forfeit.number, forfeit.pair), set()).update(forfeit.losers)
        self._results: defaultdict[int, list[GameResult]] = defaultdict(list)
        for result in sorted(results, key=lambda each: each.game):
            assert result.series
            self._results[result.series.number].append(result)
        match series.format.style:
            case SeriesKind.FIRST_TO:
                self._first_to()
            case SeriesKind.ROUND_ROBIN:
                self._round_robin()
            case SeriesKind.WINNER_STAYS:
                self._winner_stays()
        self.standings = self._rank()
        self.hash = digest("standings", [outcome.wire() for outcome in self.outcomes])
        self.agreed = self._agreed(record) if self.due else None
        if self.agreed:
            self.due = []

    @property
    def is_over(self) -> bool:
        return not self.due

    @property
    def rests_on_forfeits(self) -> bool:
        """Whether a log that is still on its way could change the standings."""
        return bool(self.forfeits or self.withdrawn)

    def has_a_seat_for(self, key: Key) -> bool:
        """Return whether this late friend could be let in. They may be one who had withdrawn."""
        series, count = self.series, len(self.series.entrants) + 1
        fits = count <= MAX_PRESENT and not series.plan.refuses(count - len(self.withdrawn))
        is_new = bool(key) and series.place_of(key) in (None, *self.withdrawn)
        return fits and is_new and len(self.outcomes) < MAX_SERIES_GAMES

    def carried_over(self) -> Series | None:
        """Return the series that this has become, if all have agreed to let a late friend in."""
        if not (self.agreed and self.agreed.friend):
            return None
        series, withdrawn = self.series, tuple(sorted(self.withdrawn))
        entrants = (*series.entrants, self.agreed.friend)
        return Series(series.plan, entrants, series.id, tuple(self.outcomes), withdrawn)

    def _agreed(self, record: SeriesRecord) -> Change | None:
        agreed = (each for each in record.changes(self.hash) if not record.yet_to_agree(each))
        possible = (c for c in agreed if not c.friend or self.has_a_seat_for(c.friend.key))
        return max(possible, key=lambda change: digest("change", change.wire()), default=None)

    # The formats

    def _first_to(self) -> None:
        everyone = tuple(range(len(self.series.entrants)))
        for number in range(1, MAX_SERIES_GAMES + 1):
            winners = [outcome.winner for outcome in self.outcomes]
            if max(map(winners.count, everyone)) >= self.series.format.length:
                self.is_complete = True
                return
            self._add(self._game(number, everyone))
            if self.due:
                return

    def _round_robin(self) -> None:
        done = {outcome.fixture for outcome in self.series.earlier}
        pairs = list(filter(self.series.has_a_person, _rounds(len(self.series.entrants))))
        for at, pair in enumerate(pairs, 1):
            numbers = range(at, at + MAX_DRAWS * len(pairs), len(pairs))
            states = (self._game(number, pair) for number in numbers if pair not in done)
            self._add(next(filter(None, states), None))
        self.is_complete = not self.due

    def _winner_stays(self) -> None:
        queue = tuple(range(len(self.series.entrants)))
        for outcome in self.series.earlier:
            queue = _after(queue, outcome)
        for number in range(1, MAX_SERIES_GAMES + 1):
            if len(self.outcomes) >= self.series.format.length:
                self.is_complete = True
                return
            state = self._game(number, pair := self._first_pair(queue))
            self._add(state)
            if isinstance(state, DueGame):
                return
            queues = [_after(queue, state) if state else queue]
            if self._is_in_doubt(number, pair):  # the next pairing stands, if it has been played
                queues += (_after(queue, FixtureOutcome(pair, winner)) for winner in (*pair, None))
            queue = max(queues, key=lambda each: self._support(number + 1, self._first_pair(each)))

    def _add(self, state: FixtureOutcome | DueGame | None) -> None:
        if isinstance(state, DueGame):
            self.due.append(state)
        elif state:
            self.outcomes.append(state)

    def _first_pair(self, queue: Fixture) -> Fixture:
        return next(filter(self.series.has_a_person, combinations(queue, 2)))

    def _is_in_doubt(self, number: int, pair: Fixture) -> bool:
        """Return whether honest players may have gone on from another outcome than we now know."""
        results = [result for _, result in self._played(number, pair)]
        cheated = any(result.seats_with(SeatOutcome.CHEATED) for result in results)
        disputed = len(results) > 1 or any(r.state is ResultState.DISPUTED for r in results)
        return cheated or disputed or bool(self._losers(number, pair))

    def _support(self, number: int, pair: Fixture) -> tuple[bool, bool]:
        """Return whether this pair has a finished game under this number, and whether a forfeit."""
        states = {result.state for _, result in self._played(number, pair)}
        return ResultState.DECIDED in states, (number, pair) in self.forfeits

    # One game

    def _game(self, number: int, fixture: Fixture) -> FixtureOutcome | DueGame | None:
        """Return a game's outcome, or that it is due, or None for a draw.

        A finished log overrides a forfeit.
        """
        losers, played = self._losers(number, fixture), list(self._played(number, fixture))
        for seated, result in played:  # whoever spoilt a game, or left it, is out of its replay
            if result.state is ResultState.UNFINISHED:
                out = result.seats_with(SeatOutcome.CHEATED, SeatOutcome.LOST)
                losers |= {seated[seat] for seat in out}
        rest = tuple(each for each in fixture if each not in losers)
        played = [(seated, result) for seated, result in played if set(rest) <= set(seated)]
        if finished := [(seated, result) for seated, result in played if result.is_finished]:
            return self._outcome(fixture, finished)
        if len(rest) < 2 or not self.series.has_a_person(rest):
            return FixtureOutcome(fixture, rest[0] if len(rest) == 1 else None)
        for seated, result in played:
            left = tuple(seated[seat] for seat in result.duellists)
            if left and losers.isdisjoint(left) and result.state is not ResultState.CALLED_OFF:
                debtor = None if result.debtor is None else seated[result.debtor]
                return DueGame(number, rest, StoppedGame(result.game, left, debtor))
        return DueGame(number, rest)

    def _outcome(
        self, fixture: Fixture, finished: Sequence[tuple[Fixture, GameResult]]
    ) -> FixtureOutcome | None:
        """Return the outcome of a game's finished tables, or None for a draw.

        A table that leaves someone out counts only if the whole table has no result.
        """
        most = max(len(seated) for seated, _ in finished)
        heeded = [(seated, result) for seated, result in finished if len(seated) == most]
        winners = {None if r.winner is None else seated[r.winner] for seated, r in heeded}
        if len(winners) > 1 or any(result.state is ResultState.DISPUTED for _, result in heeded):
            self.disputed += 1
            return FixtureOutcome(fixture, None)
        drawn = any(result.seats_with(SeatOutcome.DREW) for _, result in heeded)
        return None if drawn else FixtureOutcome(fixture, winners.pop())

    def _losers(self, number: int, fixture: Fixture) -> set[int]:
        pair = fixture if self.series.format.in_pairs else ()
        return set(fixture) & self.withdrawn.union(self.forfeits.get((number, pair), ()))

    def _played(self, number: int, fixture: Fixture) -> Iterator[tuple[Fixture, GameResult]]:
        """Yield each result under this number at which only these entrants sat, with who did."""
        entrants = self.series.entrants
        for result in self._results.get(number, ()):
            in_order, seated = iter(self.series.seated(fixture)), []
            for entry in result.entries:
                for at in in_order:
                    named = entry.fingerprint or entry.name == entrants[at].name
                    if named and entry.fingerprint == entrants[at].fingerprint:
                        seated.append(at)
                        break
            if len(seated) == len(result.entries):
                yield tuple(seated), result

    def _rank(self) -> tuple[Standing, ...]:
        """Return the standings, best first. A round robin's tie goes by games between the tied."""
        entrants = self.series.entrants
        counting = [outcome for outcome in self.outcomes if outcome.winner is not None]
        won = [sum(o.winner == at for o in counting) for at in range(len(entrants))]
        is_round_robin = self.series.format.style is SeriesKind.ROUND_ROBIN
        between_the_tied = (o for o in counting if len({won[at] for at in o.fixture}) == 1)
        tie_breaks = [outcome.winner for outcome in between_the_tied if is_round_robin]
        merit = [(wins, tie_breaks.count(at)) for at, wins in enumerate(won)]
        rows = []
        for at, entrant in enumerate(entrants):
            played = sum(at in outcome.fixture for outcome in counting)
            rank = 1 + sum(other > merit[at] for other in merit)
            rows.append(Standing(entrant.name, played, won[at], at, rank))
        return tuple(sorted(rows, key=lambda r: (r.rank, r.entrant in self.withdrawn, r.played)))


def _after(queue: Fixture, outcome: FixtureOutcome) -> Fixture:
    """Return the queue after a game: the winner at the front, and the loser at the back."""
    winner = [each for each in outcome.fixture if each == outcome.winner]
    losers = [each for each in outcome.fixture if each != outcome.winner]
    return (*winner, *(each for each in queue if each not in outcome.fixture), *losers)


def _rounds(count: int) -> Iterator[Fixture]:
    """Yield every pair, in rounds that can be played side by side.

    One stays put while the rest rotate.
    """
    ring: list[int | None] = [*range(count), *[None] * (count % 2)]
    for _ in ring[1:]:
        for one, other in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
            if one is not None and other is not None:
                yield min(one, other), max(one, other)
        ring.insert(1, ring.pop())
