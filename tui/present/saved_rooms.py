"""The saved rooms, each with its members and its score of all time."""

from dataclasses import dataclass
from functools import partial

from netcore.ports.store import Store
from netcore.storage import rooms
from netcore.storage.rooms import SavedRoom
from tui.language import _, pgettext, say
from tui.present.data import Line, Placement, Presentation, Tone
from tui.present.dates import DateForm, date_in_words
from tui.present.keys import back_keys
from tui.present.presenter import ActionList, Close, Presenter
from tui.present.question import Question, confirmation
from tui.present.score import ScoreSection, saved_score


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedRoomsShown(Presentation):
    """The list of saved rooms, with more on the one that is chosen."""

    question: str
    rooms: tuple[str, ...]  # the ids of the actions that choose one
    chosen: str | None
    faults: tuple[Line, ...]  # on files that cannot be read
    about: tuple[Line, ...]  # on the chosen room, or on there being none
    score: tuple[ScoreSection, ...]


class SavedRoomsPresenter(Presenter[SavedRoomsShown]):
    """Lists the rooms in a store. Its result is the id of the room to open."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._load()

    def _load(self) -> None:
        self._files, self._faults = rooms.saved_rooms(self._store)
        self._rooms = {room.summary.id: room for room in rooms.distinct(self._files)}
        self._chosen = next(iter(self._rooms), None)

    def build(self, actions: ActionList) -> SavedRoomsShown:
        for id, each in self._rooms.items():
            names = tuple(member.name for member in each.summary.members)
            label = _("{room}, with {names}", room=each.summary.name, names=names)
            actions.add(
                id, label, partial(self._choose, id), placement=Placement.BODY, lasting=True
            )
        room = self._rooms[self._chosen] if self._chosen else None
        none = None if room else _("No room is saved yet. Host one, or join a friend's.")
        keys = pgettext("key on saved rooms: forget", "f"), "delete"
        actions.add("open", pgettext("a room", "open"), self._open, "enter", refusal=none)
        actions.add("forget", _("forget"), self._ask_to_forget, *keys, refusal=none)
        actions.add("back", _("back"), Close, *back_keys(), lasting=True)
        return SavedRoomsShown(
            title=_("Your rooms"),
            step=self._chosen or "",
            question=_("Which room?"),
            rooms=tuple(self._rooms),
            chosen=self._chosen,
            faults=tuple(Line(say(fault), Tone.BAD) for fault in self._faults),
            about=_about(room) if room else (Line(none or ""),),
            score=saved_score(room.summary) if room else (),
        )

    def _choose(self, id: str) -> None:
        self._chosen = id

    def _open(self) -> Close:
        return Close(self._chosen)

    def _ask_to_forget(self) -> Question:
        assert self._chosen
        text = _(
            "You would need an invite to come back to {room}. Your past games stay.",
            room=self._rooms[self._chosen].summary.name,
        )
        return confirmation(_("Forget this room?"), text, partial(self._forget, self._chosen))

    def _forget(self, id: str) -> None:
        try:
            for file in self._files:
                if file.summary.id == id:
                    rooms.forget(self._store, file)
        finally:
            self._load()


def _about(room: SavedRoom) -> tuple[Line, ...]:
    return (
        Line(_("Last open on {day}.", day=date_in_words(room.saved, DateForm.WEEKDAY)), Tone.QUIET),
        Line(_("Friends who open it too will find you, with no invite."), Tone.QUIET),
    )
