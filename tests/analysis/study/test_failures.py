"""A review that is stopped, or that meets a bug, says so and never passes as finished."""

import os
import sys
import threading
from types import SimpleNamespace

import pytest

from netcore.analysis.study.forks import ForkFinder
from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.worker_pool import WorkerPool
from netcore.errors import Problem
from netcore.platform.home import Home
from tests.analysis.study.quick_judge import judge_at_once
from tests.support.logs import fixture
from tui import cli
from tui.plain.study import LogActions

DUEL = fixture("v2/terrible")


def in_the_thread(monkeypatch, _folder):
    """After the first choice, so that all the judgements that were asked for do succeed."""
    look, found = ForkFinder.look, []

    def look_once(finder, table):
        if any(found):
            raise ZeroDivisionError("planted")
        found.append(look(finder, table))
        return found[-1]

    monkeypatch.setattr(ForkFinder, "look", look_once)
    monkeypatch.setattr(WorkerPool, "do", judge_at_once)


def in_a_worker(monkeypatch, folder):
    """Only processes that start from now on have the bug."""
    (folder / "sitecustomize.py").write_text(
        "import netcore.analysis.review.judge as judge\n"
        "def planted(*_): raise ZeroDivisionError('planted')\n"
        "judge._best = planted\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize(("plant", "flag"), [(in_the_thread, "--text"), (in_a_worker, "--json")])
def test_the_command_tells_of_a_bug_and_gives_no_summary(
    plant, flag, tmp_path, monkeypatch, capsys
):
    plant(monkeypatch, tmp_path)
    monkeypatch.setenv("MONSTERBOO_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["monsterboo", "review", str(DUEL), flag])
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    out, err = capsys.readouterr()
    assert err.startswith("The review is not finished. ") and str(tmp_path / "crash.txt") in err
    assert "summary" not in out and "no fault" not in out
    assert "ZeroDivisionError: planted" in (tmp_path / "crash.txt").read_text()


async def test_line_mode_tells_a_guest_of_a_bug_without_the_hosts_paths(tmp_path, monkeypatch):
    in_the_thread(monkeypatch, tmp_path)
    console = SimpleNamespace(say=lambda *lines: None)
    with pytest.raises(
        Problem, match=r"not finished\. .*ZeroDivisionError.* the host's crash\.txt"
    ):
        await LogActions(console, Home(tmp_path), DUEL, guest=True).review(interactive=False)


def test_a_review_that_is_closed_early_does_not_end_as_if_it_were_whole(tmp_path, monkeypatch):
    look, closed, found = ForkFinder.look, threading.Event(), []

    def wait_after_the_first(finder, table):
        assert not any(found) or closed.wait(60)
        found.append(look(finder, table))
        return found[-1]

    monkeypatch.setattr(ForkFinder, "look", wait_after_the_first)
    monkeypatch.setattr(WorkerPool, "do", judge_at_once)
    with PooledReview(Home(tmp_path), DUEL, 0) as review:
        judged = iter(review)
        next(judged)
    closed.set()
    with pytest.raises(Problem, match="stopped before it was finished"):
        list(judged)
    assert not (review.is_done or review.timeline().finished or review.failure)
