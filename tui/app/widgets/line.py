"""A line to type or paste in."""

from typing import Any

from textual import events
from textual.widgets import Input

from netcore.text import JOINERS, one_line


class Line(Input):
    def __init__(self, value: str, placeholder: str, **more: Any) -> None:
        super().__init__(value, placeholder, compact=True, **more)
        self.cursor_blink = False  # so that an idle screen sends nothing

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, and nothing of a paste that is too long."""
        event.stop()
        event.prevent_default()
        self.take(event.text)

    def on_key(self, event: events.Key) -> None:
        typed = event.character or "\0"
        if event.key == "enter":  # as a binding it would come after later letters
            event.stop()
            event.prevent_default()
            self.submit()
        elif typed in JOINERS or (typed.isspace() and not typed.isascii()):  # Textual ignores them
            event.stop()
            self._fit_in(typed if typed in JOINERS else " ")

    def submit(self) -> None:
        self.post_message(self.Submitted(self, self.value))

    def take(self, pasted: str) -> None:
        self._fit_in(" " * pasted[:1].isspace() * bool(self.value) + one_line(pasted))

    def _fit_in(self, text: str) -> None:
        start, end = sorted(self.selection)
        room = (self.max_length or len(text)) - len(self.value) + end - start
        self.replace(text[:room], start, end)
