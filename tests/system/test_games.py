"""Whole games between separate processes, over loopback TCP."""

import os
import random
import signal
import time

import pytest

import netcore
from tests.support.processes import (
    LOOPBACK,
    SHORT,
    assert_one_finished_game,
    patched,
    run_here,
    verify,
    wait_until,
)
from tests.system.test_rooms import saved_room

pytestmark = pytest.mark.usefixtures("cheap")

KILLS = int(os.environ.get("KILLS", "1"))  # `make soak` asks for more


def test_three_processes_finish_monster_boo_while_a_fourth_watches(crowd):
    host = crowd.auto("Ada", "host", "--players", 3, *LOOPBACK, "--auto-delay", 0.5)
    invite = host.event("invite")["invite"]
    players = [host, crowd.auto("Ben", "join", invite), crowd.auto("Cy", "join", invite)]
    host.event("started")
    watcher = crowd.auto("Dot", "join", invite, "--watch")
    watcher.event("started")

    report = assert_one_finished_game([*players, watcher])

    assert sorted(player["name"] for player in report["players"]) == ["Ada", "Ben", "Cy"]
    assert [player["key"] for player in report["players"]] == ["you", "friend", "friend"]
    assert not list(crowd.folder.glob("*/seats/*")), "secrets are removed when the game is over"


@pytest.mark.usefixtures("real_cryptography")
def test_two_processes_finish_a_duel(crowd):
    report = assert_one_finished_game(crowd.table(2, "terrible", *LOOPBACK))
    assert report["game"] == "terrible"


def test_one_person_can_hold_two_seats_from_two_terminals(crowd):
    host = crowd.auto("Ada", "host", "terrible", "--players", 2, *LOOPBACK)
    again = crowd.auto("Ada", "join", host.event("invite")["invite"])
    report = assert_one_finished_game([host, again])
    assert [player["key"] for player in report["players"]] == ["you", "you"]
    assert len(list(host.home.glob("logs/*"))) == 2


@pytest.mark.parametrize("attempt", range(KILLS))
@pytest.mark.parametrize("victim", [0, 1], ids=["host", "guest"])
def test_a_killed_player_resumes(crowd, victim, attempt):
    players = crowd.table(3, *LOOPBACK, "--auto-delay", 0.05)
    moment = random.Random(f"{victim} {attempt}").randrange(80_000)  # every game's log is longer
    wait_until(lambda: players[victim].log_size() >= moment)
    players[victim].kill()

    players[victim] = crowd.auto(players[victim].home.name, "resume")

    assert assert_one_finished_game(players)["removed"] == []


def test_everybody_is_killed_at_once_and_one_comes_back_elsewhere(crowd):
    players = crowd.table(3, *LOOPBACK, *SHORT, "--auto-delay", 0.2)
    wait_until(lambda: players[0].log_size() > 45_000)
    for player in players:
        player.kill()
    for path in crowd.folder.glob("*/*/*-seat?.[bs]*"):
        with path.open("ab") as file:
            file.write(b"\0\0\1")  # a torn last write

    moved = crowd.auto("Ada", "resume", *LOOPBACK)
    back = [moved, crowd.auto("Ben", "resume"), crowd.auto("Cy", "resume")]

    assert assert_one_finished_game(back)["removed"] == []


def test_two_processes_cannot_play_one_seat(crowd):
    player = crowd.auto("Ada", "play", *SHORT, "--auto-delay", 600)
    player.event("started")
    refused = run_here(player.home, "resume", "--auto", "easy")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "no saved game" in refused.stderr

    player.kill()
    assert_one_finished_game([crowd.auto("Ada", "resume")])


def test_three_finish_with_the_same_hands_when_the_host_is_killed_for_good(crowd):
    host, *guests = crowd.table(4, *LOOPBACK, "--grace", 5, "--auto-delay", 0.05)
    wait_until(lambda: host.log_size() > 80_000)
    host.kill()

    report = assert_one_finished_game(guests)

    (removed,) = report["removed"]
    assert (removed["name"], removed["reason"], removed["proven"]) == ("Ada", "silent", False)
    assert report["protocol"] == 3
    replay = netcore.load_replay(report["log"])
    at = next(i for i, moment in enumerate(replay.moments) if moment.game.out)
    before, after = (replay.moments[i].game.hands[1:] for i in (at - 1, at))
    assert before == after and all(before)
    events = list(replay.events())
    assert "redeal" not in {event["event"] for event in events}
    plays = [event for event in events if event["event"] == "play" and event["seat"] != 0]
    assert plays[0]["step"] < removed["step"] < plays[-1]["step"]
    assert all(play["card"] for play in plays)


@pytest.mark.skipif(os.name != "posix", reason="it needs SIGSTOP")
def test_three_who_all_sleep_past_the_grace_time_wake_one_by_one_and_nobody_is_removed(crowd):
    clocks = ("--grace", 4, "--turn-clock", 1, "--boo-window", 0.1, "--auto-delay", 0.05)
    players = crowd.table(3, *LOOPBACK, *clocks)
    wait_until(lambda: players[0].log_size() > 40_000)
    for player in players:
        player.popen.send_signal(signal.SIGSTOP)
    for player, pause in zip(players, (6, 0, 1.5), strict=True):
        time.sleep(pause)
        player.popen.send_signal(signal.SIGCONT)
    size = max(player.log_size() for player in players)
    wait_until(lambda: min(player.log_size() for player in players) > size + 15_000)
    _, reports = verify(players[0].home, *crowd.folder.glob("*/logs/*"))
    assert [report["removed"] for report in reports] == [[], [], []]


def test_a_duellist_who_is_killed_has_lost_until_he_comes_back_and_finishes(crowd):
    how = ("--room", "Friday", "--grace", 1, "--auto-delay", 0.2, *LOOPBACK)
    ada, ben = crowd.table(2, "terrible", *how)
    wait_until(lambda: ben.log_size() > 12_000)
    ben.kill()
    result = ada.result(code=3)
    assert (result["status"], result["winner"], result["owed_by_seat"]) == ("unfinished", None, 1)
    assert result["message"].startswith("Your win, unless Ben comes back.")
    assert verify(ada.home, result["log"])[0] == 3
    room = saved_room(ada)
    rows = [(row["name"], row["won"], row["lost"], row["silent"]) for row in room["standings"]]
    assert rows == [("Ada", 1, 0, 0), ("Ben", 0, 0, 1)] and room["head_to_head"][0]["won"] == 1
    assert [(debt["owed_by"], debt["counted"]) for debt in room["debts"]] == [("Ben", True)]
    assert "your win, unless Ben comes back" in run_here(ada.home, "rooms").stdout

    # So that neither gives up on the other while a busy machine starts them.
    patient = patched("from netcore.node.voting import Voter; Voter.dilemma = lambda *_: None")
    back = [crowd.auto(name, "resume", prefix=patient) for name in ("Ada", "Ben")]
    report = assert_one_finished_game(back)
    room = saved_room(ada)
    assert not room["debts"] and room["standings"][0]["name"] == report["winner"]
    assert [row["silent"] for row in room["standings"]] == [0, 0]
