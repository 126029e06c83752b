"""`make windows`: the Windows build, on a Windows Python, under Wine.

It needs Wine, micromamba and MinGW's binutils. What it sets up is kept in .wine, for next time.
"""

import json
import re
import shutil
import socket
import struct
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect

from tests.elsewhere.floors import requirements, uv
from tests.support import processes
from tests.support.processes import LOOPBACK, PATIENCE, ROOT, Crowd, assert_one_finished_game
from tests.tui.plain.program import Programs
from tests.tui.web_door.pages import PageClient

FOLDER = ROOT / ".wine"
PYTHON = "3.12"
LOG = ROOT / "tests" / "fixtures" / "v2" / "terrible.boolog"
TOOLS = {
    "wine": "wine and wine64",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "micromamba": "micromamba",
}
WINE = {
    "WINEPREFIX": FOLDER / "prefix",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
    "WINEPATH": f"Z:{FOLDER / 'python' / 'Library' / 'bin'}",
    "PYTHONPATH": f"Z:{ROOT};Z:{FOLDER / 'site'}",
    "PYTHONPYCACHEPREFIX": f"Z:{FOLDER / 'bytecode'}",
}
ON_WINDOWS = ("env", *(f"{name}={value}" for name, value in WINE.items()), "wine")
WINDOWS_PYTHON = (*ON_WINDOWS, str(FOLDER / "python" / "python.exe"))

pytestmark = pytest.mark.timeout(1_200)


def call(*command, **how):
    return subprocess.run(list(map(str, command)), check=True, timeout=900, **how)


@pytest.fixture(scope="session", autouse=True)
def windows():
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        pytest.exit(f"make windows needs {', '.join(missing)}.", 1)
    if not (made := FOLDER / "made").exists():
        shutil.rmtree(FOLDER, ignore_errors=True)
        python = FOLDER / "python"
        place = ("-p", python, "--platform", "win-64", "-c", "conda-forge")
        call("micromamba", "create", "-qy", *place, f"python={PYTHON}")
        # Wine 8 lacks ProcessPrng, which Rust's libraries call, and crashes in WMI.
        (exports := FOLDER / "prng.def").write_text(
            "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        call(
            "x86_64-w64-mingw32-ld",
            "--shared",
            "-e",
            0,
            "-o",
            python / "bcryptprimitives.dll",
            exports,
        )
        (python / "DLLs" / "_wmi.pyd").unlink()
        call(*ON_WINDOWS, "wineboot", "-i")
        call(*ON_WINDOWS, "winecfg", "-v", "win10")
        made.touch()
    there = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON)
    wanted = requirements(FOLDER, "relay")
    uv(
        "pip",
        "install",
        "--target",
        FOLDER / "site",
        *there,
        "--only-binary",
        ":all:",
        "-r",
        wanted,
    )
    yield
    subprocess.run([*ON_WINDOWS[:-1], "wineserver", "-k"], timeout=PATIENCE)


@pytest.fixture
def crowd(tmp_path):
    with Crowd(tmp_path) as started:
        yield started


def wine(code="pass"):
    """What to put before the command, to run it on Windows after this code."""
    return *WINDOWS_PYTHON, *processes.patched(code)[1:]


def run(home, *arguments, code="pass", **how):
    return processes.run(home, *arguments, prefix=wine(code), **how)


def from_wine(path):
    return path.removeprefix("Z:").replace("\\", "/")


@pytest.mark.parametrize("game", ["boo", "terrible"])
def test_it_plays_against_bots(tmp_path, game):
    done = run(tmp_path, "play", game, "--auto", "easy", code="assert sys.platform == 'win32'")
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout.splitlines()[-1])
    assert processes.verify(tmp_path, from_wine(result["log"]))[0] == 0
    assert run(tmp_path, "verify", result["game_id"][:6]).returncode == 0


def test_connections_that_are_reset_before_they_are_accepted_close_nothing(crowd):
    host = crowd.auto("Ada", "host", "terrible", "--players", 2, *LOOPBACK, prefix=wine())
    invite = host.event("invite")["invite"]
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", int(invite.rpartition(":")[2])), 30) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    guest = crowd.auto("Ben", "join", invite)
    assert host.result()["final_hash"] == guest.result()["final_hash"]


def test_a_windows_guest_joins_a_linux_host_through_a_windows_relay(crowd):
    relay = crowd.relay(prefix=wine())
    host = crowd.auto("Ada", "host", "terrible", "--players", 2, "--relay", relay.address)
    guest = crowd.auto("Ben", "join", host.event("invite")["invite"], prefix=wine())
    assert guest.result()["final_hash"] == assert_one_finished_game([host])["final_hash"]


