"""The app as a process on a real terminal, rich or poor, and the ways that it can end."""

import os
import re
import signal
import socket
from unittest.mock import patch

import pytest
from rich.console import Console
from rich.segment import Segment

from netcore.client.flows import resumable
from netcore.platform.home import Home
from tui.app import appearance

pytest.importorskip("termios", reason="needs a pseudo-terminal")
from tests.tui.app.terminal import MENU, RICH, Terminal, session

GAME = session("play(Terms('terrible', turn_clock=0), 1, 'easy')")
BACK_TO_THE_SHELL = b"\x1b[?1049l"


def colour_codes(output):
    codes = {code for run in re.findall(rb"\x1b\[([0-9;]*)m", output) for code in run.split(b";")}
    return {int(code) for code in codes if code and int(code) >= 30} - {39, 49}


def assert_the_shell_is_back_with_how_to_resume(terminal):
    assert b"monsterboo resume" in terminal.output.rpartition(BACK_TO_THE_SHELL)[2]
    assert terminal.echoes


def test_ctrl_c_keeps_the_seat_and_an_old_terminal_gets_ascii_in_sixteen_colours(tmp_path):
    with Terminal(GAME, tmp_path, {"TERM": "xterm", "LANG": "C"}) as terminal:
        terminal.expect("scissors")
        terminal.type("\x03")
        assert terminal.finish() == 0
        assert_the_shell_is_back_with_how_to_resume(terminal)
    assert resumable(Home(tmp_path))
    assert terminal.output.isascii()
    assert colour_codes(terminal.output)
    assert not colour_codes(terminal.output) & {38, 48}


def test_no_color_means_none_an_idle_board_sends_nothing_and_sigterm_keeps_the_seat(tmp_path):
    with Terminal(GAME, tmp_path, RICH | {"NO_COLOR": "1"}) as terminal:
        terminal.expect("scissors")
        assert any(terminal.listen(1.1) == b"" for _ in range(20))
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.finish() == 143
        assert_the_shell_is_back_with_how_to_resume(terminal)
    assert resumable(Home(tmp_path))
    assert colour_codes(terminal.output) == set()


def test_a_hang_up_keeps_the_seat_and_gnu_screen_gets_no_colours_that_it_garbles(tmp_path):
    with Terminal(GAME, tmp_path, RICH | {"TERM": "screen.xterm-256color"}) as terminal:
        terminal.expect("scissors")
        terminal.hang_up()
        assert terminal.finish() == 129
    assert resumable(Home(tmp_path))
    assert colour_codes(terminal.output) and b"38;2;" not in terminal.output


def test_a_crash_shows_no_variables_and_keeps_the_seat(tmp_path):
    sabotage = (
        "from tui.app.screens.table import TableScreen\n"
        "def press(self, key, at):\n"
        "    secret = 'hush' + 'hush'\n"
        "    1 / 0\n"
        "TableScreen.press = press\n"
    )
    with Terminal(sabotage + GAME, tmp_path) as terminal:
        terminal.expect("scissors")
        terminal.type("r")
        assert terminal.finish() == 1
        assert terminal.echoes
    last_words = terminal.output.rpartition(BACK_TO_THE_SHELL)[2]
    assert b"ZeroDivisionError" in last_words
    assert b"Traceback" not in last_words
    assert b"hushhush" not in terminal.output + (tmp_path / "crash.txt").read_bytes()
    assert resumable(Home(tmp_path))


def test_a_session_that_cannot_start_exits_with_one_sentence(tmp_path):
    with Terminal(session("resume()"), tmp_path) as terminal:
        assert terminal.finish() == 1
    (sentence,) = terminal.output.rpartition(BACK_TO_THE_SHELL)[2].strip().splitlines()
    assert b"resume" in sentence


@pytest.mark.parametrize(
    ("inside", "full_colour"),
    [
        ({"TERM": "screen.xterm-256color"}, False),
        ({"STY": "1.pts-0"}, False),
        ({"TERM": "screen-256color", "TMUX": "socket,1,0"}, True),
    ],
)
def test_gnu_screen_is_told_from_tmux(inside, full_colour):
    with patch.dict(os.environ, RICH | inside, clear=True):
        appearance.limit_gnu_screen_colours()
        assert (Console(force_terminal=True).color_system == "truecolor") is full_colour


def test_german_stays_readable_in_ascii_cell_for_cell():
    line = [Segment("„Größe“ »heißt« ‚Übung‘\N{NO-BREAK SPACE}…")]
    (plain,) = appearance.AsciiFilter().apply(line, None)
    assert plain.text == '"Grose" "heist" \'Ubung\' .'


def test_the_menu_appears_before_any_game_session_or_cryptography_is_loaded(tmp_path):
    spy = (
        "import sys\n"
        "from tui.app.menu import MenuScreen\n"
        "async def leave(self):\n"
        "    heavy = {'nacl', 'cryptography', 'netcore.client', 'netcore.games.base'}\n"
        "    heavy |= {'tui.app.dialogs', 'tui.games.board', 'tui.present.game'}\n"
        "    loaded = sorted(heavy & set(sys.modules))\n"
        "    self.app.exit_message = f'loaded: {loaded}'\n"
        "    self.app.exit()\n"
        "MenuScreen._load_the_rest = leave\n"
    )
    with Terminal(spy + MENU, tmp_path) as terminal:
        assert terminal.finish() == 0
    assert b"loaded: []" in terminal.output


def test_garbage_is_collected_again_once_the_menu_is_up(tmp_path):
    spy = "import atexit, gc; atexit.register(lambda: print('collecting:', gc.isenabled()))\n"
    with Terminal(spy + MENU, tmp_path) as terminal:
        terminal.expect("Learn to play")
        terminal.type("s")
        terminal.expect("Language")
        terminal.type("\x03")
        terminal.expect("collecting: True")


def test_a_key_sends_only_what_it_changes_and_an_invite_pasted_after_a_greeting_joins(tmp_path):
    (tmp_path / "settings.toml").write_text('name = "Ada"\nlisten = "127.0.0.1:0"\n')
    with Terminal(MENU, tmp_path) as terminal, socket.socket() as no_table:
        no_table.bind(("127.0.0.1", 0))
        invite = f"misty-fang-lantern-moth@127.0.0.1:{no_table.getsockname()[1]}"
        terminal.expect("Quit")
        assert any(terminal.listen(0.5) == b"" for _ in range(20))
        start = len(terminal.output)
        terminal.type("\x1b[B")
        terminal.expect("duel")
        update = terminal.output[start:]
        assert b"Play Terrible Monster" in update
        assert not re.search(rb"\x1b\[\d+;1H.{1,60} {20}", update), (
            "a line is resent from its start"
        )

        terminal.type("j")
        terminal.expect("Not looking")
        terminal.type(f"\x1b[200~\rHello!\r{'la ' * 500}\r{invite}\r\x1b[201~")
        terminal.expect(invite)
        terminal.type("\r")
        terminal.expect("No room is open")


def test_quitting_at_once_leaves_no_warning(tmp_path):
    with Terminal(MENU, tmp_path) as terminal:
        terminal.expect("Learn to play")
        terminal.type("q")
        assert terminal.finish() == 0
        assert b"Warning" not in terminal.output
