"""Small windows over a screen: questions and forms."""

from collections.abc import Iterable
from time import monotonic
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, OptionList, Static

from netcore.errors import Problem
from tui.app.shell import Shell
from tui.app.widgets.form import FormRow, align_labels, control_for, values_in
from tui.app.widgets.picker import Picker
from tui.drawing.canvas import width, wrap
from tui.language import _, say
from tui.present.data import Action
from tui.present.form import FormPresenter, FormShown
from tui.present.keys import key_name, leave_key, more_key
from tui.present.presenter import Close, Sequel
from tui.present.question import Question, QuestionShown

DIALOG_WIDTH = 70
BUTTON_MARGINS = 4  # cells
NOTICE_SECONDS = 1.0  # how long it takes to notice an unexpected question

InDialog = Question | FormPresenter


class DialogResult(NamedTuple):
    """A dialog's result, unless it was closed with Escape."""

    sequel: Sequel


class _Dialog(ModalScreen[DialogResult | None]):
    """A titled box over the current screen."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    .dialog { align: center middle; background: $background 60%; }
    .dialog:ansi { background: transparent; }
    #dialog {
        width: 70;
        max-width: 100%;
        max-height: 100%;
        padding: 1 2;
        overflow-y: auto;
        border: round $accent;
        border-title-style: bold;
        background: $background;
    }
    .narrow #dialog { padding: 0 1; }
    #dialog > #text { margin-bottom: 1; }
    """
    DEFAULT_CLASSES = "dialog"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (DIALOG_WIDTH, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar = [Binding("escape", "dismiss", show=False)]
    app: Shell
    shown: QuestionShown | FormShown

    @property
    def columns(self) -> int:
        """The width inside the box, as the CSS makes it, less a column for a scroll bar."""
        window = self.app.size.width
        return window - 5 if window < DIALOG_WIDTH else DIALOG_WIDTH - 7

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog") as box:
            if width(title := self.shown.title) <= self.columns:
                box.border_title = Content(title)
            else:
                yield Static(Content.styled(title, "bold $accent"))
            if self.shown.text:
                yield Static(Content(self.shown.text), id="text")
            yield from self.body()

    def dismiss(self, result: DialogResult | None = None) -> AwaitComplete:
        """Close this dialog only if it is on top, since a second key may be on its way."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class QuestionDialog(_Dialog):
    """Shows a question. One that is `unexpected` ignores keys and taps meant for the board."""

    def __init__(self, question: Question, *, unexpected: bool = False) -> None:
        super().__init__()
        self._question, self.shown = question, question.present()
        self._accept_from = monotonic() + NOTICE_SECONDS * unexpected
        self._is_unexpected = unexpected

    def body(self) -> Iterable[Widget]:
        yield Picker(*(self._option(action) for action in self.shown.actions), id="answers")

    def _option(self, action: Action) -> Content:
        key = f" {key_name(action.keys[0]) if action.keys else ' '}  "
        label = ("\n" + " " * width(key)).join(wrap(action.label, self.columns - width(key)))
        return Content.assemble((key, "bold $accent"), label)

    def on_resize(self) -> None:
        for answers in self.query(Picker):
            for index, action in enumerate(self.shown.actions):
                answers.replace_option_prompt_at_index(index, self._option(action))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._answer_with(self.shown.actions[event.option_index])

    def on_key(self, event: events.Key) -> None:
        action = self.shown.action_for(event.key.lower())
        if action and event.key != "enter" and monotonic() >= self._accept_from:
            event.stop()
            self._answer_with(action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Take a tap outside the box for Escape, which a phone may lack."""
        is_outside = self.get_widget_at(*event.screen_offset)[0] is self
        if is_outside and not self._is_unexpected:
            self.dismiss()

    def _answer_with(self, action: Action) -> None:
        if self.is_active:
            sequel = None
            with self.app.showing_problems():
                sequel = self._question.act(self.shown.step, action.id)
            self.dismiss(DialogResult(sequel))


class FormDialog(_Dialog):
    """Shows a form. Enter sends it, wherever the focus is."""

    DEFAULT_CSS = """
    #foot { dock: bottom; background: $background; }
    #dialog Button {
        min-width: 0;
        color: $muted;
        background: $background;
        background-tint: transparent;
    }
    #dialog #more:focus { color: $accent; text-style: bold reverse; }
    #buttons { margin-top: 1; align-horizontal: center; }
    #buttons.stacked { layout: vertical; }
    #buttons > Button { margin: 0 1; text-style: bold reverse; }
    #buttons.stacked > Button { width: 100%; margin: 0; }
    #buttons > #submit { color: $accent; }
    #buttons > Button:focus { text-style: bold reverse underline; }
    """
    AUTO_FOCUS = "FormRow > *"
    shown: FormShown
    BINDINGS: ClassVar = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("enter", "submit", show=False),
    ]

    def __init__(self, form: FormPresenter) -> None:
        super().__init__()
        self._form, self.shown = form, form.present()

    def body(self) -> Iterable[Widget]:
        yield from (FormRow(field.label, control_for(field)) for field in self.shown.fields)
        if more := self.shown.action("more"):
            yield Button(Content(more.label), id="more", compact=True)
        with VerticalGroup(id="foot"):
            yield Static(id="note")
            with HorizontalGroup(id="buttons"):
                for id, label in self._buttons().items():
                    yield Button(Content(label), id=id, compact=True)

    def _buttons(self) -> dict[str, str]:
        submit = f"{key_name('enter')}  {self.shown.actions[-1].label}"
        return {"submit": submit, "cancel": f"{key_name('escape')}  {_('Back')}"}

    def on_mount(self) -> None:
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """Leave room for the longest note, so that no row moves from under a finger."""
        notes = (len(wrap(field.note, self.columns)) for field in self.shown.fields)
        self.query("#note").set_styles(min_height=max(1, *notes))
        buttons = sum(width(label) + BUTTON_MARGINS for label in self._buttons().values())
        self.query("#buttons").set_class(buttons > self.columns, "stacked")
        align_labels(self.query(FormRow))

    async def on_key(self, event: events.Key) -> None:
        if self.app.is_typing:
            return
        if event.key.lower() == leave_key():
            self.dismiss()
        elif event.key.lower() == more_key() and self.shown.offers("more"):
            await self._change("more")

    def _send(self, id: str) -> Sequel:
        return self._form.act(self.shown.step, id, values_in(self))

    async def _change(self, id: str) -> None:
        """Send the values so far, and lay the rows out again if they are no longer the same."""
        with self.app.showing_problems():
            self._send(id)
        before, self.shown = self.shown, self._form.present()
        old, new = ([(f.id, f.label) for f in each.fields] for each in (before, self.shown))
        if old != new:
            focused = self.focused.id if self.focused and id == "change" else None
            with self.app.batch_update():
                await self.recompose()
            added = (field.id for field in self.shown.fields if (field.id, field.label) not in old)
            self.query_one(f"#{focused or next(added)}").focus()
        self._fit()
        self._explain()

    def _explain(self) -> None:
        focused = self.focused.id if self.focused else None
        note = next((field.note for field in self.shown.fields if field.id == focused), "")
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


def dialog_for(presenter: InDialog) -> QuestionDialog | FormDialog:
    return QuestionDialog(presenter) if isinstance(presenter, Question) else FormDialog(presenter)


async def ask(app: Shell, presenter: InDialog) -> Any:
    """Show a dialog from a worker, and return the result that it closes with, if any."""
    answer = await app.push_screen_wait(dialog_for(presenter))
    return answer.sequel.result if answer and isinstance(answer.sequel, Close) else None
