"""How phones get into the room: the web door's link, its QR code, and who has come so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from netcore.avatars import Avatar
from netcore.client.scenes import RoomScene, Scope
from tui.language import _, pgettext, say, sentences
from tui.present.data import Line, Presentation, Tone
from tui.present.door_words import NO_INVITE_YET
from tui.present.keys import back_keys, by_key
from tui.present.presenter import ActionList, Close, Copy, Presenter
from tui.present.qr_code import Modules, modules_of
from tui.present.room.offer import unless
from tui.present.session import OpenWebDoor, SessionOwner
from tui.present.waiting import scope_in_words


@dataclass(frozen=True, slots=True)
class ArrivalShown:
    """A person who has come into the room."""

    name: str
    avatar: Avatar
    ready: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class PhonesShown(Presentation):
    """What a host shows to friends with phones. While there is no link, a note says why."""

    link: str
    code: Modules
    swapped: bool  # the code is to be drawn for a terminal of the other shade than was assumed
    to_scan: str  # before the link, beside the code
    to_type: str  # before the link, where there is no room for the code
    notes: tuple[Line, ...]
    about_arrivals: str
    arrivals: tuple[ArrivalShown, ...]


class PhonesPresenter(Presenter[PhonesShown]):
    """Presents the web door as it is just now, so it follows new words and each arrival.

    A front end without colour sets `is_colourless`. It cannot know whether its terminal is dark or
    light, so the player is then offered to swap the two.
    """

    def __init__(self, owner: SessionOwner) -> None:
        self.is_colourless = False
        self._owner, self._shown, self._swapped = owner, 0, False

    def build(self, actions: ActionList) -> PhonesShown:
        door, scene = self._owner.web.door, self._owner.session.scene
        links = list(door.links.items()) if door else []
        link, scope = links[self._shown % len(links)] if links else ("", "")
        self._offer(actions, link, len(links))
        arrivals = tuple(_arrivals(scene)) if isinstance(scene, RoomScene) else ()
        notes = [*_notes(scope)] if link else [Line(say(NO_INVITE_YET), Tone.NOTABLE)]
        to_scan = _("Point a phone's camera at the code, or type this link:")
        if swap := actions.by_id.get("swap"):
            to_swap = _("{press} if the code does not scan.", press=by_key(swap))
            to_scan = sentences(to_swap, to_scan)
        return PhonesShown(
            title=_("Joining by phone"),
            status=(Line(scope_in_words(scope), Tone.QUIET),) if link else (),
            link=link,
            code=modules_of(link) if link else (),
            swapped=self._swapped,
            to_scan=to_scan,
            to_type=_("Make this window larger to see a code to scan, or type this link:"),
            notes=tuple(notes),
            about_arrivals=_("Here so far:") if arrivals else _("Nobody has come yet."),
            arrivals=arrivals,
        )

    def _offer(self, actions: ActionList, link: str, choices: int) -> None:
        none_yet = unless(link, say(NO_INVITE_YET))
        key = pgettext("key on phones: copy the link", "c")
        actions.add("copy", _("copy the link"), partial(Copy, link), key, refusal=none_yet)
        key = pgettext("key on phones: next network", "n")
        no_other = unless(choices > 1, _("This machine is on no other network."))
        actions.add("next", _("next network"), self._show_next, key, refusal=no_other)
        if self.is_colourless:
            key = pgettext("key on phones: swap dark and light", "s")
            actions.add("swap", _("swap dark and light"), self._swap, key, refusal=none_yet)
        actions.add("back", _("back"), Close, *back_keys(), "enter")

    def _show_next(self) -> None:
        self._shown += 1

    def _swap(self) -> None:
        self._swapped = not self._swapped


def link_lines(door: OpenWebDoor | None) -> Iterator[Line]:
    """Yield every link, each on a line to itself so that it is easy to copy, and what to know."""
    links = door.links if door else {}
    for link, scope in links.items():
        yield Line(_("Phones open this link ({where}):", where=scope_in_words(scope)))
        yield Line(link, Tone.NOTABLE)
    if links:
        yield from _notes(next(iter(links.values())))


def _notes(scope: Scope | str) -> Iterator[Line]:
    if scope is Scope.THIS_MACHINE:
        cause = _("Phones cannot reach this link: it is for this machine only.")
        remedy = _("Join their Wi-Fi and host again. Leave out --listen, or clear that setting.")
        yield Line(sentences(cause, remedy), Tone.BAD)
    elif scope is not Scope.AS_ADVERTISED:
        yield Line(_("Phones must be on the same Wi-Fi."))
    yield Line(
        _("This machine knows the phones' cards, and others on this network could read them.")
    )


def _arrivals(scene: RoomScene) -> Iterator[ArrivalShown]:
    for at, player in enumerate(scene.players):
        if not (player.bot or at == scene.you):
            yield ArrivalShown(player.name, player.avatar, player.ready)
