"""The port for reaching other players: by address, on the local network, and online by key."""

from collections.abc import AsyncGenerator, Callable, Iterable, Mapping
from enum import Enum, IntEnum, auto
from typing import Protocol

from netcore.address import Address, Relays
from netcore.phrases import Phrase
from netcore.tasks import Tasks


class Scope(Enum):
    """From where an address can be reached."""

    THIS_MACHINE = auto()
    THIS_NETWORK = auto()
    BY_RELAY = auto()
    AS_ADVERTISED = auto()  # the player has given the address


class UnknownHost(OSError):
    """A host's name could not be turned into an address."""


class Rank(IntEnum):
    """How good a way of connecting is. Of two streams to one peer, the higher is kept."""

    RELAYED = 1
    ONLINE = 2  # relayed at first, and direct as soon as the routers allow
    DIRECT = 3


class Stream(Protocol):
    """Bytes in order, both ways, with no encryption or trust of their own."""

    rank: Rank
    source: str  # strangers from one source share its limits

    @property
    def direct(self) -> bool:
        """Whether no relay carries the stream just now."""

    @property
    def backlog(self) -> int:
        """The number of bytes that were written and have not left yet."""

    @property
    def closed(self) -> bool: ...

    async def read(self, size: int) -> bytes:
        """Return exactly so many bytes, or raise OSError or EOFError."""

    def write(self, data: bytes) -> None:
        """Send without blocking or failing: a broken stream shows itself to its reader."""

    def end(self) -> None:
        """Tell the other side that nothing more will be written. It can raise OSError."""

    def close(self) -> None:
        """Close once the backlog has left."""

    def abort(self) -> None:
        """Close at once."""


class Endpoint(Protocol):
    """One key that is online: it can be called by that key, and can dial other keys."""

    closed: bool

    @property
    def relays_found(self) -> Relays:
        """The relays that answer probes, which does not mean that they let us in."""

    async def reaches_a_relay(self, within: float) -> bool: ...

    async def dial(self, key: bytes) -> Stream:
        """Connect to whoever is online with this key, or raise OSError."""

    async def try_again(self, *, afresh: bool) -> None:
        """Try the relays now. `afresh` is for after the whole network has been gone."""

    async def close(self) -> None: ...


class OnlineTransport(Protocol):
    """Connects by key, through relays. It sends nothing until an endpoint is opened."""

    def public_relays(self) -> Relays: ...

    def open_endpoint(
        self,
        secret: bytes,
        relays: Relays,
        public_host: str | None,
        take: Callable[[Stream], None],
        known_keys: Iterable[bytes],
        pass_secret: bytes | None = None,
    ) -> Endpoint:
        """Go online with the key of `secret`, and give `take` each call from one of `known_keys`.

        With a `pass_secret`, any key may call, and every caller must show a pass made from it.
        """

    async def why_unreachable(self, relays: Relays, *, public: bool) -> Phrase | None:
        """Return the cause and the next step, or None if one of the relays takes a connection."""

    async def why_not_let_in(self, relays: Relays, found: Relays, *, public: bool) -> Phrase:
        """Return the cause and the next step, where a relay takes connections but not ours."""


class Network(Protocol):
    """Opens and accepts streams. Whatever arrives by them is untrusted."""

    async def listen(
        self, address: Address, take: Callable[[Stream], None], tasks: Tasks
    ) -> Address:
        """Give `take` each stream that comes in, until `tasks` is closed.

        Return the address that is really listened on, or raise a Problem.
        """

    async def connect(self, address: Address) -> Stream:
        """Open a stream, or raise UnknownHost, ConnectionRefusedError or another OSError."""

    def reachable_at(self, bound: Address) -> Mapping[Address, Scope | str]:
        """Return where others might reach a listener, likeliest first, each with a description."""

    def with_advice(self, failure: Phrase) -> Phrase:
        """Add this system's own advice, if any, to a sentence on a failure to connect."""

    async def announce_table(self, bound: Address, facts: Callable[[], Mapping[str, str]]) -> None:
        """List a table on the local network until cancelled, or raise a Problem."""

    async def announce_room(self, bound: Address, tag: str) -> None:
        """List an open room on the local network until cancelled, or raise a Problem."""

    def browse_room(self, bound: Address, tag: str) -> AsyncGenerator[tuple[Address, ...], None]:
        """Yield where others list this room, again at each change, or raise a Problem."""

    async def load_online(self) -> OnlineTransport:
        """Return the way online, or raise a Problem if this system has none."""
