"""The files that `make site` has built."""

import io
import lzma
import re
import shutil
import subprocess
import sys
import zipfile
from os import environ
from pathlib import Path

from tests.support.processes import ROOT
from tests.support.site.server import BUILT
from tests.support.site.versions import version_in
from website.build import downloads, python
from website.build.__main__ import WORK

PATIENCE = 300  # seconds
ARCHIVES = ("monsterboo.zip.xz", "python_stdlib.zip")
BUILD_ARCHIVES = """
import sys
from pathlib import Path
from website.build import downloads, python
libraries = downloads.from_pypi(Path(sys.argv[1]))
for name, content in python.archives(Path.cwd() / "runtime", libraries, Path.cwd()).items():
    Path(name).write_bytes(content)
"""


def copy_of_the_sources(folder):
    for package in python.OURS:
        shutil.copytree(ROOT / package, folder / package, copy_function=shutil.copy)
    shutil.copytree(WORK / "runtime", folder / "runtime")
    return folder


def build_archives(folder):
    return subprocess.run(
        [sys.executable, "-c", BUILD_ARCHIVES, WORK],
        cwd=folder,
        env={**environ, "PYTHONPATH": str(folder), "PYTHONHASHSEED": "77", "TZ": "Asia/Tokyo"},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def test_the_list_of_hashes_has_every_other_file():
    command = ["sha256sum", "--check", "--strict", "SHA256SUMS"]
    checked = subprocess.run(command, cwd=BUILT, capture_output=True, text=True, check=True)
    files = {str(path.relative_to(BUILT)) for path in BUILT.rglob("*") if path.is_file()}
    assert set(re.findall("(.*): OK", checked.stdout)) == files - {"SHA256SUMS"}


def test_no_file_has_a_path_of_this_machine():
    program = BUILT / version_in(BUILT)
    contents = {path.name: path.read_bytes() for path in BUILT.rglob("*") if path.is_file()}
    ours = io.BytesIO(lzma.decompress(contents["monsterboo.zip.xz"]))
    for archive in map(zipfile.ZipFile, (ours, program / "python_stdlib.zip")):
        contents |= {name: archive.read(name) for name in archive.namelist()}
    for path in (ROOT, Path.home() / ".cargo", Path.home() / ".cache", Path.home() / ".rustup"):
        assert [name for name, content in contents.items() if bytes(path) in content] == []


def test_the_licences_name_every_library():
    names = re.findall(r"(?m)^(\S+)==", downloads.REQUIREMENTS.read_text())
    licences = (BUILT / "LICENSES.txt").read_text(encoding="utf-8").replace("_", "-")
    for name in (*names, "monsterboo", "pyodide", "libsodium-sumo", "iroh", "ring", "Rust's"):
        assert re.search(rf"(?m)^{name}( |$)", licences), name


def test_another_folder_gives_the_same_python(tmp_path):
    done = build_archives(copy_of_the_sources(tmp_path))
    assert done.returncode == 0, done.stderr
    for name in ARCHIVES:
        assert (tmp_path / name).read_bytes() == (BUILT / version_in(BUILT) / name).read_bytes()


def test_a_late_import_that_a_browser_lacks_stops_the_build(tmp_path):
    with (copy_of_the_sources(tmp_path) / "website/app/identity.py").open("a") as module:
        module.write("def seldom():\n    from nacl.signing import NoStandIn\n")
    done = build_archives(tmp_path)
    assert done.returncode and "NoStandIn" in done.stderr and "identity.py" in done.stderr
