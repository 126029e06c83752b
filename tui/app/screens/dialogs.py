"""Small windows over a screen: questions and forms."""

from collections.abc import Iterable, Mapping
from time import monotonic
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static

from netcore.errors import Problem
from netcore.text import NAME, TextRule
from tui.app.screens.page import GuardedScreen, T, key
from tui.app.widgets.form import FormRow
from tui.app.widgets.picker import Picker
from tui.app.widgets.text_input import TextInput

NOTICE_TIME = 1.0  # seconds that it takes to notice an unexpected question


class Dialog(ModalScreen[T | None], GuardedScreen[T | None]):
    """A titled box over the current screen. Escape closes it with the result None."""

    BINDINGS: ClassVar = [key("escape", "dismiss")]

    def __init__(self, heading: str, text: str = "") -> None:
        super().__init__()
        self._heading = heading
        self._text = text

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog") as box:
            box.border_title = Content(self._heading)
            if self._text:
                yield Static(Content(self._text), id="text")
            yield from self.body()


class Question(Dialog[T]):
    """A dialog with a list of answers, each of which has its first letter as its key.

    An unexpected question should ignore letters for `key_delay` seconds, since they were meant for
    the board.
    """

    def __init__(
        self, heading: str, text: str, answers: Mapping[str, T], key_delay: float = 0
    ) -> None:
        super().__init__(heading, text)
        self._accept_from = monotonic() + key_delay
        self._answers = answers

    def body(self) -> Iterable[Widget]:
        marked = [(" ", (label[0], "bold underline"), label[1:]) for label in self._answers]
        yield Picker(*(Content.assemble(*parts) for parts in marked))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(list(self._answers.values())[event.option_index])

    def on_key(self, event: events.Key) -> None:
        for label, result in self._answers.items():
            if event.key.lower() == label[0].lower() and monotonic() >= self._accept_from:
                event.stop()
                self.dismiss(result)


class Form(Dialog[T]):
    """A dialog with rows to fill in. Enter submits it, wherever the focus is."""

    BINDINGS: ClassVar = [
        key("up", "app.focus_previous"),
        key("down", "app.focus_next"),
        key("enter", "submit"),
    ]
    submit_label = "OK"

    def rows(self) -> Iterable[Widget]:
        raise NotImplementedError

    def submitted(self) -> T | None:
        """Return the form's result, or raise Problem to say what the player must put right."""
        raise NotImplementedError

    def action_submit(self) -> None:
        try:
            self.dismiss(self.submitted())
        except Problem as problem:
            self._show_note(Content.styled(str(problem), "bold $error"))

    def body(self) -> Iterable[Widget]:
        yield from self.rows()
        yield Static(id="note")
        with HorizontalGroup(id="buttons"):
            yield Button(Content(f"Enter  {self.submit_label}"), id="submit", compact=True)
            yield Button(Content("Esc  Back"), id="cancel", compact=True)

    def explain(self, note: str) -> None:
        """Replace the note of the row that has the focus, and show the new one."""
        if self.focused and isinstance(self.focused.parent, FormRow):
            self.focused.parent.note = note
        self._show_note(Content(note))

    def _show_note(self, note: Content) -> None:
        self.query_one("#note", Static).update(note)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        row = event.widget.parent
        self._show_note(Content(row.note if isinstance(row, FormRow) else ""))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "submit":
            self.action_submit()
        else:
            self.dismiss()

    def typed(self, id: str) -> str:
        """Return the text in the input with this id."""
        return self.query_one(f"#{id}", Input).value.strip()


class NameForm(Form[str]):
    """Asks a new player for their name."""

    submit_label = "That's me"

    def __init__(self, guest: str | None = None) -> None:
        """`guest` is an SSH guest's user name, which is offered as the default."""
        super().__init__("Welcome!", "What should the other players call you?")
        self._guest, self._usual = guest, guest or "Player"

    def rows(self) -> Iterable[Widget]:
        guest = self._guest
        note = f"Enter alone means {guest}." if guest else "You can change it in the settings."
        yield FormRow("Your name", TextInput("name", placeholder=self._usual, rule=NAME), note)

    def submitted(self) -> str:
        return NAME.clean(self.typed("name")) or self._usual


class RenameForm(Form[str]):
    """Asks for a new name for a player or a room."""

    def __init__(self, heading: str, old: str, rule: TextRule) -> None:
        super().__init__(heading)
        self._old, self._rule = old, rule

    def rows(self) -> Iterable[Widget]:
        yield FormRow("Name", TextInput("name", self._old, rule=self._rule))

    def submitted(self) -> str | None:
        return self._rule.clean(self.typed("name")) or None
