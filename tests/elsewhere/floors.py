"""`make floors`: the oldest libraries that we allow really work, and every system gets wheels."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tests.support.processes import ROOT

UV = (sys.executable, "-m", "uv", "--quiet")
PATIENCE = 1_200
PYTHONS = ("3.11", "3.14")
SYSTEMS = (
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc", "i686-pc-windows-msvc"),
)
TEST_TOOLS = ("pytest", "pytest-asyncio", "pytest-timeout", "pytest-xdist", "hypothesis")
# Between them these open the app, play both games, and call on every library.
TESTS = (
    *("tests/tui/app/test_terminal.py", "tests/tui/app/test_keyboards.py"),
    *("tests/tui/app/test_play.py", "tests/tui/ssh", "tests/record/test_settings.py"),
    *("tests/system/test_commands.py", "tests/system/test_namespaces.py"),
    *("tests/system/test_online_endpoints.py", "tests/session/test_tables.py"),
)


def requirements(folder, *extras):
    """In a file, as they are written: the build's corrections are for this machine."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    listed = project["tool"]["hatch"]["metadata"]["hooks"]["custom"]["dependencies"]
    more = [line for extra in extras for line in project["project"]["optional-dependencies"][extra]]
    (path := folder / "wanted.txt").write_text("\n".join([*listed, *more]))
    return path


def uv(*arguments, check=True):
    command = [*UV, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert not (check and done.returncode), done.stderr
    return done


def lacking_wheels(folder, system, python):
    """An installer takes the newest of each library, and builds it if that has no wheel."""
    there = ("--python-platform", system, "--python-version", python, "--no-header")
    pins = folder / "pins.txt"
    pins.write_text(uv("pip", "compile", requirements(folder), *there).stdout)
    return uv("pip", "compile", pins, *there, "--only-binary", ":all:", check=False).stderr


def oldest_work(folder):
    python, wanted = folder / "venv" / "bin" / "python", requirements(folder, "relay")
    uv("venv", "--python", sys.executable, folder / "venv")
    into = ("pip", "install", "--python", python)
    uv(*into, "--resolution", "lowest-direct", "-r", wanted)
    uv(*into, *TEST_TOOLS)
    uv(*into, "--no-deps", "--editable", ROOT)

    installed = dict(line.split("==") for line in uv_freeze(python) if "==" in line)
    for each in map(Requirement, wanted.read_text().splitlines()):
        floor = next((limit.version for limit in each.specifier if limit.operator == ">="), None)
        if floor and (not each.marker or each.marker.evaluate()):
            print(each.name, found := installed[each.name.lower()])
            assert Requirement(f"x=={floor}").specifier.contains(found), f"{floor} is no true floor"
    command = [python, "-m", "pytest", "-q", "-n", "auto", *TESTS]
    return subprocess.run(command, cwd=ROOT, timeout=PATIENCE).returncode == 0


def uv_freeze(python):
    return uv("pip", "freeze", "--python", python).stdout.splitlines()


def main(folder):
    faults = 0
    for system in SYSTEMS:
        for python in PYTHONS:
            lacking = lacking_wheels(folder, system, python)
            print(f"{system}, Python {python}: {lacking or 'wheels only'}", flush=True)
            faults += bool(lacking)
    return 0 if oldest_work(folder) and not faults else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
