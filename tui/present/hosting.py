"""Where a host's friends are, and what that means for how the room can be reached."""

from enum import StrEnum

from netcore.client.flows import Hosting
from netcore.errors import Problem
from netcore.storage.settings import Settings
from tui.language import _, pgettext, say, sentences
from tui.present.waiting import online_notice


class FriendsLocation(StrEnum):
    """Where a host's friends are, from the nearest to the farthest."""

    NEAR = "near"
    AT_THE_RELAY = "relay"
    ANYWHERE = "anywhere"


def offered(settings: Settings) -> list[FriendsLocation]:
    """Return the answers that the settings allow."""
    allowed = (True, bool(settings.relay), not settings.is_confined)
    return [where for where, is_allowed in zip(FriendsLocation, allowed, strict=True) if is_allowed]


def location_in_words(where: FriendsLocation) -> str:
    return {
        FriendsLocation.NEAR: pgettext("where friends are", "on this network"),
        FriendsLocation.AT_THE_RELAY: pgettext("where friends are", "at my relay"),
        FriendsLocation.ANYWHERE: pgettext("where friends are", "anywhere"),
    }[where]


def meaning_of(where: FriendsLocation, settings: Settings) -> str:
    """Say what an answer means, and whom it has the program contact."""
    if where is FriendsLocation.NEAR:
        return _("Such as on the same Wi-Fi. Nothing outside this network is contacted.")
    if where is FriendsLocation.AT_THE_RELAY:
        return _("Friends anywhere can reach you through {relay}.", relay=str(settings.relay))
    try:
        return sentences(_("They join with seven words."), online_notice(settings.relays()))
    except Problem as problem:
        return say(problem)


def usual(settings: Settings) -> FriendsLocation:
    """Return the default answer, which is never online until the player has once chosen that."""
    if settings.online and not settings.is_confined:
        return FriendsLocation.ANYWHERE
    return FriendsLocation.AT_THE_RELAY if settings.relay else FriendsLocation.NEAR


def hosting(settings: Settings, where: FriendsLocation) -> Hosting:
    relay = settings.relay if where is FriendsLocation.AT_THE_RELAY else None
    online = where is FriendsLocation.ANYWHERE
    return Hosting(
        level=settings.level, listen=settings.listen, relay=relay, online=online, say=say
    )


def reopening(settings: Settings) -> Hosting:
    """Return how to host a saved room: as it was saved, unless the settings say loopback."""
    return Hosting(level=settings.level, listen=settings.listen if settings.is_confined else None)
