"""The ways to reach another player of a game."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Protocol

from netcore.net import relay
from netcore.net.handshakes import Pair
from netcore.net.routes import Routes
from netcore.net.streams import Rank, Stream
from netcore.net.tcp import TcpStream

Attempt = Callable[[], Awaitable[Stream]]  # may raise one of BROKEN


class Dialer(Protocol):
    rank: Rank  # of its streams
    slowest_retry: float  # seconds

    def attempts(self, pair: Pair, routes: Routes) -> Iterable[Attempt]:
        """They are all made at once."""

    def speaks_first(self, pair: Pair) -> bool:
        """False where both sides dial one meeting place, and we are the one who answers."""


class Direct:
    """Every address that the player is known by."""

    rank = Rank.DIRECT
    slowest_retry = 2.0

    def attempts(self, pair: Pair, routes: Routes) -> Iterable[Attempt]:
        return [partial(TcpStream.connect, address) for address in routes.book.get(pair.them, ())]

    def speaks_first(self, pair: Pair) -> bool:
        return True


class ByKey:
    """The player's online key, wherever they are now."""

    rank = Rank.ONLINE
    slowest_retry = 1.0

    def __init__(self, dial: Callable[[bytes], Awaitable[Stream]]) -> None:
        self._dial = dial

    def attempts(self, pair: Pair, routes: Routes) -> Iterable[Attempt]:
        key = routes.online_keys.get(pair.them)
        return [partial(self._dial, key)] if key else []

    def speaks_first(self, pair: Pair) -> bool:
        return True


class Transit:
    """Both sides wait at the table's transit relay."""

    rank = Rank.RELAYED
    slowest_retry = 1.0

    def attempts(self, pair: Pair, routes: Routes) -> Iterable[Attempt]:
        side = relay.CALLER if self.speaks_first(pair) else relay.ANSWERER
        return [partial(relay.dial, routes.relay, pair.relay_token, side)] if routes.relay else []

    def speaks_first(self, pair: Pair) -> bool:
        return pair.us < pair.them


def dialers_for(routes: Routes, by_key: ByKey | None) -> list[Dialer]:
    """The best first."""
    return [Direct(), *filter(None, [by_key]), *([Transit()] if routes.relay else [])]
