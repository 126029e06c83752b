"""Runs in Pyodide, by `compile.js`: imports the site, and writes bytecode for what it needs.

So a build fails if the site imports something that a browser lacks.
"""

import importlib.util
import marshal
import sys
import zipfile
from importlib import import_module
from modulefinder import ModuleFinder
from pathlib import Path

APP, OUT = Path("/app"), Path("/out")
STDLIB = next(place for place in sys.path if place.endswith(".zip"))
IMPORTED_LATE = (
    *("confusable_homoglyphs.confusables", "markdown_it.tree", "segno", "tomlkit", "lzma"),
    *("encodings.ascii", "encodings.cp437", "encodings.idna", "encodings.latin_1"),
    *("encodings.punycode", "encodings.utf_8_sig"),
)
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a header's word that no source is to be compared


def write(source: bytes, name: str, folder: str) -> None:
    """Only the standard library loses its docstrings and its assertions. Others rely on theirs."""
    level = 2 if folder == "stdlib" and "pyodide" not in name else 0
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    (path := OUT / folder / f"{name}c").parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))


def main() -> None:
    sys.path.insert(0, str(APP))
    import_module("website.libraries").install()
    for name in ("website.main", *IMPORTED_LATE):
        import_module(name)
    with zipfile.ZipFile(STDLIB) as stdlib:
        for file in sorted(str(getattr(each, "__file__", "")) for each in sys.modules.values()):
            if (name := file.removeprefix(f"{STDLIB}/")) != file:
                write(stdlib.read(name), name, "stdlib")
    finder = ModuleFinder([str(APP)])  # it finds the late imports too
    for name in ("website.libraries", "website.main"):
        finder.import_hook(name)
    for found in (Path(vars(module)["__file__"] or "") for module in finder.modules.values()):
        if found.suffix == ".py":
            write(found.read_bytes(), str(found.relative_to(APP)), "app")


if __name__ == "__main__":
    main()
