"""Guests who have only the OpenSSH client."""

import os
import re
import shutil
import signal
import time
from itertools import cycle

import pytest

from netcore import Status, verify
from tests.tui.plain.program import PATIENCE, ROOT
from tests.tui.ssh.client import (
    CODE,
    KEY_ONLY,
    Clients,
    children,
    eventually,
    needs_openssh,
    processes,
)

pytestmark = needs_openssh

HAND = r"You draw .*\n"
XTERM = "xterm-256color"


def test_a_guest_with_a_phone_plays_in_the_app_to_the_end(clients):
    host = clients.open_table(
        "--auto normal --players 2 --boo-window 600 --option length=short",
        root=altered(clients.folder, "ssh/door.py", "IDLE_AT_RESULT = 0.5"),
    )
    guest = clients.ssh("Bob", term=XTERM, size=(46, 22))
    guest.expect(r"\x1b\[\?1000h")  # the mouse is on
    guest.expect(r"\x1b\[[\d;]*38;5;")
    # These choose some card and then choose it again, which confirms a gift or a new head.
    cards = cycle(order + order[::-1] for order in ("12345", "23451", "34512", "45123", "51234"))
    deadline = time.monotonic() + 2 * PATIENCE
    while not host.comes('"event": "result"', 0.15):
        assert time.monotonic() < deadline, guest.text[-3000:]
        guest.press(f"{next(cards)}a ")
    guest.expect(r"(?s)Game over.*Thank\syou")  # once the guest is idle, the host goes
    assert (guest.finish(), host.finish()) == (0, 0)
    report = verify(*clients.logs("Ada"))
    assert report.status is Status.FINISHED
    assert [(player.name, player.keeper) for player in report.players] == [("Ada", 0), ("Bob", 0)]
    assert "hash" not in guest.text.rpartition("\x1b[?1049l")[2]
    assert str(clients.folder) not in guest.text and "46x22" not in guest.text
    assert not clients.leftovers()


def test_two_guests_play_at_once_in_line_mode(clients):
    host = clients.open_table("--plain --players 3 --option length=short")
    guests = [clients.ssh(name, "-T").say_yes() for name in ("Bob", "Zoë")]
    host.say_yes()
    assert [each.finish() for each in (*guests, host)] == [0, 0, 0]
    report = verify(*clients.logs("Ada"))
    assert report.status is Status.FINISHED
    assert sorted(report.names) == ["Ada", "Bob", "Zoë"]
    for each in (*guests, host):
        assert "Bob is a guest on Ada's machine, which knows their cards" in each.text
        assert f"Final hash: {report.final_hash}" in each.text
        assert b"\x1b" not in each.output
    assert guests[0].expect(HAND)[0] != guests[1].expect(HAND)[0]


def test_a_guest_who_is_cut_off_returns_and_nobody_else_gets_the_seat(clients):
    host = clients.open_table(
        "--auto easy --players 2 --turn-clock 0 --boo-window 600 --option length=short"
    )
    key = clients.key("bob")
    first = clients.ssh("Bob", "-T", key=key)
    code, hand = first.expect(CODE)[1], first.expect(HAND)[0]
    first.kill()
    eventually(lambda: not any("tui.ssh_guest" in line for line in children(host).values()))

    impostor = clients.ssh("Bob", "-T", key=clients.key("other"))
    impostor.expect("Bob's seat is waiting")
    impostor.type(1)
    assert impostor.finish() == 1
    assert "has not let you back in" in impostor.text and "You draw" not in impostor.text

    by_code = clients.ssh("Anyone", term="dumb", password=code.upper().replace("-", " "))
    by_code.expect(r"Bob \(you\)")
    assert by_code.expect(HAND)[0] == hand

    by_code.process.send_signal(signal.SIGSTOP)  # half dead, as behind a broken link
    by_key = clients.ssh("Bob", "-T", KEY_ONLY, key=key)
    assert by_key.expect(HAND)[0] == hand
    by_code.process.send_signal(signal.SIGCONT)
    by_code.expect("connected again from somewhere else")

    assert by_key.text.count(code) == 1
    by_key.say_yes()
    assert (by_key.finish(), host.finish()) == (0, 0)
    report = verify(*clients.logs("Ada"))
    assert (report.status, report.removed) == (Status.FINISHED, ())


