"""The screens of a session, at real tables and on scenes that are hard to come by there."""

import asyncio
from dataclasses import replace

import pytest
from textual import events

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.client.scenes import (
    Ask,
    ChatLine,
    Failed,
    Presence,
    RoomScene,
    TableScene,
    Waiting,
)
from netcore.formats.report import RemovedPlayer, Report, Status
from netcore.link.invite import read_invite
from netcore.link.words import WORDS
from netcore.platform.discovery import Listing
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support import sessions
from tests.support.sessions import DUEL, scene
from tests.tui.app.driver import (
    Game,
    click,
    player,
    seated,
    see,
    show,
    showing,
    text,
    until,
)
from tests.tui.app.tables import (
    SLOW_BOO,
    is_asked,
    last_play,
    play_until,
    said,
    shouts,
    start_game,
    with_bots,
    with_friends,
)
from tui.app.application import MonsterBooApp
from tui.app.screens.dialogs import NOTICE_TIME
from tui.app.screens.join import JoinScreen
from tui.app.screens.table import QUIET, REACTION

HOSTILE = ("[/", "[@click=app.quit]x", "[b]山田")


pytestmark = pytest.mark.virtual_time


def lobby(*guests, **changes):
    invites = {"a-b-c-d@192.0.2.7:7373": "eth0", "a-b-c-d@198.51.100.7:7373": "vpn"}
    players = (player("Ada"), *guests)
    room = RoomScene(GAMES["boo"], Terms(), players, 0, True, 6, False, invites, 0, ())
    return replace(room, **{"name": "Friday", **changes})


def window():
    return Game("boo").play_until(lambda view: view.prompt.topic == "boo")


def with_people(game, **changes):
    return game.scene(**{"players": tuple(map(player, game.names)), "solo": False, **changes})


async def test_the_host_runs_the_lobby_by_keys_and_clicks(home, evening):
    ada, ben, cy = await evening.gather("Ben", "Cy", terms=SLOW_BOO)
    async with seated(home, ada) as pilot:
        await pilot.press("b", "h")
        await scene(ada, RoomScene, sessions.seated(4))
        assert [bot.level for bot in ada._runner.room.as_host.agenda.plan.bots] == ["hard"]
        await pilot.press("home", "down", "x", "y")
        assert "removed" in await sessions.failure(ben)
        await pilot.press("t", *"sq", "enter", "escape")
        await until(lambda: said(cy) == ["sq"])
        assert not ada.scene.countdown
        await click(pilot, "start  ")
        table = await scene(cy, TableScene)
    assert [player.name for player in table.players if not player.bot] == ["Ada", "Cy"]
    assert len(table.players) == 3


async def test_the_host_can_copy_any_of_the_invites(home):
    async with showing(home, lobby()) as pilot:
        await see(pilot, "monsterboo join a-b-c-d@192.0.2.7:7373")
        await pilot.press("n", "c")
        assert pilot.app.clipboard == "monsterboo join a-b-c-d@198.51.100.7:7373"


async def test_a_long_invite_stands_alone_rather_than_wrap_its_command(home):
    invite = "cherry-raven-goblin-napkin@relay.example.org:4001/mezix6yrse5gs2lr"
    async with showing(home, lobby(invites={invite: "by relay"})) as pilot:
        await see(pilot, "Friends put this after `monsterboo join`")
        assert invite in map(str.strip, text(pilot.app).splitlines())
        await pilot.resize_terminal(100, 24)
        await see(pilot, f"monsterboo join {invite}")


async def test_a_spectator_is_not_offered_a_chat_that_would_go_nowhere(home, evening):
    ada, _ = await evening.gather("Moth", terms=SLOW_BOO)
    async with seated(home, evening.join("Cy", watch=True)) as pilot:
        await see(pilot, "Who is here")
        await pilot.press("t")
        assert "T chat" not in text(pilot.app) and not pilot.app.is_typing
        ada.room.start()
        await see(pilot, "Match the")
        await pilot.press("t")
        assert "T chat" not in text(pilot.app) and not pilot.app.is_typing


async def test_a_guest_has_none_of_the_hosts_keys(home, evening):
    _, moth = await evening.gather("Moth")
    async with seated(home, moth, guest=True, banner="Rejoin code: 1234") as pilot:
        room = pilot.app.screen
        for key in (*"sbxoc", "ctrl+p"):
            await pilot.press(key)
            assert pilot.app.screen is room and not pilot.app._notifications
        await see(pilot, "Waiting for Ada to start")
        await see(pilot, "Rejoin code: 1234")
        assert not (pilot.app.lifecycle.door or pilot.app.clipboard)


async def test_the_lobby_says_whom_to_doubt(home):
    guests = (player("Moth", acquaintance=Acquaintance.NEW_KEY), player("Newt", kept_by="Ada"))
    async with showing(home, lobby(*guests)) as pilot:
        await see(pilot, "Moth has a new key")
        await see(pilot, "Newt is on SSH, so Ada's")


