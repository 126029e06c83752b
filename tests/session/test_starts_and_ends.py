"""Guests in a lobby: links that drop as a game starts or ends, and hosts who ask for too much."""

import asyncio
from dataclasses import replace

import pytest

from netcore.net.caller import Caller
from netcore.net.guest import GuestLobby
from netcore.net.link import Handshake
from netcore.node.node import Node
from netcore.record.history import past_games
from netcore.record.report import Status
from netcore.record.seat import saved_seats
from netcore.record.verify import verify
from netcore.session import session, visiting
from netcore.session.reception import Reception
from netcore.session.scenes import RoomScene, TableScene, Waiting
from netcore.table.terms import Terms
from tests.support.sessions import ending, failure, scene, seated, someone

pytestmark = pytest.mark.usefixtures("fast", "quick_retries", "visitors")


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(visiting, "RETRY", 0.05)


def speak_protocol_1(patch):
    patch.setattr(Handshake, "write", lambda self: bytes(self.noise.write_message()))


def drop_the_link_for_start(patch):
    def drop(reception, match):
        for link in reception._callers:
            link.abort()

    patch.setattr(Reception, "started", drop)


def seats_of(evening, name):
    return saved_seats(someone(evening.folder, name).home)


async def test_the_seat_is_on_disk_before_the_signature_is_sent(evening, monkeypatch):
    send, saved = GuestLobby.send, []

    def note(lobby, frame):
        if frame[0] == "signature":
            saved.extend(seating.signed.charter.game_id for _, seating in seats_of(evening, "Ben"))
        send(lobby, frame)

    monkeypatch.setattr(GuestLobby, "send", note)
    await evening.host(players=2)
    table = await scene(evening.join("Ben"), TableScene)
    assert saved == [bytes.fromhex(table.game_id)]


@pytest.mark.parametrize("protocol", [1, 2])
@pytest.mark.parametrize("way_back", ["by itself", "join", "resume"])
async def test_a_guest_who_signs_and_misses_the_start_takes_the_seat(
    evening, monkeypatch, way_back, protocol
):
    if protocol == 1:
        speak_protocol_1(monkeypatch)
    drop_the_link_for_start(monkeypatch)
    host = await evening.host(players=2, auto="easy")
    ben = evening.join("Ben", auto="easy")
    if way_back != "by itself":
        with monkeypatch.context() as patch:
            patch.setattr(visiting, "PATIENCE", 0)
            patch.setattr(GuestLobby, "ask_for_start", lambda lobby, *_: lobby.link.abort())
            assert "your seat is kept" in await failure(ben)
        me = someone(evening.folder, "Ben", auto="easy")
        assert session.resumable(me.home) == "Terrible Monster with Ada"
        ben = evening.join("Ben", auto="easy") if way_back == "join" else session.resume(me)
        evening.keep(ben)

    ours, theirs = (await ending(ben)).report, (await ending(host)).report
    assert ours == theirs and (ours.status, ours.protocol) == (Status.FINISHED, protocol)


async def test_a_seat_whose_host_never_answers_is_kept_for_an_hour(evening, monkeypatch):
    drop_the_link_for_start(monkeypatch)
    monkeypatch.setattr(visiting, "PATIENCE", 0)
    monkeypatch.setattr(GuestLobby, "ask_for_start", lambda lobby, *_: lobby.link.abort())
    host = await evening.host(players=2)
    await failure(evening.join("Ben"))
    await host.close()
    me = someone(evening.folder, "Ben")
    assert "your seat is kept" in await failure(evening.keep(session.resume(me)))
    monkeypatch.setattr(visiting, "MAX_UNSTARTED_AGE", -1)
    assert "did not start with you" in await failure(evening.keep(session.resume(me)))
    assert not seats_of(evening, "Ben")


def ask_for_signatures_for_ever(patch, then=()):
    """Gives the seat key behind each signature that a guest sends."""
    signers = []

    def ask(reception, link, caller, chair):
        if not caller.shown:
            reception._show(link, caller, shown := reception.roster())
            for started in range(3):
                link.send(then if then and started else ["sign", shown.charter(started).wire()])
        return True

    patch.setattr(Reception, "_ask_to_sign", ask)
    patch.setattr(Reception, "_take", lambda *_: None)
    send = GuestLobby.send

    def note(lobby, frame):
        signers.extend([lobby.keys.signer.public] * (frame[0] == "signature"))
        send(lobby, frame)

    patch.setattr(GuestLobby, "send", note)
    return signers


@pytest.mark.parametrize("then", [(), ["no", "busy"]], ids=["another charter", "come back later"])
async def test_a_seat_key_signs_one_charter_and_a_person_is_asked_before_the_next(
    evening, monkeypatch, then
):
    signers = ask_for_signatures_for_ever(monkeypatch, then)
    await evening.host(players=2)
    ben = evening.join("Ben")
    await scene(ben, Waiting, lambda waiting: waiting.asks)
    await asyncio.sleep(0.3)
    assert len(signers) == 1 and not seats_of(evening, "Ben")
    ben.join_again()
    await scene(ben, Waiting, lambda waiting: waiting.asks and len(signers) > 1)
    assert len(set(signers)) == len(signers) == 2


