"""Every page of --help, every kind of wrong usage, and what the small commands print."""

import re
import shutil
import subprocess

import pytest

from netcore.bots.levels import LEVELS
from netcore.catalog import GAMES
from netcore.pace import PACES
from netcore.platform.home import Home
from netcore.storage.settings import FILE, load
from tests.support.processes import COMMAND, PATIENCE, ROOT, environment, run_here
from tests.tui.plain.program import SHORTCUTS
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tests.tui.walks.checks import check_text
from tui import locales
from tui.cli import cli
from tui.cli.tools import SHELLS
from tui.crashes import bug_handler, crash_note, mark_seat_as_kept
from tui.drawing.canvas import width
from tui.language import say

FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")
# What is typed is the same in every language.
TYPED = (
    *(*cli.commands, *GAMES, *LEVELS, *PACES, *SHELLS),
    *(word for g in GAMES.values() for name, o in g.options.items() for word in (name, *o.values)),
    *("first-to", "round-robin", "winner-stays", "off", "eval", "MONSTERBOO_HOME"),
)


@pytest.fixture
def shown(tmp_path, monkeypatch):
    def shown(arguments, code=0, allowed=(), home=tmp_path):
        done = run_here(home, "--language", MADE_UP, *arguments.split())
        assert done.returncode == code, done.stderr
        check_text(FLAG.sub("", text := done.stdout + done.stderr), (*TYPED, *allowed))
        return text

    monkeypatch.setenv("COLUMNS", "80")
    with made_up_language_installed():
        yield shown


@pytest.mark.parametrize("command", ["", *cli.commands])
def test_help(shown, command):
    page = shown(f"{command} --help")
    assert max(map(width, page.splitlines())) <= 80
    listed = set(re.findall(r"(?m)^  (?:-h, )?([a-z-]+)", page))
    options = (cli.commands[command] if command else cli).params
    wanted = {each.opts[-1] for each in options if each.param_type_name == "option"}
    assert wanted | (set() if command else set(cli.commands)) <= listed


@pytest.mark.parametrize(
    "arguments",
    [
        *("rooom", "-x", "play --bot 2", "play --bots", "play --plain=1", "rules boo 1", "play 1"),
        *("completion", "arena", "arena --seats 1", "arena --games 0", "arena --games 10000000"),
        *("play --bots ?", "play --bots 9", "play --grace 0", "play --option 1", "play --flip 1"),
        *("play --flip boo --option flip=never", "play terrible --flip boo", "play --option a=1"),
        *(
            "host --ssh ?",
            "host --series ?",
            "host --listen :?",
            "host --auto easy",
            "host --room=",
        ),
        *("host --players 2 --bots 2", "host --listen 127.0.0.1:0 --online", "room --flip boo"),
        *("room --players 1", "room --bots 99", "join --auto easy", "join --online"),
        "join a --json",
    ],
)
def test_wrong_usage(shown, arguments):
    assert "--help" in shown(arguments, 2, ["rooom"])


def test_the_small_commands(shown, tmp_path):
    shown("", 1)
    shown("rooms")
    shown("arena --seats easy,easy --games 1")
    home = shutil.copytree(ROOT / "tests/fixtures/v2-evening/friday/Ada", tmp_path / "Ada")
    assert "Friday" in shown("rooms", allowed=["Friday", "Eve"], home=home)


@pytest.mark.parametrize(
    "content",
    [
        b'bel = 1\nname = "Ada Ada Ada Ada Ada Ada"\nlanguage = "?"\nanimation = 7\nlevel = 7',
        b'name = 7\nboo_window = -1\nrelay = "a://b"\nlisten = 7',
        *(b"a b", b"a = [", b"\xff", b"#" * 99_999, b"a = " + b"[" * 5_000),
    ],
    ids=range(7),
)
def test_warnings_about_the_settings(made_up_language, tmp_path, content):
    (tmp_path / FILE).write_bytes(content)
    keys = re.findall(r"(?m)^\w+", content.decode(errors="replace"))
    typed = (*keys, *LEVELS, "bell", "true", "false", "online_relays", 'theme = "dark"')
    check_text("\n".join(map(say, load(Home(tmp_path), locales.is_installed)[1])), typed)


@pytest.mark.parametrize("for_guest", [False, True])
def test_faults_of_our_own(made_up_language, tmp_path, for_guest):
    mark_seat_as_kept(bug := KeyError())
    told = [crash_note(bug, Home(tmp_path), for_guest=for_guest)]
    bug_handler(told.append, Home(tmp_path), for_guest=for_guest)(None, {"exception": bug})
    assert "\n".join(told).count("\n") == 2
    check_text("\n".join(told), ["KeyError", "crash.txt"])


def test_a_real_process_takes_the_language_from_its_variables(tmp_path):
    variables = environment(tmp_path, f"{SHORTCUTS}:{ROOT}") | {"LANGUAGE": MADE_UP}
    how = {"env": variables, "capture_output": True, "text": True, "timeout": PATIENCE}
    for arguments, code in ((["host", "--help"], 0), (["host", "--bots"], 2)):
        done = subprocess.run([*COMMAND, *arguments], **how)
        assert done.returncode == code
        check_text(FLAG.sub("", done.stdout + done.stderr), TYPED)
