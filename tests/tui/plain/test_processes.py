"""Line mode as a whole program: pipes, a dumb terminal, signals and exit codes."""

import os
import re
import signal

import pytest

from netcore import Status, verify
from tests.tui.plain.program import Programs

posix = pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")


@pytest.fixture
def programs(tmp_path, fast):
    with Programs(tmp_path, shortcuts=True) as started:
        yield started


def test_a_script_plays_to_the_end_in_plain_text(tmp_path):
    with Programs(tmp_path) as programs:
        player = programs.monsterboo("Ada", "play terrible --plain")
        player.type("\x1b[2J" * 2_000)
        assert player.say_yes().finish() == 0
    report = verify(*programs.logs("Ada"))
    assert report.status is Status.FINISHED
    assert f"Game id: {report.game_id}\nFinal hash: {report.final_hash}\n" in player.text
    assert player.text.count("Type a number from 1 to 3") == 1
    assert not re.search(rb"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f]", player.output)


def test_a_script_that_answers_nothing_is_stopped(programs):
    player = programs.monsterboo("Ada", "play terrible --plain")
    player.type(*["y"] * 200)
    assert player.finish() == 1
    assert "check the script" in player.text


def test_end_of_input_leaves_the_table(programs):
    host, invite = programs.host("terrible --auto easy --players 2")
    guest = programs.monsterboo("Bob", f"join {invite} --plain")
    guest.expect("Rock, paper or scissors")
    guest.end_input()
    assert (guest.finish(), host.finish()) == (0, 0)
    report = verify(*programs.logs("Ada"))
    assert [(gone.name, gone.reason) for gone in report.removed] == [("Bob", "left")]
    assert not list((programs.folder / "Bob" / "seats").glob("*.seat"))


@posix
def test_ctrl_c_keeps_the_seat_and_the_others_hear_who_is_away(programs):
    host, invite = programs.host("terrible --plain --players 2 --turn-clock 0")
    guest = programs.monsterboo("Bob", "", terminal=True)
    guest.type(3, f"Come to {invite}\nSee you")
    guest.expect("What should the others call you")
    guest.type("Bob")
    guest.expect("You are in the room")
    guest.type("ready")
    guest.expect("Rock, paper or scissors")
    guest.process.send_signal(signal.SIGINT)
    assert guest.finish() == 130
    assert "Your seat is kept" in guest.text
    host.expect(r"Bob is away\. The table waits \d+ seconds")
    host.type("wait")
    host.expect("You keep waiting for Bob")
    programs.monsterboo("Bob", "resume --plain").expect("Rock, paper or scissors")
    host.expect("Bob is back")
