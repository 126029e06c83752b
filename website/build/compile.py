"""Runs in Pyodide, by `compile.js`: imports the site, and writes bytecode for what it needs.

So a build fails if the site imports something that a browser lacks.
"""

import ast
import encodings
import importlib.util
import marshal
import re
import sys
import zipfile
from importlib import import_module
from modulefinder import ModuleFinder
from pathlib import Path

APP, OUT = Path("/app"), Path("/out")
STDLIB = next(place for place in sys.path if place.endswith(".zip"))
# Python asks for these by itself.
ENCODINGS = ("ascii", "cp437", "idna", "latin_1", "punycode")
# These are imported only on another system, for a type checker, or for what the site never does.
NEVER_REACHED = (
    *("__pypy__", "ctypes", "fcntl", "filelock", "ifaddr", "importlib_metadata", "linkify_it"),
    *("platformdirs", "plistlib", "resource", "typing_extensions", "webbrowser"),
)
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a header's word that no source is to be compared


def write(source: bytes, name: str, folder: str) -> None:
    """Only the standard library loses its docstrings and its assertions. Others rely on theirs."""
    level = 2 if folder == "stdlib" and "pyodide" not in name else 0
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    (path := OUT / folder / f"{name}c").parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))


def import_all_of(module: Path) -> None:
    """Import all that a module may come to ask of the standard library and of the stand-ins."""
    is_ours = module.relative_to(APP).parts[0] in ("netcore", "tui", "website")
    for node in ast.walk(ast.parse(module.read_bytes())):
        match node:
            case ast.Import([ast.alias(name), *_]) | ast.ImportFrom(str(name), level=0):
                package = name.partition(".")[0]
                if package not in NEVER_REACHED and not (APP / package).exists():
                    exec(compile(ast.Module([node], []), module, "exec"), {})
            case ast.Constant(str(text)) if is_ours and re.fullmatch(r"[\w-]+", text, re.ASCII):
                encodings.search_function(text.lower())  # which imports any that has this name


def main() -> None:
    sys.path.insert(0, str(APP))
    import_module("website.libraries").install()
    for name in ("website.main", "lzma", *(f"encodings.{each}" for each in ENCODINGS)):
        import_module(name)
    finder = ModuleFinder([str(APP)])  # it finds the late imports too
    for name in ("website.libraries", "website.main"):
        finder.import_hook(name)
    for found in (Path(vars(module)["__file__"] or "") for module in finder.modules.values()):
        if found.suffix == ".py":
            import_all_of(found)
            write(found.read_bytes(), str(found.relative_to(APP)), "app")
    with zipfile.ZipFile(STDLIB) as stdlib:
        for file in sorted(str(getattr(each, "__file__", "")) for each in sys.modules.values()):
            if (name := file.removeprefix(f"{STDLIB}/")) != file:
                write(stdlib.read(name), name, "stdlib")


if __name__ == "__main__":
    main()
