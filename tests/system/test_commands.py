"""Exit codes, JSON keys and messages: what scripts and people rely on."""

import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from netcore.formats.log import record_of
from netcore.storage.report_cache import FILE as CACHE
from netcore.table.terms import Terms
from tests.support.processes import (
    COMMAND,
    LOOPBACK,
    PATIENCE,
    ROOT,
    environment,
    run,
    run_here,
    verify,
)
from tests.support.tables import Solitaire, log_bytes

V1 = ROOT / "tests" / "fixtures" / "v1"
DUEL = V1 / "terrible.boolog"


@pytest.fixture
def logs(tmp_path):
    play = Solitaire(Terms("terrible"), 2).until(lambda table: table.step.speakers == (0,))
    made = {
        "finished": DUEL.read_bytes(),
        "unfinished": DUEL.read_bytes()[:30_000],
        "cheating": log_bytes(
            [*play.records, record_of("evidence", [play.sign(0, n) for n in (0, 1)])]
        ),
        "corrupt": Random(0).randbytes(100),
    }
    for status, data in made.items():
        (tmp_path / status).write_bytes(data)
    return tmp_path


def test_the_worst_status_decides_the_exit_code(logs):
    given = []
    for status, expected in (("finished", 0), ("unfinished", 3), ("cheating", 4), ("corrupt", 1)):
        given.append(status)
        code, reports = verify(logs, *(logs / name for name in given))
        assert (code, [report["status"] for report in reports]) == (expected, given)
    keys = {"game", "game_id", "players", "winner", "winner_seat", "steps", "final_hash", "removed"}
    assert all(keys <= report.keys() for report in reports)
    assert [bool(report["problem"]) for report in reports] == [False, True, True, True]
    assert [each["agree"] for each in reports[1]["compared"]] == [True]
    done = run(logs, "verify", logs / "cheating")
    assert done.returncode == 4
    assert "At step 3, Ada signed two different messages for one step." in done.stdout


def test_a_damaged_log_replays_as_far_as_it_is_valid(tmp_path):
    damaged = bytearray(DUEL.read_bytes())
    damaged[30_000] ^= 1
    (tmp_path / "log").write_bytes(damaged)
    done = run_here(tmp_path, "replay", "--text", tmp_path / "log")
    assert done.returncode == 1 and "stops early: a checksum does not match, at byte" in done.stderr
    assert "山田 plays Haste." in done.stdout and "wins" not in done.stdout


def test_a_bot_with_a_friends_name_is_no_new_key(tmp_path):
    log = V1 / "boo.boolog"
    players = verify(tmp_path, log)[1][0]["players"]
    friends = {players[0]["fingerprint"]: "Ada", "one key": "Moth", "another": "Zoë"}
    (tmp_path / "friends.json").write_text(json.dumps(friends))

    keys = {player["name"]: player["key"] for player in verify(tmp_path, log)[1][0]["players"]}

    assert keys == {"Ada": "friend", "Moth": "friend", "Newt": "friend", "Zoë": "new key"}


def test_history_lists_a_broken_file_and_hides_nothing_else(tmp_path):
    home = shutil.copytree(V1 / "homes" / "Ada", tmp_path / "home")
    for name in ("boo", "removal", "terrible"):
        shutil.copy(V1 / f"{name}.boolog", home / "logs")
    (home / "logs" / "picture.boolog").write_bytes(b"\x89PNG")

    first = run_here(home, "history", "--json").stdout
    written = (home / CACHE).stat().st_mtime_ns

    assert run_here(home, "history", "--json").stdout == first
    assert (home / CACHE).stat().st_mtime_ns == written
    lines = list(map(json.loads, first.splitlines()))
    results = sorted(line["result"] for line in lines if line["type"] == "game")
    assert results == ["broken", "lost", "unfinished", "won", "won"]
    friends = {f["name"]: (f["games"], f["won"], f["lost"]) for f in lines if f["type"] == "friend"}
    assert friends == {"Zoë": (2, 1, 0), "Ben": (1, 1, 0), "Cy": (1, 1, 0), "山田": (1, 1, 0)}


