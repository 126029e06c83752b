"""Both boards in the running app: each state of a game, and the longest speech from every seat."""

from dataclasses import replace
from random import Random

import pytest

from netcore.client.scenes import Ask, DealStage
from netcore.games.open_dealer import OpenDealer
from netcore.storage import settings
from tests.support.made_up_language import is_cut
from tests.tui.app.driver import Game, showing
from tests.tui.bare_table import BareTable
from tests.tui.duels import TOPICS, duel_asking
from tests.tui.walks.checks import check_screen, noting_cuts
from tui.drawing.canvas import width
from tui.present.chat import taunt_text
from tui.present.game import ready_made_speech
from tui.present.talk.table_talk import Bubble
from tui.present.talk.taunts import MOOD_OF

pytestmark = pytest.mark.virtual_time


def states_of(game, seed):
    """Yield a scene for each phase that a whole game comes to, with and without a question."""
    rules, seats, seen = type(game.view().game), len(game.names), set()
    dealer, table = OpenDealer(rules(seats, game.options), Random(seed)), game.scene()
    while True:
        view, need = dealer.view(0), dealer.game.need
        if (state := (dealer.game.phase, bool(view.prompt))) not in seen:
            seen.add(state)
            ask = Ask(len(seen), 0.0, None) if view.prompt else None
            yield replace(table, view=view, ask=ask, progress=(DealStage.SHUFFLING, 0.5))
        if not need:
            return
        dealer.step({s: game.bot.choose(dealer.view(s)) for s in getattr(need, "seats", ())})


async def walk(home, size, scenes, *ids):
    """Look at each scene, and after each of these actions as far as it has them."""
    settings.change(home, animation=False)
    async with showing(home, scenes[0], size=size) as pilot:
        screen = pilot.app.screen
        for scene in scenes:
            screen.show(scene)
            assert screen.board.board.game is scene.view.game
            check_screen(pilot.app)
            first = next((a.id for a in screen.shown.actions if a.id.startswith("card:")), "")
            for id in filter(screen.shown.offers, (first, *ids)):
                screen.act(id)
                check_screen(pilot.app)


async def test_monster_boo(home, board_size):
    scenes = list(states_of(Game("boo", seats=6, options={"length": "short"}), 3))
    topics = {scene.view.prompt.topic for scene in scenes if scene.ask}
    assert topics == {"play", "boo", "gift", "head"}
    await walk(home, board_size, scenes, "count", "count")


async def test_the_duel(home, board_size):
    scenes = list(states_of(Game("terrible"), 3))
    asking = (duel_asking(topic).scene() for topic in (*TOPICS, "counter", "break"))
    scenes[-1:-1] = (replace(s, ask=Ask(step, 0.0, None)) for step, s in enumerate(asking, 100))
    await walk(home, board_size, scenes, "count", "discards", "discards")


@pytest.mark.parametrize(("key", "seats"), [("boo", 2), ("boo", 4), ("boo", 6), ("terrible", 2)])
def test_the_longest_speech_is_whole(board_size, key, seats):
    game, (columns, rows) = Game(key, seats=seats), board_size
    playing = game.position()
    over = game.play_until(lambda view: view.game.outcome).position()
    longest = max(ready_made_speech(), key=width)
    taunt = max(map(taunt_text, MOOD_OF), key=width)
    for position in (playing, over):
        table = BareTable(position)
        for seat in range(seats):
            words = longest if seat else taunt
            table.bubbles = {seat: Bubble(words, None, 0)}
            with noting_cuts() as cuts:
                picture = str(table.drawn((columns, rows - 2)))
            assert not cuts and not is_cut(picture), picture
            if (key, columns) != ("boo", 46):  # which leaves speech to the story
                assert all(word in picture for word in words.split()), picture
