"""The ways to open a link: with an invite's words, a charter's link keys or a room's secret."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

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
from netcore.link.streams import receive_plain, send_plain
from netcore.phrases import phrase
from netcore.ports.network import Stream
from netcore.ports.workers import Workers
from netcore.table.charter import PROTOCOL, Charter, SeatKeys

GREETING = "monsterboo"
HANDSHAKE_TIMEOUT = 8.0
SPAKE_MESSAGE_SIZE = 33
TO_JOIN, TO_WATCH = "room", "door"  # why a guest calls, as it is written on the wire

P = TypeVar("P")


def opening(purpose: str, *parts: Value) -> Value:
    return [GREETING, PROTOCOL, purpose, *parts]


async def call_as_guest(
    workers: Workers, stream: Stream, words: str, purpose: str, count_guess: Callable[[], None]
) -> tuple[bytes, Link]:
    """Open a link by an invite's words, or raise Refused, Impostor or one of BROKEN.

    Return it with the key that signed for it, which is still to be checked against the invite.
    `count_guess` is called once whoever answers can test one guess at the words.
    """
    spake = SPAKE2_A(words.encode(), idA=b"guest", idB=b"host")
    send_plain(stream, opening(purpose, await workers.run(spake.start)))
    key = await _finish(workers, spake, await _reply(stream))
    handshake = Handshake(key, labelled(purpose), initiator=True)
    count_guess()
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


async def answer_guest(
    workers: Workers,
    stream: Stream,
    key: InviteKey,
    limiter: GuessLimiter,
    purpose: str,
    theirs: Value,
) -> Link:
    """Open a link to a guest who has the key's words, or raise Refused or one of BROKEN."""
    await limiter.wait_turn(stream.source)
    spake = SPAKE2_B(key.words.encode(), idA=b"guest", idB=b"host")
    ours = await workers.run(spake.start)
    handshake = Handshake(await _finish(workers, spake, theirs), labelled(purpose), initiator=False)
    send_plain(stream, ["ok", ours])
    attempt = blob(await receive_plain(stream))
    try:
        with limiter.guess(stream.source):
            handshake.read(attempt)
    except Malformed as error:
        raise Refused(Refusal.WORDS) from error
    send_plain(stream, ["ok", handshake.write()])
    link = Link(stream, handshake)
    link.send([key.signer.public, key.signer.sign("host", link.binding)])
    return link


async def _finish(workers: Workers, spake: SPAKE2_A | SPAKE2_B, theirs: Value) -> bytes:
    try:
        shared = await workers.run(partial(spake.finish, blob(theirs, SPAKE_MESSAGE_SIZE)))
    except (SPAKEError, NotOnCurve, ValueError, AssertionError) as error:
        raise Malformed(phrase("the key exchange failed")) from error
    return derive(shared, "door key")


async def _reply(stream: Stream) -> bytes:
    return blob(fields(unless_refused(await receive_plain(stream)), 2)[1])


class PeerHandshake(ABC, Generic[P]):
    """Opens a link between two who share a secret already. Each then proves who they are.

    `call` and `answer` return the peer with the link, or raise Refused or one of BROKEN.
    """

    def __init__(self, name: bytes, key: bytes, label: str) -> None:
        self.name = name  # sent in the clear, to say which secret to use
        self._key, self._prologue = key, labelled(label)

    async def call(self, stream: Stream) -> tuple[P, Link]:
        handshake = Handshake(self._key, self._prologue, initiator=True)
        send_plain(stream, opening("peer", self.name, handshake.write()))
        handshake.read(await _reply(stream))
        link = Link(stream, handshake)
        return await self._prove(link, "caller", "answerer"), link

    async def answer(self, stream: Stream, theirs: Value) -> tuple[P, Link]:
        handshake = Handshake(self._key, self._prologue, initiator=False)
        handshake.read(blob(theirs))
        send_plain(stream, ["ok", handshake.write()])
        link = Link(stream, handshake)
        return await self._prove(link, "answerer", "caller"), link

    @abstractmethod
    async def _prove(self, link: Link, our_role: str, their_role: str) -> P:
        """Exchange signatures on the link, and return whose the other one is."""


class SeatHandshake(PeerHandshake[Seat]):
    """The handshake of two seats of one charter, by a secret that nobody else knows."""

    def __init__(self, charter: Charter, keys: SeatKeys, us: Seat, them: Seat) -> None:
        self.us, self.them = us, them
        self._signer, self._member = keys.signer, charter.places[them].member
        secret = keys.link.agree(self._member.link_key)
        key, name, self.relay_token = (
            derive(secret, label, charter.game_id, sorted((us, them)))
            for label in ("pair key", "pair id", "pair relay token")  # not translated
        )
        super().__init__(name, key, "peer")

    async def _prove(self, link: Link, our_role: str, their_role: str) -> Seat:
        """The role and both seats are signed, so that a proof cannot be reflected."""
        link.send(self._signer.sign("link", link.binding, our_role, self.us, self.them))
        key, proof = self._member.seat_key, await link.receive()
        check_signature(key, proof, "link", link.binding, their_role, self.them, self.us)
        return self.them


class RoomHandshake(PeerHandshake[bytes]):
    """The handshake of any two members. The room's secret gets a caller only to show their key."""

    def __init__(self, secret: bytes, signer: Signer) -> None:
        super().__init__(derive(secret, "room call"), derive(secret, "room key"), "member")
        self._signer = signer

    async def _prove(self, link: Link, our_role: str, their_role: str) -> bytes:
        link.send(member_proof(self._signer, link, our_role))
        key = read_member_proof(await link.receive(), link, their_role)
        if key == self._signer.public:
            raise Malformed(phrase("we have dialled ourselves"))
        return key


def member_proof(signer: Signer, link: Link, role: str) -> Value:
    return [signer.public, signer.sign("room link", link.binding, role)]


def read_member_proof(value: Value, link: Link, role: str) -> bytes:
    """Return the room key at the other end of the link, or raise Malformed."""
    named, proof = fields(value, 2)
    check_signature(key := read_signing_key(named), proof, "room link", link.binding, role)
    return key
