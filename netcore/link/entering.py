"""Entering a room by its host's invite. The link then goes on as one between two members."""

import asyncio
from collections.abc import Callable

from netcore.codec import Value, blob, fields, string
from netcore.crypto.signing import SEED_SIZE, Signer
from netcore.errors import Malformed
from netcore.link.handshakes import HANDSHAKE_TIMEOUT, member_proof, read_member_proof
from netcore.link.link import Link
from netcore.link.refusals import Refusal, unless_refused
from netcore.phrases import phrase
from netcore.room.ledger import pledge
from netcore.room.statements import Key
from netcore.table.charter import ROOM_ID_SIZE, Member

Admit = Callable[[Member, bytes, str], Refusal | None]  # with their pledge, and any SSH pass


async def let_in(
    link: Link, room: bytes, secret: bytes, signer: Signer, admit: Admit
) -> Key | None:
    """Return the guest's key, or None if `admit` turns them away. It raises one of BROKEN."""
    link.send(["room", room, member_proof(signer, link, "host")])
    _, named, proof, pledged, door_pass = fields(await _next(link), 5)
    member = Member.read(named)
    if read_member_proof(proof, link, "guest") != member.seat_key:
        raise Malformed(phrase("a guest shows another's key"))
    if refusal := admit(member, blob(pledged), string(door_pass)):
        await link.say_goodbye(refusal.wire())
        return None
    link.send(["welcome", secret])
    return member.seat_key


async def which_room(link: Link) -> tuple[bytes, Key]:
    """Return the room's id and its host's key, or raise Refused or one of BROKEN."""
    _, room, proof = fields(unless_refused(await _next(link)), 3)
    return blob(room, ROOM_ID_SIZE), read_member_proof(proof, link, "host")


async def enter(
    link: Link, room: bytes, host: Key, member: Member, signer: Signer, door_pass: str
) -> bytes:
    """Ask to be admitted and return the room's secret, or raise Refused or one of BROKEN."""
    proofs = [member_proof(signer, link, "guest"), pledge(signer, room, host, member)]
    link.send(["enter", member.wire(), *proofs, door_pass])
    return blob(fields(unless_refused(await _next(link)), 2)[1], SEED_SIZE)


async def _next(link: Link) -> Value:
    async with asyncio.timeout(HANDSHAKE_TIMEOUT):
        return await link.receive()
