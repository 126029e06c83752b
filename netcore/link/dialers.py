"""The ways to reach a peer: at their addresses, by their online key, and at a transit relay."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial

from netcore.link import relay
from netcore.ports.network import Network, Rank, Stream
from netcore.room.status import Contact

Attempt = Callable[[], Awaitable[Stream]]  # may raise one of BROKEN
DialByKey = Callable[[bytes], Awaitable[Stream]]


@dataclass(frozen=True, slots=True)
class DialTarget:
    """How to find one peer."""

    contact: Callable[[], Contact]
    relay_token: bytes
    calls_first: bool  # where both sides dial one relay, one of them has to begin the handshake
    patience: float = 1  # times the slowest retry, for someone who may not come at all


@dataclass(frozen=True, slots=True)
class Dialer:
    """One way of opening streams. All its `attempts` at a target are made together."""

    rank: Rank
    slowest_retry: float  # seconds
    attempts: Callable[[DialTarget], Iterable[Attempt]]


def dialers_for(network: Network, dial_by_key: DialByKey | None) -> list[Dialer]:
    """Return the dialers of a player, the best first."""

    def direct(target: DialTarget) -> Iterable[Attempt]:
        return [partial(network.connect, address) for address in target.contact().addresses]

    def online(target: DialTarget) -> Iterable[Attempt]:
        key = target.contact().online_key
        return [partial(dial_by_key, key)] if key and dial_by_key else []

    def transit(target: DialTarget) -> Iterable[Attempt]:
        place, side = target.contact().relay, relay.CALLER if target.calls_first else relay.ANSWERER
        return [partial(relay.dial, network, place, target.relay_token, side)] if place else []

    by_key = [Dialer(Rank.ONLINE, 1.0, online)] if dial_by_key else []
    return [Dialer(Rank.DIRECT, 2.0, direct), *by_key, Dialer(Rank.RELAYED, 1.0, transit)]
