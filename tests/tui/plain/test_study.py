"""The review, practice, sharing and the record, in line mode."""

from random import Random

import pytest
from click.testing import CliRunner

from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.logs import written
from tests.support.tables import Solitaire
from tests.tui.plain.in_process import InProcess
from tui.cli import cli


@pytest.fixture
def programs(tmp_path):
    with InProcess(tmp_path) as started:
        yield started


def test_the_menu_reviews_tries_again_and_shares(programs):
    (logs := programs.folder / "Ada" / "logs").mkdir(parents=True)
    bot = bot_for("boo", "easy", Random(0))
    written(logs, Solitaire(Terms("boo", {"length": "short"}), 2, 0, bot).finish())
    menu = programs.monsterboo("Ada", "--plain", terminal=True)
    for asked, answer in [
        (r"10\. Review a past game", "10"),
        ("Review which game", "1"),
        (r"(?s)Points measure .*Better by \d+ points?: .*your choices cost .*What next", "2"),
        (r"Choice 1, at \d+%(?s:.*)Good: (?s:.*)What next", "1"),
        ("From which choice", "x"),
        ("No choice has that number", "1"),
        ("From which choice", "2"),
        (r"dealt afresh(?s:.*)Lay a card(?s:.*)  1\. ", "hint"),
        (r"Hint: .+[.!] \w.+\.", "nonsense"),
        ("Type a choice's number", "1 1"),
        (r"You lay (?s:.*)  1\. ", "leave"),
        ("What next", "4"),
        (r"11\. Share", "11"),
        ("Share which game", "1"),
        ("How", "1"),
        ("The page is at", "11"),
        ("Share which game", "1"),
        ("How", "2"),
        ("played in monsterboo", "12"),
        ("No finished games yet", "8"),
    ]:
        menu.expect(asked)
        menu.type(answer)
    assert menu.finish() == 0
    assert len(programs.logs("Ada")) == len(list(logs.parent.glob("pages/*.html"))) == 1


def test_after_resigning_one_word_reviews_the_game_or_shares_it(programs):
    game = programs.monsterboo("Ada", "play terrible --level easy", terminal=True)
    game.expect(r"You hold .+\n(?s:.*)  1\. Rock")
    game.type("1")
    game.expect(r"  1\. ")
    game.type("resign", "resign")
    for asked, answer in [
        (r"What now\?(?s:.*)Review your choices", "review"),
        ("1 choice, and no fault to find", "0"),
        (r"What now\?", "page"),
        ("The page is at", "share"),
        ("played in monsterboo", "leave"),
    ]:
        game.expect(asked)
        game.type(answer)
    assert game.finish() == 0

    (log,) = programs.logs("Ada")
    ben = CliRunner(env={"MONSTERBOO_HOME": str(programs.home("Ben"))})
    assert "does not show Ada's cards" in ben.invoke(cli, ["review", str(log)]).stdout
