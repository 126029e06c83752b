"""The question that both menus ask a host: where are the friends?"""

from enum import Enum

from netcore.client.flows import Hosting
from netcore.errors import Problem
from netcore.storage.settings import Settings
from tui.present.waiting import online_notice


class FriendsLocation(Enum):
    """Where a host's friends are, which decides how the room can be reached."""

    ANYWHERE = "anywhere"
    NEAR = "on this network"
    AT_THE_RELAY = "at my relay"


def offered(settings: Settings) -> dict[FriendsLocation, str]:
    """Return the answers that the settings allow, each with a sentence on what it means."""
    answers = {}
    if not settings.is_confined:
        try:
            meaning = f"They join with seven words. {online_notice(settings.relays())}"
        except Problem as problem:
            meaning = str(problem)
        answers[FriendsLocation.ANYWHERE] = meaning
    answers[FriendsLocation.NEAR] = "Nothing outside this network is contacted."
    if relay := settings.relay:
        answers[FriendsLocation.AT_THE_RELAY] = f"Friends anywhere can reach you through {relay}."
    return answers


def usual(settings: Settings) -> FriendsLocation:
    """Return the default answer, which is never online until the player has once chosen that."""
    if settings.online and not settings.is_confined:
        return FriendsLocation.ANYWHERE
    return FriendsLocation.AT_THE_RELAY if settings.relay else FriendsLocation.NEAR


def changes_setting(settings: Settings, where: FriendsLocation) -> bool:
    """Return whether the setting `online` has to change to remember this answer."""
    return not settings.is_confined and settings.online != (where is FriendsLocation.ANYWHERE)


def hosting(settings: Settings, where: FriendsLocation) -> Hosting:
    relay = settings.relay if where is FriendsLocation.AT_THE_RELAY else None
    online = where is FriendsLocation.ANYWHERE
    return Hosting(level=settings.level, listen=settings.listen, relay=relay, online=online)


def reopening(settings: Settings) -> Hosting:
    """Return how to host a saved room: as it was saved, unless the settings say loopback."""
    return Hosting(level=settings.level, listen=settings.listen if settings.is_confined else None)
