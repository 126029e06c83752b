"""Entering a room by its host's door. The link then goes on as one between two members."""

import asyncio
from collections.abc import Callable

from netcore.cards.signing import SEED_SIZE, Signer
from netcore.codec import blob, fields, string
from netcore.errors import Malformed
from netcore.net.handshakes import HANDSHAKE_TIMEOUT, member_proof, read_member_proof
from netcore.net.link import Link
from netcore.net.refusals import Refusal, unless_refused
from netcore.room.ledger import ROOM_ID_SIZE
from netcore.room.statements import Key
from netcore.table.charter import Member

Admit = Callable[[Member, str], Refusal | None]  # given the guest, and any SSH pass that they show


async def let_in(
    link: Link, room: bytes, secret: bytes, signer: Signer, admit: Admit
) -> Key | None:
    """The host's side. None if the guest was turned away. Raises one of BROKEN."""
    link.send(["room", room])
    _, named, proof, ssh_pass = fields(await asyncio.wait_for(link.receive(), HANDSHAKE_TIMEOUT), 4)
    member = Member.read(named)
    if read_member_proof(proof, link, "guest") != member.seat_key:
        raise Malformed("a guest shows another's key")
    if refusal := admit(member, string(ssh_pass)):
        await link.say_goodbye(refusal.wire())
        return None
    link.send(["welcome", secret, member_proof(signer, link, "host")])
    return member.seat_key


async def which_room(link: Link) -> bytes:
    """Raises Refused, or one of BROKEN."""
    frame = await asyncio.wait_for(link.receive(), HANDSHAKE_TIMEOUT)
    return blob(fields(unless_refused(frame), 2)[1], ROOM_ID_SIZE)


async def enter(link: Link, member: Member, signer: Signer, ssh_pass: str) -> tuple[bytes, Key]:
    """Gives the room's secret and the host's key. Raises Refused, or one of BROKEN."""
    link.send(["enter", member.wire(), member_proof(signer, link, "guest"), ssh_pass])
    frame = await asyncio.wait_for(link.receive(), HANDSHAKE_TIMEOUT)
    _, secret, proof = fields(unless_refused(frame), 3)
    return blob(secret, SEED_SIZE), read_member_proof(proof, link, "host")
