"""The ways to open a link: with an invite's words, a charter's link keys or a room's secret."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from netcore.codec import Value, blob, fields
from netcore.crypto.hashing import labelled
from netcore.crypto.signing import Signer, check_signature, derive, read_signing_key
from netcore.errors import Malformed
from netcore.games.needs import Seat
from netcore.link.guess_limiter import GuessLimiter
from netcore.link.invite_key import InviteKey
from netcore.link.link import Handshake, Link
from netcore.link.refusals import Impostor, Refusal, Refused, unless_refused
from netcore.link.streams import Stream, receive_plain, send_plain
from netcore.table.charter import PROTOCOL, Charter, SeatKeys

GREETING = "monsterboo"
HANDSHAKE_TIMEOUT = 8.0
SPAKE_MESSAGE_SIZE = 33
ROOM, DOOR = "room", "door"  # a knock's purpose: to be a member, or to watch


def opening(purpose: str, *parts: Value) -> Value:
    return [GREETING, PROTOCOL, purpose, *parts]


async def knock(
    stream: Stream, words: str, expose: Callable[[], None], purpose: str = DOOR
) -> tuple[bytes, Link]:
    """The guest's side. Raises Refused, Impostor, or one of BROKEN.

    Gives the key that signed for the link, which is still to be checked against the invite.
    `expose` is called once whoever answers can test one guess at the words.
    """
    spake = SPAKE2_A(words.encode(), idA=b"guest", idB=b"host")
    send_plain(stream, opening(purpose, await asyncio.to_thread(spake.start)))
    key = await _finish(spake, await _reply(stream))
    handshake = Handshake(key, labelled(purpose), initiator=True)
    expose()
    send_plain(stream, handshake.write())
    handshake.read(await _reply(stream))
    link = Link(stream, handshake)
    shown = await link.receive()
    try:
        named, proof = fields(shown, 2)
        check_signature(host_key := read_signing_key(named), proof, "host", link.binding)
    except Malformed as error:
        raise Impostor from error
    return host_key, link


async def answer_knock(
    stream: Stream, door: InviteKey, doorman: GuessLimiter, purpose: str, theirs: Value
) -> Link:
    """Raises Refused, or one of BROKEN."""
    await doorman.let_knock(stream.source)
    spake = SPAKE2_B(door.words.encode(), idA=b"guest", idB=b"host")
    ours = await asyncio.to_thread(spake.start)
    handshake = Handshake(await _finish(spake, theirs), labelled(purpose), initiator=False)
    send_plain(stream, ["ok", ours])
    attempt = blob(await receive_plain(stream))
    try:
        with doorman.guess(stream.source):
            handshake.read(attempt)
    except Malformed as error:
        raise Refused(Refusal.WORDS) from error
    send_plain(stream, ["ok", handshake.write()])
    link = Link(stream, handshake)
    link.send([door.signer.public, door.signer.sign("host", link.binding)])
    return link


async def _finish(spake: SPAKE2_A | SPAKE2_B, theirs: Value) -> bytes:
    try:
        shared = await asyncio.to_thread(spake.finish, blob(theirs, SPAKE_MESSAGE_SIZE))
    except (SPAKEError, NotOnCurve, ValueError, AssertionError) as error:
        raise Malformed("the key exchange failed") from error
    return derive(shared, "door key")


async def _reply(stream: Stream) -> bytes:
    return blob(fields(unless_refused(await receive_plain(stream)), 2)[1])


@dataclass(frozen=True, slots=True)
class SeatHandshake:
    """What two seats of one charter share, and nobody else knows."""

    charter: Charter
    signer: Signer
    us: Seat
    them: Seat
    key: bytes
    id: bytes  # sent in the clear, to say which key to use
    relay_token: bytes

    @classmethod
    def between(cls, charter: Charter, keys: SeatKeys, us: Seat, them: Seat) -> Self:
        secret = keys.link.agree(charter.places[them].member.link_key)
        derived = (
            derive(secret, label, charter.game_id, sorted((us, them)))
            for label in ("pair key", "pair id", "pair relay token")
        )
        return cls(charter, keys.signer, us, them, *derived)

    async def call(self, stream: Stream) -> Link:
        handshake = Handshake(self.key, labelled("peer"), initiator=True)
        send_plain(stream, opening("peer", self.id, handshake.write()))
        handshake.read(await _reply(stream))
        return await self._prove(Link(stream, handshake), "caller", "answerer")

    async def answer(self, stream: Stream, theirs: Value) -> Link:
        handshake = Handshake(self.key, labelled("peer"), initiator=False)
        handshake.read(blob(theirs))
        send_plain(stream, ["ok", handshake.write()])
        return await self._prove(Link(stream, handshake), "answerer", "caller")

    async def _prove(self, link: Link, our_role: str, their_role: str) -> Link:
        """The role and both seats are covered, so that a proof cannot be reflected."""
        link.send(self.signer.sign("link", link.binding, our_role, self.us, self.them))
        key = self.charter.places[self.them].member.seat_key
        proof = await link.receive()
        check_signature(key, proof, "link", link.binding, their_role, self.them, self.us)
        return link


@dataclass(frozen=True, slots=True)
class RoomHandshake:
    """What the members of a room share. The secret gets a caller as far as showing their key."""

    secret: bytes
    signer: Signer

    @property
    def id(self) -> bytes:
        return derive(self.secret, "room call")

    async def call(self, stream: Stream) -> tuple[bytes, Link]:
        handshake = self._handshake(initiator=True)
        send_plain(stream, opening("peer", self.id, handshake.write()))
        handshake.read(await _reply(stream))
        return await self._prove(Link(stream, handshake), "caller", "answerer")

    async def answer(self, stream: Stream, theirs: Value) -> tuple[bytes, Link]:
        handshake = self._handshake(initiator=False)
        handshake.read(blob(theirs))
        send_plain(stream, ["ok", handshake.write()])
        return await self._prove(Link(stream, handshake), "answerer", "caller")

    def _handshake(self, *, initiator: bool) -> Handshake:
        return Handshake(derive(self.secret, "room key"), labelled("member"), initiator=initiator)

    async def _prove(self, link: Link, our_role: str, their_role: str) -> tuple[bytes, Link]:
        link.send(member_proof(self.signer, link, our_role))
        return read_member_proof(await link.receive(), link, their_role), link


def member_proof(signer: Signer, link: Link, role: str) -> Value:
    return [signer.public, signer.sign("room link", link.binding, role)]


def read_member_proof(value: Value, link: Link, role: str) -> bytes:
    """The room key at the other end. Raises Malformed."""
    named, proof = fields(value, 2)
    check_signature(key := read_signing_key(named), proof, "room link", link.binding, role)
    return key
