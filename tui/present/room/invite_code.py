"""A screen with a link and its QR code, whether the link is the web door's or the site's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from netcore.avatars import Avatar
from netcore.client.scenes import RoomScene
from tui.language import _, pgettext, say, sentences
from tui.present.data import Line, Presentation, Tone
from tui.present.door_words import NO_INVITE_YET
from tui.present.keys import back_keys, by_key
from tui.present.presenter import ActionList, Close, Copy, Presenter
from tui.present.qr_code import Modules, modules_of
from tui.present.room.offer import unless
from tui.present.session import SessionOwner


@dataclass(frozen=True, slots=True)
class ArrivalShown:
    """A person who has come into the room."""

    name: str
    avatar: Avatar
    ready: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class InviteCodeShown(Presentation):
    """A link for friends to scan or to be sent. While there is none, a note says why."""

    link: str
    code: Modules
    swapped: bool  # the code is to be drawn for a terminal of the other shade than was assumed
    to_scan: str  # before the link, beside the code
    to_type: str  # before the link, where there is no room for the code
    notes: tuple[Line, ...]
    about_arrivals: str
    arrivals: tuple[ArrivalShown, ...]


class InviteCodePresenter(Presenter[InviteCodeShown]):
    """Presents a link as it is just now, so it follows new words and each arrival.

    A front end without colour sets `is_colourless`. It cannot know whether its terminal is dark or
    light, so the player is then offered to swap the two.
    """

    def __init__(self, owner: SessionOwner) -> None:
        self.is_colourless = False
        self._owner, self._swapped = owner, False

    def _with_code(
        self,
        actions: ActionList,
        link: str,
        *,
        title: str,
        where: str,
        to_scan: str,
        to_type: str,
        notes: Iterable[Line],
    ) -> InviteCodeShown:
        """Offer what can be done with a link, which may be empty, and return its presentation."""
        none_yet = unless(link, say(NO_INVITE_YET))
        key = pgettext("key on phones: copy the link", "c")
        actions.add("copy", _("copy the link"), partial(Copy, link), key, refusal=none_yet)
        self._offer_more(actions)
        if self.is_colourless:
            key = pgettext("key on phones: swap dark and light", "s")
            swap = actions.add("swap", _("swap dark and light"), self._swap, key, refusal=none_yet)
            to_swap = _("{press} if the code does not scan.", press=by_key(swap))
            to_scan = sentences(to_swap, to_scan)
        actions.add("back", _("back"), Close, *back_keys(), "enter")
        scene = self._owner.session.scene
        arrivals = tuple(_arrivals(scene)) if isinstance(scene, RoomScene) else ()
        return InviteCodeShown(
            title=title,
            status=(Line(where, Tone.QUIET),) if link else (),
            link=link,
            code=modules_of(link) if link else (),
            swapped=self._swapped,
            to_scan=to_scan,
            to_type=to_type,
            notes=(Line(none_yet, Tone.NOTABLE),) if none_yet else tuple(notes),
            about_arrivals=_("Here so far:") if arrivals else _("Nobody has come yet."),
            arrivals=arrivals,
        )

    def _offer_more(self, actions: ActionList) -> None:
        """Offer any actions that only this kind of link has."""

    def _swap(self) -> None:
        self._swapped = not self._swapped


def _arrivals(scene: RoomScene) -> Iterator[ArrivalShown]:
    for at, player in enumerate(scene.players):
        if not (player.bot or at == scene.you):
            yield ArrivalShown(player.name, player.avatar, player.ready)
