"""The duel's board, both lessons and practice: every word is translated, and none is cut off."""

import asyncio
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from netcore.analysis.study.lesson import Lesson
from netcore.client.scenes import DealStage
from netcore.games.open_dealer import OpenDealer
from netcore.games.terrible import Kind, TerribleMonster
from netcore.storage import settings
from tests.games.tables import DuelTable, random_game
from tests.support.made_up_language import is_cut
from tests.tui.app.driver import Game, keys_for, until
from tests.tui.bare_table import BareTable, position_of
from tests.tui.duels import TOPICS, duel_asking
from tests.tui.local_tables import late_fork, practise_to_the_end
from tests.tui.walks.checks import check_screen, check_text, noting_cuts, visit
from tui.app.application import MonsterBooApp
from tui.app.screens.local_table import lesson_screen, practice_screen
from tui.games.catalog import LESSONS
from tui.games.terrible.presenter import DuelPresenter
from tui.plain.local_table import learn, try_again
from tui.present.data import Line, Notice

pytestmark = pytest.mark.virtual_time

NAMES = ("Ada", "Moth")
MONSTERS = "Terrible Monster, Cute Beast, Mirror Wall"


@pytest.fixture(params=["made up", "narrow"])
def size(request):
    if request.param == "narrow":
        return 46, 22
    request.getfixturevalue("made_up_language")
    return 80, 24


def check_board(table, size, notices=()):
    with noting_cuts() as cuts:
        picture = str(table.drawn((size[0], size[1] - 2), notices))
    assert not cuts and not is_cut(picture), f"{cuts}\n{picture}"
    if size[0] >= 80:
        check_text(picture)
    return picture


@pytest.mark.parametrize("topic", [*TOPICS, "throw", "counter", "break"])
def test_every_question_with_each_card_chosen_and_the_lists(board_size, topic):
    table = duel_asking(topic).table()
    for key in ["enter", *["down"] * 16, "1", "2", "3", "d", "down", "a", "down"]:
        check_board(table, board_size)
        table.press(key)
    check_board(table, board_size)


@pytest.mark.parametrize("seat", [0, None])
def test_every_step_of_a_duel_for_a_player_and_for_a_spectator(board_size, seat):
    game, rng = Game("terrible"), Random(3)
    dealer = OpenDealer(TerribleMonster(2, {}), rng)
    table = BareTable(position_of(dealer.view(seat), NAMES))
    while True:
        position = position_of(dealer.view(seat), NAMES, len(dealer.history))
        table.show(replace(position, progress=(DealStage.SHUFFLING, 0.5)))
        check_board(table, board_size)
        if not (need := dealer.game.need):
            break
        dealer.step({s: game.bot.choose(dealer.view(s)) for s in getattr(need, "seats", ())})


def test_a_tie(board_size):
    dealer = OpenDealer(TerribleMonster(2, {}), Random(0))
    dealer.settle()
    dealer.step({seat: dealer.view(seat).moves()[0] for seat in (0, 1)})
    table = BareTable(position_of(dealer.view(0), NAMES))
    assert table.shown.board.zone("throws").note in check_board(table, board_size)


@pytest.mark.parametrize("monsters", [("", MONSTERS), (MONSTERS, "")])
def test_the_most_crowded_table(board_size, monsters):
    duel = DuelTable.of_16(
        "Deep Study, Quick Study, Divination, Transform, Sabotage, Salvage",
        monsters=monsters,
        chips=(6, 0),
    )
    duel.play("Deep Study")
    table = BareTable(position_of(duel.view(0), NAMES))
    for key in "123":
        table.press(key)
        picture = check_board(table, board_size)
        assert "♥♥♥♥" in picture
        check_board(table, board_size, [Notice("", (Line("…"),) * 6)])


@pytest.mark.parametrize("size", [(100, 28), (160, 44)])
def test_whole_cards_in_a_large_window(made_up_language, size):
    for kinds in zip(*[iter(Kind)] * 4, strict=True):
        duel = DuelTable.of_16(", ".join(kind.printed for kind in kinds))
        table = BareTable(position_of(duel.view(0), NAMES))
        for key in "1234":
            table.press(key)
            check_board(table, size)


