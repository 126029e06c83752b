"""Endpoints in one process. `test_online_endpoints.py` runs these checks in a namespace."""

import asyncio
import secrets
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import iroh

from netcore.address import RelayUrl
from netcore.link.online_keys import caller_pass, public_half
from netcore.link.streams import BROKEN, MAX_BACKLOG, write_frame
from netcore.platform.online import binding
from netcore.platform.online import endpoint as endpoints
from netcore.platform.online.endpoint import IrohEndpoint
from netcore.platform.online.transport import IrohTransport
from netcore.rate import Rate
from tests.support.networks import RELAY_URL

HOST_SECRET = bytes(32)


@asynccontextmanager
async def host_endpoint():
    """Gives a way to make guests. Each has a `call` that gives both ends of a stream."""
    relays, came = (RelayUrl.parse(RELAY_URL),), asyncio.Queue()
    made = [IrohEndpoint(HOST_SECRET, relays, None, came.put_nowait, (), HOST_SECRET)]
    assert await made[0].reaches_a_relay(30)

    def guest():
        secret = secrets.token_bytes(32)
        made.append(endpoint := IrohEndpoint(secret, relays, None, None, ()))

        async def call(shown=None):
            ours = await endpoint.dial(public_half(HOST_SECRET))
            ours.write(shown or caller_pass(HOST_SECRET, public_half(secret)))
            return ours, None if shown else await came.get()

        call.key = public_half(secret)
        return call

    yield guest
    await asyncio.gather(*(each.close() for each in made))


async def is_dropped(stream):
    with suppress(*BROKEN):
        await stream.read(1)
        return False
    return True


async def reads_that_are_cancelled_lose_nothing():
    async with host_endpoint() as guest:
        ours, theirs = await guest()()
        sent, got = secrets.token_bytes(30_000), b""
        for start in range(0, len(sent), 100):
            ours.write(sent[start : start + 100])
            with suppress(TimeoutError):
                got += await asyncio.wait_for(theirs.read(100), start % 7 / 5_000)
        ours.close()
        assert len(got) < len(sent), "some were cancelled"
        assert got + await theirs.read(len(sent) - len(got)) == sent
        assert await is_dropped(theirs)


async def a_peer_that_never_reads_is_dropped():
    async with host_endpoint() as guest:
        ours, _ = await guest()()
        for _ in range(200):
            write_frame(ours, bytes(60_000))
            assert ours.backlog <= MAX_BACKLOG + 2**16
            await asyncio.sleep(0.002)
        assert ours.closed


async def a_second_stream_ends_the_connection():
    async with host_endpoint() as guest:
        ours, theirs = await guest()()
        await (await ours._connection.open_uni()).write_all(b"more")
        assert await is_dropped(ours) and theirs.closed


async def anothers_pass_opens_nothing():
    async with host_endpoint() as guest:
        ours, _ = await guest()(caller_pass(HOST_SECRET, guest().key))
        assert await is_dropped(ours)


@patch.object(endpoints, "STRANGER_CALLS", Rate(per_second=1e-6, burst=1))
async def a_member_gets_in_when_strangers_have_used_up_the_limit():
    async with host_endpoint() as guest:
        member = guest()
        (await member())[0].abort()
        with patch.object(endpoints, "DIAL_TIMEOUT", 1.5):
            (stranger,) = await asyncio.gather(guest()(), return_exceptions=True)
        assert isinstance(stranger, TimeoutError)
        ours, theirs = await member()
        ours.write(b"!")
        assert await theirs.read(1) == b"!"


@patch.object(endpoints, "MAX_STRANGERS_MET", 2)
async def after_too_many_strangers_it_starts_afresh():
    async with host_endpoint() as guest:
        member = guest()
        ours, _ = await member()
        stranger = asyncio.create_task(guest()(bytes(32)))
        assert await is_dropped(ours)
        await asyncio.gather(stranger, return_exceptions=True)
        await asyncio.gather(*binding._closing)  # until then the old one turns calls away
        ours, theirs = await member()
        ours.write(b"!")
        assert await theirs.read(1) == b"!"


async def the_public_relays_are_set_up_as_iroh_itself_would():
    theirs = iroh.RelayMode.default_mode().relay_map()
    ours = iroh.RelayMap.empty()
    for url in IrohTransport().public_relays():
        ours.insert(binding._config(url))
    assert theirs.len() > 1
    assert [ours.get(url) for url in ours.urls()] == [theirs.get(url) for url in theirs.urls()]


async def main():
    for check in (
        reads_that_are_cancelled_lose_nothing,
        a_peer_that_never_reads_is_dropped,
        a_second_stream_ends_the_connection,
        anothers_pass_opens_nothing,
        a_member_gets_in_when_strangers_have_used_up_the_limit,
        after_too_many_strangers_it_starts_afresh,
        the_public_relays_are_set_up_as_iroh_itself_would,
    ):
        print(check.__name__, flush=True)
        async with asyncio.timeout(60):
            await check()


if __name__ == "__main__":
    asyncio.run(main())
