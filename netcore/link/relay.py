"""Meeting at a Magic Wormhole transit relay, which only pipes bytes."""

import asyncio

from netcore.address import Address
from netcore.crypto.hashing import digest
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.ports.network import Network, Rank, Stream
from netcore.tasks import on_failure

MAX_WAIT = 30.0  # then we ask afresh, in case a NAT has forgotten the idle connection

# The relay pairs only different sides, so guests never pair with each other.
CALLER, ANSWERER = "0" * 16, "1" * 16


def lobby_token(public_part: str) -> bytes:
    """Return an invite's token. Made from its words, it would let the relay guess them."""
    return digest("lobby relay token", public_part)


async def meet(stream: Stream, token: bytes, side: str, wait: float = MAX_WAIT) -> Stream:
    """Ask the relay at the end of `stream` for the other side, and wait until it has come."""
    with on_failure(stream.abort):
        stream.write(f"please relay {token.hex()} for side {side}\n".encode())
        async with asyncio.timeout(wait):
            if await stream.read(3) != b"ok\n":
                raise Malformed(phrase("that is not a transit relay"))
    stream.rank, stream.source = Rank.RELAYED, "relay"
    return stream


async def dial(network: Network, relay: Address, token: bytes, side: str) -> Stream:
    return await meet(await network.connect(relay), token, side)
