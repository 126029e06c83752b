"""The presenters of a table, its result and a wait."""

import asyncio
import json
from dataclasses import asdict, replace
from gettext import NullTranslations
from types import SimpleNamespace

import pytest

from netcore.client.scenes import Ask, ChatLine, Dilemma, Errand, Stall, Waiting
from netcore.errors import Problem
from netcore.formats.report import Status
from netcore.platform.home import Home
from netcore.storage.settings import Settings
from tests.support.sessions import DUEL, ending, scene
from tests.support.waiting import until
from tests.tui.app.driver import Game, player
from tests.tui.app.loop_clock import now
from tests.tui.app.tables import ending_of, shouts, window, with_bots, with_friends, with_people
from tui.language import speaking
from tui.lifecycle import Lifecycle
from tui.present.keys import by_key
from tui.present.leaving import LeaveSession
from tui.present.table.leaving import Quit
from tui.present.table.presenter import REACTION, TablePresenter
from tui.present.table.waiting import WaitingPresenter

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]

ODD = "{x}%s[b]"


@pytest.fixture
def table_of(tmp_path):
    def make(session, table=None):
        owner = Lifecycle(session, Home(tmp_path))
        preferences = SimpleNamespace(settings=Settings())
        return TablePresenter(owner, table or session.scene, by_key, preferences, now)

    return make


def do(presenter, id, **values):
    return presenter.act(presenter.present().step, id, values)


def as_json(presenter):
    return json.loads(json.dumps(asdict(presenter.present())))


async def test_all_of_it_survives_json_and_a_name_stays_text(evening, table_of):
    game = Game("terrible").play_until(lambda view: view.game.outcome)
    players = (player("Ada"), player(ODD, kept_by=ODD, stand_in=True, ready=True))
    live = with_people(game, players=players, dilemma=Dilemma(Stall.OWED, (ODD,)))
    table = table_of(await evening.host(), live)
    data = as_json(table)
    assert f"There is no word from {ODD}." in data["dilemma"]["text"]
    assert set(data["dilemma"]["answers"]) < {action["id"] for action in data["actions"]}
    assert data["notices"][0]["lines"][0]["text"] == f"A bot plays for {ODD}."
    assert ODD in as_json(do(table, "details"))["lines"][1]["text"]

    table.show(replace(live, ending=ending_of(game, winner_seat=1)))
    result = do(table, "result")
    data = as_json(result)
    assert (data["headline"], data["next_game"]) == (f"{ODD} wins.", f"{ODD} wants to play again.")
    assert data["high_points"] and all(each["award"] for each in data["players"])
    assert all(len(each["figures"]) == len(data["columns"]) for each in data["players"])
    assert table.present().dilemma is None and "hash" not in json.dumps(data)
    assert "Final hash" in json.dumps(as_json(do(result, "details")))


async def test_a_step_is_answered_once_and_only_moves_go_stale(evening, table_of):
    ada, moth = await with_friends(evening, "boo", "Moth")
    table = table_of(ada)
    step = table.present().step
    with pytest.raises(Problem, match="cannot be done"):
        table.act(step, "cheat")
    table.act(step, "pass")
    with pytest.raises(Problem, match="Too late"):
        table.act(step, "boo")
    with pytest.raises(Problem):
        do(table, "boo")
    table.act(step, "say", {"text": "oops"})
    await scene(moth, type(moth.scene), lambda table: ChatLine("Ada", "oops") in table.chat)
    assert not shouts(ada)


async def test_a_key_for_a_question_just_missed_does_not_answer_the_next(evening, table_of):
    first = with_people(window())
    table = table_of(await evening.host(), first)
    table.show(replace(first, ask=Ask(first.ask.step + 1, 0, None)))
    table.pressed_at = now() + REACTION / 2
    with pytest.raises(Problem, match="Too late"):
        do(table, "boo")
    table.pressed_at = now() + REACTION
    do(table, "boo")
    assert not table.present().offers("boo")


