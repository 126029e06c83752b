"""How phones get into the room: the web door's links, and what to know about them."""

from collections.abc import Iterator

from netcore.client.scenes import Scope
from tui.language import _, pgettext, sentences
from tui.present.data import Line, Tone
from tui.present.presenter import ActionList
from tui.present.room.invite_code import InviteCodePresenter, InviteCodeShown
from tui.present.room.offer import unless
from tui.present.session import OpenWebDoor, SessionOwner
from tui.present.waiting import scope_in_words


class PhonesPresenter(InviteCodePresenter):
    """Presents the web door's link on one network at a time."""

    def __init__(self, owner: SessionOwner) -> None:
        super().__init__(owner)
        self._shown = 0

    def build(self, actions: ActionList) -> InviteCodeShown:
        links = self._links()
        link, scope = links[self._shown % len(links)] if links else ("", "")
        return self._with_code(
            actions,
            link,
            title=_("Joining by phone"),
            where=scope_in_words(scope),
            to_scan=_("Point a phone's camera at the code, or type this link:"),
            to_type=_("Make this window larger to see a code to scan, or type this link:"),
            notes=_notes(scope),
        )

    def _links(self) -> list[tuple[str, Scope | str]]:
        door = self._owner.web.door
        return list(door.links.items()) if door else []

    def _offer_more(self, actions: ActionList) -> None:
        key = pgettext("key on phones: next network", "n")
        no_other = unless(len(self._links()) > 1, _("This machine is on no other network."))
        actions.add("next", _("next network"), self._show_next, key, refusal=no_other)

    def _show_next(self) -> None:
        self._shown += 1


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
