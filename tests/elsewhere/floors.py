"""`make floors`: the oldest libraries that we allow really work, and no system needs a compiler."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.requirements import Requirement

from install import FOR_BUILDING, NO_IROH, PROJECT, needed_for
from tests.support.checkout import copy_of_the_checkout
from tests.support.processes import ROOT

UV = (sys.executable, "-m", "uv", "--quiet")
PATIENCE = 1_200
PYTHONS = ("3.11", "3.14")
INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = (
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *(INTEL_MAC, "aarch64-apple-darwin"),
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc", "i686-pc-windows-msvc"),
)
TEST_TOOLS = ("pytest", "pytest-asyncio", "pytest-timeout", "pytest-xdist", "hypothesis")
# Between them these open the app, play both games, and call on every library.
TESTS = (
    *("tests/tui/app/test_terminal.py", "tests/tui/app/test_keyboards.py"),
    *("tests/tui/app/test_play.py", "tests/tui/ssh", "tests/storage/test_settings.py"),
    "tests/tui/web_door",
    *("tests/system/test_commands.py", "tests/system/test_namespaces.py"),
    *("tests/system/test_online_endpoints.py", "tests/client/test_tables.py"),
    *("tests/test_text.py", "tests/system/test_languages.py", "tests/tui/walks/test_cli.py"),
)


def requirements(folder, *extras):
    lines = [*PROJECT["dependencies"], *needed_for(extras)]
    (path := folder / "wanted.txt").write_text("\n".join(lines))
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
    built = ("--no-binary", "zeroconf") * (system == INTEL_MAC)
    return uv("pip", "compile", pins, *there, "--only-binary", ":all:", *built, check=False).stderr


def check_zeroconf_builds_with_no_compiler(folder):
    """As it has to on an Intel Mac."""
    command = [*UV, "pip", "install", "--python", sys.executable, "--target", folder / "built"]
    from_source = ("--no-cache", "--no-binary", "zeroconf", "zeroconf")
    bare = os.environ | {"CC": "false", "CXX": "false"}
    subprocess.run([*command, *from_source], env=bare, check=True, timeout=PATIENCE)
    assert not list((folder / "built").rglob("*.so"))
    subprocess.run(
        [sys.executable, "-Sc", "import zeroconf.asyncio"], cwd=folder / "built", check=True
    )


def check_a_checkout_plays_where_iroh_has_no_wheel(folder):
    """pip believes a module called _manylinux about the age of glibc."""
    checkout = copy_of_the_checkout(folder)
    (folder / "_manylinux.py").write_text("manylinux_compatible = lambda *glibc: glibc < (2, 28)")
    old = os.environ | {"PYTHONPATH": str(folder), "MONSTERBOO_HOME": str(folder / "home")}
    how = {"cwd": checkout, "env": old, "capture_output": True, "text": True, "timeout": PATIENCE}
    made = subprocess.run(["make", ".venv/.play", f"PYTHON={sys.executable}"], **how)
    assert made.returncode == 0 and NO_IROH in made.stderr, made.stderr
    played = subprocess.run([".venv/bin/monsterboo", "play", "terrible", "--auto", "easy"], **how)
    assert played.returncode == 0, played.stderr


def oldest_work(folder):
    python, wanted = folder / "venv" / "bin" / "python", requirements(folder, "relay")
    uv("venv", "--python", sys.executable, folder / "venv")
    into = ("pip", "install", "--python", python)
    uv(*into, "--resolution", "lowest-direct", "-r", wanted)
    uv(*into, *TEST_TOOLS, *FOR_BUILDING)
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
            print(f"{system}, Python {python}: {lacking or 'nothing to compile'}", flush=True)
            faults += bool(lacking)
    check_zeroconf_builds_with_no_compiler(folder)
    check_a_checkout_plays_where_iroh_has_no_wheel(folder)
    return 0 if oldest_work(folder) and not faults else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
