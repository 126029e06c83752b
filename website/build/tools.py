"""Running the programs that the build needs."""

import shutil
import subprocess
from collections.abc import Mapping
from os import environ
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "website"
MAX_TOOL_SECONDS = 3_600


class BuildError(Exception):
    """Why the site cannot be built, and what to do."""


def find(name: str | Path) -> str:
    if not (program := shutil.which(name)):
        raise BuildError(f"{name} is not installed; see docs/playing/site.md.")
    return program


def run(*command: str | Path, cwd: Path = ROOT, variables: Mapping[str, str] | None = None) -> str:
    """Return a program's output. What it says of its errors goes to the terminal."""
    done = subprocess.run(
        [find(command[0]), *command[1:]],
        cwd=cwd,
        env={**environ, **(variables or {})},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        timeout=MAX_TOOL_SECONDS,
    )
    if done.returncode:
        raise BuildError(
            f"{Path(command[0]).name} has failed; see above, and docs/playing/site.md."
        )
    return done.stdout
