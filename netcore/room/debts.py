"""Games that stopped with two people left, and when one counts against whoever owes it a message.

Each member goes by its own clock. The player who is owed counts it after the grace time. Anyone
else does once the debtor has been in the room for that long without paying.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from netcore.codec import Value, blob, fields, flag, number, optional
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.formats.standings import UnfinishedDuel
from netcore.games.needs import Seat
from netcore.room.log_index import LogIndex
from netcore.room.result import GameResult, ResultState
from netcore.room.score import Scoreboard, add_up

SEAT_KEPT = 30 * 86_400  # seconds for which a game that does not move is offered to its players
LONGEST_TICK = 2.0  # seconds; of a longer gap, this machine was asleep for the rest


@dataclass(slots=True)
class _Wait:
    """Our wait for a stopped game to move on from where it is."""

    place: tuple[int, Seat | None]  # the game's number of steps, and its debtor
    since: int  # in seconds since 1970
    counted: bool = False
    seconds: float = 0.0  # towards the grace time


class Debts:
    """Times each stopped game, and works out the score with the debts that count."""

    def __init__(self, log_index: LogIndex) -> None:
        self.put_aside: set[bytes] = set()  # games that we stopped, and resume only if asked
        self.version = 0  # rises at each change of what is saved or shown
        self._log_index = log_index
        self._waits: dict[bytes, _Wait] = {}
        self._in_play: set[bytes] = set()
        self._log_index_version = -1
        self._now: float | None = None

    def work(self, here: Mapping[str, Set[bytes]], now: float, wall_time: float) -> None:
        """Advance the clocks of the debts.

        `here` maps the fingerprint of each member who is present to the games that they are
        playing.
        """
        self._follow_log_index(wall_time)
        passed = 0.0 if self._now is None else min(now - self._now, LONGEST_TICK)
        self._now, in_play = now, set()
        for game, wait in self._waits.items():
            result = self._log_index.results[game]
            both = [result.entries[seat].fingerprint for seat in result.duellists]
            if all(game in here.get(each, ()) for each in both):
                in_play.add(game)
            elif result.debtor is not None and not wait.counted:
                if self._log_index.me in both or result.entries[result.debtor].fingerprint in here:
                    wait.seconds += passed
                if wait.seconds >= self._log_index.games[game].terms.grace:
                    self._count(wait)
        if in_play != self._in_play:
            self._in_play, self.version = in_play, self.version + 1

    def waited_out(self, game: bytes, wall_time: float) -> None:
        """Count a debt at once, because we have waited the grace time at the table itself."""
        self._follow_log_index(wall_time)
        if wait := self._waits.get(game):
            result = self._log_index.results[game]
            if result.debtor is not None and self._own_seat(result) not in (None, result.debtor):
                self._count(wait)

    def set_aside(self, game: bytes, aside: bool) -> None:
        self.version += aside != (game in self.put_aside)
        (self.put_aside.add if aside else self.put_aside.discard)(game)

    def scoreboard(self, members: Set[str], since: float = 0) -> Scoreboard:
        """Return the score of the games between these identities."""
        log_index = self._log_index
        results = [log_index.results[g] for g in log_index.dates.in_order(log_index.results, since)]
        between = (result for result in results if result.is_between(members))
        counting = (r for r in between if r.state is not ResultState.OWED or self._is_counted(r))
        return add_up(counting, log_index.me)

    def listed(self, members: Set[str], wall_time: float) -> Iterator[UnfinishedDuel]:
        """Yield the unfinished duels that are not in play: ours first, then the others' debts."""
        self._follow_log_index(wall_time)
        results = (self._log_index.results[game] for game in reversed(self._waits))
        for result in sorted(results, key=lambda each: self._own_seat(each) is None):
            own, counted = self._own_seat(result), self._is_counted(result)
            is_in_play = result.game in self._in_play and not counted
            if is_in_play or self._is_given_up(result, wall_time):
                continue
            if result.is_between(members) and (own is not None or result.debtor is not None):
                yield self._describe(result, own, counted)

    def given_up(self, wall_time: float) -> Iterator[tuple[bytes, bool]]:
        """Yield each game of ours that was called off or has expired, and whether we owe in it."""
        for game in self._waits.keys() & self._log_index.own_files.keys():
            if self._is_given_up(result := self._log_index.results[game], wall_time):
                yield game, result.debtor is not None and result.debtor == self._own_seat(result)

    def _describe(self, result: GameResult, own: Seat | None, counted: bool) -> UnfinishedDuel:
        logs, both = self._log_index.games[result.game], result.duellists
        entries = [result.entries[seat] for seat in both]
        return UnfinishedDuel(
            result.game.hex(),
            logs.terms.game,
            tuple(entry.name for entry in entries),
            None if own is None else both.index(own),
            None if result.debtor is None else both.index(result.debtor),
            counted,
            tuple(at for at, entry in enumerate(entries) if entry.fingerprint in logs.calling_off),
        )

    def _own_seat(self, result: GameResult) -> Seat | None:
        me = self._log_index.me
        return next((s for s in result.duellists if result.entries[s].fingerprint == me), None)

    def _is_counted(self, result: GameResult) -> bool:
        wait = self._waits.get(result.game)
        return bool(wait and wait.counted and wait.place == _place(result))

    def _is_given_up(self, result: GameResult, wall_time: float) -> bool:
        expires = self._waits[result.game].since + SEAT_KEPT
        return result.state is ResultState.CALLED_OFF or wall_time >= expires

    def _count(self, wait: _Wait) -> None:
        self.version += not wait.counted
        wait.counted = True

    def _follow_log_index(self, wall_time: float) -> None:
        log_index, before = self._log_index, self._waits
        if self._log_index_version == log_index.version:
            return
        self._log_index_version, self._waits = log_index.version, {}
        for game, result in log_index.results.items():
            if result.duellists:
                wait, place = before.get(game), _place(result)
                has_moved = not wait or wait.place != place
                self._waits[game] = _Wait(place, int(wall_time)) if has_moved else before[game]
        self.put_aside &= log_index.own_files.keys()

    # In a saved room

    def records(self) -> Iterator[Value]:
        for game, wait in self._waits.items():
            steps, debtor = wait.place
            owed = [] if debtor is None else [debtor]
            yield ["wait", [game, steps, owed, wait.since, int(wait.counted)]]
        for game in sorted(self.put_aside):
            yield ["aside", game]

    def recall_wait(self, value: Value) -> None:
        game, steps, debtor, since, counted = fields(value, 5)
        place = (number(steps), optional(number, debtor))
        self._waits[blob(game, DIGEST_SIZE)] = _Wait(place, number(since), flag(counted))


def _place(result: GameResult) -> tuple[int, Seat | None]:
    return result.steps, result.debtor
