"""Whole games on the real protocol, played through the app by keys."""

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
from tui.app.screens.table import TableScreen
from tui.present.table import presenter

pytestmark = pytest.mark.virtual_time


@pytest.fixture
def home(home, monkeypatch):
    monkeypatch.setattr(presenter, "REACTION", 0)
    settings.save(home, Settings(listen=ANY_PORT, animation=False))
    return home


def against_a_bot(evening, terms):
    return evening.start("Ada", flows.play(terms, 1, "easy"), pauses=False)


async def table_of(pilot):
    await until(lambda: isinstance(pilot.app.screen, TableScreen) and pilot.app.screen.is_mounted)
    return pilot.app.screen.presenter


async def play_out(pilot):
    """Make a bot's choices with a person's keys, and return how many moves that took."""
    table, moves = await table_of(pilot), 0
    game, screen = table.game, pilot.app.screen
    bot = bot_for(game.game.key, "normal", Random(1))
    while await until(lambda: game.topic or table.result) and not table.result:
        ask = game.position.ask
        for key in keys_for(game, screen.shown, bot.choose(game.view)):
            pilot.app.simulate_key(key)
        await until(lambda ask=ask: game.position.ask != ask)
        moves += 1
    await pilot.press("enter")
    await see(pilot, "· result")
    return table.result.ending, moves


def hand_of(table):
    return table.present().board.zone("hand").cards


@pytest.mark.parametrize(
    ("terms", "chart"), [(SLOW_BOO, "Cards over time"), (DUEL, "Turn ")], ids=["boo", "duel"]
)
async def test_a_whole_game_by_keys_then_its_result_replay_and_rematch(home, evening, terms, chart):
    async with seated(home, against_a_bot(evening, terms)) as pilot:
        ending, moves = await play_out(pilot)
        assert ending.report.status is Status.FINISHED
        assert moves
        result = pilot.app.screen.shown
        for words in (result.headline, chart, *(player.reason for player in result.players)):
            await see(pilot, words)
        assert len(ending.awards) == 2 and ending.report.final_hash not in text(pilot.app)
        await pilot.press("d")
        await see(pilot, ending.report.final_hash)
        assert "at least" not in text(pilot.app), "the keys have shown every bluff"
        await pilot.press("escape")

        worn = pilot.app.screen.presenter.scene.avatars
        await pilot.press("v")
        await see(pilot, "All cards open")
        assert tuple(seat.avatar for seat in pilot.app.screen.shown.board.seats) == worn
        await see(pilot, "✓ checked")
        start, replay_cursor = text(pilot.app), pilot.app.screen.presenter.cursor
        await pilot.press("right", "right")
        assert (replay_cursor.at, text(pilot.app) == start) == (2, False)
        await pilot.press("left", "left")
        assert text(pilot.app) == start
        await pilot.press("n")
        assert replay_cursor.at_end or any(e.highlight for e in replay_cursor.game.view.history)
        await pilot.press("end")
        assert replay_cursor.at_end
        await pilot.press("v", "+", "space")
        await see(pilot, "As ")
        await until(lambda: 0 < replay_cursor.at < len(replay_cursor.stops) - 1)
        await pilot.press("q")
        await see(pilot, "· result")
        await pilot.press("r")
        table = await table_of(pilot)
        assert table.scene.game_id != ending.report.game_id
        assert sum(player.wins for player in table.scene.players) == 1


async def test_a_newcomer_is_playing_within_three_keys_and_can_come_back(home, evening):
    async with app_of(evening).run_test() as pilot:
        await pilot.press("enter")
        await see(pilot, "Level")
        await pilot.press("enter")
        await see(pilot, "Your name")
        await pilot.press(*"Zoë", "enter")
        table = await table_of(pilot)
        await until(lambda: table.game.topic and hand_of(table))
        assert "Zoë" in table.scene.names
        assert settings.load(home)[0].name == "Zoë"
        game_id = table.scene.game_id
        await pilot.press("q", "k")
        await see(pilot, "► R  Resume")
        await pilot.press("enter")
        assert (await table_of(pilot)).scene.game_id == game_id


async def test_a_hint_points_at_its_card(home, evening):
    async with seated(home, against_a_bot(evening, SLOW_BOO)) as pilot:
        table = await table_of(pilot)
        while await until(lambda: table.game.topic) != "play":
            await pilot.press("space")
        await pilot.press("h")
        await until(lambda: any(card.chosen for card in hand_of(table)))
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
        await see(pilot, "Press R when you want to play")
        await pilot.press("r")
        await see(pilot, "Waiting for Moth to start")
        await pilot.press("t", *"hi", "enter", "escape")
        await until(lambda: said(host) == ["hi"])
        host.room.start()
        ending, _ = await play_out(pilot)
        await until(lambda: host.scene.ending)
        assert host.scene.ending.report.final_hash == ending.report.final_hash
