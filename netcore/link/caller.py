"""Reaching a host by an invite, and saying why if that fails."""

import asyncio
from functools import partial

from netcore.address import Address
from netcore.errors import Problem
from netcore.link import relay
from netcore.link.handshakes import HANDSHAKE_TIMEOUT, call_as_guest
from netcore.link.invite import AddressInvite, Invite, OnlineInvite, public_part
from netcore.link.invite_key import words_of
from netcore.link.link import Link
from netcore.link.online import Online
from netcore.link.refusals import Impostor, Refusal, Refused, Unreachable
from netcore.link.streams import BROKEN
from netcore.ports.network import Network, Stream, UnknownHost
from netcore.ports.platform import Platform
from netcore.room.limits import MAX_PRESENT, MAX_WATCHERS
from netcore.tasks import on_failure

MAX_FAILED_HANDSHAKES = 3  # each lets whoever answered test one guess at the words
RELAY_PATIENCE = 6.0  # for a host to come, or to take someone else
RELAY_RETRY = 0.2
MAX_PASSED_OVER = 2 * (MAX_PRESENT + MAX_WATCHERS)  # times that a relay takes another guest first

# All that a host says before it has proved who it is. Any other refusal is not the host's.
_BEFORE_PROOF = (Refusal.VERSION, Refusal.WORDS, Refusal.BUSY, Refusal.NO_TABLE)


class Caller:
    """Opens links to one host, and counts the guesses at the words that it gives away."""

    def __init__(self, platform: Platform, invite: Invite, online: Online | None) -> None:
        self.invite = invite
        self._network, self._workers, self._online = platform.network, platform.workers, online
        self._guesses_given = 0
        self._host_key: bytes | None = None  # once it is known to yield the words

    @property
    def address(self) -> Address | None:
        """Where the host is called, unless that is online."""
        return self.invite.address if isinstance(self.invite, AddressInvite) else None

    @property
    def place(self) -> str:
        return f"at {self.invite.address}" if isinstance(self.invite, AddressInvite) else "online"

    async def call(self, purpose: str) -> Link:
        """Return a link to whoever made the invite, or raise a Problem."""
        for _ in range(MAX_FAILED_HANDSHAKES):
            if self._guesses_given >= MAX_FAILED_HANDSHAKES:
                break
            stream = await self._reach()
            try:
                with on_failure(stream.abort):
                    return await self._shake_hands(stream, purpose)
            except TimeoutError as error:
                raise Unreachable(
                    f"The table {self.place} is too slow to answer, or is no table; "
                    "try again, and if it stays so, ask the host for a new invite."
                ) from error
            except Refused as refused:
                if self._could_be_the_hosts(refused.refusal):
                    raise
            except BROKEN:
                pass
        raise Problem(
            f"Whatever answers {self.place} is not that table's host; ask them for a new invite."
        )

    async def _shake_hands(self, stream: Stream, purpose: str) -> Link:
        words = self.invite.words
        async with asyncio.timeout(HANDSHAKE_TIMEOUT):
            key, link = await call_as_guest(
                self._workers, stream, words, purpose, self._count_guess
            )
        if not await self._is_the_hosts(key):
            raise Impostor
        self._guesses_given -= 1
        self._host_key = key
        return link

    async def _is_the_hosts(self, key: bytes) -> bool:
        invite = self.invite
        if self._host_key:
            return key == self._host_key
        if isinstance(invite, AddressInvite) and invite.public not in (None, public_part(key)):
            return False  # even if it yields the words, for four can be searched for
        count = len(invite.words.split("-"))
        return await self._workers.run_alone(partial(words_of, key, count)) == invite.words

    def _could_be_the_hosts(self, refusal: Refusal) -> bool:
        if refusal is Refusal.WORDS:  # online, the right host has the words that found it
            return isinstance(self.invite, AddressInvite)
        return refusal in _BEFORE_PROOF

    def _count_guess(self) -> None:
        self._guesses_given += 1

    async def _reach(self) -> Stream:
        match self.invite:
            case OnlineInvite():
                if self._online is None:
                    raise Problem("That table is online, and you listen on this machine only.")
                return await self._online.call_host(self.invite.words)
            case AddressInvite(_, address, str(public)):
                return await _meet(self._network, address, relay.lobby_token(public))
            case _:
                return await connect(self._network, "table", self.invite.address)


async def _meet(network: Network, address: Address, token: bytes) -> Stream:
    for _ in range(MAX_PASSED_OVER):
        stream = await connect(network, "relay", address)
        try:
            return await relay.meet(stream, token, relay.CALLER, RELAY_PATIENCE)
        except TimeoutError as error:
            raise Unreachable(
                f"No host is waiting for that invite at {address}; "
                "ask them whether the table is still open, and for the invite again."
            ) from error
        except BROKEN:  # each time the relay pairs one guest, it drops the others
            await asyncio.sleep(RELAY_RETRY)
    raise Unreachable(
        f"The relay at {address} keeps hanging up: it is very busy, or is no transit relay; "
        "try again in a minute."
    )


async def connect(network: Network, what: str, address: Address) -> Stream:
    """Connect, or raise Unreachable with a sentence on `what`, which is "table" or "relay"."""
    try:
        return await network.connect(address)
    except UnknownHost as error:
        raise Unreachable(
            f"The name {address.host} cannot be found; check its spelling."
        ) from error
    except ConnectionRefusedError as error:
        raise Unreachable(
            f"No {what} is open at {address}; check the address, and that it still runs."
        ) from error
    except OSError as error:
        failure = f"The {what} at {address} cannot be reached; check the address and any firewall"
        failure += ", or ask the host to go online." if what == "table" else "."
        raise Unreachable(network.with_advice(failure)) from error
