"""What a player is told about being online."""

from dataclasses import dataclass
from enum import StrEnum

from netcore.address import Relays


class Reach(StrEnum):
    """How far a player has got with going online."""

    GOING = "going online"
    ONLINE = "online"
    OFFLINE = "offline"


@dataclass(frozen=True, slots=True)
class OnlineStatus:
    """What a screen shows of a player who has chosen to go online."""

    notice: str  # what going online means
    reach: Reach = Reach.GOING
    trouble: str | None = None  # why it is offline, and the next step


def notice(relays: Relays) -> str:
    who = named(relays) if relays else "iroh's relays"
    return f"Uses {who}, asks your router for a port; players see your address."


def named(relays: Relays) -> str:
    return " or ".join(dict.fromkeys(url.address.host for url in relays))
