"""One player's presence online: their endpoints, and whether the relays can be reached."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from netcore.address import Relays
from netcore.crypto.signing import SEED_SIZE
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import DialByKey
from netcore.link.invite_key import InviteKey
from netcore.link.online_keys import caller_pass, invite_secret, public_half, seat_secret
from netcore.link.online_status import OnlineStatus, Reach
from netcore.link.refusals import Offline, Unreachable
from netcore.phrases import Phrase, phrase
from netcore.ports.network import Endpoint, OnlineTransport, Stream
from netcore.ports.platform import Platform
from netcore.ports.workers import Workers
from netcore.table.charter import SeatKeys
from netcore.tasks import Tasks, until_one_ends

QUICK = 1.0  # seconds without a relay, after which we look for the cause
SLOW = 3.0  # more, if a relay takes connections, before we ask it anything
CHECK_EVERY = 2.0
WHILE_PROBING = 3.0  # for which a relay may yet let us in while we look for the cause

_NOBODY = phrase(
    "Nobody is hosting with those words: the host has gone, or uses another relay; ask "
    "them whether their lobby says online."
)


class Online:
    """A player's endpoints. It sends nothing until one is opened, and has the oldest's status."""

    def __init__(
        self,
        transport: OnlineTransport,
        workers: Workers,
        relays: Relays,
        invite_secrets: Mapping[str, bytes],  # by words: any that are worked out already
        public_host: str | None,
        changed: Callable[[], None],
    ) -> None:
        self.relays = relays  # as chosen
        self.status = OnlineStatus(relays)
        self._urls, self._public_host = relays or transport.public_relays(), public_host
        self._transport, self._workers, self._changed = transport, workers, changed
        self._endpoints: list[Endpoint] = []
        self._own_secret = secrets.token_bytes(SEED_SIZE)  # for calling hosts, who remember it
        self._caller: Endpoint | None = None
        self._invite_secrets = invite_secrets
        self._opened = asyncio.Event()
        self._cut_off = asyncio.Event()  # no relay even takes a connection
        self._tasks = Tasks()
        self._tasks.spawn(self._watch())

    async def accept_guests(self, acceptor: Acceptor, key: InviteKey) -> None:
        """Be reachable by an invite's seven words until cancelled."""
        secret = await self._secret_of(key.words)
        endpoint = self._open(secret, lambda stream: acceptor.answer(stream, key), (), secret)
        try:
            await asyncio.Future()
        finally:
            await endpoint.close()

    def open_room(
        self, acceptor: Acceptor, keys: SeatKeys, secret: bytes, known: Iterable[bytes]
    ) -> DialByKey:
        """Open a member's endpoint. Callers show a pass, since one may be new to us."""
        endpoint = self._open(seat_secret(keys), acceptor.answer, known, secret)

        async def dial(key: bytes) -> Stream:
            stream = await endpoint.dial(key)
            stream.write(caller_pass(secret, public_half(seat_secret(keys))))
            return stream

        return dial

    def open_seat(self, acceptor: Acceptor, keys: SeatKeys, others: Iterable[bytes]) -> Endpoint:
        """Open an endpoint for one game, which the caller has to close."""
        return self._open(seat_secret(keys), acceptor.answer, others)

    async def call_host(self, words: str) -> Stream:
        """Open a stream to whoever is online by these seven words, or raise Unreachable."""
        self._caller = self._caller or self._open(self._own_secret, lambda s: s.abort(), ())
        secret = await self._secret_of(words)
        with suppress(OSError):
            dialling = self._caller.dial(public_half(secret))
            if stream := await until_one_ends(dialling, self._until_cut_off()):
                stream.write(caller_pass(secret, public_half(self._own_secret)))
                self._report(Reach.ONLINE)
                return stream
        if self.status.reach is Reach.ONLINE:
            raise Unreachable(_NOBODY)
        raise Offline(self.status.trouble or await self._why_not_let_in(self._caller))

    async def close(self) -> None:
        await self._tasks.close()
        await asyncio.gather(*(endpoint.close() for endpoint in self._endpoints))

    async def _until_cut_off(self) -> None:
        await self._cut_off.wait()

    async def _secret_of(self, words: str) -> bytes:
        if words not in self._invite_secrets:
            secret = await invite_secret(self._workers, words)
            self._invite_secrets = {words: secret}
        return self._invite_secrets[words]

    def _open(
        self,
        secret: bytes,
        take: Callable[[Stream], None],
        known_keys: Iterable[bytes],
        pass_secret: bytes | None = None,
    ) -> Endpoint:
        endpoint = self._transport.open_endpoint(
            secret, self._urls, self._public_host, take, known_keys, pass_secret
        )
        self._endpoints = [*(each for each in self._endpoints if not each.closed), endpoint]
        self._opened.set()
        return endpoint

    async def _watch(self) -> None:
        while await self._opened.wait():
            if oldest := next((each for each in self._endpoints if not each.closed), None):
                if await oldest.reaches_a_relay(QUICK) or await self._recovers(oldest):
                    self._report(Reach.ONLINE)
                    await asyncio.sleep(CHECK_EVERY)
            else:
                self._opened.clear()

    async def _recovers(self, endpoint: Endpoint) -> bool:
        """Try to get an endpoint that has no relay back to one. If not, the status says why."""
        if trouble := await self._transport.why_unreachable(self._urls, public=not self.relays):
            self._report(Reach.OFFLINE, trouble)
            if await endpoint.reaches_a_relay(CHECK_EVERY):  # it has ways to look up a name too
                return True
            self._cut_off.set()
            return False
        if self.status.reach is not Reach.GOING:
            for each in list(self._endpoints):
                await each.try_again(afresh=self._cut_off.is_set())
        self._cut_off.clear()
        if await endpoint.reaches_a_relay(SLOW):
            return True
        recovered, trouble = await asyncio.gather(
            endpoint.reaches_a_relay(WHILE_PROBING), self._why_not_let_in(endpoint)
        )
        if not recovered:
            self._report(Reach.OFFLINE, trouble)
        return recovered

    async def _why_not_let_in(self, endpoint: Endpoint) -> Phrase:
        return await self._transport.why_not_let_in(
            self._urls, endpoint.relays_found, public=not self.relays
        )

    def _report(self, reach: Reach, trouble: Phrase | None = None) -> None:
        if reach is Reach.ONLINE:
            self._cut_off.clear()
        if (status := replace(self.status, reach=reach, trouble=trouble)) != self.status:
            self.status = status
            self._changed()


async def go_online(
    platform: Platform,
    relays: Relays,
    words: str | None,
    public_host: str | None,
    changed: Callable[[], None],
) -> Online:
    """Load the way online, or raise a Problem. `words` are any that will be hosted or called by."""
    workers = platform.workers
    # First, so that the memory for this and the memory for iroh are not needed at once.
    known = {words: await invite_secret(workers, words)} if words else {}
    transport = await platform.network.load_online()
    return Online(transport, workers, relays, known, public_host, changed)
