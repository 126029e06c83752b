"""The program as it is built and installed, far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from hatchling.builders.sdist import SdistBuilder
from websockets.sync.client import connect

from tests.support.checkout import copy_of_the_checkout
from tests.support.processes import LOOPBACK, SHORT
from tests.tui.plain.program import Program
from tui.web.document import live_page

PIP = (sys.executable, "-m", "pip")
PATIENCE = 300
IN_GERMAN = "Aufruf: monsterboo"


@pytest.fixture
def run(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    environment["MONSTERBOO_HOME"] = str(tmp_path / "home")

    def run(*command, code=0, **variables):
        how = {"capture_output": True, "text": True, "timeout": PATIENCE}
        done = subprocess.run(command, cwd=tmp_path, env=environment | variables, **how)
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture
def checkout(tmp_path):
    return copy_of_the_checkout(tmp_path)


@pytest.mark.timeout(500)
def test_the_wheel_speaks_german_plays_both_games_and_lets_a_phone_in(tmp_path, run, checkout):
    sources = [path for package in ("netcore", "tui") for path in (checkout / package).rglob("*.*")]
    (checkout / "tui/web/page/shown.d.ts").touch()  # as after `make lint-js`
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", checkout)
    (wheel,) = tmp_path.glob("monsterboo-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assert {path.relative_to(checkout).as_posix() for path in sources} <= packed
    assert not any(name.endswith(".d.ts") for name in packed)

    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    run(*PIP, "--python", "clean", "install", "--no-compile", wheel)
    command = tmp_path / "clean" / "bin" / "monsterboo"
    assert IN_GERMAN in run(command, "--language", "de", "--help")
    for game, options in (("boo", SHORT), ("terrible", ())):
        assert "unofficial" in run(command, "rules", game).lower()
        result = json.loads(
            run(command, "play", game, *options, "--bots", "1", "--auto", "normal").splitlines()[-1]
        )
        assert json.loads(run(command, "verify", "--json", result["log"]))["status"] == "finished"
    assert "optional extra" in run(command, "relay", "--listen", "127.0.0.1:0", code=1)
    assert_lets_a_phone_in(command, tmp_path)


def assert_lets_a_phone_in(command, folder):
    """With nothing on the path but the wheel's own environment, and so no node."""
    variables = {"PATH": str(command.parent), "MONSTERBOO_HOME": str(folder / "host")}
    arguments = ("host", "--plain", "--name", "Ada", *LOOPBACK, "--web", "0")
    host = Program([command, *arguments], variables, root=folder)
    try:
        origin, words = host.expect(r"(http://127\.0\.0\.1:\d+)/#([a-z-]+)[^a-z-]").groups()
        with build_opener(ProxyHandler({})).open(origin, timeout=PATIENCE) as response:
            assert response.read().decode() == live_page().html
        with connect(f"{origin.replace('http', 'ws')}/socket", origin=origin, proxy=None) as socket:
            socket.send(json.dumps({"type": "knock", "words": words, "token": ""}))
            welcome = next_screen(socket, "welcome")
            tap = {"type": "tap", "screen": welcome["id"], "step": "", "action": "join"}
            socket.send(json.dumps(tap | {"values": {"name": "Ben", "shape": "1", "colour": "1"}}))
            room = next_screen(socket, "room")
            while len(members := room["shown"]["members"]) < 2:
                room = next_screen(socket, "room")
        assert {member["name"] for member in members} == {"Ada", "Ben"}
    finally:
        host.kill()


def next_screen(socket, kind):
    while True:
        message = json.loads(socket.recv(PATIENCE))
        assert message["type"] != "ended", message
        if message["type"] == "frame" and message["screens"][-1]["kind"] == kind:
            return message["screens"][-1]


@pytest.mark.parametrize("source", ["sdist", "git"])
def test_an_install_from_source_speaks_german(tmp_path, run, checkout, source):
    """The libraries are this environment's. The git URL is built with only what it asks for."""
    if source == "sdist":
        (sdist,) = SdistBuilder(str(checkout)).build(directory=str(tmp_path))
        wanted = ("--no-build-isolation", sdist)
    else:
        if not shutil.which("git"):
            pytest.skip("it needs git")
        git = ("git", "-C", checkout, "-c", "user.name=Ada", "-c", "user.email=ada@example.org")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run(*git, *step)
        wanted = (f"git+{checkout.as_uri()}",)
    site = tmp_path / "site"
    run(*PIP, "install", "--no-deps", "--no-compile", "--no-cache-dir", "--target", site, *wanted)
    program = "import tui.cli; print(tui.cli.__file__); tui.cli.main()"
    shown = run(sys.executable, "-c", program, "--help", PYTHONPATH=str(site), LANGUAGE="de")
    assert shown.startswith(str(site)) and IN_GERMAN in shown