async def test_its_web_door_seats_a_guest_and_leaves_nothing_when_it_is_killed(crowd):
    temporary = FOLDER / "prefix" / "drive_c" / "users"
    before = set(temporary.glob("**/monsterboo-guests-*"))
    arguments = ("host", "terrible", "--players", 2, "--web", 0, *LOOPBACK)
    host = crowd.auto("Ada", *arguments, prefix=wine())
    link = urlsplit(host.event("invite")["web"])
    for _ in range(200):
        with socket.create_connection((link.hostname, link.port), 30) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    async def knock(token):
        origin = f"http://{link.netloc}"
        page = PageClient(await connect(f"ws://{link.netloc}/socket", origin=origin, proxy=None))
        await page.send("knock", words=link.fragment, token=token)
        return page

    first = await knock("")
    await first.sees("welcome")
    await first.tap("join", name="Zoë", shape="0", colour="0")
    await first.sees("table", "Zoë")
    second = await knock(first.token)
    await first.is_told("somewhere else")
    await second.sees("table", "Zoë")
    (folder,) = set(temporary.glob("**/monsterboo-guests-*")) - before
    assert list(folder.glob("*/seats/*"))
    host.kill()
    await second.close_code()
    processes.wait_until(lambda: not folder.exists())


def test_an_unwritable_home_gets_the_usual_sentence(tmp_path):
    """As Windows does it: the folder looks writable, and then refuses each new file."""
    refuse = (
        "import os; really = os.open; "
        "os.open = lambda path, flags, *a, **k: "
        "really('C:/' if flags & os.O_CREAT else path, flags, *a, **k)"
    )
    done = run(tmp_path, "play", "--auto", "easy", code=refuse)
    assert done.returncode == 1
    assert re.fullmatch(r"Cannot write to .* set MONSTERBOO_HOME to .*\n", done.stderr)


SAVING_AN_OPEN_FILE = """
import threading
from netcore.errors import Problem
from netcore.platform.home import Home
home = Home.default()
home.save("file", b"old")
held = open(home.path / "file")
try:
    home.save("file", b"lost")
except Problem as problem:
    print(problem)
threading.Timer(0.1, held.close).start()
home.save("file", b"new")
"""


def test_a_file_that_is_open_elsewhere_is_waited_for_or_named(tmp_path):
    piped = {"stdin": subprocess.DEVNULL, "capture_output": True, "cwd": ROOT}
    environment = processes.environment(tmp_path)
    done = call(*WINDOWS_PYTHON, "-c", SAVING_AN_OPEN_FILE, env=environment, **piped)
    assert "file is open in another program" in str(done.stdout)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("arguments", [["history"], ["replay", "--text"], ["verify"]])
def test_what_goes_into_a_file_is_utf_8(tmp_path, arguments):
    (tmp_path / "logs").mkdir()
    shutil.copy(LOG, tmp_path / "logs")
    python = f"Z:{WINDOWS_PYTHON[-1]}".replace("/", "\\")
    line = " ".join([python, "-m", "tui", *arguments, ">", "out.txt"])
    piped = {"stdin": subprocess.DEVNULL, "capture_output": True}
    call(*ON_WINDOWS, "cmd", "/c", line, cwd=tmp_path, env=processes.environment(tmp_path), **piped)
    assert "山田" in (tmp_path / "out.txt").read_text("utf-8")


def test_line_mode_plays_from_a_pipe(tmp_path):
    with Programs(tmp_path) as programs:
        command = [*WINDOWS_PYTHON, "-m", "tui", "play", "terrible", "--plain", "--name", "Zoë"]
        player = programs.start(command, processes.environment(tmp_path)).say_yes()
        assert player.finish() == 0
    assert "Zoë" in player.text and "Final hash" in player.text


def test_the_app_opens_and_heeds_keys(tmp_path):
    with Programs(tmp_path) as programs:
        environment = processes.environment(tmp_path) | {"LANG": "C.UTF-8"}
        app = programs.start([*WINDOWS_PYTHON, "-m", "tui"], environment, (80, 24))
        app.expect("Quit")
        app.press("😀й")  # a surrogate pair, and then Q on a Russian keyboard
        assert app.finish() == 0
    assert not (tmp_path / "crash.txt").exists()


def test_its_adapters_are_listed():
    code = (
        "from netcore.platform.adapters import *; print(*(each.ip for each in local_addresses()))"
    )
    theirs, ours = (
        call(*python, "-c", code, capture_output=True, stdin=subprocess.DEVNULL, cwd=ROOT).stdout
        for python in (WINDOWS_PYTHON, [sys.executable])
    )
    assert theirs.split() == ours.split()