def test_arena_is_seeded(tmp_path):
    arguments = ("arena", "boo", "--seats", "normal, easy", "--games", 20, "--seed", 1, "--json")
    first, second = (json.loads(run(tmp_path, *arguments).stdout) for _ in range(2))
    assert first == second
    assert sum(first["wins"]) + first["draws"] == first["games"] == 20
    assert first["mean_plays"] > first["mean_boos"] > 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("play chess", "not one of these: boo, terrible"),
        ("play --bots 6", "2 to 6 seats, not 7; change --bots"),
        ("play terrible --flip never", "no card to flip"),
        ("play --flip often", "flip is boo or fairy or never"),
        ("play --option flip", "Write it as KEY=VALUE"),
        ("host --option flop=boo", "its options are flip"),
        ("play terrible --option flip=boo", "its options are none"),
        ("play --option flip=boo --flip never", "Keep one"),
        ("play --grace nan", "not a number of seconds"),
        ("host --auto easy", "Add --players"),
        ("host --players 3 --bots 3", "Lower --bots"),
        ("host --listen 127.0.0.1:99999", "not a port"),
        ("join --auto easy", "Give the INVITE"),
        ("arena --seats easy,clever --games 1", "“clever” is not one of"),
        ("arena chess --seats easy,easy --games 1", "“chess” is not one of"),
        ("arena --seats easy --games 1", "2 to 6 seats, not 1"),
        ("arena terrible --seats easy,easy --games 1 --option flip=boo", "flip=boo"),
        ("arena terrible --seats easy,easy,easy --games 1", "has 2 seats, not 3"),
        ("arena --seats easy,easy --games 1 --flip often", "flip=often"),
        ("arena --seats easy,easy --games 0", "0 is too few"),
        ("plya", "There is no command “plya”. Did you mean play?"),
        ("play --bot 2", "There is no option --bot. Did you mean --bots?"),
        ("play --bots", "--bots needs a value"),
        ("play --bots two", "Check --bots: “two” is not a whole number"),
        ("play --plain=yes", "--plain takes no value"),
        ("rules boo too", "“too” does not belong here"),
        ("arena --games 1", "--seats is missing"),
        ("completion", "bash|zsh|fish is missing"),
        ("replay --text --json", "Choose one"),
    ],
)
def test_wrong_usage_exits_2(tmp_path, arguments, complaint):
    done = run_here(tmp_path, *arguments.split())
    assert done.returncode == 2 and complaint in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "no terminal"),
        ("play", "no terminal"),
        ("resume --auto easy", "no saved game"),
        ("replay --text", "no logs yet"),
        ("replay --json missing.boolog", "no such file"),
        ("join misty fang lantren moth@127.0.0.1 --auto easy", "did you mean 'lantern'"),
        ("join misty-fang-lantern-moth@127.0.0.1:{port} --auto easy", "No room is open"),
    ],
)
def test_any_other_failure_is_one_sentence_and_exits_1(tmp_path, arguments, complaint):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        done = run_here(tmp_path, *arguments.format(port=not_listening.getsockname()[1]).split())
    assert (done.returncode, done.stdout) == (1, "")
    assert complaint in done.stderr and done.stderr.count("\n") == 1


def test_an_unwritable_home_is_explained(tmp_path):
    (tmp_path / "file").touch()
    done = run(tmp_path / "file" / "home", "host", "--players", 2, *LOOPBACK, "--auto", "easy")
    assert done.returncode == 1
    assert re.fullmatch(r"Cannot write to .* set MONSTERBOO_HOME to .*\n", done.stderr)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "arguments",
    [
        ["rules"],
        ["history"],
        ["verify", DUEL],
        ["replay", "--json", DUEL],
        ["arena", "--seats", "easy,easy", "--games", "1"],
        ["play", "terrible", "--auto", "easy"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_output_to_a_full_disk_is_explained(tmp_path, arguments):
    with Path("/dev/full").open("w") as full:
        done = run(tmp_path, *arguments, stdout=full)
    assert done.returncode == 1
    assert re.fullmatch(r"Cannot write the output \(.*\)\. Send it somewhere else\.\n", done.stderr)


def test_plain_before_a_command_holds_for_it(tmp_path):
    done = run(tmp_path, "--plain", "play", "terrible", "--name", "Ada")
    assert done.returncode == 0 and "Rock, paper or scissors?" in done.stdout


def test_version_and_completion(tmp_path):
    assert re.fullmatch(r"monsterboo \d+\.\d+\.\d+\n", run(tmp_path, "--version").stdout)
    assert "_MONSTERBOO_COMPLETE" in run(tmp_path, "completion", "zsh").stdout
    asked = {
        "_MONSTERBOO_COMPLETE": "bash_complete",
        "COMP_WORDS": "monsterboo play te",
        "COMP_CWORD": "2",
    }
    offered = subprocess.check_output(COMMAND, env=environment(tmp_path) | asked, timeout=PATIENCE)
    assert offered.split() == [b"plain,terrible"]
    asked |= {"_MONSTERBOO_COMPLETE": "zsh_complete", "COMP_WORDS": "monsterboo host --onl"}
    offered = subprocess.check_output(COMMAND, env=environment(tmp_path) | asked, timeout=PATIENCE)
    assert offered.startswith(b"plain\n--online\nLet friends anywhere join")


def test_nothing_posix_only_is_imported_on_the_way_to_playing(tmp_path):
    """Textual and the standard library choose their own modules by platform; ours must not."""
    posix = r"^\s*(import|from) (fcntl|termios|tty|pty|pwd|grp|resource)\b"
    sources = (path for package in ("netcore", "tui") for path in (ROOT / package).rglob("*.py"))
    users = [path for path in sources if re.search(posix, path.read_text(), re.M)]
    elsewhere = {path.name for path in users if "ssh" not in path.parent.name + path.name}
    assert elsewhere == {"adapters.py", "disk.py", "interfaces.py"}
    without = (
        "import sys; sys.modules['fcntl'] = None; from netcore.platform import disk; disk.sync(0)"
    )
    with (tmp_path / "file").open("w") as file:
        subprocess.run([sys.executable, "-c", without], stdin=file, check=True, timeout=PATIENCE)
    script = "import sys, tui.cli.auto, tui.app.application, tui.plain; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=PATIENCE)
    assert not {"asyncssh", "pty", "websockets"} & set(loaded.split())


def test_the_readme_example_runs(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
    shutil.copy(V1 / "boo.boolog", tmp_path / "game.boolog")
    printed = subprocess.check_output(
        [sys.executable, "-c", example], cwd=tmp_path, text=True, timeout=PATIENCE
    )
    assert printed.splitlines()[0] == "finished Newt"
    assert "bluffed" in printed.splitlines()[1]
