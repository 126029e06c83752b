"""The `review` command on real logs, with its worker processes and its cache."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from netcore.analysis.review.judge import Judgement
from netcore.analysis.study import cache, worker_pool
from netcore.analysis.study.pooled_review import PooledReview
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage import lines
from tests.support.logs import fixture, spoilt
from tests.support.processes import Process, run, wait_until
from tests.support.tables import unplayed_log

DUEL = fixture("v2/terrible")
SHORT_BOO = ("boo", "--option", "length=short")
GRADES = {"good", "inaccuracy", "mistake", "blunder"}


def reviewed(home, *arguments, code=0):
    done = run(home, "review", *arguments, "--json")
    assert done.returncode == code, done.stderr
    *events, summary = map(json.loads, done.stdout.splitlines())
    assert summary["event"] == "summary"
    return events, summary


@pytest.mark.parametrize("name", ["v2/boo", "v1/terrible"])
def test_the_json_of_a_review(name, tmp_path):
    decisions, summary = reviewed(tmp_path, fixture(name), "--seat", 1)
    for each in decisions:
        assert (each["event"], each["seat"]) == ("decision", 1)
        assert each["played"] and each["best"] and each["why"] and each["grade"] in GRADES
        assert 0 <= each["loss"] <= each["chance"] <= 1
        assert (each["played"] == each["best"]) == (each["loss"] == 0)
    assert (summary["seat"], summary["decisions"], summary["missing"]) == (1, len(decisions), [])
    mean = sum(each["loss"] for each in decisions) / len(decisions)
    assert summary["mean_loss"] == pytest.approx(mean, abs=1e-4)

    events = list(
        map(json.loads, run(tmp_path, "replay", fixture(name), "--json").stdout.splitlines())
    )
    won = int(events[-1]["winner_seat"] == 1)
    assert decisions[0]["chance"] - summary["loss"] + summary["luck"] == pytest.approx(
        won, abs=1e-3
    )
    plays = [event for event in events if event["event"] == "play" and event["seat"] == 1]
    if name == "v2/boo":
        played = {each["step"]: each["played"] for each in decisions}
        assert all(played[play["step"]].startswith(play["card"]) for play in plays) and plays


def test_by_default_it_is_your_seat_in_your_latest_game(tmp_path):
    assert "no logs yet" in run(tmp_path, "review").stderr
    host = Process(
        tmp_path / "a",
        ["host", "--players", "2", "--auto", "easy", "--listen", "127.0.0.1:0", *SHORT_BOO],
    )
    guest = Process(tmp_path, ["join", host.event("invite")["invite"], "--auto", "easy"])
    assert guest.result()["status"] == host.result()["status"] == "finished"
    assert reviewed(tmp_path)[1]["seat"] == guest.said("started")["seat"] == 1


def test_a_damaged_log_is_reviewed_as_far_as_the_damage(tmp_path):
    decisions, summary = reviewed(tmp_path, spoilt(tmp_path, "v2/boo", "flipped"), code=1)
    assert summary["decisions"] == len(decisions) > 0
    assert summary["status"] == "corrupt" and "The review stops there." in summary["missing"]


def test_an_unfinished_log_gives_a_spectators_chances_and_says_what_is_missing(tmp_path):
    positions, summary = reviewed(tmp_path, spoilt(tmp_path, "v2/boo", "cut"))
    assert {each["event"] for each in positions} == {"position"}
    assert summary["decisions"] == 0
    assert "ends before the result" in summary["missing"][0]
    assert "lacks the keys" in summary["missing"][1]


def test_a_log_with_no_move_has_nothing_to_judge(tmp_path):
    (path := tmp_path / "new.boolog").write_bytes(unplayed_log(0))
    assert "There is no choice to judge." in run(tmp_path, "review", path).stdout


@pytest.mark.parametrize(
    ("path", "seat", "words"),
    [
        (DUEL, 2, "no seat 2; choose among 0 "),
        (DUEL, -1, "no seat -1"),
        (Path(__file__), None, "not a Monster Boo log"),
        (DUEL.parent, None, "it is a folder"),
        (DUEL.with_name("none"), None, "no such file"),
    ],
)
def test_what_cannot_be_reviewed_says_why(path, seat, words, tmp_path):
    with pytest.raises(Problem, match=words):
        PooledReview(Home(tmp_path), path, seat)


def judgements(home):
    with PooledReview(home, fixture("v2/boo"), 0) as made:
        return [judgement for _, judgement in made]


def test_a_second_review_does_again_only_what_is_lost_or_from_an_old_version(tmp_path, monkeypatch):
    home, done, do = Home(tmp_path), [], worker_pool.WorkerPool.do
    first = judgements(home)
    (file,) = (tmp_path / cache.FOLDER).glob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-9])
    monkeypatch.setattr(
        worker_pool.WorkerPool, "do", lambda self, job: done.append(job) or do(self, job)
    )
    monkeypatch.setattr(sys, "executable", str(tmp_path / "none"))  # so it needs no worker either
    assert judgements(home) == first
    assert len(done) == 1
    assert judgements(home) == first
    assert len(done) == 1

    name = f"{cache.FOLDER}/{file.name}"
    key, value = lines.read(home, name, dict, lambda _: True).popitem()
    file.write_bytes(file.read_bytes().rpartition(b"\n")[0])
    as_released = f"2 {key.partition(' ')[2]}"
    lines.add(home, name, as_released, value | {"loss": 0.9})
    assert judgements(home) == first
    assert len(done) == 2


def test_the_latest_reviews_are_kept_whatever_their_times_and_neighbours(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHED", 3)
    home, games = Home(tmp_path), [f"{number:016x}" for number in range(5)]
    (folder := tmp_path / cache.FOLDER).mkdir()
    strays = [folder / f"._{games[0]}-seat0.jsonl", folder / f"{games[0]}-seat0 (1).jsonl"]
    for stray in strays:
        stray.touch()
    (folder / f"{'a' * 16}-seat0.jsonl").mkdir()
    (folder / "link.jsonl").symlink_to("nowhere")
    strays = set(folder.iterdir())
    (unlisted := folder / f"{'b' * 16}-seat0.jsonl").touch()
    (tmp_path / cache.LATEST).write_bytes(b"\xff\0../identity.key")

    for age, at in enumerate([0, 1, 2, 0, 3, 4]):
        cache.Cache(home, games[at], 0).add("key", Judgement((1.0, 0.0)))
        os.utime(folder / f"{games[at]}-seat0.jsonl", (99 - age, 99 - age))
    kept = {folder / f"{games[at]}-seat0.jsonl" for at in (0, 3, 4)}
    assert set(folder.iterdir()) - {tmp_path / cache.LATEST} == strays | kept
    assert not unlisted.exists()
    assert cache.Cache(home, games[0], 0).get("key") == Judgement((1.0, 0.0))


def workers_of(pid):
    return [
        int(n) for f in Path(f"/proc/{pid}/task").glob("*/children") for n in f.read_text().split()
    ]


def is_gone(pid):
    try:
        return " Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_no_worker_outlives_the_program(how, tmp_path):
    program = Process(tmp_path, ["review", DUEL, "--json"])
    program.event("decision")
    workers = workers_of(program.popen.pid)
    program.popen.send_signal(signal.Signals[how])
    assert workers
    wait_until(lambda: all(map(is_gone, [*workers, program.popen.pid])))
    assert "Traceback" not in program.popen.stderr.read()
