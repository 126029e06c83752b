"""Finding a room to join, by its invite or among those on this network."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from netcore.address import Address, Relays, RelayUrl
from netcore.client import flows
from netcore.errors import Problem
from netcore.link.invite import (
    MAX_INVITE,
    ONLINE_WORDS,
    Invite,
    OnlineInvite,
    is_online_invite,
    read_invite,
)
from netcore.link.words import objection_to
from netcore.phrases import Phrase, phrase
from netcore.text import NAME
from tui.language import _, ngettext, pgettext, say
from tui.present import spelling
from tui.present.data import Line, Notice, Placement, Presentation, Tone
from tui.present.form import Field, FormPresenter
from tui.present.keys import back_keys
from tui.present.presenter import ActionList, Close, Presenter, Sequel
from tui.present.titles import title_of
from tui.present.waiting import online_notice

INVITE = "invite"  # the id of a field that takes an invite's words
EXAMPLE_WORDS = "misty fang lantern moth"  # not translated
LOOKING = phrase("Looking. None so far.")


class NearbyRoom(Protocol):
    """A room on this network, as it is announced. Anyone there can claim any of this."""

    @property
    def game(self) -> str: ...
    @property
    def host(self) -> str: ...
    @property
    def free(self) -> int: ...
    @property
    def address(self) -> Address: ...


class JoinPlan(NamedTuple):
    """Where the player wants to go, and whether only to watch."""

    invite: Invite
    typed: str  # to offer again, should the invite fail
    watch: bool

    def flow(self, listen: Address | None) -> flows.Flow:
        return (flows.watch if self.watch else flows.join)(self.invite, flows.Joining(listen))


@dataclass(frozen=True, slots=True, kw_only=True)
class JoinShown(Presentation):
    """The page for joining. The actions "change" and "join" take the fields' values, by id."""

    text: str
    fields: tuple[Field, ...]
    note: Line  # on the invite so far
    search: Notice  # the heading of the rooms nearby, and why there are none
    nearby: tuple[str, ...]  # the ids of their actions


class JoinPresenter(Presenter[JoinShown]):
    """Asks for an invite. Its result is a `JoinPlan`."""

    def __init__(
        self, relays: Callable[[RelayUrl | None], Relays], typed: str = "", watch: bool = False
    ) -> None:
        """`relays` gives those that an online invite would use, as `Settings.relays` does."""
        self._relays, self._typed, self._watch = relays, typed, watch
        self.rooms: Sequence[NearbyRoom] = ()
        self.search: Phrase | Problem | None = None  # how the search stands; None if there is none

    def build(self, actions: ActionList) -> JoinShown:
        take = partial(self._take, actions.values)
        actions.add("change", "", take, placement=Placement.BODY)
        actions.add("join", _("join"), partial(self._join, actions.values), "enter")
        actions.add("back", _("back"), Close, *back_keys())
        rooms = {f"room:{room.address}:{room.host}": room for room in self.rooms}
        for id, room in rooms.items():
            ask = partial(WordsForm, room, self._watch)
            actions.add(id, _describe(room), ask, placement=Placement.BODY)
        search = self.search or _("Not looking: your settings keep you on this computer.")
        return JoinShown(
            title=_("Join a room"),
            text=_("Type or paste the host's invite. A word's first letters will do."),
            fields=self._fields(),
            note=self._note(),
            search=Notice(
                _("Rooms on this network"), () if rooms else (Line(say(search), Tone.QUIET),)
            ),
            nearby=tuple(rooms),
        )

    def _fields(self) -> tuple[Field, ...]:
        return (
            Field(
                INVITE,
                _("Invite"),
                self._typed,
                placeholder=_("seven words, or four"),
                cells=MAX_INVITE,
            ),
            way_field(watch=self._watch),
        )

    def _take(self, values: Mapping[str, str]) -> None:
        self._typed = values.get(INVITE, self._typed)
        self._watch = values["way"] == "watch" if "way" in values else self._watch

    def _join(self, values: Mapping[str, str]) -> Sequel:
        self._take(values)
        return Close(JoinPlan(spelling.read_completed(self._typed), self._typed, self._watch))

    def _note(self) -> Line:
        text = self._typed
        for word in spelling.unknown_words(text):
            return Line(say(objection_to(word[0].lower()) or ""), Tone.BAD)
        match spelling.invite_in(spelling.completed(text)):
            case OnlineInvite(relay=relay):
                try:
                    return Line(online_notice(self._relays(relay)), Tone.QUIET)
                except Problem as problem:
                    return Line(say(problem), Tone.BAD)
        words = len(list(spelling.typed_words(text)))
        if 0 < words <= ONLINE_WORDS and "@" not in text:
            return Line(_("Word {at} of {all}.", at=words, all=ONLINE_WORDS), Tone.QUIET)
        return Line("")


def way_field(*, watch: bool) -> Field:
    """Return the field that asks whether to play or to watch."""
    ways = (("play", pgettext("I want to", "play")), ("watch", pgettext("I want to", "watch")))
    return Field("way", _("I want to"), "watch" if watch else "play", choices=ways)


def _describe(room: NearbyRoom) -> str:
    return ngettext(
        "{host}: {game}, {count} seat free",
        "{host}: {game}, {count} seats free",
        room.free,
        host=NAME.clean(room.host),
        game=title_of(room.game),
    )


class WordsForm(FormPresenter):
    """Asks for the secret words of a room on this network. Its result is a `JoinPlan`."""

    def __init__(self, room: NearbyRoom, watch: bool) -> None:
        text = _("Ask {name} for the invite's words.", name=NAME.clean(room.host))
        super().__init__(_("Secret words"), pgettext("button", "Join"), text)
        self._address, self._watch = room.address, watch

    def fields(self) -> Iterable[Field]:
        note = _("This room is at {address}.", address=str(self._address))
        yield Field(INVITE, _("Words"), "", note, placeholder=EXAMPLE_WORDS, cells=MAX_INVITE)

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        text = spelling.all_completed(values[INVITE])
        if not is_online_invite(words := text.partition("@")[0]):
            text = f"{words}@{self._address}"
        invite = read_invite(text)
        return Close(JoinPlan(invite, str(invite), self._watch))
