"""How far a player has got with going online, in words."""

from netcore.client.scenes import OnlineStatus, Presence, Reach, RoomScene, TableScene
from tui.language import _, pgettext, say, sentences


def reach_tag(reach: Reach) -> str:
    return {
        Reach.GOING: pgettext("tag", "going online"),
        Reach.ONLINE: pgettext("tag", "online"),
        Reach.OFFLINE: pgettext("tag", "offline"),
    }[reach]


def reach_in_words(status: OnlineStatus) -> str:
    if status.reach is Reach.GOING:
        return _("Going online...")
    reach = _("You are online.") if status.reach is Reach.ONLINE else _("You are offline.")
    return sentences(reach, say(status.trouble or ""))


def relay_trouble(scene: RoomScene | TableScene) -> str | None:
    """Return what is wrong with the online relay, if it matters.

    At a table it matters only while someone is away, since direct links need no relay.
    """
    is_anyone_away = any(player.presence is Presence.AWAY for player in scene.players)
    if isinstance(scene, TableScene) and not is_anyone_away:
        return None
    return say(scene.online.trouble) if scene.online and scene.online.trouble else None
