"""Compiles each language's catalog, for any build or install, and for `make` when one changes."""

from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOCALES = Path(__file__).parent / "tui" / "locales"


def compile_catalogs(locales: Path = LOCALES) -> None:
    """Write each .mo beside its .po. A message that is missing or fuzzy stays English."""
    for source in locales.glob("*/LC_MESSAGES/*.po"):
        compiled = BytesIO()
        with source.open("rb") as file:
            write_mo(compiled, read_po(file, abort_invalid=True))
        target = source.with_suffix(".mo")
        if target.exists() and target.read_bytes() == compiled.getvalue():
            target.touch()  # for make; writing would leave it empty a moment for a running game
        else:
            target.write_bytes(compiled.getvalue())


class CompileCatalogs(BuildHookInterface):  # type: ignore[type-arg]
    """Runs before a wheel is built, as it is for an sdist, a git URL and an editable install."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogs()


if __name__ == "__main__":
    compile_catalogs()
