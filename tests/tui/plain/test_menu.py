"""Line mode's menu: its numbers, its settings, and invites that are pasted."""

import re

import pytest

from netcore.platform.home import Home
from netcore.storage import settings
from tests.tui.plain.in_process import InProcess

SCRIPTS_ORDER = (
    *("Play", "Host", "Join", "Watch", "Resume", "Rules", "Past games", "Quit", "Your rooms"),
    *("Review", "Share", "Your record", "Learn", "Settings"),
)


@pytest.fixture
def programs(tmp_path):
    with InProcess(tmp_path) as started:
        yield started


def test_the_numbers_that_scripts_rely_on_stay_even_with_nothing_to_resume(programs):
    script = programs.monsterboo("Ada", "")
    script.type(5, 8)
    assert script.finish() == 0
    listed = "".join(rf"  {n}\. {label}.*\n" for n, label in enumerate(SCRIPTS_ORDER, 1))
    assert re.search(rf"What would you like to do\?\n{listed}No game is saved", script.text)


def test_settings_can_be_changed_and_a_slip_loses_nothing(programs):
    player = programs.monsterboo("Ada", "--plain", terminal=True)
    player.type(player.expect(r"(\d+)\. Settings")[1])
    for row, typed, answer in (
        ("3. Pace: normal", "3", "Saved"),
        ("2. Time to shout: not set", "soon", "Give a number of seconds"),
        ("7. Online relays: not set", "ftp://x", "http"),
        ("2. Time to shout: not set", "12", "Saved"),
        ("5. Table talk: on", "2", "Saved"),
        ("1. Your name: not set", "Bea", "Saved"),
        ("1. Your name: Bea", "none", "Saved"),
    ):
        player.expect(row)
        player.type(row[0], typed)
        player.expect(answer)
    saved, warnings = settings.load(Home(programs.folder / "Ada"))
    assert (saved.pace, saved.boo_window, saved.table_talk, saved.name) == ("fast", 12, False, None)
    assert (saved.online_relays, str(saved.listen), warnings) == (None, "127.0.0.1:0", [])


@pytest.mark.parametrize("paste", ["\nHello!\n{}\nSee you", "Come to {}\nSee you"])
def test_an_invite_pasted_with_a_greeting_is_one_answer(programs, paste):
    _, invite = programs.host("--plain")
    guest = programs.monsterboo("Bob", "", terminal=True)
    guest.type(3)
    guest.expect("paste the host's invite")
    guest.type(paste.format(invite))
    guest.expect("What should the others call you")
    guest.type("Bob")
    guest.expect(r"Bob \(you\)")
    assert "Type it again" not in guest.text


def test_answers_typed_ahead_after_a_bare_invite_are_kept(programs):
    _, invite = programs.host("--plain")
    guest = programs.monsterboo("Bob", "", terminal=True)
    guest.type(3, invite, "Bob")
    guest.expect(r"Bob \(you\)")
