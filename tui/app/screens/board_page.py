"""The base of every screen on which a game is played."""

from collections.abc import Iterator
from typing import Any

from textual.geometry import Region

from tui.app.screens.help import StoryScreen
from tui.app.screens.page import Page, T
from tui.drawing.canvas import Canvas
from tui.drawing.notes import Note, draw_notes
from tui.drawing.story import Story
from tui.games.board import Board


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