def test_all_that_is_said_of_a_duel_in_sentences(made_up_language):
    words, said = DuelPresenter, []

    def watch(dealer, moves):
        for view in map(dealer.view, moves):
            game, voice = view.game, view.voice(NAMES)
            said.extend([*words.describe(game, voice), *words.count(view, voice)])
            said.extend([words.question(game, voice), words.label(game, moves[view.seat], voice)])

    for seed in range(12):
        dealer = random_game(TerribleMonster, 2, seed, watch=watch)
        game, history = dealer.game, dealer.history
        for view in map(dealer.view, (0, None)):
            said += (line.text for line in BareTable(position_of(view, NAMES)).game.story)
            said += (" ".join(point) for point in words.high_points(history, view.voice(NAMES)))
        said += (" ".join(words.award_words(a)) for a in game.awards(2, history, dealer.faces))
        said += map(words.column_title, game.tally(2, history, dealer.faces).columns)
    check_text("\n".join({*said, words.chart_title(), words.standing_words(3)}))


@pytest.fixture
def app(home):
    settings.change(home, animation=False)
    return MonsterBooApp(home)


def is_on_the_board(screen, text):
    shown = "".join(str(screen.board.canvas).replace("│", "").split())
    return all(word in shown for word in text.split())


@pytest.mark.parametrize("rules", LESSONS)
async def test_a_lesson(app, board_size, rules):
    async with app.run_test(size=board_size) as pilot:
        await pilot.pause()
        await app.push_screen(screen := lesson_screen(Lesson(LESSONS[rules], None)))
        await visit(pilot, "15")
        for action in map(screen.shown.action, ("help", "story")):
            await pilot.press(action.keys[0])
            assert app.screen is not screen
            await visit(pilot, "")
            await pilot.press("escape")
        game, lesson = screen.presenter.game, screen.presenter.lesson
        while lesson.step:
            check_screen(app)
            await until(lambda: screen.shown.coach)
            wanted = lesson.wanted()
            if not wanted:
                screen.choose("count", 0)
                check_screen(app)
                if count := screen.shown.board.count:
                    assert is_on_the_board(screen, count.closing)
                screen.choose("count", 0)
            elif wanted.action == "boo":
                screen.choose("pass", 0)
                assert is_on_the_board(screen, screen.board.board.objection)
                check_screen(app)
            for key in keys_for(game, screen.shown, wanted) if wanted else ["enter"]:
                check_screen(app)
                assert is_on_the_board(screen, screen.shown.instruction)
                screen.press(key, 0)


async def test_practice(app, size):
    async with app.run_test(size=size) as pilot:
        await visit(pilot, "Learn")
        await app.push_screen(screen := practice_screen(late_fork(), NAMES, (), "normal"))
        await visit(pilot, "practice")
        for key, words in (("?", "help"), ("l", "The game so far")):
            await pilot.press(key)
            await visit(pilot, words)
            await pilot.press("escape")
        screen.press("h", 0)
        check_screen(app)
        await visit(pilot, "Hint")
        await practise_to_the_end(pilot)
        await visit(pilot, "Game over")


class ScriptedConsole:
    """Tries each command once, and then types what `answer` gives."""

    def __init__(self, answer):
        self.lines, self._answer, self._first = [], answer, ["?", "look", "count", "hint"]

    def say(self, *lines):
        self.lines += lines

    async def read(self):
        await asyncio.sleep(0)
        return SimpleNamespace(
            text=self._first.pop() if self._first else self._answer(self.lines[-1])
        )


COMMANDS = ("hint", "look", "count", "leave")


@pytest.mark.parametrize("rules", LESSONS)
async def test_a_lesson_in_line_mode(made_up_language, rules):
    console = ScriptedConsole(lambda advice: " ".join(filter(str.isdigit, advice)))
    await learn(console, lesson := Lesson(LESSONS[rules], None))
    assert lesson.step is None
    check_text("\n".join(console.lines), COMMANDS)


async def test_practice_in_line_mode(home, made_up_language):
    console = ScriptedConsole(lambda _last: "1")
    await try_again(console, late_fork(), NAMES, "normal")
    check_text("\n".join(console.lines), COMMANDS)
