"""The logs of one game that a member holds: one for each player."""

from dataclasses import dataclass, field
from typing import Self

from netcore.codec import MAX_BYTES, Value, at_most, fields, number, string
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.phrases import phrase
from netcore.room.judging import cheats_in, judge
from netcore.room.log_summary import LogStage, LogSummary, People
from netcore.room.result import GameResult
from netcore.table.terms import Terms


@dataclass(slots=True)
class GameLogs:
    """The latest log of one game from each of its players."""

    logs: dict[str, LogSummary] = field(default_factory=dict)  # by their players' fingerprints
    convicted: People = frozenset()  # cheats proved by a log that is no longer among them
    calling_off: dict[str, int] = field(default_factory=dict)  # as `judge` takes it

    def add(self, player: str, log: LogSummary, *, calling_off: int = 0) -> bool:
        """Take a player's log.

        Return False if their earlier log stands instead. Any cheating that the discarded log proves
        is remembered.
        """
        held = self.logs.setdefault(player, log)
        if held.log_hash != log.log_hash:
            self.convicted |= cheats_in([log, *self.logs.values()])
            if not _replaces(log, held):
                return False
            self.logs[player] = log
            self.calling_off.pop(player, None)
        if calling_off:
            self.calling_off[player] = calling_off
        return True

    @property
    def terms(self) -> Terms:
        return next(iter(self.logs.values())).terms

    def result(self, me: str) -> GameResult:
        return judge(self.logs, me, self.convicted, self.calling_off)

    def unsigned_from(self, player: str) -> int:
        """Return the step after the last in which any of the logs has this player's signature."""
        logs = self.logs.values()
        return max(log.last_signed(person) for log in logs for person in log.people(player))

    def has_own_result(self, me: str) -> bool:
        return me in self.logs and self.logs[me].has_result

    def is_conclusive(self, me: str) -> bool:
        """Return whether no further log could change anyone's score but a cheat's."""
        return self.has_own_result(me) or any(log.is_unanimous for log in self.logs.values())

    def records(self) -> list[Value]:
        """Encode the logs for a saved room.

        A very long one is left out, and read again each time.
        """
        return [
            [player, log.wire(), sorted(self.convicted), self.calling_off.get(player, 0)]
            for player, log in self.logs.items()
            if max(len(log.chain), len(log.moves)) <= MAX_BYTES
        ]

    @classmethod
    def read_into(cls, games: dict[bytes, Self], record: Value) -> bytes:
        """Add a saved log to `games`, and return the id of its game. Raises Malformed."""
        player, written, convicted, calling_off = fields(record, 4)
        log = LogSummary.read(written)
        game = games.setdefault(log.game, cls())
        if any(len(other.seats) != len(log.seats) for other in game.logs.values()):
            raise Malformed(phrase("two logs of one game have different seats"))
        game.convicted |= set(at_most(MAX_SEATS, lambda s: number(s, len(log.seats)), convicted))
        game.add(string(player), log, calling_off=number(calling_off))
        return log.game


def _replaces(new: LogSummary, held: LogSummary) -> bool:
    """Return whether the new log stands. A player can add to their log, but take nothing back."""
    if held.stage is LogStage.FINISHED and new.head != held.head:
        return False
    return _extent(new) >= _extent(held)


def _extent(log: LogSummary) -> tuple[int, ...]:
    said = len(log.moves) + len(log.signers) + len(log.cheats) - len(log.staying)
    played, finished = log.stage is not LogStage.ABANDONED, log.stage is LogStage.FINISHED
    stopped = log.stage is LogStage.STOPPED  # its summary has none of the open step's messages
    return played, finished, log.steps, stopped, said
