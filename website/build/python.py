"""The site's Python as two archives: the standard library, and our package with its libraries.

What the site imports is compiled to bytecode here, by Pyodide itself, so that no phone has to.
"""

import io
import lzma
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from website.build.tools import ROOT, SOURCE, run

OURS = ("netcore", "tui", "website")
# Beside the bytecode: rules pages, catalogs, a table, msgpack's C, and a saved replay page's parts.
DATA = (
    "*/rules.md",
    "tui/locales/*/*.md",
    "*.mo",
    "*/confusables.json",
    "*/categories.json",
    "*.so",
)
PAGE = "tui/web/page/"
# Of these parts of the standard library, only what is compiled stays. Of the others, all does.
SELDOM_USED = (
    *("_pyrepl", "argparse", "bdb", "ctypes", "doctest", "email", "encodings", "ftplib", "http"),
    *("imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "plistlib"),
    *("poplib", "pstats", "pydoc", "smtplib", "sqlite3", "tarfile", "trace", "unittest"),
    *("webbrowser", "wsgiref", "xml", "xmlrpc"),
)


def archives(runtime: Path, libraries: Mapping[str, bytes], folder: Path) -> dict[str, bytes]:
    """Return both by name. `runtime` has Pyodide and libsodium, under their names on the site."""
    sources = {**libraries, **dict(_our_files())}
    (runtime / "sources.zip").write_bytes(_zipped(sources, zipfile.ZIP_STORED))
    shutil.rmtree(out := folder / "bytecode", ignore_errors=True)
    run("node", SOURCE / "build" / "compile.js", runtime, out)
    data = {name: content for name, content in sources.items() if _is_data(name)}
    with zipfile.ZipFile(runtime / "python_stdlib.zip") as stdlib:
        compiled = _files_in(out / "stdlib")
        kept = (
            n for n in stdlib.namelist() if n.partition("/")[0].partition(".")[0] not in SELDOM_USED
        )
        source = {name: stdlib.read(name) for name in kept if f"{name}c" not in compiled}
    ours = _zipped(data | _files_in(out / "app"), zipfile.ZIP_STORED)
    return {
        "python_stdlib.zip": _zipped(source | compiled, zipfile.ZIP_DEFLATED),
        # Packed as a whole, it is two fifths smaller.
        "monsterboo.zip.xz": lzma.compress(ours),
    }


def _our_files() -> Iterator[tuple[str, bytes]]:
    for path in (path for package in OURS for path in (ROOT / package).rglob("*.*")):
        name = path.relative_to(ROOT).as_posix()
        if path.suffix == ".py" or _is_data(name):
            yield name, path.read_bytes()


def _is_data(name: str) -> bool:
    is_of_the_page = name.startswith(PAGE) and name.endswith((".js", ".css", ".html"))
    return is_of_the_page or any(map(Path(name).match, DATA))


def _files_in(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.pyc")
    }


def _zipped(files: Mapping[str, bytes], method: int) -> bytes:
    """The same files give the same bytes, whenever they were written."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method, 9)
    return content.getvalue()
