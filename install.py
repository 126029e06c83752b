"""Installs this checkout, with any extras that are named, for the Python that runs this file.

iroh comes only as wheels, and no dependency marker tells which systems can take one: musl, an old
glibc and a 32-bit Python look like those that can, and x64 Python on Arm Windows like those that
cannot. So iroh is tried by itself, and everything else is installed whether or not it can be had.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROJECT = PYPROJECT["project"]
FOR_BUILDING = PYPROJECT["build-system"]["requires"]  # `make` compiles a changed catalog with them
PIP = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
NO_IROH = (
    "iroh could not be installed here, so you can play in every way but online; "
    'see "Systems" in docs/playing/friends.md.'
)


def needed_for(extras: Iterable[str]) -> Iterator[str]:
    for extra in extras:
        for line in PROJECT["optional-dependencies"][extra]:
            own = line.partition(f"{PROJECT['name']}[")[2].rstrip("]")
            yield from needed_for(own.split(",")) if own else [line]


def main(extras: list[str]) -> int:
    if unknown := set(extras) - PROJECT["optional-dependencies"].keys():
        sys.exit(f"pyproject.toml has no extra called {min(unknown)}.")
    wanted = [*PROJECT["dependencies"], *FOR_BUILDING, *needed_for(extras)]
    others = [line for line in wanted if not line.startswith("iroh")]
    if failure := subprocess.call([*PIP, "--prefer-binary", *others]):
        return failure
    if subprocess.call([*PIP, *needed_for(["online"])], stderr=subprocess.DEVNULL):
        print(NO_IROH, file=sys.stderr)
    return subprocess.call([*PIP, "--no-deps", "--editable", ROOT])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
