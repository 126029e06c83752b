"""When a node's log is worth giving to a score, and what goes with it."""

from contextlib import suppress
from dataclasses import dataclass

from netcore.node.ending import EndReason
from netcore.node.node import Node
from netcore.room.log_summary import LogSummary


@dataclass(frozen=True, slots=True)
class OwnLog:
    """A summary of this player's own log of a game, for the score."""

    summary: LogSummary
    stalled: bool  # the game has stopped short of its end, or is waiting for someone silent
    waited_out: bool  # for the grace time


class OwnLogs:
    """Follows one node, on its worker, and makes a new `OwnLog` whenever one is due."""

    def __init__(self) -> None:
        self._latest: OwnLog | None = None
        self._state: object = None

    def latest(self, node: Node) -> OwnLog | None:
        """Return a new one when the game is over or stalls, and once more if it goes on again."""
        table, waited_out = node.table, bool(node.dilemma or node.stopped_in_dilemma)
        silent = not node.over and node.silent_opponent(node.ports.clock()) is not None
        stalled = silent or waited_out or node.over is EndReason.STOPPED
        if not (stalled or node.over or (self._latest and self._latest.stalled)):
            return self._latest
        heard = (len(table.step.said), len(table.notices), len(table.charges))
        if (state := (table.step.previous, heard, stalled, waited_out)) != self._state:
            with suppress(OSError):  # it is tried again, once the disk has room
                if node.person is not None:
                    node.replica.log_open_step()
                    node.replica.flush()
                self._latest = OwnLog(LogSummary.of(table), stalled, waited_out)
                self._state = state
        return self._latest