async def test_other_peoples_text_stays_text_on_every_screen(home):
    chat = tuple(ChatLine(name, name) for name in HOSTILE)

    async def all_shown():
        for name in HOSTILE:
            await see(pilot, name[:12])

    async with showing(home, Waiting(" ".join(HOSTILE))) as pilot:
        await all_shown()
        show(pilot, lobby(*map(player, HOSTILE), chat=chat, notice=HOSTILE[0], name=HOSTILE[1]))
        await see(pilot, "Who is here")
        await all_shown()
        game = window()
        table = with_people(game, players=tuple(map(player, ("Ada", *HOSTILE))), chat=chat)
        show(pilot, table)
        await see(pilot, "Match the")
        await all_shown()
        await pilot.press("l")
        await all_shown()
        await pilot.press("escape")
        end = game.ending(Report(Status.ABANDONED))
        show(pilot, replace(table, ask=None, ending=end))
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "verifies as abandoned")
        await all_shown()


async def test_a_late_boo_never_lands_on_the_next_play(home, evening):
    ada, *others = await start_game(evening, "Moth", "Newt", terms=replace(SLOW_BOO, window=2))
    await play_until([ada, *others], lambda: is_asked(ada, "boo") and last_play(ada).seat == 1)
    async with seated(home, ada) as pilot:
        await play_until(others, lambda: is_asked(ada, "boo") and last_play(ada).seat == 2)
        await pilot.press("b")
        await pilot.pause(REACTION)
        assert is_asked(ada, "boo") and not shouts(ada)
        await pilot.press("b")
        await until(lambda: shouts(ada))


async def test_a_key_that_was_on_its_way_does_not_answer_a_new_prompt(home, evening):
    ada, moth = await start_game(evening, "Moth")
    await play_until([ada, moth], lambda: is_asked(moth, "play"))
    async with seated(home, ada) as pilot:
        early = events.Key("b", "b")
        await play_until([moth], lambda: is_asked(ada, "boo"))
        await see(pilot, "BOO!")
        pilot.app.post_message(early)
        await pilot.press("space", "b")
        await until(lambda: is_asked(ada, "play"))
        assert not shouts(ada)


async def test_a_play_takes_two_clicks(home, evening):
    ada, moth = await with_friends(evening, "play", "Moth")
    async with seated(home, ada) as pilot:
        await click(pilot, "─ 4 ─")
        face = pilot.app.screen.board.hand.face
        await click(pilot, "S bluff" if "S bluff" in text(pilot.app) else "S true")
        await until(lambda: is_asked(moth, "boo"))
        play = last_play(ada)
        assert (play.seat, play.pile, ada.scene.view.faces[play.card]) == (0, 1, face)


async def test_typing_in_the_chat_plays_nothing(home, evening):
    ada, moth = await with_friends(evening, "boo", "Moth")
    async with seated(home, ada) as pilot:
        await pilot.press("t", "b", "space", "q", "backspace", "Q", "enter", "b", "escape")
        assert said(moth) == ["b Q"] and is_asked(ada, "boo") and not shouts(ada)
        await pilot.press("B")
        await until(lambda: shouts(ada))


async def test_an_absence_is_shown_and_then_put_to_the_player(home, evening):
    ada, ben, cy = await start_game(evening, "Ben", "Cy", terms=replace(SLOW_BOO, grace=5), bots=1)
    await play_until([ada, ben, cy], lambda: is_asked(ben, "play"))
    async with seated(home, ada) as pilot:
        await asyncio.gather(ben.close(), cy.close())
        await see(pilot, "Ben is away")
        await see(pilot, "away 0:02")
        await pilot.press("w")
        await see(pilot, "away 0:04")
        assert not ada.scene.dilemma
        await see(pilot, "Go on without them")
        await pilot.press("s")  # meant for the middle pile
        await pilot.pause(NOTICE_TIME)
        assert ada.scene.dilemma and "Go on without them" in text(pilot.app)
        ben = evening.start("Ben", flows.resume())
        await until(lambda: is_asked(ben, "play"))
        await until(lambda: not ada.scene.dilemma)
        await pilot.pause()
        assert "Go on without them" not in text(pilot.app)
        await ben.close()
        await see(pilot, "Go on without them")
        await pilot.pause(NOTICE_TIME)
        await pilot.press("g")
        await until(lambda: ada.scene.players[ben.scene.view.seat].presence is Presence.REMOVED)


@pytest.mark.parametrize(
    ("keys", "is_kept"), [(("q", "k"), True), (("q", "g"), False), (("ctrl+c",), True)]
)
async def test_leaving_asks_first_and_ctrl_c_keeps_the_seat(home, evening, keys, is_kept):
    ada = await with_bots(evening, "play", bots=2, pauses=False)
    async with seated(home, ada) as pilot:
        await pilot.press("q", "enter")
        assert pilot.app.lifecycle and is_asked(ada, "play")
        await pilot.press(*keys)
        await until(lambda: pilot.app._exit)
    assert ada._closed and bool(flows.resumable(home)) == is_kept