def test_a_guests_app_fits_their_terminal_and_has_no_palette_and_no_way_to_a_shell(clients):
    host = clients.open_table("--plain")
    guest = clients.ssh("Bob", "-oSetEnv=LANG=C NO_COLOR=1", term=XTERM)
    guest.expect(CODE)
    guest.press("%")
    guest.expect("Press R when")
    before_the_app = guest.text.partition("\x1b[?1049h")[0]
    assert "%" not in before_the_app, "the rejoin code stands there to be copied"

    assert not re.search(r"\x1b\[40;\d+H", guest.text)
    for size, sign in (((40, 10), "is 40x10"), ((120, 40), r"\x1b\[40;\d+H")):
        guest.resize(*size)
        guest.process.send_signal(signal.SIGWINCH)
        guest.expect(sign)
    assert guest.output.isascii()
    assert "38;5;" not in guest.text

    guest.press("\x10\x1a\x1c")  # Textual's palette, suspend and quit with a core dump
    guest.press("thello\r")
    host.expect("Chat from Bob: hello")
    guest.press("\x03")
    guest.finish()
    assert "creenshot" not in guest.text
    host.expect("Bob has gone")
    eventually(lambda: not any("tui.ssh_guest" in line for line in children(host).values()))


@pytest.mark.parametrize("how", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
def test_nothing_is_left_when_the_host_goes(clients, how):
    host = clients.open_table("--plain --players 3")
    guests = [clients.ssh("Bob", "-T"), clients.ssh("Cy", term=XTERM)]
    guests[0].expect(HAND)
    guests[1].expect("Match the")
    started = children(host)
    assert len(started) == 3  # with the process that deletes the guests' folder
    assert not any(clients.words in line or "Bob" in line for line in started.values())
    seats = list(clients.temporary.glob("*/*/seats/*.seat"))
    assert len(seats) == 2
    assert not any(p.stat().st_mode & 0o077 for s in seats for p in (s, *s.parents[:3]))

    host.process.send_signal(how)
    eventually(lambda: not started.keys() & processes().keys())
    assert not clients.leftovers()
    for guest in guests:
        guest.finish()
        assert how != signal.SIGINT or "The host has closed the room." in guest.text


def test_a_guest_hears_the_replay_and_stays_for_a_rematch(clients):
    host = clients.open_table("terrible --players 2 --turn-clock 0.01", terminal=True)
    guest = clients.ssh("Bob", "-T")
    first = guest.expect(r"Game id: (\w+)\n")[1]
    guest.type("replay")
    guest.expect("(Ada|Bob) draws [A-Z]")  # the game may end before both have drawn
    guest.type("rematch")
    host.expect("What now")
    host.type("rematch")
    assert guest.expect(r"Game id: (\w+)\n")[1] != first
    assert "new key" not in host.text
    assert str(clients.folder) not in guest.text


def test_a_host_who_leaves_a_duel_keeps_the_log_of_the_guests_win(tmp_path):
    """With no shortcuts."""
    with Clients(tmp_path) as clients:
        host = clients.open_table("terrible --plain --players 2")
        guest = clients.ssh("Bob", "-T")
        for each in (guest, host):
            each.expect("(?i)scissors")
        host.type("leave")
        guest.expect("You win!")
        assert (guest.finish(), host.finish()) == (0, 0)
    report = verify(*clients.logs("Ada"))
    assert (report.status, report.winner) == (Status.FINISHED, "Bob")
    assert [(each.name, each.reason) for each in report.removed] == [("Ada", "left")]


def test_a_guest_who_gave_only_a_login_is_asked_for_a_name_and_can_change_it(clients):
    host = clients.open_table("--plain")
    guest = clients.ssh("root", term="dumb")
    guest.expect("What should the others call you")
    guest.press("Rob")
    guest.expect("Rob")  # line mode echoes what is typed
    guest.type("in")
    host.expect("Robin is here")
    guest.expect("You are in the room")
    guest.type("name Wren")
    host.expect("Robin is now called Wren")


def test_the_host_can_let_a_guest_with_no_key_back_to_their_seat(clients):
    host = clients.open_table("terrible --players 2 --turn-clock 0", terminal=True)
    first = clients.ssh("Bob", "-T")
    code = first.expect(CODE)[1]
    first.expect("scissors")
    first.kill()
    host.expect("Bob is away")

    again = clients.ssh("Bob", term="dumb")
    again.expect("Bob's seat is waiting")
    again.type(1)
    host.expect("says that they are Bob")
    host.type("admit")
    again.expect("scissors")
    assert clients.ssh("Bob", "-T", password=code).finish() == 255, "the lost code is void"

    host.type("resign", "resign")
    again.expect(r"You win!(?s:.*)What now")
    again.type("room")
    again.expect("Wins tonight: Bob 1")


def test_no_byte_ends_a_guests_app_and_a_killed_one_leaves_their_terminal_usable(clients):
    host = clients.open_table("terrible --auto easy --players 2")
    guest = clients.ssh("Bob", term="xterm-kitty")
    guest.expect("scissors")
    os.write(guest._keys, b"\xe4" + "山".encode())
    guest.expect("Latin")
    (pid,) = (pid for pid, line in children(host).items() if "tui.ssh_guest" in line)
    os.kill(pid, signal.SIGKILL)
    guest.expect(r"\x1b\[\?1000;1002;[\d;]+l\x1b\[\?1049l")
    assert b"\x1b[>" not in guest.output, "kitty's key mode would outlast a line that is cut"


def test_a_guests_crash_is_written_down_for_the_host(clients):
    root = altered(clients.folder, "present/presenter.py", "Presenter.act = lambda *_, **__: 1 / 0")
    host = clients.open_table("terrible --auto easy --players 2", root=root)
    guest = clients.ssh("Bob", term=XTERM)
    guest.expect("scissors")
    guest.press("r")
    guest.expect(r"ZeroDivisionError.*the host's crash\.txt")
    assert guest.finish() == 1 and str(clients.folder) not in guest.text
    eventually((note := clients.folder / "Ada" / "crash.txt").exists)
    assert "ZeroDivisionError" in note.read_text() and host.process.poll() is None


def test_a_bug_in_passing_a_guests_keys_is_told_to_both_and_the_seat_resumes(clients):
    root = altered(clients.folder, "ssh/process.py", FAILING_AT_A_KEY)
    host = clients.open_table("terrible --auto easy --players 2", root=root)
    guest = clients.ssh("Bob", "-T")
    code = guest.expect(r"rejoin code is ([a-z\d-]+)")[1]
    guest.expect("scissors")
    guest.type("fail")
    guest.expect("met a fault of its own. Connect again")
    host.expect(r"ZeroDivisionError.*carrying on.*crash\.txt")
    assert guest.finish() == 1
    clients.ssh("Bob", "-T", password=code).say_yes().expect("Final hash")


FAILING_AT_A_KEY = """
really = SshProcess.write
SshProcess.write = lambda self, data: 1 / 0 if b"fail" in data else really(self, data)
"""


def altered(folder, file, code):
    """A copy of the program, with some code added to one file."""
    copy = shutil.copytree(ROOT / "tui", folder / "copy" / "tui")
    with (copy / file).open("a") as source:
        source.write(code)
    return copy.parent
