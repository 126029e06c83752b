"""Those who come to a host's door while its game is on, and not as members."""

import asyncio

from netcore.cards.signing import check_signature
from netcore.codec import Value, blob
from netcore.games.needs import Seat
from netcore.net.link import Link
from netcore.net.lobby import Start
from netcore.net.mesh import Mesh
from netcore.net.refusals import Refusal
from netcore.net.routes import Routes
from netcore.net.streams import BROKEN
from netcore.table.charter import SignedCharter

HELLO_TIMEOUT = 5.0


async def welcome_late(
    link: Link, hello: Value, signed: SignedCharter, us: Seat, mesh: Mesh
) -> None:
    """Only spectators come in, and they learn nobody's address. A guest who signed the charter
    and then missed `start` is sent it again."""
    try:
        match hello:
            case ["watch"] if not mesh.has_room:
                await link.say_goodbye(Refusal.CROWDED.wire())
            case ["watch"] if link.protocol < signed.charter.protocol:
                await link.say_goodbye(Refusal.VERSION.wire())
            case ["watch"]:
                link.send(Start(signed).wire())
                mesh.add_watcher(link)
            case ["return", seat_key, proof]:
                await link.say_goodbye(_start_again(link, signed, us, mesh.routes, seat_key, proof))
            case _:
                await link.say_goodbye(Refusal.STARTED.wire())
    except BROKEN:
        link.abort()


async def first_word(link: Link) -> Value | None:
    """None, and the link is closed, if none comes in time."""
    try:
        async with asyncio.timeout(HELLO_TIMEOUT):
            return await link.receive()
    except BROKEN:
        link.abort()
        return None


def start_of(signed: SignedCharter, us: Seat, routes: Routes) -> Start:
    book = {us: routes.own_addresses(), **routes.book}
    return Start(signed, book, routes.relay, routes.online_keys)


def _start_again(
    link: Link, signed: SignedCharter, us: Seat, routes: Routes, seat_key: Value, proof: Value
) -> Value:
    seat_keys = [place.member.seat_key for place in signed.charter.places]
    if seat_key not in seat_keys:
        return Start(signed).wire()  # which shows them that this is another game
    check_signature(blob(seat_key), proof, "guest", link.binding)
    return start_of(signed, us, routes).for_seat(seat_keys.index(blob(seat_key))).wire()
