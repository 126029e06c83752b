"""The program as it is built and installed, far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder

from tests.support.processes import ROOT, SHORT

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
    """As git gives it, with no compiled catalog."""
    left_out = shutil.ignore_patterns(".*", "tests", "docs", "__pycache__", "*.mo")
    copy = shutil.copytree(ROOT, tmp_path / "checkout", ignore=left_out)
    shutil.copy(ROOT / ".gitignore", copy)
    return copy


@pytest.mark.timeout(500)
def test_the_wheel_speaks_german_and_plays_and_verifies_both_games(tmp_path, run, checkout):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", checkout)
    (wheel,) = tmp_path.glob("monsterboo-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    sources = [path for package in ("netcore", "tui") for path in (checkout / package).rglob("*.*")]
    assert {p.relative_to(checkout).as_posix() for p in sources if p.suffix != ".pyc"} <= packed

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
