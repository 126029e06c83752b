"""What a release stored opens whole in every later one. These fixtures never change."""

import json
import shutil

import pytest

import netcore
from netcore.record.home import Home
from netcore.record.identity import own_fingerprint
from tests.games.referees import BooReferee, DuelReferee
from tests.support.processes import ROOT, assert_one_finished_game, run

V1 = ROOT / "tests" / "fixtures" / "v1"


@pytest.mark.parametrize(
    ("name", "winner", "steps", "final_hash", "removed"),
    [
        ("boo", "Newt", 139, "2ea81b95aea4b42a", []),
        ("terrible", "Ada", 63, "9670cb603b697138", []),
        (
            "removal",
            "Ada",
            107,
            "acea13c96014dba9",
            [("Ben", "silent", False), ("Cy", "left", True)],
        ),
    ],
)
def test_a_log_of_format_1_verifies_and_replays(name, winner, steps, final_hash, removed):
    replay = netcore.load_replay(V1 / f"{name}.boolog")
    report = replay.report
    assert (report.status, report.winner, report.steps) == ("finished", winner, steps)
    assert report.final_hash.startswith(final_hash)
    assert [(each.name, each.reason, each.proven) for each in report.removed] == removed
    assert list(replay.transcript())[-1].startswith(f"{winner} wins")


@pytest.mark.parametrize(
    ("name", "referee"),
    [
        ("boo", lambda facts: BooReferee(facts, 4, "boo")),
        ("terrible", lambda facts: DuelReferee(facts, 2)),
    ],
)
def test_the_json_replay_is_enough_to_referee_the_game(tmp_path, name, referee):
    lines = run(tmp_path, "replay", "--json", V1 / f"{name}.boolog").stdout.splitlines()
    table, *facts, verdict = map(json.loads, lines)
    assert (table["event"], table["cards_open"], verdict["event"]) == ("table", True, "verdict")
    assert facts[-1]["winner"] == verdict["winner_seat"]
    referee([{k: v for k, v in fact.items() if k != "step"} for fact in facts]).judge()


def test_a_replay_shows_each_seat_only_what_it_had_seen_by_then():
    replay = netcore.load_replay(V1 / "boo.boolog")
    index = next(i for i, moment in enumerate(replay.moments) if all(moment.game.hands))
    game = replay.moments[index].game
    public = replay.view(index).faces.keys()
    for seat, hand in enumerate(game.hands):
        assert replay.view(index, seat).faces.keys() - public == set(hand)
    assert set(game.reserves[0]) <= replay.view(index, open_cards=True).faces.keys()


def test_an_identity_and_a_saved_seat_of_format_1_finish_their_game(crowd):
    shutil.copytree(V1 / "homes", crowd.folder, dirs_exist_ok=True)
    assert own_fingerprint(Home(crowd.folder / "Ada")) == "d097-bdbf-86f8-b376-4b14-9a48-abc9-6000"
    report = assert_one_finished_game([crowd.auto(name, "resume") for name in ("Ada", "Dot")])
    assert report["game_id"].startswith("f846ab15")
    assert [player["key"] for player in report["players"]] == ["you", "friend"]
