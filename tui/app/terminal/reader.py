"""From a terminal's text to Textual's events. Nothing that it is fed can make it fail."""

from collections.abc import Iterator
from time import monotonic

from textual import events, messages
from textual.message import Message

from tui.app.internals import parse_alone
from tui.app.terminal.incoming import ESCAPE, Pasted, Splitter
from tui.app.terminal.repeats import Repeats

# Not sizes: a forged one could take all memory, and the system tells us the true one.
_HEEDED = (
    events.Key,
    events.MouseEvent,
    events.AppFocus,
    events.AppBlur,
    messages.TerminalSupportsSynchronizedOutput,
)
# A terminal that is cut off keeps the modes that it was put in. In kitty's key mode nothing can
# then be typed, and with every move of the mouse reported, nothing can be read.
_SAFER_MODES = {"\x1b[?1003h": "\x1b[?1002h", "\x1b[?1003l": "\x1b[?1002l"}
_KITTY_MODES = ("\x1b[>", "\x1b[<")


class Held(events.Event):
    """A key that came again only because it is held down."""

    def __init__(self, key: events.Key) -> None:
        super().__init__()
        self.key = key


class Failed(events.Event):
    """The thread that reads the terminal met a fault of ours."""

    def __init__(self, error: Exception) -> None:
        super().__init__()
        self.error = error


class Reader:
    def __init__(self) -> None:
        self._splitter, self._repeats = Splitter(), Repeats()

    def feed(self, text: str) -> Iterator[Message]:
        now = monotonic()
        for piece in self._splitter.split(text, now):
            for event in _events(piece):
                if isinstance(event, events.Key) and self._repeats.is_held(event.key, now):
                    yield Held(event)
                else:
                    yield event

    def tick(self) -> Iterator[Message]:
        return self.feed("")


def _events(piece: str | Pasted) -> list[Message]:
    if isinstance(piece, Pasted):
        return [events.Paste(piece.text)]
    if piece == ESCAPE:
        return [events.Key("escape", ESCAPE)]
    return [event for event in parse_alone(piece) if isinstance(event, _HEEDED)]


def safer(output: str) -> str:
    """Textual writes each change of mode by itself."""
    if output.startswith(_KITTY_MODES) and output.endswith("u"):
        return ""
    return _SAFER_MODES.get(output, output)
