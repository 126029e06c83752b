"""How friends get into the room: its invites, and going online."""

from collections.abc import Callable, Iterator
from functools import partial

from netcore.client.scenes import Reach, RoomScene
from tui.language import _, pgettext, say, sentences
from tui.present.data import Line, Placement, Tone
from tui.present.door_words import NO_INVITE_YET
from tui.present.presenter import Copy
from tui.present.question import Question, confirmation
from tui.present.room.doors import ssh_lines
from tui.present.room.offer import RoomOffer, unless
from tui.present.room.phones import link_lines
from tui.present.room.shown import InviteShown
from tui.present.text import TextPresenter, TextShown
from tui.present.waiting import online_notice, scope_in_words
from tui.quoting import command

_JOIN = ("monsterboo", "join")


def invites_in(scene: RoomScene) -> dict[str, str]:
    """Map each of the room's invites to where it works, with the likeliest first."""
    invites = {invite: scope_in_words(scope) for invite, scope in scene.invites.items()}
    if not (scene.online_invite and scene.online):
        return invites
    if scene.online.reach is Reach.OFFLINE:
        return {**invites, scene.online_invite: _("anywhere, once you are online")}
    return {scene.online_invite: _("anywhere"), **invites}


def invite_lines(scene: RoomScene) -> Iterator[Line]:
    """Yield the commands for joining, each on a line to itself so that it is easy to copy."""
    for invite, where in invites_in(scene).items():
        yield Line(_("Friends run this to join ({where}):", where=where))
        yield Line(command(*_JOIN, invite), Tone.NOTABLE)


class InviteChoice:
    """Keeps which of the host's invites is shown, and offers what has to do with inviting."""

    def __init__(self) -> None:
        self._shown = 0

    def build(self, offer: RoomOffer) -> InviteShown | None:
        scene, more = offer.scene, Placement.MORE
        invites = list(invites_in(scene).items()) if scene.hosting else []
        invite, where = invites[self._shown % len(invites)] if invites else ("", "")
        refusal = unless(invites, say(NO_INVITE_YET))
        offer.for_the_host(
            "copy",
            _("Copy the invite"),
            partial(Copy, command(*_JOIN, invite)),
            pgettext("key on room: copy the invite", "c"),
            refusal=refusal,
            placement=more,
            about=_("Copy the invite, to send it to a friend."),
        )
        offer.for_the_host(
            "next_invite",
            _("Next invite"),
            self._show_next,
            pgettext("key on room: next invite", "n"),
            refusal=unless(len(invites) > 1, _("There is no other invite.")),
            placement=Placement.BODY,
            about=_("Show the invite for another network."),
        )
        offer.for_members(
            "online",
            _("Go online"),
            partial(_ask_to_go_online, offer, self._show_first),
            *[pgettext("key on room: go online", "g")] * scene.can_go_online,
            refusal=_against_going_online(offer),
            placement=more if scene.can_go_online else Placement.BODY,
            about=_("Go online, for friends anywhere."),
        )
        all_ways, new_words = partial(_all_ways_in, offer), partial(_ask_for_new_words, offer)
        offer.for_the_host("invite", _("All the ways to join"), all_ways, placement=more)
        offer.for_the_host("words", _("New words for the invite"), new_words, placement=more)
        if not invites:
            return None
        lead = _("Friends run this to join ({where}):", where=where)
        if invite == scene.online_invite:
            lead = _("Read out the seven words, or send this line ({where}):", where=where)
        alone = _("Friends put this after `monsterboo join` ({where}):", where=where)
        rare = (*["next_invite"] * (len(invites) > 1), *["online"] * scene.can_go_online)
        return InviteShown(
            command(*_JOIN, invite), lead, command(invite), alone, ("web", "copy", *rare)
        )

    def _show_next(self) -> None:
        self._shown += 1

    def _show_first(self) -> None:
        self._shown = 0


def _all_ways_in(offer: RoomOffer) -> TextPresenter:
    owner = offer.owner
    lines = (*invite_lines(offer.scene), *link_lines(owner.web.door), *ssh_lines(owner.ssh.door))
    return TextPresenter(TextShown(title=_("All the ways to join"), lines=lines))


def _ask_for_new_words(offer: RoomOffer) -> Question:
    text = _("The old invite stops working. Those who are members already need none.")
    return confirmation(_("New words?"), text, lambda: offer.session.room.new_words())


def _against_going_online(offer: RoomOffer) -> str | None:
    if offer.scene.online:
        return _("You have chosen to go online already.")
    if offer.owner.guest:
        return _("Only the person whose machine you are on can go online.")
    return None


def _ask_to_go_online(offer: RoomOffer, then: Callable[[], None]) -> Question:
    def go() -> None:
        offer.session.room.go_online()
        then()

    gain = _("Friends anywhere can then reach you.")
    if offer.scene.hosting:
        gain = _("Friends anywhere can then join with seven words.")
    text = sentences(gain, online_notice(offer.settings().relays()))
    return confirmation(_("Go online?"), text, go)
