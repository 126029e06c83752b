"""What the site takes from npm and PyPI, each by its version and its hash."""

import hashlib
import sys
import tarfile
import zipfile
from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

from website.build.tools import SOURCE, BuildError, run

REQUIREMENTS = SOURCE / "build" / "requirements.txt"


class NpmPackage(NamedTuple):
    """A package, with the SHA-512 of its archive as npm writes it."""

    name: str
    version: str
    sha512: str


PYODIDE = NpmPackage(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
LIBSODIUM = NpmPackage(
    "libsodium-sumo",
    "0.8.4",
    "TMtHShQfVVsaxDygyapvUC3o7YsPgXa/hRWeIgzyFz6w5k/1hirGptCxp1U7XwW3rCskaTTYKgV10v86UiGgNw==",
)


def from_npm(package: NpmPackage, folder: Path) -> dict[str, bytes]:
    """Return a package's files by name. `folder` keeps its archive for the next build."""
    archive = folder / f"{package.name}-{package.version}.tgz"
    if not archive.exists():
        run("npm", "pack", "--loglevel=error", f"{package.name}@{package.version}", cwd=folder)
    if b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != package.sha512:
        archive.unlink()
        raise BuildError(f"{archive.name} does not have the pinned hash; check npm's registry.")
    with tarfile.open(archive) as tar:
        files = ((each.name, tar.extractfile(each)) for each in tar)
        return {name.removeprefix("package/"): file.read() for name, file in files if file}


def from_pypi(folder: Path) -> dict[str, bytes]:
    """Return the files of every wheel by name. pip checks those that `folder` has kept, too."""
    wheels = folder / f"wheels-{hashlib.sha256(REQUIREMENTS.read_bytes()).hexdigest()[:12]}"
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--require-hashes", "--no-deps", "--only-binary=:all:"),
        *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"),
        *("--dest", wheels, "--requirement", REQUIREMENTS),
    )
    files: dict[str, bytes] = {}
    for path in sorted(wheels.glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            files |= {
                each.filename: wheel.read(each) for each in wheel.filelist if not each.is_dir()
            }
    return files
