"""What a player sees of a bug in the background, in the app, in line mode and with --auto."""

import re
import sys

import pytest

from netcore.client.flows import resumable
from netcore.platform.home import Home
from tests.support import processes
from tests.tui.plain.program import Programs

# Each runs once a table is on the screen.
AT_THE_TABLE = """
import asyncio, sys, tui.cli
from netcore.tasks import Tasks
from netcore.client.match import Match
from netcore.client.session import Session
from tui.plain.console import Console

async def fail():
    await asyncio.sleep(0.5)
    1 / 0

def scene_changed(match, scene, really=Match.scene_changed):
    really(match, scene)
    if scene.steps > 3:
        Match.scene_changed = really
        {}

Match.scene_changed = scene_changed
tui.cli.main()
"""
FRONT_ENDS = {"app": [], "line mode": ["--plain"], "auto": ["--auto", "easy", "--auto-delay", "9"]}


@pytest.fixture
def programs(tmp_path, fast):
    with Programs(tmp_path, shortcuts=True) as made:
        yield made


def duel(programs, sabotage, front_end):
    arguments = ["play", "terrible", "--name", "Ada", *FRONT_ENDS[front_end]]
    command = [sys.executable, "-c", AT_THE_TABLE.format(sabotage), *arguments]
    environment = processes.environment(programs.folder) | programs.python_path
    return programs.start(command, environment, (120, 24))


def assert_stopped_with_a_report(player, home):
    assert player.finish() == 1
    assert re.search(r"fault of its own \(ZeroDivisionError\).*crash\.txt", player.text)
    assert "ZeroDivisionError" in (home / "crash.txt").read_text()
    assert resumable(Home(home))


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_failed_task_ends_in_a_message_and_a_seat_that_is_kept(programs, front_end):
    player = duel(programs, "Tasks().spawn(fail())", front_end)
    assert_stopped_with_a_report(player, programs.folder)
    assert "monsterboo resume" in player.text


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_contained_bug_is_told_once_and_the_game_goes_on(programs, front_end):
    player = duel(programs, "for _ in range(2): Tasks().spawn_contained(fail())", front_end)
    player.expect("fault of its own")
    assert "ZeroDivisionError" in (programs.folder / "crash.txt").read_text()
    assert player.process.poll() is None
    if front_end != "app":  # which may draw it again
        assert not player.comes("fault of its own", 0.1)


def test_a_bug_in_leaving_ends_the_app(programs):
    player = duel(programs, "Session.leave = lambda *_, **how: fail()", "app")
    player.expect("scissors")
    player.press("q")
    player.expect("Keep it for later")
    player.press("r")
    assert_stopped_with_a_report(player, programs.folder)


def test_a_bug_in_reading_lines_ends_line_mode(programs):
    player = duel(programs, "Console._deliver = lambda *_: 1 / 0", "line mode")
    player.expect("scissors")
    player.type("1")
    assert_stopped_with_a_report(player, programs.folder)