async def test_a_bot_in_a_guests_seat_signs_only_so_many(evening, monkeypatch):
    signers = ask_for_signatures_for_ever(monkeypatch)
    monkeypatch.setattr(visiting, "MAX_CHARTERS", 2)
    await evening.host(players=2)
    assert "keeps failing to start" in await failure(evening.join("Ben", auto="easy"))
    assert len(set(signers)) == len(signers) == 2


async def test_when_one_guest_fails_to_sign_the_others_join_again_and_play(evening, monkeypatch):
    sign = GuestLobby._sign

    def fail_once(lobby, charter):
        if lobby._member.name == "Cy":
            return asyncio.get_running_loop().call_later(0.3, lobby.link.abort)
        return sign(lobby, charter)

    monkeypatch.setattr(GuestLobby, "_sign", fail_once)
    host = await evening.host(Terms(), players=3)
    ben = evening.join("Ben")
    first = (await scene(host, RoomScene, seated(2))).players[1]
    await failure(evening.join("Cy"))
    await scene(ben, Waiting, lambda waiting: waiting.asks)
    ben.join_again()
    evening.join("Dot")
    table = await scene(ben, TableScene, lambda table: table.check_words)
    assert table.players[table.view.seat].fingerprint == first.fingerprint
    assert len(seats_of(evening, "Ben")) == 1


async def test_the_table_runs_protocol_1_just_while_an_old_player_is_in_the_lobby(
    evening, monkeypatch
):
    host = await evening.host(Terms())
    ben = evening.join("Ben")
    assert (await scene(ben, RoomScene)).protocol == 2
    with monkeypatch.context() as patch:
        speak_protocol_1(patch)
        old, watcher = evening.join("Cy"), evening.join("Dot", watch=True)
        await scene(host, RoomScene, lambda lobby: len(lobby.players) == 3 and lobby.watchers)
        await scene(watcher, RoomScene)
    for each in (host, ben, old):
        lobby = await scene(each, RoomScene, seated(3))
        assert (lobby.protocol, lobby.rules.version) == (1, 1)
    await old.close()
    lobby = await scene(ben, RoomScene, seated(2))
    assert (lobby.protocol, lobby.rules.version) == (2, 2)
    host.room.start()
    assert (await scene(ben, TableScene)).protocol == 2
    assert "upgrade" in await failure(watcher)


async def test_only_a_seats_own_key_gets_the_addresses_again(evening):
    host = await evening.host(players=2)
    await scene(evening.join("Ben"), TableScene)
    await scene(host, TableScene)
    ((_, seating),) = seats_of(evening, "Ben")
    link = await Caller(evening.invite).call()
    link.send(["return", seating.signed.charter.places[1].member.seat_key, bytes(64)])
    with pytest.raises((EOFError, OSError)):
        await link.receive()


@pytest.mark.parametrize("crasher", [0, 1], ids=["host", "guest"])
async def test_the_result_is_served_across_a_rematch(evening, monkeypatch, crasher):
    """One crashes before the last step is on their disk, and resumes after the other's Rematch."""

    def deaf_at_the_end(journal, *rest):
        node = Node(journal, *rest)
        if node.person != crasher:
            return node
        node._sign_result = lambda: False
        node.replica.flush = lambda sync=False, flush=node.replica.flush: (
            None if node.table.ended else flush(sync=sync)
        )
        node._take_stock = lambda now: None
        return node

    with monkeypatch.context() as patch:
        patch.setattr("netcore.session.match.Node", deaf_at_the_end)
        players = [await evening.host(players=2, auto="easy"), evening.join("Ben", auto="easy")]
        gone, stays = players[crasher], players[1 - crasher]
        first = await ending(stays)
    await gone.close()
    await scene(stays, TableScene, lambda table: table.ending.lacking)
    stays.rematch()
    await scene(stays, RoomScene | Waiting)
    settling = asyncio.create_task(stays.settled())
    await asyncio.sleep(0.3)
    assert stays.lacking == (("Ada", "Ben")[crasher],) and not settling.done()

    me = someone(evening.folder, ("Ada", "Ben")[crasher], auto="easy")
    assert [game.result for game in past_games(me.home)] == ["unfinished"]
    back = await ending(evening.keep(session.resume(me)))
    assert replace(back.report, unsigned=()) == replace(first.report, unsigned=())
    await asyncio.wait_for(settling, 30)
    assert not stays.lacking
    assert verify(back.log) == verify(first.log)
    assert not seats_of(evening, ("Ada", "Ben")[1 - crasher])
