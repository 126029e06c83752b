"""The question that both menus ask a host: where are the friends?"""

from enum import Enum

from netcore.client.session import Hosting, online_notice
from netcore.errors import Problem
from netcore.storage.settings import Settings


class Where(Enum):
    """Where a host's friends are, which decides how the room can be reached."""

    ANYWHERE = "anywhere"
    NEAR = "on this network"
    AT_THE_RELAY = "at my relay"


def offered(settings: Settings) -> dict[Where, str]:
    """Return the answers that the settings allow, each with a sentence on what it means."""
    answers = {}
    if not settings.is_confined:
        try:
            answers[Where.ANYWHERE] = f"They join with seven words. {online_notice(settings)}"
        except Problem as problem:
            answers[Where.ANYWHERE] = str(problem)
    answers[Where.NEAR] = "Nothing outside this network is contacted."
    if settings.relay:
        answers[Where.AT_THE_RELAY] = f"Friends anywhere can reach you through {settings.relay}."
    return answers


def usual(settings: Settings) -> Where:
    """Return the default answer, which is never online until the player has once chosen that."""
    if settings.online and not settings.is_confined:
        return Where.ANYWHERE
    return Where.AT_THE_RELAY if settings.relay else Where.NEAR


def is_news(settings: Settings, where: Where) -> bool:
    """Return whether the setting `online` has to change to remember this answer."""
    return not settings.is_confined and settings.online != (where is Where.ANYWHERE)


def hosting(settings: Settings, where: Where) -> Hosting:
    relay = settings.relay if where is Where.AT_THE_RELAY else None
    online = where is Where.ANYWHERE
    return Hosting(level=settings.level, listen=settings.listen, relay=relay, online=online)


def reopening(settings: Settings) -> Hosting:
    """Return how to host a saved room: as it was saved, unless the settings say loopback."""
    return Hosting(level=settings.level, listen=settings.listen if settings.is_confined else None)
