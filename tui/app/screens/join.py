"""The screen for joining a room."""

from collections.abc import Iterable
from contextlib import aclosing
from typing import ClassVar

from textual import work
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from netcore.address import Address
from netcore.errors import Problem
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.form import FormRow, align_labels, control_for, values_in
from tui.app.widgets.lines import content_of
from tui.app.widgets.picker import Picker
from tui.present.data import Line, Tone
from tui.present.join import LOOKING, JoinPresenter, JoinShown


class JoinScreen(PresenterScreen[JoinShown]):
    """Asks for an invite, and looks for rooms on this network. Its result is a `JoinPlan`."""

    CSS = """
    JoinScreen FormRow { margin-top: 1; }
    #nearby { height: 1fr; }
    #nearby > OptionList { max-height: 100%; text-wrap: wrap; padding: 0 1; }
    #looking { padding: 0 1; }
    """
    AUTO_FOCUS = "InviteInput"
    BINDINGS: ClassVar = [
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("enter", "join", show=False),
        Binding("escape", "dismiss", show=False),  # even while typing
    ]
    presenter: JoinPresenter

    def __init__(self, listen: Address | None, typed: str, watch: bool) -> None:
        super().__init__(JoinPresenter(lambda named: self.app.settings.relays(named), typed, watch))
        self._listen = listen
        self._refusal = ""  # why the invite was not taken, until it is edited

    def body(self) -> Iterable[Widget]:
        rows = [FormRow(field.label, control_for(field)) for field in self.shown.fields]
        align_labels(rows)
        with Vertical(classes="sheet"):
            yield Static(Content(self.shown.text))
            yield from rows
            yield Static(id="note")
            with Vertical(id="nearby", classes="framed") as nearby:
                nearby.border_title = Content(self.shown.search.title)
                yield Static(id="looking")
                yield Picker()

    def lay_out(self) -> None:
        shown = self.shown
        note = Line(self._refusal, Tone.BAD) if self._refusal else shown.note
        self.query_one("#note", Static).update(content_of([note]))
        looking = self.query_one("#looking", Static)
        looking.update(content_of(shown.search.lines))
        rooms = self.query_one(Picker)
        rooms.show({a.id: Content(a.label) for a in shown.actions if a.id in shown.nearby})
        rooms.disabled = looking.display = not shown.nearby

    def refuse(self, reason: str) -> None:
        self._refusal = reason

    def press(self, key: str, at: float) -> bool:
        """Leave Enter to the bindings, which run in order with those of the arrows."""
        return key != "enter" and super().press(key, at)

    def action_join(self) -> None:
        self.act("join", values_in(self))

    def on_mount(self) -> None:
        if not (self._listen and self._listen.is_loopback):
            self._look_around()

    @work
    async def _look_around(self) -> None:
        from netcore.platform.discovery import browse
        from netcore.platform.interfaces import with_permission_advice

        self.presenter.search = with_permission_advice(LOOKING)
        self.update()
        try:
            async with aclosing(browse(self._listen)) as found:
                async for rooms in found:
                    self.presenter.rooms = rooms
                    self.update()
        except Problem as problem:
            self.presenter.rooms, self.presenter.search = (), problem
            self.update()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose(str(event.option_id), event.time)

    def on_input_changed(self) -> None:
        self._refusal = ""
        self.act("change", values_in(self))

    def on_selector_changed(self) -> None:
        self.act("change", values_in(self))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.act("join", values_in(self) | {str(event.input.id): event.value})
