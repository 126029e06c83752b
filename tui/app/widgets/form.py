"""The parts of a form: a labelled row, and a choice among a few values."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from netcore.text import TextRule
from tui.app.widgets.text_input import TextInput
from tui.drawing.canvas import width, wrap
from tui.present.form import Field

ARROW_CELLS = 2
LABEL_GAP = 2  # cells after a label, as in its CSS


class FormRow(HorizontalGroup):
    """A control with its label."""

    DEFAULT_CSS = """
    FormRow { color: $muted; }
    FormRow:focus-within { color: $accent; }
    FormRow > .label { width: auto; max-width: 50%; padding-right: 2; }
    """

    def __init__(self, label: str, control: Widget) -> None:
        self.label = Static(Content(label), classes="label")
        super().__init__(self.label, control)
        self.label_width = width(label) + LABEL_GAP


class Selector(Widget, can_focus=True):
    """A choice. It shows every option if they fit, and otherwise the chosen one between arrows."""

    DEFAULT_CSS = "Selector { width: 1fr; height: auto; color: $foreground; text-wrap: nowrap; }"
    BINDINGS: ClassVar = [
        Binding("left", "turn(-1)", "previous", show=False),
        Binding("right,space", "turn(1)", "next", show=False),
    ]

    class Changed(Message):
        """The player chose another value."""

    def __init__(self, id: str, options: Mapping[str, str], value: str) -> None:
        super().__init__(id=id)
        self._options = options
        self.value = value

    @property
    def _shows_all(self) -> bool:
        return sum(width(label) + 2 for label in self._options.values()) <= self.size.width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._alone(width))

    def _alone(self, columns: int) -> tuple[str, ...]:
        """Return the lines of the chosen option's label, as they fit between the arrows."""
        return wrap(self._options[self.value], columns - 2 * ARROW_CELLS) or ("",)

    def render(self) -> Content:
        chosen = "bold $accent reverse" if self.has_focus else "bold"
        if self._shows_all:
            return Content.assemble(
                *(
                    (f"[{label}]", chosen) if value == self.value else (f" {label} ", "$muted")
                    for value, label in self._options.items()
                )
            )
        lines = (Content.styled(line, chosen) for line in self._alone(self.size.width))
        label = Content("\n" + " " * ARROW_CELLS).join(lines)
        return Content.assemble(("◄ ", "$muted"), label, (" ►", "$muted"))

    def action_turn(self, by: int) -> None:
        values = list(self._options)
        self._choose(values[(values.index(self.value) + by) % len(values)])

    def on_click(self, event: events.Click) -> None:
        if not self._shows_all:
            self.action_turn(-1 if event.x < ARROW_CELLS else 1)
            return
        right = 0
        for value, label in self._options.items():
            right += width(label) + 2
            if event.x < right:
                self._choose(value)
                return

    def _choose(self, value: str) -> None:
        self.value = value
        self.refresh(layout=True)
        self.post_message(self.Changed())


def control_for(field: Field) -> Widget:
    if field.choices:
        return Selector(field.id, dict(field.choices), field.value)
    if field.id == "invite":
        from tui.app.widgets.invite_input import InviteInput  # late: it loads the cryptography

        return InviteInput(field.id, field.value, field.placeholder)
    return TextInput(field.id, field.value, field.placeholder, TextRule(field.cells))


def align_labels(rows: Iterable[FormRow]) -> None:
    """Make every label as wide as the widest."""
    widths = {row.label: row.label_width for row in rows}
    for label in widths:
        label.styles.width = max(widths.values())


def values_in(form: Widget) -> dict[str, str]:
    """Return what each control in a form holds, by its field's id."""
    values = {str(each.id): each.value for each in form.query(Selector)}
    return values | {str(each.id): each.value for each in form.query(TextInput)}
