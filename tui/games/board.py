"""What the app needs of a game's board. Live play and the replay viewer use the same one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from time import monotonic
from typing import Generic, TypeVar

from textual.geometry import Region, Size

from netcore.games.base import Event, Game
from netcore.games.needs import Seat
from tui.drawing.canvas import Canvas, KeyHint, Run, fit, width
from tui.drawing.cards import spread
from tui.drawing.faces import ink_of
from tui.drawing.tones import run_of
from tui.language import pgettext
from tui.present.board import BoardShown, SeatShown
from tui.present.data import Action, Line
from tui.present.game import Position, ready_made_speech
from tui.present.keys import key_name

G = TypeVar("G", bound=Game)
E = TypeVar("E", bound=Event)

WIDE, NARROW_WIDTH = Size(80, 22), 46  # the least that each layout is given
NARROW_ROWS = 12
URGENT = "tab"  # the key that presses a board's urgent button while chat is typed
BAR_CELLS, LEAST_BAR_CELLS = 16, 4


def side_width(columns: int) -> int:
    """Return the usual width of the column beside a wide board."""
    return min(max(columns // 4, 24), 44)


class Board(ABC, Generic[G]):
    """Draws a BoardShown in the terminal. A click sends the id of the action that was clicked.

    It may read the View and its events to animate them, but it words and decides nothing.
    """

    def __init__(self, position: Position[G], shown: BoardShown) -> None:
        self.position, self.shown = position, shown
        self.actions: Mapping[str, Action] = {}
        self.objection = ""  # why the last action did nothing
        self.typing = False  # chat is open, so only the urgent button can be pressed
        self._animations: dict[type[Event], tuple[Event, float]] = {}

    @abstractmethod
    def side(self, size: Size) -> Region:
        """Return the area that `draw` leaves for the notices and the story."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the wide layout, for at least 80x22 cells."""

    @abstractmethod
    def draw_narrow(self, canvas: Canvas, area: Region) -> int:
        """Draw at the bottom of an area of 46 columns or more, and return the rows left above."""

    def narrow_rows(self) -> int:
        """Return the fewest rows that `draw_narrow` can do with."""
        return NARROW_ROWS

    def in_suspense(self) -> bool:
        """Return whether an animation has yet to show its outcome."""
        return False

    def covers(self) -> bool:
        """Return whether a page of the board's own wants the whole canvas, with no notices."""
        return False

    def animate(self, events: Sequence[Event]) -> None:
        self._animations |= {type(event): (event, monotonic()) for event in events}

    def skip_animations(self) -> None:
        self._animations.clear()

    # For the boards' own use

    @property
    def game(self) -> G:
        return self.position.view.game

    @property
    def seat(self) -> Seat | None:
        return self.position.view.seat

    @property
    def safe(self) -> BoardShown:
        """The table as far as it gives nothing away: in suspense, as it stood before."""
        return self.shown.before if self.shown.before and self.in_suspense() else self.shown

    @property
    def seats(self) -> Sequence[SeatShown]:
        return self.safe.seats

    @property
    def headline(self) -> Run:
        """The headline, or in its place the objection."""
        return (self.objection, "bold bad") if self.objection else run_of(self.shown.headline)

    def ink(self, seat: Seat) -> str:
        return ink_of(self.shown.seats[seat].avatar)

    def key(self, id: str) -> str:
        """Return the name of an action's key, if it has one."""
        action = self.actions.get(id)
        return key_name(action.keys[0]) if action and action.keys else ""

    def age(self, kind: type[E], seconds: float) -> tuple[E | None, float]:
        """Return the latest event of this kind and its age, or past `seconds`, None and those."""
        event, began = self._animations.get(kind, (None, 0.0))
        if isinstance(event, kind) and (age := monotonic() - began) < seconds:
            return event, age
        return None, seconds

    def animation(self, canvas: Canvas, kind: type[E], seconds: float) -> tuple[E | None, float]:
        """Return the same as `age`, and while there is an event, ask for another frame."""
        event, age = self.age(kind, seconds)
        canvas.moving |= event is not None
        return event, age

    def latest(self, *kinds: type[Event]) -> Event | None:
        """Return the last event of any of these kinds."""
        return next((e for e in reversed(self.position.view.history) if isinstance(e, kinds)), None)

    def title(self, seat: Seat, cells: int) -> str:
        """Return a seat's name, cut to fit. A closing number is kept: it tells namesakes apart."""
        name = self.shown.seats[seat].name
        stem, mark, number = name.rpartition(" #")
        if mark and number.isdigit():
            return f"{fit(stem, cells - len(number) - 2)} #{number}"
        return fit(name, cells)

    def speech(self, seat: Seat) -> str:
        """Return the words of a seat's bubble, if any. Only what someone has typed may be cut."""
        if not (words := self.seats[seat].speech):
            return ""
        return pgettext("speech bubble", "“{words}”", words=fit(words, self._speech_cells))

    @cached_property
    def _speech_cells(self) -> int:
        return max(map(width, ready_made_speech()))

    def buttons(self) -> list[str]:
        """Return the ids of the buttons that can be pressed."""
        actions = self.actions
        return [id for id in self.shown.buttons if id in actions and not actions[id].refusal]

    def draw_buttons(
        self, canvas: Canvas, row: Region, inks: Mapping[str, str], reach: int = 0
    ) -> None:
        """Draw the buttons, and any time left, in the middle of a row.

        A tap may miss a button by `reach` rows.
        """
        shown, actions, ids = self.shown, self.actions, self.buttons()
        hints = [KeyHint(self.key(id), actions[id].label, id) for id in ids]
        if self.typing and shown.urgent in ids:
            hints = [KeyHint(key_name(URGENT), actions[shown.urgent].label, shown.urgent)]
        cells = sum(width(hint.shown + hint.does) + 6 for hint in hints)
        bar = max(min(row.width - cells, BAR_CELLS), LEAST_BAR_CELLS) if shown.time_left else -2
        x = row.x + max((row.width - cells - bar) // 2, 0)
        for hint in hints:
            end = canvas.button(x, row.y, hint, inks.get(hint.key, "accent"))
            canvas.clickable(Region(x, row.y - reach, end - x, 1 + 2 * reach), hint.key)
            x = end + 2
        if shown.time_left:
            canvas.bar(x, row.y, bar, shown.time_left.share, "accent")

    def draw_progress(self, canvas: Canvas, area: Region) -> None:
        """Draw what the dealer is doing, or any objection, above a bar: two rows in all."""
        label, share = self.shown.progress or ("", 0.0)
        canvas.centre(
            area, 0, *((self.objection, "bold bad") if self.objection else (label, "bold"))
        )
        (bar,) = spread(area, 1, Size(30, 1))
        canvas.bar(bar.x, area.y + 1, bar.width, share, "magic")


def bold(line: Line) -> Run:
    """Return a line as text and ink, in bold."""
    text, ink = run_of(line)
    return text, ink if ink.startswith("bold") else f"bold {ink}"
