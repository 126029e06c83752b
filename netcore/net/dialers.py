"""The ways to reach another player of a game."""

from collections.abc import Awaitable, Iterable
from typing import Protocol

from netcore.net import relay
from netcore.net.handshakes import Pair
from netcore.net.routes import Routes
from netcore.net.streams import Rank, Stream
from netcore.net.tcp import TcpStream


class Dialer(Protocol):
    rank: Rank  # of its streams
    slowest_retry: float  # seconds

    def dial(self, pair: Pair, routes: Routes) -> Iterable[Awaitable[Stream]]:
        """The attempts to make at once. Each may raise one of BROKEN."""

    def speaks_first(self, pair: Pair) -> bool:
        """False where both sides dial one meeting place, and we are the one who answers."""


class Direct:
    """Every address that the player is known by."""

    rank = Rank.DIRECT
    slowest_retry = 2.0

    def dial(self, pair: Pair, routes: Routes) -> Iterable[Awaitable[Stream]]:
        return map(TcpStream.connect, routes.book.get(pair.them, ()))

    def speaks_first(self, pair: Pair) -> bool:
        return True


class Transit:
    """Both sides wait at the table's transit relay."""

    rank = Rank.RELAYED
    slowest_retry = 1.0

    def dial(self, pair: Pair, routes: Routes) -> Iterable[Awaitable[Stream]]:
        side = relay.CALLER if self.speaks_first(pair) else relay.ANSWERER
        return [relay.dial(routes.relay, pair.relay_token, side)] if routes.relay else []

    def speaks_first(self, pair: Pair) -> bool:
        return pair.us < pair.them


def dialers_for(routes: Routes) -> list[Dialer]:
    """The best first."""
    return [Direct(), Transit()] if routes.relay else [Direct()]