async def test_a_game_against_bots_waits_while_the_board_is_covered(home, evening):
    ada = await with_bots(evening, "boo", bots=1, terms=replace(SLOW_BOO, window=1))
    async with seated(home, ada) as pilot:
        ask = ada.scene.ask
        for key in ("question_mark", "l", "q"):
            await pilot.press(key)
            await pilot.pause(1.5)
            assert is_asked(ada, "boo") and ada.scene.ask.step == ask.step
            await pilot.press("escape")
        await until(lambda: is_asked(ada, "play"))


async def test_a_small_window_gets_a_notice_and_the_game_goes_on(home, evening):
    ada = await with_bots(evening, "boo", bots=1, pauses=False)
    async with seated(home, ada, size=(60, 20)) as pilot:
        await see(pilot, "This window is 60x20")
        await pilot.press("b")
        await until(lambda: shouts(ada))
        await pilot.resize_terminal(80, 24)
        await until(lambda: "This window" not in text(pilot.app))


async def test_the_bell_rings_for_a_turn_unless_it_is_off(home):
    game = Game("boo").play_until(lambda view: view.prompt.topic == "play")
    rings = []
    async with showing(home, game.scene(ask=None)) as pilot:
        pilot.app.bell = lambda: rings.append(pilot.app.screen.scene.steps)
        await pilot.pause(QUIET)
        for step, bell in ((71, True), (72, False)):
            pilot.app.change_settings(bell=bell)
            show(pilot, game.scene(ask=Ask(step, 0, None), steps=step))
            await see(pilot, f"{step} steps")
    assert rings == [71]


async def test_an_ssh_guest_is_shown_no_path(home):
    async with showing(
        home,
        with_people(window(), notice=f"Cannot write to {home.path}."),
        guest=True,
        size=(200, 50),
    ) as pilot:
        await see(pilot, "Cannot write to the host's disk")
        show(pilot, Failed(f"{home.path} is full."))
        await see(pilot, "the host's disk is full.")
    assert list(home.path.iterdir()) == []


async def test_a_table_on_the_network_still_needs_its_words(home, monkeypatch):
    async def browse(listen):
        yield (Listing("boo", HOSTILE[0], 2, Address("127.0.0.1", 7400)),)
        await asyncio.Event().wait()

    async def job(app):
        chosen.append(await app.push_screen_wait(JoinScreen(None, "", watch=False)))

    monkeypatch.setattr("netcore.platform.discovery.browse", browse)
    chosen, words = [], " ".join(WORDS[:4])
    async with MonsterBooApp(home, job).run_test() as pilot:
        await click(pilot, "[/  Monster Boo, 2 seats free")
        await see(pilot, "Secret words")
        await pilot.press("enter")
        assert not chosen
        await pilot.press(*words, "enter")
        await until(lambda: chosen)
    invite = read_invite(f"{words}@127.0.0.1:7400")
    assert chosen == [(invite, str(invite), False)]


@pytest.mark.parametrize(("seats", "sentences"), [(6, 1), (6, 10), (5, 10), (4, 15), (2, 99)])
async def test_the_whole_result_fits_the_smallest_window(home, seats, sentences):
    game = Game("boo", seats=seats).play_until(lambda view: view.game.outcome)
    gone = (RemovedPlayer("Moth", 1, False, "silent", 9),)
    report = Report(Status.FINISHED, game_id="a" * 64, final_hash="b" * 64, removed=gone)
    end = game.ending(report, rematch=True)
    chat = (ChatLine("Moth", "gg"),) * 3
    async with showing(home, with_people(game, ending=end, chat=chat)) as pilot:
        await pilot.press("enter")
        await see(pilot, "· result")
        pilot.app.screen._game_log.standings = [(9,) * seats, game.view().game.standing()]
        for words in ("Pip wins.", "Cards over time", "Moth: gg", " out", *end.awards[-1]):
            await see(pilot, words)
        await pilot.press("d")
        for words in ("a" * 64, "b" * 64, "Bluffs"):
            await see(pilot, words)
        await pilot.press("q")
        await until(lambda: not pilot.app.lifecycle)


@pytest.mark.parametrize("where", ["result", "waiting", "lobby"])
async def test_going_while_someone_lacks_the_result_asks_first(home, evening, where):
    ada, moth = await with_friends(evening, "play", "Moth", terms=DUEL)
    await moth.close()
    await ada.resign()
    result = await scene(ada, TableScene, lambda table: table.ending and table.ending.lacking)
    ada.go_back()
    room = await scene(ada, RoomScene)
    scenes = {"result": replace(result, in_room=False), "waiting": Waiting("A rematch...")}
    async with seated(home, ada) as pilot:
        show(pilot, scenes.get(where, room))
        await pilot.pause()
        await pilot.press("q")
        await see(pilot, "Moth has dropped")
        await pilot.press("s", "q")
        assert not ada._closed
        await pilot.press("l")
        await until(lambda: ada._closed)
