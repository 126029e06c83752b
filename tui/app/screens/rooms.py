"""The screen with the saved rooms."""

from collections.abc import Iterable

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.lines import content_of
from tui.app.widgets.picker import Picker
from tui.app.widgets.score_sheet import ScoreSheet
from tui.present.saved_rooms import SavedRoomsShown


class RoomsScreen(PresenterScreen[SavedRoomsShown]):
    """Lists the saved rooms above the chosen one's score. Its result is the id of one to open."""

    CSS = """
    #rooms, #rooms:focus { max-height: 8; padding: 0 1; text-wrap: wrap; }
    """
    AUTO_FOCUS = "#rooms"

    def body(self) -> Iterable[Widget]:
        yield Picker(id="rooms", classes="framed")
        with VerticalScroll(classes="sheet"):
            yield Static(id="details", classes="paragraph")
            yield ScoreSheet()

    def lay_out(self) -> None:
        shown, rooms = self.shown, self.query_one(Picker)
        rooms.show({a.id: Content(a.label) for a in shown.actions if a.id in shown.rooms})
        rooms.display = bool(shown.rooms)
        self.query_one("#details", Static).update(content_of((*shown.faults, *shown.about)))
        self.query_one(ScoreSheet).show(shown.score)

    def on_option_list_option_highlighted(self) -> None:
        if (id := self.query_one(Picker).chosen) and id != self.shown.chosen:
            self.act(id)

    def press(self, key: str, at: float) -> bool:
        """Leave Enter to the list, whose bindings run in order with those of the arrows."""
        return not (key == "enter" and self.shown.rooms) and super().press(key, at)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.act(str(event.option_id))
        self.choose("open", event.time)
