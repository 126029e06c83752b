"""Taking a saved seat again, and afterwards going back to its room."""

from dataclasses import replace

from netcore.address import Address
from netcore.client import hosting, solo
from netcore.client.client import Client
from netcore.client.invite_service import be_reachable
from netcore.client.joining import come_in
from netcore.client.membership import Membership
from netcore.client.room_runner import RoomRunner
from netcore.errors import Problem
from netcore.formats.journal import Journal
from netcore.link.acceptor import OpenInvite
from netcore.link.handshakes import TO_WATCH
from netcore.link.invite import read_invite
from netcore.link.routes import Routes
from netcore.phrases import phrase
from netcore.storage.names import ROOMS, name_in, stem_of
from netcore.storage.seat import MAX_UNSTARTED_AGE, SeatFile
from netcore.tasks import Tasks


async def resume(client: Client, listen: Address | None, game_id: str | None) -> RoomRunner:
    def is_wanted(journal: Journal) -> bool:
        return journal.seating.signed.charter.game_id.hex() == game_id

    seat = SeatFile.take_newest(client.store, is_wanted if game_id else None)
    if seat is None:
        problem = Problem(
            phrase("There is no saved game to resume; start one with `monsterboo play`.")
        )
        raise hosting.offering_a_room(client, problem, instead=True)
    client.held.callback(seat.close)
    seating, saved_routes = seat.journal.seating, seat.journal.routes
    assert seating.person is not None
    client.rename(seating.signed.charter.places[seating.person].member.name)
    if saved_routes is None:
        async with client.at_table(seat) as match:
            await match.until_moved_on()
        await solo.play(client, seating.signed.charter.terms, list(seating.levels.values()))
    membership = _room_of(client, seat)
    if not seating.started:
        _put_back(client, seat, can_ask=bool(membership or seat.journal.invite))
    if membership:
        await hosting.listen_again(client, membership, hosting.Hosting(listen=listen))
        return hosting.return_to(client, membership, seat if seating.started else None)
    routes = await _open_routes(client, Routes.read(saved_routes), listen)
    if seating.started:
        await _play_without_a_room(client, seat, routes)
    return await come_in(client, read_invite(seat.journal.invite), routes.own_only())


def _room_of(client: Client, seat: SeatFile) -> Membership | None:
    """Take the seat's room if that can be done. The seat is all that its game needs."""
    store, name = client.store, name_in(ROOMS, stem_of(seat.journal.room))
    try:
        taken = Membership.take(store, name, client.clock.unix_time()) if store.info(name) else None
    except Problem as problem:
        client.chat.note(problem.reason)
        return None
    if taken and not taken.is_of(client.identity):
        taken.close()
        return None
    if taken:
        client.held.callback(taken.close)
    return taken


def _put_back(client: Client, seat: SeatFile, *, can_ask: bool) -> None:
    """Release a seat whose game has not started. The room takes it if it hears of a start."""
    if not can_ask or seat.age(client.clock.unix_time()) > MAX_UNSTARTED_AGE:
        seat.discard()
        raise Problem(
            phrase("The game that you signed for did not start with you; join a table again.")
        )
    seat.close()


async def _open_routes(client: Client, saved: Routes, listen: Address | None) -> Routes:
    await hosting.listen_as_before(client, saved, listen)
    confined = listen.is_loopback if listen else saved.confined
    if saved.online is not None and not confined:
        await client.go_online(saved.online, None, saved.advertise)
    return replace(saved, listen=client.acceptor.address, confined=confined)


async def _play_without_a_room(client: Client, seat: SeatFile, routes: Routes) -> None:
    """A host's invite stays open for spectators. A guest can join again afterwards."""
    tasks = Tasks()
    async with client.at_table(seat, routes) as match:
        try:
            welcomes = {TO_WATCH: match.welcome}
            invite = OpenInvite(routes.invite_key, routes.online_invite_key, welcomes)
            client.acceptor.invite = invite
            tasks.spawn(be_reachable(client, invite, routes.relay))
            await match.until_moved_on()
        finally:
            client.acceptor.invite = None
            await tasks.close()
