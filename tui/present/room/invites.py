"""How friends get into the room: its invites, and going online."""

from collections.abc import Callable, Iterator
from functools import partial

from netcore.client.scenes import Reach, RoomScene
from netcore.link.invite import SiteLink
from tui.language import _, pgettext, say, sentences
from tui.present.data import Line, Placement, Tone
from tui.present.door_words import NO_INVITE_YET
from tui.present.keys import has_keyboard
from tui.present.presenter import Copy
from tui.present.question import Question, confirmation
from tui.present.room.doors import ssh_lines
from tui.present.room.offer import RoomOffer, in_sight, unless
from tui.present.room.phones import link_lines
from tui.present.room.shown import InviteShown
from tui.present.room.site_link import (
    SiteLinkPresenter,
    about_the_link,
    link_in,
    site_lines,
    where_online,
)
from tui.present.text import TextPresenter, TextShown
from tui.present.waiting import online_notice, scope_in_words
from tui.quoting import command

_JOIN = ("monsterboo", "join")


def invites_in(scene: RoomScene) -> dict[str, str]:
    """Map each of the room's invites to where it works, with the likeliest first."""
    invites = {invite: scope_in_words(scope) for invite, scope in scene.invites.items()}
    if not (scene.online_invite and scene.online):
        return invites
    online = {scene.online_invite: where_online(scene)}
    return invites | online if scene.online.reach is Reach.OFFLINE else online | invites


def invite_lines(scene: RoomScene) -> Iterator[Line]:
    """Yield the commands for joining, each on a line to itself so that it is easy to copy."""
    for invite, where in invites_in(scene).items():
        yield Line(_("Friends run this to join ({where}):", where=where))
        yield Line(command(*_JOIN, invite), Tone.NOTABLE)


def offer_link(offer: RoomOffer) -> None:
    """Offer the link to the site. Only someone who has set a site is shown that they could."""
    scene, has_site = offer.scene, offer.scene.hosting and bool(offer.settings().site)
    link = link_in(scene, offer.settings)
    offer.for_the_host(
        "link",
        _("invite by link"),
        partial(SiteLinkPresenter, offer.owner, offer.settings),
        *[pgettext("key on room: invite by link", "l")] * has_site,
        refusal=None if link else _why_no_link(offer, has_site),
        placement=in_sight(
            bool(link) and not scene.countdown, Placement.MORE if has_site else Placement.BODY
        ),
        about=_("Show a link and a code, for friends anywhere to play in a browser."),
    )


def _why_no_link(offer: RoomOffer, has_site: bool) -> str:
    if not has_site:
        return _("There is no site to link to. Give its URL in the settings, as “Site”.")
    if not offer.scene.online:
        return _("The link works only in a room that is online. Go online first.")
    return say(NO_INVITE_YET)


class InviteChoice:
    """Keeps which of the host's invites is shown, and offers what has to do with inviting."""

    def __init__(self) -> None:
        self._shown = 0

    def build(self, offer: RoomOffer) -> InviteShown | None:
        scene, more = offer.scene, Placement.MORE
        invites = list(invites_in(scene).items()) if scene.hosting else []
        invite, where = invites[self._shown % len(invites)] if invites else ("", "")
        refusal, link = unless(invites, say(NO_INVITE_YET)), link_in(scene, offer.settings)
        browsers_link = None if has_keyboard(offer.how) else link
        offer.for_the_host(
            "copy",
            _("Copy the invite"),
            partial(Copy, str(browsers_link or command(*_JOIN, invite))),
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
        if browsers_link:
            return _in_a_browser(scene, browsers_link)
        lead = _("Friends run this to join ({where}):", where=where)
        if invite == scene.online_invite:
            lead = _("Read out the seven words, or send this line ({where}):", where=where)
        alone = _("Friends put this after `monsterboo join` ({where}):", where=where)
        rare = (*["next_invite"] * (len(invites) > 1), *["online"] * scene.can_go_online)
        return InviteShown(
            command(*_JOIN, invite),
            lead,
            command(invite),
            alone,
            str(link or ""),
            about_the_link(scene),
            (*["link"] * bool(link), "web", "copy", *rare),
        )

    def _show_next(self) -> None:
        self._shown += 1

    def _show_first(self) -> None:
        self._shown = 0


def _in_a_browser(scene: RoomScene, link: SiteLink) -> InviteShown:
    """A host in a browser knows of no command, and has the link and its words."""
    lead, words = _("Send the link, or read out these words:"), scene.online_invite or ""
    return InviteShown(words, lead, words, lead, str(link), about_the_link(scene), ("link",))


def _all_ways_in(offer: RoomOffer) -> TextPresenter:
    owner, scene = offer.owner, offer.scene
    lines = (
        *invite_lines(scene),
        *site_lines(scene, link_in(scene, offer.settings)),
        *link_lines(owner.web.door),
        *ssh_lines(owner.ssh.door),
    )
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
