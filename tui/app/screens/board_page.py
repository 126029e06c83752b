"""The bases of the screens on which a game is played."""

from collections.abc import Iterator, Sequence
from typing import Any

from textual import events
from textual.geometry import Region

from netcore.avatars import Avatar
from netcore.client.scenes import Ask, Player
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.storage.friends import Acquaintance
from tui.app.screens.help import HelpScreen, StoryScreen
from tui.app.screens.page import Page, T
from tui.drawing.canvas import Canvas, KeyHint
from tui.drawing.notes import Note, draw_notes
from tui.drawing.story import Story
from tui.games.board import Board, Snapshot
from tui.games.catalog import board_for


class BoardPage(Page[T]):
    """A page that shows a board, with notes and the story in a column beside it."""

    board: Board[Any]
    story: Story

    def notes(self, cells: int, moving: bool) -> Iterator[Note]:
        """Yield the boxes to show above the story, the most urgent first.

        `cells` is their width, and `moving` says whether the board is in an animation.
        """
        raise NotImplementedError

    def draw_body(self, canvas: Canvas) -> None:
        self.draw_board_and_story(canvas)

    def draw_board_and_story(self, canvas: Canvas) -> Region:
        """Draw the board, the notes and the story, and return the story's area."""
        was_in_suspense, side = self.board.in_suspense, self.board.draw(canvas)
        if self.board.in_suspense != was_in_suspense:
            self.redraw_bars()
        side = draw_notes(canvas, side, self.notes(side.width - 2, canvas.moving))
        self.story.draw(canvas, side, hold=self.board.in_suspense)
        return side

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self.story.lines))


class LocalTable(BoardPage[T]):
    """A board for a game that the open dealer runs in this process, with no session."""

    help_notes: Sequence[str] = ()  # shown at the top of the help

    def __init__(self, names: Sequence[str], avatars: Sequence[Avatar]) -> None:
        super().__init__()
        self._names, self._avatars = tuple(names), tuple(avatars)

    def lay_out(self, view: View[Game], step: int | None) -> None:
        """Start a new board and story. `step` is None unless the player is to choose."""
        self.board = board_for(type(view.game))(self._table(view, step))
        self.board.animated = self.app.settings.animation
        self.story = self.board.story()
        self.story.follow(view, self._names)

    def show(self, view: View[Game], step: int | None) -> bool:
        """Show a new view, and return whether something big has happened since the last."""
        fresh = self.story.follow(view, self._names)
        self.board.show(self._table(view, step), fresh)
        self.redraw()
        return any(event.highlight for event in fresh)

    def take(self, move: Move) -> None:
        """Act on a move that the player has made."""
        raise NotImplementedError

    def _table(self, view: View[Game], step: int | None) -> Snapshot[Any]:
        players = tuple(
            Player(name, seat != view.seat, "", Acquaintance.UNKNOWN)
            for seat, name in enumerate(self._names)
        )
        ask = Ask(step, 0.0, None) if step is not None and view.prompt else None
        return Snapshot(view, self._names, players, ask, avatars=self._avatars)

    def key_hints(self) -> list[KeyHint]:
        if self.board.in_suspense:
            return super().key_hints()[-2:]  # only help and leave, which give nothing away
        return [*([] if self.board.game.outcome else self.board.key_hints()), *super().key_hints()]

    async def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        event.stop()
        await self.press(event.key.lower(), event.time)

    async def press(self, name: str, at: float) -> None:
        if name in self.active_bindings:
            await super().press(name, at)
            return
        self.board.objection = ""
        if (move := self.board.press(name)) and self.board.table.ask:
            self.take(move)
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(type(self.board.game), self.help_notes, alone=True))
