"""Coming to a table, being turned away from one, and watching one."""

import asyncio
from dataclasses import replace

import pytest

from netcore.client import flows
from netcore.client.scenes import Presence, RoomScene, TableScene
from netcore.errors import Problem
from netcore.formats.report import Status
from netcore.link import guess_limiter
from netcore.link.handshakes import GREETING
from netcore.node.chat import ChatLine, Taunt
from netcore.node.node import LONGEST_SLEEP, Node
from netcore.rate import Rate
from netcore.room.chat import SAY_RATE
from netcore.room.limits import MAX_WATCHERS
from netcore.room.news import NotSent
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support.sessions import (
    ANY_PORT,
    DUEL,
    ending,
    failure,
    named,
    own_report,
    ready,
    scene,
    seated,
)
from tests.support.waiting import until

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]


async def test_the_host_adds_a_bot_removes_a_guest_and_starts(evening):
    host = await evening.host(Terms())
    ben = evening.join("Ben")
    await scene(host, RoomScene, seated(2))
    twin = evening.keep(evening.someone("x").called("Ben").start(flows.join(evening.invite)))
    await scene(host, RoomScene, seated(3))
    host.room.add_bot("easy")
    lobby = await scene(ben, RoomScene, seated(4))
    assert [(p.name, p.bot) for p in lobby.players] == [
        ("Ada", False),
        ("Ben #2", False),
        ("Ben #3", False),
        ("Moth", True),
    ]
    assert (lobby.you, lobby.hosting, lobby.invites) == (1, False, {})

    host.room.remove(named(host.scene, "Ben #3").handle)
    assert "You were removed" in await failure(twin)
    assert "mistyped or expired" in await failure(evening.join("Eve"))
    ben.room.set_ready(True)
    await scene(host, RoomScene, ready(3))
    host.room.start()

    tables = [
        await scene(each, TableScene, lambda table: table.check_words) for each in (host, ben)
    ]
    assert len({(table.names, table.game_id, table.check_words) for table in tables}) == 1
    assert tables[0].names == ("Ada", "Ben", "Moth")


@pytest.mark.parametrize("guest", [{"watch": True}, {"auto": "easy"}, {"pauses": False}])
async def test_those_who_cannot_host_hear_that_the_host_has_closed_the_room(evening, guest):
    host = await evening.host()
    ben = evening.join("Ben", **guest)
    await scene(ben, RoomScene)
    await host.close()
    assert "The host closed the room" in await failure(ben)


async def test_another_protocol_version_is_told_so(evening, monkeypatch):
    await evening.host()
    monkeypatch.setattr("netcore.link.handshakes.opening", lambda *parts: [GREETING, 2, "new"])
    assert "another version" in await failure(evening.join("Ben"))


async def test_wrong_guesses_are_limited_and_never_lock_a_seated_player_out(evening, monkeypatch):
    monkeypatch.setattr(
        guess_limiter,
        "GUESSES_A_SOURCE",
        replace(guess_limiter.GUESSES_A_SOURCE, per_second=1e-6, burst=3),
    )
    host = await evening.host(players=2)
    ben = evening.join("Ben")
    await scene(ben, TableScene, lambda table: table.ask)
    await ben.close()
    await scene(host, TableScene, lambda table: table.players[1].presence is Presence.AWAY)
    answers = [await failure(evening.join("Eve", evening.wrong_invite())) for _ in range(4)]
    assert ["Too many others" in answer for answer in answers] == [False, False, False, True]

    evening.start("Ben", flows.resume(listen=ANY_PORT))

    await scene(host, TableScene, lambda table: table.players[1].presence is Presence.HERE)


async def test_a_burst_of_spectators_from_one_address_is_not_taken_for_guessing(evening):
    host = await evening.host()
    for number in range(MAX_WATCHERS):
        evening.join(f"Fan{number}", watch=True)
    await asyncio.gather(*(scene(each, RoomScene) for each in evening.sessions))
    await scene(host, RoomScene, lambda room: room.watchers == MAX_WATCHERS)
    assert host.scene.watchers == MAX_WATCHERS > guess_limiter.GUESSES_A_SOURCE.burst


async def test_guesses_made_all_at_once_are_limited_too(evening, monkeypatch):
    monkeypatch.setattr(guess_limiter, "GUESSES_A_SOURCE", Rate(per_second=1e-6, burst=3))
    await evening.host()
    guessers = [evening.join(f"Eve{number}", evening.wrong_invite()) for number in range(8)]
    answers = await asyncio.gather(*map(failure, guessers))
    assert sum("mistyped" in answer for answer in answers) == 3


async def test_a_table_on_loopback_cannot_be_taken_online(evening):
    host = await evening.host()
    assert not host.scene.can_go_online
    with pytest.raises(Problem, match="cannot go online"):
        host.room.go_online()


async def test_only_the_hosts_own_door_makes_someone_a_door_guest(evening):
    host = await evening.host(Terms())
    evening.join("Ben", door_pass=host.door_pass)
    await scene(host, RoomScene, seated(2))
    evening.join("Eve", door_pass="a guess")
    lobby = await scene(host, RoomScene, seated(3))
    assert [player.kept_by for player in lobby.players] == [None, "Ada", None]


