"""A position in a replay and a viewpoint, with the board and the story that go with them."""

from typing import Any

from textual.geometry import Region

from netcore.avatars import Avatar
from netcore.formats.replay import SPECTATOR, Replay
from netcore.games.base import Game, View
from tui.drawing.canvas import Canvas
from tui.drawing.story import Story
from tui.games.board import Board, Snapshot
from tui.games.catalog import board_for

STORY_MOMENTS = 100  # more than any window shows


def has_a_stop(replay: Replay) -> bool:
    """Return whether the replay has a moment at which the viewer would stop."""
    return any(board_for(type(m.game)).is_replay_stop(m.game, m.events) for m in replay.moments)


class ReplayCursor:
    """Moves among a replay's stops, which are the moments that the board finds worth showing."""

    def __init__(
        self, replay: Replay, avatars: tuple[Avatar, ...] = (), *, whole: bool = True
    ) -> None:
        """Start at the first stop. A replay that is not yet `whole` must have one already."""
        self._board = board_for(type(replay.moments[0].game))
        self._avatars = avatars
        self._take(replay, whole)
        self.position = 0
        self.board: Board[Any] = self._board(self._table())
        self.story = self._story_before = self.story_from(0)

    def extend(self, replay: Replay, *, whole: bool) -> None:
        """Take a longer copy of the same replay, and keep the position."""
        before = self._viewpoints[0]
        self._take(replay, whole)
        if self._viewpoints[0] != before:
            self._rebuild_board()

    def _take(self, replay: Replay, whole: bool) -> None:
        self.replay, self.whole, moments, board = replay, whole, replay.moments, self._board
        self._viewpoints = replay.viewpoints() if whole else [SPECTATOR]  # keys come at the end
        last = len(moments) - 1
        faces = self._view(last).faces
        self.stops = [
            index
            for index, moment in enumerate(moments)
            if (whole and index == last) or board.is_replay_stop(moment.game, moment.events)
        ]
        self._marks = []
        for start, stop in zip([-1, *self.stops], self.stops, strict=False):
            events = [event for moment in moments[start + 1 : stop + 1] for event in moment.events]
            big = any(event.highlight for event in events)
            bluff = any(board.is_bluff(event, faces) for event in events)
            self._marks.append("!" if big else "~" if bluff else "")

    @property
    def viewpoint(self) -> str:
        return self._viewpoints[0].label

    @property
    def at_end(self) -> bool:
        return self.whole and self.position == len(self.stops) - 1

    def go(self, position: int, animated: bool = False) -> None:
        before, told = self.position, len(self.board.table.view.history)
        self.position = min(max(position, 0), len(self.stops) - 1)
        table = self._table()
        self.board.skip_animations()
        self.board.animated = animated and self.position == before + 1
        self.board.show(table, table.view.history[told:])
        self._story_before = self.story
        self.story = self.story_from(self.stops[self.position] - STORY_MOMENTS)

    def next_viewpoint(self) -> None:
        self._viewpoints.append(self._viewpoints.pop(0))
        self._rebuild_board()

    def _rebuild_board(self) -> None:
        self.board = self._board(self._table())
        self.go(self.position)

    def next_highlight(self, direction: int) -> int:
        """Return the position of the nearest big moment in that direction, or else of the end."""
        end = len(self.stops) - 1 if direction > 0 else 0
        ahead = range(self.position + direction, end, direction)
        return next((position for position in ahead if self._marks[position] == "!"), end)

    def story_from(self, first: int) -> Story:
        """Return the story from moment number `first` up to the cursor."""
        story, index = self.board.story(), self.stops[self.position]
        moments = self.replay.moments[max(first, 0) : index + 1]
        events = [event for moment in moments for event in moment.events]
        story.tell(events, self.board.table.view, self.replay.names)
        return story

    def draw(self, canvas: Canvas) -> None:
        side = self.board.draw(canvas)
        (self._story_before if self.board.in_suspense else self.story).draw(canvas, side)

    def draw_timeline(self, canvas: Canvas, area: Region) -> None:
        def column(position: int) -> int:
            return area.x + round(position * (area.width - 1) / max(len(self.stops) - 1, 1))

        canvas.fill(area, "faint on panel", "─")
        for mark, ink in (("~", "magic"), ("!", "accent")):
            for position in (p for p, own in enumerate(self._marks) if own == mark):
                canvas.write(column(position), area.y, mark, f"{ink} on panel")
        canvas.write(column(self.position), area.y, "█", "text on panel")

    def _view(self, index: int) -> View[Game]:
        _, seat, open_cards = self._viewpoints[0]
        return self.replay.view(index, seat, open_cards=open_cards)

    def _table(self) -> Snapshot[Any]:
        view = self._view(self.stops[self.position])
        return Snapshot(view, self.replay.names, avatars=self._avatars)
