"""How friends get into an online room with only a browser: the link to the site."""

from collections.abc import Callable, Iterator

from netcore.client.scenes import Reach, RoomScene, Scene
from netcore.link.invite import OnlineInvite, SiteLink, read_invite
from netcore.storage.settings import Settings
from tui.language import _, sentences
from tui.present.data import Line, Tone
from tui.present.online import reach_in_words, reach_tag
from tui.present.presenter import ActionList
from tui.present.room.invite_code import InviteCodePresenter, InviteCodeShown
from tui.present.session import SessionOwner


def link_in(scene: Scene, settings: Callable[[], Settings]) -> SiteLink | None:
    """Return the link, if the player is shown the seven words and has set a site."""
    if not (isinstance(scene, RoomScene) and scene.hosting):
        return None
    if not (scene.online and scene.online_invite and (site := settings().site)):
        return None
    invite = read_invite(scene.online_invite)
    assert isinstance(invite, OnlineInvite)
    return SiteLink.of(site, invite, scene.online.relays)


def where_online(scene: RoomScene) -> str:
    """Say where the seven words work, and so the link."""
    is_offline = scene.online and scene.online.reach is Reach.OFFLINE
    return _("anywhere, once you are online") if is_offline else _("anywhere")


def about_the_link(scene: RoomScene) -> str:
    return _("Friends open this link in a browser ({where}):", where=where_online(scene))


def site_lines(scene: RoomScene, link: SiteLink | None) -> Iterator[Line]:
    """Yield the link, on a line to itself so that it is easy to copy, and any warning."""
    if link:
        yield from (Line(about_the_link(scene)), Line(str(link), Tone.NOTABLE))
        yield from link_warnings(link)


def link_warnings(link: SiteLink | None) -> Iterator[Line]:
    if link and (relay := link.refused_relay):
        cause = _("Browsers cannot join by the link: {relay} is not https.", relay=str(relay))
        yield Line(sentences(cause, _("Host again with an https relay.")), Tone.BAD)


class SiteLinkPresenter(InviteCodePresenter):
    """Presents the link to the site, and its QR code."""

    def __init__(self, owner: SessionOwner, settings: Callable[[], Settings]) -> None:
        super().__init__(owner)
        self._settings = settings

    def build(self, actions: ActionList) -> InviteCodeShown:
        scene = self._owner.session.scene
        link, room = link_in(scene, self._settings), scene if isinstance(scene, RoomScene) else None
        return self._with_code(
            actions,
            str(link or ""),
            title=_("Invite by link"),
            where=reach_tag(room.online.reach) if room and room.online else "",
            to_scan=_("Let friends scan the code, or send them this link:"),
            to_type=_("Make this window larger to see a code to scan, or send this link:"),
            notes=_notes(room, link) if room else (),
        )


def _notes(scene: RoomScene, link: SiteLink | None) -> Iterator[Line]:
    yield from link_warnings(link)
    if scene.online and scene.online.reach is Reach.OFFLINE:
        yield Line(reach_in_words(scene.online), Tone.BAD)
    yield Line(_("They need only a browser. Anyone who has the link can join."))
