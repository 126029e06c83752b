"""What a player is told about being online."""

import errno
from dataclasses import dataclass
from enum import StrEnum

from netcore.address import Relays
from netcore.net.tasks import first_success
from netcore.net.tcp import TcpStream


class Reach(StrEnum):
    GOING = "going online"
    ONLINE = "online"
    OFFLINE = "offline"


@dataclass(frozen=True, slots=True)
class OnlineStatus:
    notice: str  # what going online means
    reach: Reach = Reach.GOING
    trouble: str | None = None  # why it is offline, and the next step


def notice(relays: Relays) -> str:
    who = _named(relays) if relays else "iroh's relays"
    return f"Uses {who}, asks your router for a port; players see your address."


async def why_unreachable(relays: Relays, *, public: bool) -> str | None:
    """iroh does not say, so this tries the relays itself. None if one takes a connection."""
    try:
        (await first_success(TcpStream.connect(url.address) for url in relays)).abort()
        return None
    except ExceptionGroup as failed:
        errors = failed.exceptions
    who = "iroh's public relays" if public else _named(relays)
    if any(isinstance(error, ConnectionRefusedError) for error in errors):
        return f"Connections to {who} are refused; check that a relay runs there, and any firewall."
    if public or all(getattr(error, "errno", 0) == errno.ENETUNREACH for error in errors):
        return (
            f"There seems to be no internet here: {who} cannot be reached; "
            "check your connection, or play on one network."
        )
    return f"Nothing answers at {who}; check your internet connection, and the relay's URL."


def silence(relays: Relays, *, public: bool) -> str:
    who = "A public relay" if public else f"The relay at {_named(relays)}"
    return f"{who} takes the connection and then says nothing; try later, or use another relay."


def _named(relays: Relays) -> str:
    return " or ".join(dict.fromkeys(url.address.host for url in relays))