async def test_a_rematch_keeps_the_score_and_a_friends_name_with_a_new_key_stands_out(evening):
    host = await evening.host(auto="easy", players=2)
    ben = evening.join("Ben", auto="easy")
    first = await ending(host)
    await ending(ben)
    ben.rematch()
    host.rematch()

    def second_game_over(table):
        return table.game_id != first.report.game_id and table.ending

    ours, theirs = [await scene(each, TableScene, second_game_over) for each in (host, ben)]
    winners = [first.report.winner_seat, ours.ending.report.winner_seat]
    for table in (ours, theirs):
        assert [player.wins for player in table.players] == [winners.count(0), winners.count(1)]
    assert [p.acquaintance for p in ours.players] == [Acquaintance.YOU, Acquaintance.FRIEND]

    host.rematch()
    await scene(host, RoomScene)
    evening.keep(evening.someone("Eve").called("ben").start(flows.join(evening.invite)))
    third = await scene(host, TableScene)
    assert third.players[1].acquaintance is Acquaintance.NEW_KEY


async def test_leaving_tells_the_other_player_at_once(evening):
    host = await evening.host(players=2, auto="easy")
    ben = evening.join("Ben")
    await scene(ben, TableScene, lambda table: table.ask and table.players[0].link)
    await ben.leave()
    report = (await ending(host)).report
    assert (report.status, report.winner, report.removed[0].reason) == (
        Status.FINISHED,
        "Ada",
        "left",
    )


async def test_a_spectator_in_the_lobby_follows_the_game_to_its_end(evening):
    host = await evening.host(players=2, auto="easy")
    watcher = evening.join("Cy", watch=True)
    await scene(host, RoomScene, lambda lobby: lobby.watchers == 1)
    evening.join("Ben", auto="easy")
    assert (await ending(watcher)).report == (await ending(host)).report
    assert watcher.scene.view.seat is None


async def test_a_taunt_travels_as_a_value_and_its_typed_words_stay_text(evening):
    host, ben = await evening.gather("Ben")
    watcher = evening.join("Cy", watch=True)
    await scene(watcher, RoomScene)
    ben.chat(Taunt.THREAT)
    await scene(watcher, RoomScene, lambda lobby: lobby.chat == (ChatLine("Ben", Taunt.THREAT),))
    host.room.start()
    await scene(ben, TableScene)
    ben.chat(Taunt.YES)
    ben.chat("Yesss!")
    heard = (await scene(host, TableScene, lambda table: len(table.chat) == 3)).chat
    assert [line.text for line in heard] == [Taunt.THREAT, Taunt.YES, "Yesss!"]


async def test_chat_is_cleaned_and_limited_and_follows_the_players_from_lobby_to_table(evening):
    host, ben = await evening.gather("Ben")
    host.chat("first")
    await scene(ben, RoomScene, lambda lobby: lobby.chat)
    host.room.start()
    await scene(host, TableScene)
    await scene(ben, TableScene, lambda table: table.ask)
    for number in range(20):
        ben.chat(f"hello\x1b[2J {number}")
    assert [line.text for line in ben.scene.chat].count(NotSent()) == 20 - SAY_RATE.burst
    heard = (await scene(host, TableScene, lambda table: len(table.chat) > SAY_RATE.burst)).chat
    said = [f"hello[2J {n}" for n in range(SAY_RATE.burst)]
    assert [line.text for line in heard] == ["first", *said]


async def test_an_idle_table_sleeps_until_its_node_is_due(evening, monkeypatch):
    player = evening.start("Ada", flows.play(DUEL, 1, "easy"))
    await scene(player, TableScene, lambda table: table.ask and table.awaited == (0,))
    work, woken, now = Node.work, [], asyncio.get_running_loop().time
    monkeypatch.setattr(Node, "work", lambda node: woken.append(now()) or work(node))
    await until(lambda: len(woken) > 3)
    assert woken[3] - woken[1] > 1.9 * LONGEST_SLEEP


async def test_a_host_who_leaves_keeps_the_result_of_a_door_guest_whose_turn_it_is(evening, fast):
    host = await evening.host(Terms(turn_clock=0, window=600), players=2)
    bob = evening.join("Bob", door_pass=host.door_pass)
    while (
        not (table := await scene(bob, TableScene, lambda now: now.choosing)).ask
        or table.view.prompt.topic != "play"
    ):
        asked = bob if table.ask else host  # until it is the guest's turn to play
        table = await scene(asked, TableScene, lambda now: now.ask)
        asked.move(table.ask.step, table.view.moves()[0])
        await scene(bob, TableScene, lambda now, step=table.ask.step: now.steps > step)

    await asyncio.wait_for(host.leave(), 30)

    report = own_report(evening.store("Ada"))
    assert (report.status, report.winner) == (Status.FINISHED, "Bob")
    assert [(each.name, each.reason) for each in report.removed] == [("Ada", "left")]
