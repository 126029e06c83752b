"""A game's board, with the notices and the story beside or above it."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Region
from textual.message import Message

from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint
from tui.drawing.column import boxed, draw_story
from tui.games.board import NARROW_WIDTH, WIDE, Board
from tui.games.boards import board_for
from tui.present.board import BoardShown, CountShown
from tui.present.data import Action, Notice, Presentation
from tui.present.game import COUNT, Position

LEAST_COLUMN = 24  # cells beside a narrow board that are worth using


class BoardView(Picture):
    """Shows one table and animates its events. A click sends the id of an action.

    The first notice is always whole, and the others are shown as far as they fit. The wide layout
    gives way to the narrow one in a small window, or if that notice would not fit beside it.
    """

    class Changed(Message):
        """The board has begun or ceased to be `in_suspense` or `moving`."""

    def __init__(self, *, story_action: str = "", id: str = "board") -> None:
        """A click on the story sends `story_action`."""
        super().__init__(self.draw_table, id=id)
        self.board: Board[Any] | None = None
        self._story_action = story_action
        self._notices: Sequence[Notice] = ()  # which lag behind the latest while in suspense
        self._latest_notices: Sequence[Notice] = ()
        self._after_moving: Sequence[Notice] = ()
        self._shorter: Notice | None = None
        self._notice_action = ""
        self._state = (False, False)
        self._before_suspense: Presentation | None = None

    def show(
        self,
        position: Position[Any],
        shown: BoardShown,
        actions: Sequence[Action],
        notices: Sequence[Notice] = (),
        *,
        animated: bool = False,
        typing: bool = False,
        after_moving: Sequence[Notice] = (),
        shorter: Notice | None = None,
        notice_action: str = "",
    ) -> None:
        """Take what to draw next. If `animated`, events since the last position are acted out.

        `notices` come before the game's own, and are held back in suspense. Those `after_moving`
        come first, and wait until nothing moves. With `typing`, the urgent button shows its Tab.
        `shorter` replaces the first notice where that would cover the board. A click on a notice
        sends `notice_action`, or by default the same as one on the story.
        """
        board, view = self.board, position.view
        if board is None or type(board) is not board_for(type(view.game)):
            board = self.board = board_for(type(view.game))(position, shown)
        old = board.position
        is_news = old.ask != position.ask or _chosen(board.shown) != _chosen(shown)
        if is_news or board.shown.headline != shown.headline:
            board.objection = ""
        has_acted = is_news and (old.ask or not position.ask)  # no animation may delay a key
        if not animated or has_acted or len(view.history) < len(old.view.history):
            board.skip_animations()
        if animated:
            board.animate(view.history[len(old.view.history) :])
        if not board.in_suspense():
            self._notices = notices
        board.position, board.shown, board.typing = position, shown, typing
        board.actions = {action.id: action for action in actions}
        self._latest_notices, self._after_moving = notices, after_moving
        self._shorter, self._notice_action = shorter, notice_action or self._story_action

    def object(self, reason: str) -> None:
        """Say in place of the headline why an action did nothing, until the table changes."""
        if self.board:
            self.board.objection = reason

    @property
    def in_suspense(self) -> bool:
        """Whether a verdict is still being acted out, so that nothing else may give it away."""
        return bool(self.board and self.board.in_suspense())

    @property
    def moving(self) -> bool:
        """Whether the last frame was part of an animation."""
        return self.canvas.moving

    def lagging(self, shown: Presentation) -> Presentation:
        """Return this presentation, or in suspense, the last one from before that."""
        if not (self.in_suspense and self._before_suspense):
            self._before_suspense = shown
        return self._before_suspense

    def safe_hints(self, hints: list[KeyHint]) -> list[KeyHint]:
        """Return a bar of keys as far as it gives nothing away: help, and last the way out."""
        if not self.in_suspense:
            return hints
        return [hint for hint in hints[:-1] if hint.key == "help"] + hints[-1:]

    def draw_table(self, canvas: Canvas) -> None:
        if not (board := self.board):
            return
        if not (in_suspense := board.in_suspense()):
            self._notices = self._latest_notices
        safe = board.safe
        wanted: list[Notice | CountShown] = [*self._after_moving, *self._notices, *safe.notices]
        if board.covers():
            wanted = []
        elif safe.count:
            wanted.insert(0, safe.count)
        elif self._shorter and wanted and not _has_room(canvas.region, board, wanted[0]):
            wanted[0] = self._shorter
        column = _draw_board(canvas, board, wanted[0] if wanted else None)
        if canvas.moving:
            wanted = [each for each in wanted if each not in self._after_moving]
        for place, each in enumerate(wanted):
            if (box := boxed(each, column.width)).fits(column) or place == 0:
                area, column = column, box.draw(canvas, column)
                # It may cover a part of the board, which a click must then not reach.
                covered = area.crop_size((area.width, box.height))
                canvas.clickable(covered, COUNT if each is safe.count else self._notice_action)
        if not board.covers():
            draw_story(canvas, column, safe.story, tuple(map(board.ink, range(len(safe.seats)))))
            canvas.clickable(column, self._story_action)
        canvas.moving |= in_suspense  # so that a frame is drawn once it is over
        if (state := (in_suspense, canvas.moving)) != self._state:
            self._state = state
            self.post_message(self.Changed())


def _draw_board(canvas: Canvas, board: Board[Any], first: Notice | CountShown | None) -> Region:
    """Draw the layout that leaves room for the `first` notice, and return that room."""
    whole = canvas.region
    if whole.width >= WIDE.width and whole.height >= WIDE.height - 1:  # chat may take a row
        side = board.side(whole.size)
        if not first or boxed(first, side.width).fits(side):
            board.draw(canvas)
            return side
    if whole.width >= NARROW_WIDTH + LEAST_COLUMN and not board.covers():
        area, side = whole.split_vertical(max(NARROW_WIDTH, whole.width // 2))
        board.draw_narrow(canvas, area)
        return side
    rows = boxed(first, whole.width).height if first else 0
    top = max(min(rows, whole.height - board.narrow_rows()), 0)
    spare = board.draw_narrow(canvas, whole.split_horizontal(top)[1])
    return whole.crop_size((whole.width, max(top + spare, rows)))


def _has_room(whole: Region, board: Board[Any], notice: Notice | CountShown) -> bool:
    """Return whether a notice can go beside the board, or else above it."""
    rows = boxed(notice, whole.width).height + board.narrow_rows()
    return whole.width >= NARROW_WIDTH + LEAST_COLUMN or rows <= whole.height


def _chosen(shown: BoardShown) -> list[str]:
    return [card.action for zone in shown.zones for card in zone.cards if card.chosen]