async def test_an_action_is_checked_against_a_scene_that_is_not_presented_yet(evening, table_of):
    first = with_people(window())
    table = table_of(await evening.host(), first)
    step = table.present().step
    table.show(replace(first, ask=None))
    with pytest.raises(Problem, match="Too late"):
        table.act(step, "boo")


async def test_a_hint_goes_with_its_question(evening, table_of):
    ada = await with_bots(evening, "play", bots=1, pauses=False)
    table = table_of(ada)
    await do(table, "hint")
    assert " on the " in table.present().notices[0].lines[0].text
    table.show(replace(ada.scene, ask=None))
    assert not table.present().notices
    with pytest.raises(Problem, match="when it is your move"):
        do(table, "hint")


async def test_leaving_keeps_the_seat_if_the_player_was_told_so(evening, table_of):
    ada, _ = await with_friends(evening, "play", "Moth", terms=DUEL)
    table = table_of(ada, replace(ada.scene, silent_opponent=1, awaited=(1,)))
    question = do(table, "leave")
    table.show(ada.scene)  # Moth is back
    assert "your seat is kept" in question.present().text
    assert do(question, "leave") == LeaveSession(keep_seat=True)
    assert do(do(table, "leave"), "leave") == LeaveSession()


async def test_the_result_has_no_notes_or_chat_from_before_the_end(evening, table_of):
    ada, moth = await with_friends(evening, "play", "Moth", terms=DUEL)
    ada.note("The game has changed.")
    ada.chat("good luck")
    await asyncio.sleep(1)
    table = table_of(ada)
    await moth.resign()
    await ending(ada)
    table.show(ada.scene)
    moth.chat("well played")
    await until(lambda: ada.scene.chat[-1].name == "Moth")
    table.show(ada.scene)
    assert [line.text for line in table.result.present().chat] == ["well played"]


@pytest.mark.parametrize("name", ["Du", "du", "Dυ", "Dich"])
async def test_nobody_can_pose_as_the_reader_in_any_language(evening, table_of, name):
    class German(NullTranslations):
        def pgettext(self, context, message):
            return "Du Dich" if context == "the reader" else message

    game = Game("terrible")
    posing = with_people(game, players=(player("Ada"), player(name)))
    session = await evening.host()
    with speaking(German()):
        table = table_of(session, posing)
        table.show(replace(posing, chat=(ChatLine(name, "hi"),)))
        board = table.present().board
    assert [seat.name for seat in board.seats] == ["Ada", f"{name} #2"]
    assert (board.story[-1].speaker, board.seats[1].speech) == (f"{name} #2", "hi")
    assert table_of(session, posing).scene.names == ("Ada", name)


@pytest.mark.parametrize("status", Status)
async def test_only_a_clean_log_is_called_fair(evening, table_of, status):
    game = window()
    table = table_of(await evening.host(), game.scene(ending=ending_of(game, status)))
    is_clean = status in (Status.FINISHED, Status.UNFINISHED)
    assert ("nobody cheated" in table.result.present().verdict.text) == is_clean


async def test_a_wait_can_be_given_up(evening, tmp_path):
    owner = Lifecycle(await evening.host(), Home(tmp_path))
    waiting = WaitingPresenter(owner, Waiting(Errand.REMATCH), by_key)
    assert "rematch" in as_json(waiting)["lines"][0]["text"]
    assert do(waiting, "leave") == Quit()


async def test_the_check_words_say_what_they_are_for_until_the_first_move(evening, table_of):
    ada, _ = await with_friends(evening, "boo", "Moth")
    table, words = table_of(ada), ada.scene.check_words.replace("-", " ")
    assert f"{words}. Read them aloud." in table.present().notices[0].lines[0].text
    do(table, "pass")
    assert not table.present().notices and any(words in line.text for line in table.game.story)
