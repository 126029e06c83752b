"""The app as a process on a real terminal, rich or poor, and the ways that it can end."""

import re
import signal

import pytest

from netcore.client.flows import resumable
from netcore.platform.home import Home

pytest.importorskip("termios", reason="needs a pseudo-terminal")
from tests.tui.app.terminal import MENU, RICH, Terminal, session

GAME = session("play(me, Terms('terrible', turn_clock=0), 1, 'easy')")
BACK_TO_THE_SHELL = b"\x1b[?1049l"


def colour_codes(output):
    codes = {code for run in re.findall(rb"\x1b\[([0-9;]*)m", output) for code in run.split(b";")}
    return {int(code) for code in codes if code and int(code) >= 30} - {39, 49}


@pytest.mark.parametrize("how", ["ctrl+c", "sigterm", "hang-up"])
def test_an_abrupt_end_keeps_the_seat(tmp_path, how):
    with Terminal(GAME, tmp_path) as terminal:
        terminal.expect("scissors")
        if how == "ctrl+c":
            terminal.type("\x03")
        elif how == "sigterm":
            terminal.process.send_signal(signal.SIGTERM)
        else:
            terminal.hang_up()
        assert terminal.finish() == {"ctrl+c": 0, "sigterm": 143, "hang-up": 129}[how]
        if how != "hang-up":
            assert b"monsterboo resume" in terminal.output.rpartition(BACK_TO_THE_SHELL)[2]
            assert terminal.echoes
    assert resumable(Home(tmp_path))


def test_a_crash_shows_no_variables_and_keeps_the_seat(tmp_path):
    sabotage = (
        "from tui.games.terrible.board import DuelBoard\n"
        "def press(self, key):\n"
        "    secret = 'hush' + 'hush'\n"
        "    1 / 0\n"
        "DuelBoard.press = press\n"
    )
    with Terminal(sabotage + GAME, tmp_path) as terminal:
        terminal.expect("scissors")
        terminal.type("r")
        assert terminal.finish() == 1
        assert terminal.echoes
    farewell = terminal.output.rpartition(BACK_TO_THE_SHELL)[2]
    assert b"ZeroDivisionError" in farewell
    assert b"Traceback" not in farewell
    assert b"hushhush" not in terminal.output + (tmp_path / "crash.txt").read_bytes()
    assert resumable(Home(tmp_path))


def test_a_session_that_cannot_start_exits_with_one_sentence(tmp_path):
    with Terminal(session("resume(me)"), tmp_path) as terminal:
        assert terminal.finish() == 1
    (sentence,) = terminal.output.rpartition(BACK_TO_THE_SHELL)[2].strip().splitlines()
    assert b"resume" in sentence


def test_an_old_terminal_gets_ascii_in_sixteen_colours(tmp_path):
    with Terminal(GAME, tmp_path, {"TERM": "xterm", "LANG": "C"}) as terminal:
        terminal.expect("scissors")
    assert terminal.output.isascii()
    assert colour_codes(terminal.output)
    assert not colour_codes(terminal.output) & {38, 48}


@pytest.mark.parametrize(
    ("inside", "full_colour"),
    [
        ({"TERM": "screen.xterm-256color"}, False),
        ({"STY": "1.pts-0"}, False),
        ({"TERM": "screen-256color", "TMUX": "socket,1,0"}, True),
    ],
)
def test_gnu_screen_is_not_sent_colours_that_it_garbles(tmp_path, inside, full_colour):
    with Terminal(MENU, tmp_path, RICH | inside) as terminal:
        terminal.expect("Learn to play")
        assert (b"38;2;" in terminal.output) is full_colour


def test_no_color_means_none_and_an_idle_board_sends_nothing(tmp_path):
    with Terminal(GAME, tmp_path, RICH | {"NO_COLOR": "1"}) as terminal:
        terminal.expect("scissors")
        assert any(terminal.listen(1.1) == b"" for _ in range(20))
    assert colour_codes(terminal.output) == set()


def test_the_menu_appears_before_any_cryptography_is_loaded(tmp_path):
    spy = (
        "import sys\n"
        "from tui.app.menu import MenuScreen\n"
        "async def leave(self):\n"
        "    loaded = sorted({'nacl', 'cryptography'} & set(sys.modules))\n"
        "    self.app.exit_message = f'loaded: {loaded}'\n"
        "    self.app.exit()\n"
        "MenuScreen._find_resumable = leave\n"
    )
    with Terminal(spy + MENU, tmp_path) as terminal:
        assert terminal.finish() == 0
    assert b"loaded: []" in terminal.output


def test_a_key_sends_only_the_cells_that_it_changes(tmp_path):
    with Terminal(MENU, tmp_path) as terminal:
        terminal.expect("Quit")
        assert any(terminal.listen(0.5) == b"" for _ in range(20))
        start = len(terminal.output)
        terminal.type("\x1b[B")
        terminal.expect("duel")
    update = terminal.output[start:]
    assert b"Play Terrible Monster" in update
    assert not re.search(rb"\x1b\[\d+;1H.{1,60} {20}", update)  # no line is resent from its start


def test_quitting_at_once_leaves_no_warning(tmp_path):
    with Terminal(MENU, tmp_path) as terminal:
        terminal.expect("Learn to play")
        terminal.type("q")
        assert terminal.finish() == 0
        assert b"Warning" not in terminal.output
