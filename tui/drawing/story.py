"""The running account of a game, with the chat woven in."""

from collections.abc import Sequence

from textual.geometry import Region

from netcore.games.base import Event, Game, View
from netcore.session.scenes import ChatLine
from tui.drawing.canvas import Canvas, Run, wrap

MAX_LINES = 5_000
_RAIL = ("│ ", "faint")


def spoken(line: ChatLine) -> Run:
    """A line with no name is the room's own news."""
    return (f"{line.name}: {line.text}", "magic") if line.name else (line.text, "good")


class Story:
    def __init__(self) -> None:
        self.lines: list[Run] = []
        self._told = self._shown = 0
        self._heard: Sequence[ChatLine] = ()

    def add(self, text: str, ink: str) -> None:
        self.lines.append((text, ink))
        del self.lines[:-MAX_LINES]

    def follow(self, view: View[Game], names: Sequence[str]) -> Sequence[Event]:
        """Tell the events that are new, and give them."""
        if len(view.history) < self._told:  # a spectator's table was reloaded
            self.lines, self._told = [], 0
        fresh = view.history[self._told :]
        self._told = len(view.history)
        self.tell(fresh, view, names)
        return fresh

    def tell(self, events: Sequence[Event], view: View[Game], names: Sequence[str]) -> None:
        voice = view.voice(names)
        for event in events:
            if text := event.tell(voice):
                self.add(text, "accent" if event.highlight else "muted")

    def overhear(self, chat: Sequence[ChatLine]) -> None:
        """A scene holds only the latest chat, so what is new is what follows the overlap."""
        heard, self._heard = self._heard, chat
        most = min(len(heard), len(chat))
        overlap = next(n for n in range(most, -1, -1) if n == 0 or heard[-n:] == chat[:n])
        for said in chat[overlap:]:
            self.add(*spoken(said))

    def draw(self, canvas: Canvas, area: Region, *, hold: bool = False) -> None:
        """The newest lines that fit. Only an entry's first row is marked, so chat that wraps
        cannot pose as an event. With `hold`, lines that are not on screen yet have to wait."""
        if not hold:
            self._shown = len(self.lines)
        rows: list[tuple[Run, Run]] = []
        for age, (text, ink) in enumerate(reversed(self.lines[: self._shown])):
            if len(rows) >= area.height:
                break
            if age == 0 and ink == "muted":
                ink = "text"
            mark = ("> ", ink) if ink == "magic" else ("├ ", "faint")
            lines = enumerate(wrap(text, area.width - 2))
            rows[:0] = [(_RAIL if n else mark, (line, ink)) for n, line in lines]
        for y, row in enumerate(rows[max(len(rows) - area.height, 0) :], area.y):
            canvas.write(area.x, y, row)
