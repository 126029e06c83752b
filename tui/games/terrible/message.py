"""What the duel's board says below the table: any danger, the headline, and the buttons."""

from collections.abc import Iterator

from textual.geometry import Region

from netcore.games.terrible import moves
from tui.drawing.canvas import Canvas, Run, width, wrap
from tui.games.terrible.players import AnyDuelBoard

USUAL_ROWS = 3
GAP = 2  # cells between buttons
_DECLINING = (moves.PASS, moves.END)


class Message:
    """The message, laid out for one width. Buttons go on to another row when they must."""

    def __init__(self, board: AnyDuelBoard, cells: int) -> None:
        danger, (headline, ink) = board.shown.news, board.headline
        warnings = wrap(danger.text, cells - 2) if danger else ()
        self._lines = [(f" {line} ", "bold reverse bad") for line in warnings]
        self._lines += [(line, ink) for line in wrap(headline, cells)]
        self._buttons: list[list[tuple[Run, str]]] = [[]]
        for button in _buttons(board, cells):
            if self._buttons[-1] and _width([*self._buttons[-1], button]) > cells:
                self._buttons.append([])
            self._buttons[-1].append(button)
        if board.shown.cue and not board.buttons():  # in their place
            self._lines += [(line, "accent") for line in wrap(board.shown.cue, cells)]
            self._buttons = []
        self.rows = len(self._lines) + len(self._buttons)

    def draw(self, canvas: Canvas, area: Region) -> None:
        """Draw it at the bottom of an area."""
        for row, line in enumerate(self._lines, area.height - self.rows):
            canvas.centre(area, row, [line])
        for y, buttons in enumerate(self._buttons, area.bottom - len(self._buttons)):
            x = area.x + (area.width - _width(buttons)) // 2
            for words, id in buttons:
                canvas.clickable(Region(x, y, width([words]), 1), id)
                x = canvas.write(x, y, [words]) + GAP


def _buttons(board: AnyDuelBoard, cells: int) -> Iterator[tuple[Run, str]]:
    """Yield each button with its action's id. One that is too long for a row comes in parts."""
    for id in board.buttons():
        key, ink = board.key(id), f"bold reverse {'muted' if id in _DECLINING else 'accent'}"
        for part in wrap(board.actions[id].label, cells - width(key) - 4):
            yield (f" {key}  {part} ", ink), id
            key = " " * width(key)


def _width(buttons: list[tuple[Run, str]]) -> int:
    return sum(width([words]) + GAP for words, _id in buttons) - GAP
