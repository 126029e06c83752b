"""The parts of a form: a labelled row, and a choice among a few values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

T = TypeVar("T")


class FormRow(HorizontalGroup):
    """A control with its label, and a note that says what it is for."""

    def __init__(self, label: str, control: Widget, note: str = "") -> None:
        self.label = Static(Content(label), classes="label")
        super().__init__(self.label, control)
        self.note = note


class Selector(Widget, Generic[T], can_focus=True):
    """A choice that shows every option, and marks the chosen one by brackets and colour."""

    BINDINGS: ClassVar = [
        Binding("left", "turn(-1)", "previous", show=False),
        Binding("right,space", "turn(1)", "next", show=False),
    ]

    @dataclass
    class Changed(Message):
        """The player chose another value."""

        name: str
        value: object

    def __init__(self, name: str, options: Mapping[T, str], value: T) -> None:
        super().__init__(name=name, id=name)
        self._options = options
        self.value = value

    def render(self) -> Content:
        chosen = "bold $accent reverse" if self.has_focus else "bold"
        return Content.assemble(
            *(
                (f"[{label}]", chosen) if value == self.value else (f" {label} ", "$muted")
                for value, label in self._options.items()
            )
        )

    def action_turn(self, by: int) -> None:
        values = list(self._options)
        self._choose(values[(values.index(self.value) + by) % len(values)])

    def on_click(self, event: events.Click) -> None:
        right = 0
        for value, label in self._options.items():
            right += len(label) + 2
            if event.x < right:
                self._choose(value)
                return

    def _choose(self, value: T) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed(str(self.name), value))


def word_selector(name: str, words: Iterable[str], value: str) -> Selector[str]:
    """Return a Selector whose values are their own labels."""
    return Selector(name, {word: word for word in words}, value)
