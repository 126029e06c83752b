"""Small windows over a screen: questions and forms."""

from collections.abc import Iterable
from time import monotonic
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static

from netcore.errors import Problem
from netcore.text import TextRule
from tui.app.shell import Shell
from tui.app.widgets.form import FormRow, Selector
from tui.app.widgets.picker import Picker
from tui.app.widgets.text_input import TextInput
from tui.drawing.canvas import width
from tui.language import _, say
from tui.present.data import Action
from tui.present.form import Field, FormPresenter
from tui.present.keys import key_name
from tui.present.presenter import Sequel
from tui.present.question import Question

NOTICE_SECONDS = 1.0  # how long it takes to notice an unexpected question


class DialogResult(NamedTuple):
    """A dialog's result, unless it was closed with Escape."""

    sequel: Sequel


class _Dialog(ModalScreen[DialogResult | None]):
    """A titled box over the current screen."""

    DEFAULT_CLASSES = "dialog"
    BINDINGS: ClassVar = [Binding("escape", "dismiss", show=False)]
    app: Shell

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = title, text

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog") as box:
            box.border_title = Content(self._heading)
            if self._text:
                yield Static(Content(self._text), id="text")
            yield from self.body()

    def dismiss(self, result: DialogResult | None = None) -> AwaitComplete:
        """Close this dialog only if it is on top, since a second key may be on its way."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class QuestionDialog(_Dialog):
    """Shows a question. One that is `unexpected` ignores keys that were meant for the board."""

    def __init__(self, question: Question, *, unexpected: bool = False) -> None:
        self._question, self._shown = question, question.present()
        super().__init__(self._shown.title, self._shown.text)
        self._accept_from = monotonic() + NOTICE_SECONDS * unexpected

    def body(self) -> Iterable[Widget]:
        yield Picker(*map(_answer, self._shown.actions), id="answers")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._answer_with(self._shown.actions[event.option_index])

    def on_key(self, event: events.Key) -> None:
        action = self._shown.action_for(event.key.lower())
        if action and event.key != "enter" and monotonic() >= self._accept_from:
            event.stop()
            self._answer_with(action)

    def _answer_with(self, action: Action) -> None:
        if self.is_active:
            sequel = None
            with self.app.showing_problems():
                sequel = self._question.act(self._shown.step, action.id)
            self.dismiss(DialogResult(sequel))


def _answer(action: Action) -> Content:
    key = key_name(action.keys[0]) if action.keys else " "
    return Content.assemble(" ", (key, "bold $accent"), "  ", action.label)


class FormDialog(_Dialog):
    """Shows a form. Enter sends it, wherever the focus is."""

    AUTO_FOCUS = "FormRow > *"
    BINDINGS: ClassVar = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("enter", "submit", show=False),
    ]

    def __init__(self, form: FormPresenter) -> None:
        self._form, self._shown = form, form.present()
        super().__init__(self._shown.title, self._shown.text)

    def body(self) -> Iterable[Widget]:
        yield VerticalGroup(*self._rows(), id="rows")
        if more := self._shown.action("more"):
            yield Button(Content(more.label), id="more", compact=True)
        yield Static(id="note")
        with HorizontalGroup(id="buttons"):
            submit = self._shown.actions[-1]
            yield Button(Content(f"{key_name('enter')}  {submit.label}"), id="submit", compact=True)
            yield Button(Content(f"{key_name('escape')}  {_('Back')}"), id="cancel", compact=True)

    def _rows(self) -> list[FormRow]:
        fields = self._shown.fields
        rows = [FormRow(field.label, _control(field)) for field in fields]
        for row in rows:
            row.label.styles.width = max(width(field.label) for field in fields) + 2
        return rows

    def _send(self, id: str) -> Sequel:
        values = {str(each.id): str(each.value) for each in self.query(Selector)}
        values |= {str(each.id): each.value for each in self.query(Input)}
        return self._form.act(self._shown.step, id, values)

    async def _change(self, id: str) -> None:
        """Send the values so far, and lay the rows out again if they are no longer the same."""
        with self.app.showing_problems():
            self._send(id)
        before, self._shown = self._shown, self._form.present()
        old, new = ([(f.id, f.label) for f in each.fields] for each in (before, self._shown))
        if old != new:
            focused = self.focused.id if self.focused and id == "change" else None
            with self.app.batch_update():
                await self.recompose()
            added = (field.id for field in self._shown.fields if (field.id, field.label) not in old)
            self.query_one(f"#{focused or next(added)}").focus()
        self._explain()

    def _explain(self) -> None:
        focused = self.focused.id if self.focused else None
        note = next((field.note for field in self._shown.fields if field.id == focused), "")
        for widget in self.query("#note").results(Static):
            widget.update(Content(note))

    def on_descendant_focus(self) -> None:
        self._explain()

    async def on_selector_changed(self) -> None:
        await self._change("change")

    def on_input_submitted(self) -> None:
        self.action_submit()

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        match event.button.id:
            case "more":
                await self._change("more")
            case "submit":
                self.action_submit()
            case _:
                self.dismiss()

    def action_submit(self) -> None:
        try:
            if self.is_active:
                self.dismiss(DialogResult(self._send("submit")))
        except Problem as problem:
            self.query_one("#note", Static).update(Content.styled(say(problem), "bold $error"))


def _control(field: Field) -> Widget:
    if field.choices:
        return Selector(field.id, dict(field.choices), field.value)
    return TextInput(field.id, field.value, field.placeholder, TextRule(field.cells))


def dialog_for(presenter: Question | FormPresenter) -> QuestionDialog | FormDialog:
    return QuestionDialog(presenter) if isinstance(presenter, Question) else FormDialog(presenter)
