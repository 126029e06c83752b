"""Reaching a host by an invite, and saying why if that fails."""

import asyncio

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
from netcore.phrases import Phrase, in_turn, phrase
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

    def __init__(
        self,
        platform: Platform,
        invite: Invite,
        online: Online | None,
        host_key: bytes | None = None,
    ) -> None:
        """With the invite's `host_key`, no other key is taken, and no slow hash is needed."""
        self.invite = invite
        self._network, self._workers, self._online = platform.network, platform.workers, online
        self._guesses_given = 0
        self._host_key = host_key  # once it is known to yield the words

    @property
    def address(self) -> Address | None:
        """Where the host is called, unless that is online."""
        return self.invite.address if isinstance(self.invite, AddressInvite) else None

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
                raise Unreachable(_too_slow(self.address)) from error
            except Refused as refused:
                if self._could_be_the_hosts(refused.refusal):
                    raise
            except BROKEN:
                pass
        raise Problem(_not_the_host(self.address))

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
        return await words_of(self._workers, key, count) == invite.words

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
                    raise Problem(
                        phrase("That room is online, and you listen on this machine only.")
                    )
                return await self._online.call_host(self.invite.words)
            case AddressInvite(_, address, str(public)):
                return await _meet(self._network, address, relay.lobby_token(public))
            case _:
                return await connect(self._network, self.invite.address)


def _too_slow(address: Address | None) -> Phrase:
    advice = phrase("Try again, and if it stays so, ask the host for a new invite.")
    if not address:
        return in_turn(phrase("The room is too slow to answer."), advice)
    slow = phrase(
        "The room at {address} is too slow to answer, or is no room.", address=str(address)
    )
    return in_turn(slow, advice)


def _not_the_host(address: Address | None) -> Phrase:
    if not address:
        return phrase("Whatever answers online is not that room's host; ask them for a new invite.")
    return phrase(
        "Whatever answers at {address} is not that room's host; ask them for a new invite.",
        address=str(address),
    )


async def _meet(network: Network, address: Address, token: bytes) -> Stream:
    for _ in range(MAX_PASSED_OVER):
        stream = await connect(network, address, to_relay=True)
        try:
            return await relay.meet(stream, token, relay.CALLER, RELAY_PATIENCE)
        except TimeoutError as error:
            raise Unreachable(
                phrase(
                    "No host is waiting for that invite at {address}; ask them whether the "
                    "room is still open, and for the invite again.",
                    address=str(address),
                )
            ) from error
        except BROKEN:  # each time the relay pairs one guest, it drops the others
            await asyncio.sleep(RELAY_RETRY)
    raise Unreachable(
        phrase(
            "The relay at {address} keeps hanging up: it is very busy, or is no transit relay; "
            "try again in a minute.",
            address=str(address),
        )
    )


async def connect(network: Network, address: Address, *, to_relay: bool = False) -> Stream:
    """Connect to a room or a transit relay, or raise Unreachable."""
    try:
        return await network.connect(address)
    except UnknownHost as error:
        raise Unreachable(
            phrase("The name {host} cannot be found; check its spelling.", host=address.host)
        ) from error
    except ConnectionRefusedError as error:
        raise Unreachable(_nothing_is_open(str(address), to_relay)) from error
    except OSError as error:
        raise Unreachable(network.with_advice(_out_of_reach(str(address), to_relay))) from error


def _nothing_is_open(address: str, to_relay: bool) -> Phrase:
    if to_relay:
        return phrase(
            "No relay is open at {address}; check the address, and that it still runs.",
            address=address,
        )
    return phrase(
        "No room is open at {address}; check the address, and that the host is still there.",
        address=address,
    )


def _out_of_reach(address: str, to_relay: bool) -> Phrase:
    if to_relay:
        return phrase(
            "The relay at {address} cannot be reached; check the address and any firewall.",
            address=address,
        )
    return phrase(
        "The room at {address} cannot be reached; check the address and any firewall, or ask the "
        "host to go online.",
        address=address,
    )
