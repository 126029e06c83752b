"""Whole games on the real protocol, played through the app by keys."""

import re
from random import Random

import pytest

from netcore.client import flows
from netcore.client.scenes import RoomScene
from netcore.formats.report import Status
from netcore.storage import settings
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.sessions import ANY_PORT, DUEL, scene
from tests.tui.app.driver import (
    app_of,
    click,
    keys_for,
    seated,
    see,
    text,
    until,
)
from tests.tui.app.tables import (
    SLOW_BOO,
    said,
)
from tui.app.screens import table

pytestmark = pytest.mark.virtual_time


@pytest.fixture
def home(home, monkeypatch):
    monkeypatch.setattr(table, "REACTION", 0)
    settings.save(home, Settings(listen=ANY_PORT, animation=False))
    return home


def against_a_bot(evening, terms):
    return evening.start("Ada", flows.play(terms, 1, "easy"), pauses=False)


async def board_of(pilot):
    return await until(lambda: getattr(pilot.app.screen, "board", None))


async def play_out(pilot):
    """Make a bot's choices with a person's keys, and return how many moves that took."""
    board = await board_of(pilot)
    screen, moves = pilot.app.screen, 0
    bot = bot_for(board.game.key, "normal", Random(1))
    while await until(lambda: board.topic or screen.scene.ending) and not screen.scene.ending:
        ask = board.table.ask
        for key in keys_for(board, bot.choose(board.table.view)):
            pilot.app.simulate_key(key)
        await until(lambda ask=ask: board.table.ask != ask)
        moves += 1
    await pilot.press("enter")
    await see(pilot, "· result")
    return screen.scene.ending, moves


@pytest.mark.parametrize(
    ("terms", "chart"), [(SLOW_BOO, "Cards over time"), (DUEL, "Turn ")], ids=["boo", "duel"]
)
async def test_a_whole_game_by_keys_then_its_result_replay_and_rematch(home, evening, terms, chart):
    async with seated(home, against_a_bot(evening, terms)) as pilot:
        ending, moves = await play_out(pilot)
        assert ending.report.status is Status.FINISHED
        assert moves
        await see(pilot, ending.headline)
        for words in (chart, *(award.reason for award in ending.awards)):
            await see(pilot, words)
        assert len(ending.awards) == 2 and ending.report.final_hash not in text(pilot.app)
        await click(pilot, "D  details")
        await see(pilot, ending.report.final_hash)
        assert not re.search(r" \? |\d\+", text(pilot.app)), "the keys have shown every bluff"

        worn = pilot.app.screen.scene.avatars
        await pilot.press("v")
        await see(pilot, "All cards open")
        assert pilot.app.screen.replay_cursor.board.avatars == worn
        await see(pilot, "✓ verified")
        start, replay_cursor = text(pilot.app), pilot.app.screen.replay_cursor
        await pilot.press("right", "right")
        assert (replay_cursor.position, text(pilot.app) == start) == (2, False)
        await pilot.press("left", "left")
        assert text(pilot.app) == start
        await pilot.press("n")
        assert replay_cursor.at_end or any(
            e.highlight for e in replay_cursor.board.table.view.history
        )
        await pilot.click(offset=(65, 0))
        assert replay_cursor.at_end
        await pilot.press("v", "+", "space")
        await see(pilot, "As ")
        await until(lambda: 0 < replay_cursor.position < len(replay_cursor.stops) - 1)
        await pilot.press("q")
        await see(pilot, "· result")
        await pilot.press("r")
        await board_of(pilot)
        await until(lambda: pilot.app.screen.scene.game_id != ending.report.game_id)
        assert sum(player.wins for player in pilot.app.screen.scene.players) == 1


async def test_a_newcomer_is_playing_within_three_keys_and_can_come_back(home, evening):
    async with app_of(evening).run_test() as pilot:
        await pilot.press("enter")
        await see(pilot, "Level")
        await pilot.press("enter")
        await see(pilot, "Your name")
        await pilot.press(*"Zoë", "enter")
        board = await board_of(pilot)
        await until(lambda: board.hand.places[0] is not None)
        assert "Zoë" in board.table.names
        assert settings.load(home)[0].name == "Zoë"
        game_id = pilot.app.screen.scene.game_id
        await pilot.press("q", "k")
        await see(pilot, "► R  Resume")
        await pilot.press("enter")
        await board_of(pilot)
        assert pilot.app.screen.scene.game_id == game_id


async def test_a_hint_points_at_its_card(home, evening):
    async with seated(home, against_a_bot(evening, SLOW_BOO)) as pilot:
        board = await board_of(pilot)
        while await until(lambda: board.topic) != "play":
            await pilot.press("space")
        await pilot.press("h")
        await until(lambda: board.hand.chosen is not None)
        await see(pilot, "Hint")


async def test_joining_from_the_menu_after_a_slip_and_playing_a_friend(home, evening):
    settings.save(home, Settings(name="Ada", listen=ANY_PORT))
    hosting = flows.host(Terms("terrible"), flows.Hosting(listen=ANY_PORT))
    host = evening.start("Moth", hosting, auto="easy", pauses=False)
    (invite,) = (await scene(host, RoomScene)).invites
    async with app_of(evening).run_test() as pilot:
        await pilot.press("j")
        await see(pilot, "Not looking")
        await pilot.press("x", "enter")
        assert pilot.app.lifecycle is None
        pilot.app.screen.query_one("Input").value = invite
        await pilot.press("enter")
        await see(pilot, "Press R when you are ready")
        await pilot.press("r")
        await see(pilot, "Waiting for Moth to start")
        await pilot.press("t", *"hi", "enter", "escape")
        await until(lambda: said(host) == ["hi"])
        host.room.start()
        ending, _ = await play_out(pilot)
        await until(lambda: host.scene.ending)
        assert host.scene.ending.report.final_hash == ending.report.final_hash


async def test_settings_apply_at_once_and_a_bad_address_is_refused(home, evening):
    async with app_of(evening).run_test() as pilot:
        await pilot.press("s")
        await click(pilot, "light")
        await click(pilot, "ascii")
        assert pilot.app.theme == "light"
        await click(pilot, "none")
        await pilot.press("!", "enter")
        await see(pilot, "is not an address")
        await pilot.press("backspace", *"relay", "enter")
        await see(pilot, "^ v choose")
    stored, warnings = settings.load(home)
    assert (stored.theme, stored.characters, str(stored.relay)) == ("light", "ascii", "relay:4001")
    assert warnings == []
