"""The question that both menus ask a host: where are the friends?"""

from enum import Enum

from netcore.client.session import Hosting, online_notice
from netcore.errors import Problem
from netcore.storage.settings import Settings


class Where(Enum):
    ANYWHERE = "anywhere"
    NEAR = "on this network"
    AT_THE_RELAY = "at my relay"


def offered(settings: Settings) -> dict[Where, str]:
    """The possible answers, each with what it means."""
    ways = {}
    if not settings.is_confined:
        try:
            ways[Where.ANYWHERE] = f"They join with seven words. {online_notice(settings)}"
        except Problem as problem:
            ways[Where.ANYWHERE] = str(problem)
    ways[Where.NEAR] = "Nothing outside this network is contacted."
    if settings.relay:
        ways[Where.AT_THE_RELAY] = f"Friends anywhere can reach you through {settings.relay}."
    return ways


def usual(settings: Settings) -> Where:
    """Never online until the player has once chosen that."""
    if settings.online and not settings.is_confined:
        return Where.ANYWHERE
    return Where.AT_THE_RELAY if settings.relay else Where.NEAR


def is_news(settings: Settings, where: Where) -> bool:
    """Whether the setting `online` has to change to remember this answer."""
    return not settings.is_confined and settings.online != (where is Where.ANYWHERE)


def hosting(settings: Settings, where: Where) -> Hosting:
    relay = settings.relay if where is Where.AT_THE_RELAY else None
    online = where is Where.ANYWHERE
    return Hosting(level=settings.level, listen=settings.listen, relay=relay, online=online)


def reopening(settings: Settings) -> Hosting:
    """A saved room knows where its friends are, but a loopback setting overrides that."""
    return Hosting(level=settings.level, listen=settings.listen if settings.is_confined else None)
