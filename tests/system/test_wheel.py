"""The built wheel, installed in a clean environment far from the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.processes import ROOT, SHORT


@pytest.mark.timeout(500)
def test_the_wheel_plays_and_verifies_both_games(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    environment["MONSTERBOO_HOME"] = str(tmp_path / "home")

    def run(*command, code=0):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", ROOT)
    (wheel,) = tmp_path.glob("monsterboo-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    sources = [path for package in ("netcore", "tui") for path in (ROOT / package).rglob("*.*")]
    assert {p.relative_to(ROOT).as_posix() for p in sources if p.suffix != ".pyc"} <= packed

    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    run(sys.executable, "-m", "pip", "--python", "clean", "install", "--no-compile", wheel)
    command = tmp_path / "clean" / "bin" / "monsterboo"
    for game, options in (("boo", SHORT), ("terrible", ())):
        assert "unofficial" in run(command, "rules", game).lower()
        result = json.loads(
            run(command, "play", game, *options, "--bots", "1", "--auto", "normal").splitlines()[-1]
        )
        assert json.loads(run(command, "verify", "--json", result["log"]))["status"] == "finished"
    assert "optional extra" in run(command, "relay", "--listen", "127.0.0.1:0", code=1)
