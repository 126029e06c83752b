"""The screens of a session, at real tables and on scenes that are hard to come by there."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest
from textual import events

from netcore.address import Address
from netcore.client import flows
from netcore.client.scenes import (
    Ask,
    ChatLine,
    Errand,
    Failed,
    OnlineStatus,
    Parting,
    Presence,
    Quality,
    Reach,
    RoomScene,
    TableScene,
    Waiting,
)
from netcore.formats.report import RemovedPlayer, Status
from netcore.phrases import phrase
from netcore.table.terms import Terms
from tests.support.sessions import DUEL, ending, scene
from tests.tui.app.driver import (
    Game,
    app_of,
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
    ending_of,
    is_asked,
    last_play,
    play_until,
    said,
    shouts,
    start_game,
    window,
    with_bots,
    with_friends,
    with_people,
)
from tests.tui.rooms import room_of
from tui.app.dialogs import NOTICE_SECONDS
from tui.app.screens.session_screen import how_in
from tui.app.screens.table import QUIET
from tui.app.session_flow import start_session
from tui.present.data import Action
from tui.present.table.presenter import REACTION

HOSTILE = ("[/", "[@click=app.quit]x", "[b]山田")


pytestmark = pytest.mark.virtual_time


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


async def test_other_peoples_text_stays_text_on_every_screen(home):
    chat = tuple(ChatLine(name, name) for name in HOSTILE)

    async def all_shown():
        for name in HOSTILE:
            await see(pilot, name[:12])

    async with showing(home, Waiting(Errand.CALLING, Address(HOSTILE[1], 1))) as pilot:
        await see(pilot, HOSTILE[1])
        show(pilot, room_of(*map(player, HOSTILE), chat=chat, notice=HOSTILE[0], name=HOSTILE[1]))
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
        end = ending_of(game, Status.ABANDONED)
        show(pilot, replace(table, ask=None, ending=end))
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "does not count")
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


def test_while_the_chat_has_the_keys_every_way_begins_with_closing_it():
    how = how_in(SimpleNamespace(draft=""))
    assert how(Action("wait", "wait", ("w",))) == "Press Esc, then W"
    assert how(Action("pause", "pause")) == "Press Esc, then M, and choose “pause”"


async def test_a_play_takes_two_clicks(home, evening):
    ada, moth = await with_friends(evening, "play", "Moth")
    async with seated(home, ada) as pilot:
        await click(pilot, "─ 4 ─")
        (face,) = (c.face for c in pilot.app.screen.shown.board.zone("hand").cards if c.chosen)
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
        await pilot.pause(NOTICE_SECONDS)
        assert ada.scene.dilemma and "Go on without them" in text(pilot.app)
        ben = evening.start("Ben", flows.resume())
        await until(lambda: is_asked(ben, "play"))
        await until(lambda: not ada.scene.dilemma)
        await pilot.pause()
        assert "Go on without them" not in text(pilot.app)
        await ben.close()
        await see(pilot, "Go on without them")
        await pilot.pause(NOTICE_SECONDS)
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
    async with seated(home, ada, size=(60, 21)) as pilot:
        await see(pilot, "This window is 60x21")
        await pilot.press("b")
        await until(lambda: shouts(ada))
        await pilot.resize_terminal(80, 24)
        await until(lambda: "This window" not in text(pilot.app))


async def test_the_bell_rings_for_a_turn_unless_it_is_off(home):
    game = Game("boo").play_until(lambda view: view.prompt.topic == "play")
    rings = []
    async with showing(home, game.scene(ask=None)) as pilot:
        pilot.app.bell = lambda: rings.append(pilot.app.screen.presenter.scene.steps)
        await pilot.pause(QUIET)
        for step, bell in ((71, True), (72, False)):
            pilot.app.change_settings(bell=bell)
            show(pilot, game.scene(ask=Ask(step, 0, None), steps=step))
            await until(lambda step=step: pilot.app.screen.presenter.scene.steps == step)
    assert rings == [71]


async def test_a_door_guest_is_shown_no_path(home):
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


async def test_nor_by_a_result_whose_log_has_gone_and_no_page_is_saved(home):
    game = window()
    gone = replace(ending_of(game), log=str(home.path / "gone.boolog"))
    answers = {"v": "be trusted", "a": "be reviewed", "c": "nothing to show", "w": "Ask the host"}
    async with showing(home, with_people(game, ending=gone), guest=True, size=(200, 50)) as pilot:
        await pilot.press("enter")
        await see(pilot, "· result")
        pilot.app.warn = (warnings := []).append
        for key, words in answers.items():
            await pilot.press(key)
            await until(lambda words=words: any(words in each for each in warnings))
    assert not any("gone.boolog" in each for each in warnings)
    assert list(home.path.iterdir()) == []


@pytest.mark.parametrize("seats", [6, 5, 4, 2])
async def test_the_whole_result_fits_the_smallest_window(home, seats):
    game = Game("boo", seats=seats).play_until(lambda view: view.game.outcome)
    gone = (RemovedPlayer("Moth", 1, False, "silent", 9),)
    end = ending_of(game, rematch=True, final_hash="b" * 64, removed=gone, winner_seat=0)
    chat = (ChatLine("Moth", "gg"),) * 3
    async with showing(home, table := with_people(game, ending=end)) as pilot:
        show(pilot, replace(table, chat=chat))
        await pilot.press("enter")
        await see(pilot, "· result")
        pilot.app.screen.game_log.standings = [(9,) * seats, game.view().game.standing()]
        last = pilot.app.screen.shown.players[-1]
        for words in ("You win!", "Cards over time", "Moth: gg", " out", last.award, last.reason):
            await see(pilot, words)
        await pilot.press("d")
        for words in (table.game_id, "b" * 64, "bluffs"):
            await see(pilot, words)
        await pilot.press("q", "q")
        await until(lambda: not pilot.app.lifecycle)


@pytest.mark.parametrize("where", ["result", "waiting", "lobby"])
async def test_going_while_someone_lacks_the_result_asks_first(home, evening, where):
    ada, moth = await with_friends(evening, "play", "Moth", terms=DUEL)
    await moth.close()
    await ada.resign()
    result = await scene(ada, TableScene, lambda table: table.ending and table.ending.lacking)
    ada.go_back()
    room = await scene(ada, RoomScene)
    scenes = {"result": replace(result, in_room=False), "waiting": Waiting(Errand.REMATCH)}
    async with seated(home, ada) as pilot:
        show(pilot, scenes.get(where, room))
        await pilot.pause()
        await pilot.press("q")
        await see(pilot, "Moth has dropped")
        await pilot.press("s", "q")
        assert not ada._closed
        await pilot.press("l")
        await until(lambda: ada._closed)


async def test_a_room_that_is_offered_opens_with_one_key(evening):
    await evening.gather("Ben", name="Friday")
    await evening.close()
    app = app_of(evening, lambda app: start_session(app, flows.resume(), name="Ada"))
    async with app.run_test() as pilot:
        await see(pilot, "Open Friday")
        await pilot.press("o")
        await see(pilot, "Who is here")


async def test_a_go_between_is_warned_before_leaving(home):
    table = with_people(window(), go_between_for=("Moth",), parting=Parting("Newt"))
    async with showing(home, table) as pilot:
        await pilot.press("q")
        await see(pilot, "After you, Newt")
        assert "Moth is linked to the others only through you" in pilot.app.screen.shown.text
        assert not pilot.app.lifecycle.session._closed


async def test_a_duellist_can_pause_let_a_bot_play_and_resign(home, evening):
    ada, moth = await with_friends(evening, "play", "Moth", terms=Terms("terrible"))
    async with seated(home, ada) as pilot:
        await pilot.press("z")
        await until(lambda: moth.scene.pause and moth.scene.pause.by == 0)
        await pilot.press("z")
        await until(lambda: not moth.scene.pause)
        await play_until([ada, moth], lambda: is_asked(moth, "play"))
        moth.call_pause(True)
        await see(pilot, "Moth has paused")
        for key in "qt":  # any key takes the seat back, and does nothing else
            await pilot.press("o")
            await until(lambda: moth.scene.players[0].stand_in)
            await pilot.press(key)
            await until(lambda: not moth.scene.players[0].stand_in)
            assert "Resign" not in text(pilot.app) and not pilot.app.is_typing
        moth.call_pause(False)
        await until(lambda: "Moth has paused" not in text(pilot.app))
        await pilot.press("q")
        await see(pilot, "Resign, and stay in the room")
        await pilot.press("r")
        assert (await ending(moth)).report.winner_seat == 1
        moth.rematch()
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "Moth wants to play again")
        await pilot.press("enter")
        await see(pilot, "Who is here")


async def test_r_on_the_result_is_a_rematch(home, evening):
    ada, moth = await start_game(evening, "Moth", terms=DUEL)
    first = ada.scene.game_id
    await moth.resign()
    await ending(moth)
    moth.rematch()
    async with seated(home, ada) as pilot:
        await see(pilot, "Game over")
        await pilot.press("enter", "r")
        await scene(ada, TableScene, lambda table: table.game_id != first)


async def test_links_are_under_details_and_the_relay_is_blamed_only_if_someone_is_away(home):
    table = Game("boo").scene(online=OnlineStatus((), Reach.OFFLINE, phrase("No relay answers.")))
    links = (None, Quality(True, 8), Quality(False, 120), None)
    players = tuple(player(name, link=link) for name, link in zip(table.names, links, strict=True))
    async with showing(home, replace(table, players=players)) as pilot:
        assert " ms" not in text(pilot.app) and "No relay" not in text(pilot.app)
        await pilot.press("m")
        await click(pilot, "details")
        for shown in ("direct 8 ms", "relayed 120 ms", "via others", "1 step verified"):
            await see(pilot, shown)
        await pilot.press("escape")
        away = (*players[:3], player("Wisp", presence=Presence.AWAY))
        show(pilot, replace(table, players=away))
        await see(pilot, "No relay answers.")


@pytest.mark.parametrize("opener", ["t", "T"])
async def test_chat_that_comes_in_one_packet_with_its_key_plays_nothing(home, evening, opener):
    ada, moth = await with_friends(evening, "boo", "Moth")
    async with seated(home, ada) as pilot:
        for key, character in (*((c, c) for c in f"{opener}bqж"), ("enter", None), ("b", "b")):
            pilot.app.post_message(events.Key(key, character))
        await until(lambda: said(moth) == ["bqж"])
        assert is_asked(ada, "boo") and not shouts(ada) and pilot.app.draft == "b"


async def test_a_narrow_result_gives_its_spare_rows_to_gaps_and_the_chart(home):
    game = Game("boo", seats=2)
    while game.view().prompt:
        game.move()
    async with showing(home, game.scene(ending=ending_of(game)), size=(46, 22)) as pilot:
        await pilot.press("enter")
        await see(pilot, "· result")
        pilot.app.screen.game_log.standings = [(9, 9), (5, 9), (0, 4)]
        await see(pilot, "over time")
        rows = [row.strip() for row in text(pilot.app).splitlines()]
    heading = next(y for y, row in enumerate(rows) if "over time" in row)
    assert not rows[heading - 1] and rows.count("") <= 5
