"""The saved rooms, each with its members and its score of all time."""

from collections.abc import Iterable
from typing import ClassVar

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from netcore.games.wording import counted, listed
from netcore.platform.local_time import local_time
from netcore.storage import rooms
from tui.app.screens.dialogs import Question
from tui.app.screens.page import Page, key
from tui.app.screens.score import duel_lines, rival_lines, score_lines
from tui.app.widgets.picker import Picker
from tui.drawing.canvas import KeyHint


class RoomsScreen(Page[str | None]):
    """Lists the saved rooms. Its result is the id of the room to open."""

    heading = "Your rooms"
    AUTO_FOCUS = "#rooms"
    BINDINGS: ClassVar = [
        key("f,delete", "forget", "forget"),
        key("escape,q", "dismiss", "back", "Esc"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._files: list[rooms.SavedRoom] = []
        self._rooms: list[rooms.SavedRoom] = []
        self._faults: list[str] = []

    def body(self) -> Iterable[Widget]:
        yield Picker(id="rooms")
        with VerticalScroll(classes="sheet"):
            yield Static(id="details")

    def on_mount(self) -> None:
        self._load()

    def key_hints(self) -> list[KeyHint]:
        return [*[KeyHint("Enter", "open", "enter")] * bool(self._rooms), *super().key_hints()]

    def allows(self, action: str) -> bool:
        return action != "forget" or bool(self._rooms)

    async def press(self, name: str, at: float) -> None:
        if name == "enter":
            self.query_one(Picker).action_select()
        else:
            await super().press(name, at)

    def _load(self) -> None:
        self._files, self._faults = rooms.saved_rooms(self.app.home)
        self._rooms = rooms.distinct(self._files)
        picker = self.query_one(Picker).set_options([_entry(room) for room in self._rooms])
        picker.highlighted = 0 if self._rooms else None
        self._describe()
        self.redraw()

    def _chosen(self) -> rooms.SavedRoom | None:
        index = self.query_one(Picker).highlighted
        return None if index is None else self._rooms[index]

    def _describe(self) -> None:
        lines = [Content.styled(f"{fault}\n", "$error") for fault in self._faults]
        if room := self._chosen():
            lines.append(Content(f"With {listed(each.name for each in room.summary.members)}.\n"))
            lines += [*rival_lines(room.summary.head_to_head), *duel_lines(room.summary.debts)]
            lines += score_lines("All time", room.summary.standings, {})
            note = "It finds those who open it too, with no invite."
            lines.append(Content.styled(note, "$muted"))
        else:
            lines.append(Content("No room is saved yet. Host one, or join a friend's."))
        self.query_one("#details", Static).update(Content("\n").join(lines))

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._rooms[event.option_index].summary.id)

    def action_forget(self) -> None:
        if not (room := self._chosen()):
            return

        def forget(sure: bool | None) -> None:
            with self.app.showing_problems():
                for file in self._files if sure else ():
                    if file.summary.id == room.summary.id:
                        rooms.forget(self.app.home, file)
            self._load()

        text = f"You would need an invite to come back to {room.summary.name}. Your own logs stay."
        question = Question("Forget this room?", text, {"No": False, "Yes": True})
        self.app.push_screen(question, forget)


def _entry(room: rooms.SavedRoom) -> Content:
    day = local_time(room.saved, "%a %d %b %Y")
    about = f"  {counted(len(room.summary.members), 'member')}, last open {day}"
    return Content.assemble(" ", (room.summary.name, "bold"), about)
