"""Your record, held against the events of the games."""

import json
import shutil
from collections import Counter
from pathlib import Path

import netcore
from netcore.analysis.study import history
from netcore.analysis.study.career import Career
from netcore.analysis.study.history import History, whole_career
from netcore.analysis.study.past_game import PastGame
from netcore.formats.report import Participant, Report, Status
from netcore.games.base import Frequency
from netcore.pieces import finish
from netcore.platform.home import Home
from netcore.storage import habits
from tests.games.tables import BooTable
from tests.support.logs import fixture
from tests.support.processes import run

ME, BOT = Participant("Ada", "a", False, 0), Participant("Moth", "a", True, 0)


def past(number, winner, other=BOT, status=Status.FINISHED, game="boo"):
    report = Report(status, game, str(number), players=(ME, other), winner_seat=winner)
    return PastGame(Path(f"{number}-{winner}"), report, 0), [
        {"Own": Frequency(1, 2)},
        {"Theirs": Frequency(1, 3)},
    ]


def test_results_and_streaks_go_by_game_and_opposition():
    friend = Participant("Ben", "b", False, 1)
    oldest_first = [
        *(past(number, winner) for number, winner in enumerate([0, 0, 0, 1, 0, None, 0, 0])),
        past(8, None, status=Status.ABANDONED),
        past(9, 1, friend),
        past(10, 0, Participant("Benny", "b", False, 1)),
        past(11, 0, game="terrible"),
        past(12, 1),
    ]
    levels = {str(number): ["hard"] for number in range(9)} | {"12": ["easy", "hard"]}
    career = Career([past(7, 1), *oldest_first][::-1], levels)  # with a second log of one game
    rows = [(r.game, r.against, r.games, r.won, r.streak, r.best_streak) for r in career.results]
    assert rows == [
        ("boo", "friends", 2, 1, 1, 1),
        ("boo", "hard bots", 8, 6, 2, 3),
        ("boo", "mixed bots", 1, 0, 0, 0),
        ("terrible", "bots", 1, 1, 1, 1),
    ]
    assert career.own.habits["boo"] == {"Own": (11, 22)}
    assert [(f.name, f.habits) for f in career.friends] == [("Benny", {"boo": {"Theirs": (2, 6)}})]


def test_habits_in_a_game_played_card_by_card():
    spare = ", Pink Blob, Grey Blob, Lime Blob / Red Troll, Gold Troll, Lime Troll, Teal Troll"
    table = BooTable("Blue Squid, Gold Bat" + spare, "Pink Squid, Grey Squid" + spare)
    for card, shouters in [("Blue Squid", ()), ("Pink Squid", ()), ("Gold Bat", (1,))]:
        table.play(card)
        table.shout(*shouters)
    table.do("head", "Pink Blob")
    table.play("Grey Squid")
    table.shout(0)
    own, theirs = (table.game.habits(seat, 0, table.history, table.faces) for seat in (0, 1))
    assert own == {
        "Plays that are bluffs": (1, 2),
        "Bluffs that get away": (1, 1),
        "Boos that are right": (1, 1),
    }
    assert theirs == {
        "Plays that are bluffs": (2, 2),
        "Bluffs that you shout at": (1, 2),
        "Your plays that they shout at": (1, 2),
        "Boos at you that are right": (0, 1),
    }
    keyless = table.game.habits(1, 0, table.history, table.view(0).faces)
    assert keyless["Plays that are bluffs"] == (0, 0)


def test_the_record_command_knows_the_bots_level_and_agrees_with_the_log(tmp_path):
    assert "No finished games yet" in run(tmp_path, "record").stdout
    played = run(tmp_path, "play", "terrible", "--auto", "normal", "--level", "easy")
    result = json.loads(played.stdout.splitlines()[-1])
    results, *own = map(json.loads, run(tmp_path, "record", "--json").stdout.splitlines())
    assert (results["against"], results["games"]) == ("easy bots", 1)
    assert results["won"] == results["streak"] == (result["winner_seat"] == 0)
    events = netcore.load_replay(result["log"]).events()
    counts = Counter((event["event"], event.get("seat")) for event in events)
    assert [(each["times"], each["chances"]) for each in own] == [
        (counts["counter", 0], counts["play", 1]),
        (counts["break", 0], counts["counter", 1]),
    ]


def test_a_game_that_an_older_version_has_listed_is_studied_once(tmp_path, monkeypatch):
    home = Home(tmp_path)
    home.prepare()
    shutil.copy(fixture("v1/terrible"), home.path / "logs")
    ours, friend = netcore.verify(fixture("v1/terrible")).players
    monkeypatch.setattr(history, "own_fingerprint", lambda _: ours.fingerprint)
    finish(History(home).check(0))
    (home.path / habits.CACHE_FILE).unlink()
    assert (History(home).unchecked(), History(home).unstudied()) == ([], [0])
    assert [each.fingerprint for each in whole_career(home).friends] == [friend.fingerprint]
    assert History(home).unstudied() == []
