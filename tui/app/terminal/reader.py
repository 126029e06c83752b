"""Turning a terminal's text into Textual's events. No input can make this fail."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic

from textual import events, messages
from textual.message import Message

from tui.app.internals import parse_alone
from tui.app.terminal.incoming import ESCAPE, Pasted, Splitter
from tui.app.terminal.repeats import RepeatDetector

# Resize events are left out: a forged size could take all memory, and the system gives the true
# one.
_ACCEPTED = (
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


@dataclass
class HeldKey(events.Event):
    """A key that came again only because it is held down."""

    key: events.Key


@dataclass
class ReadFailed(events.Event):
    """The thread that reads the terminal raised an exception, which is a bug."""

    error: Exception


class TerminalReader:
    """Replaces Textual's parser, and has the same `feed` and `tick` methods."""

    def __init__(self) -> None:
        self._splitter, self._repeats = Splitter(), RepeatDetector()

    def feed(self, text: str) -> Iterator[Message]:
        now = monotonic()
        for piece in self._splitter.split(text, now):
            for event in _events(piece):
                if isinstance(event, events.Key) and self._repeats.is_held(event.key, now):
                    yield HeldKey(event)
                else:
                    yield event

    def tick(self) -> Iterator[Message]:
        return self.feed("")


def _events(piece: str | Pasted) -> list[Message]:
    if isinstance(piece, Pasted):
        return [events.Paste(piece.text)]
    if piece == ESCAPE:
        return [events.Key("escape", ESCAPE)]
    return [event for event in parse_alone(piece) if isinstance(event, _ACCEPTED)]


def safer(output: str) -> str:
    """Drop or replace an unsafe change of mode. Textual writes each in a call of its own."""
    if output.startswith(_KITTY_MODES) and output.endswith("u"):
        return ""
    return _SAFER_MODES.get(output, output)
