"""The site's Python as two archives: the standard library, and our package with its libraries.

What the site imports is compiled to bytecode here, by Pyodide itself, so that no phone has to.
"""

import io
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from website.build.tools import ROOT, SOURCE, run

OURS = ("netcore", "tui", "website")
# Beside the modules: rules pages, catalogs, what a saved replay page is made of, and a table.
DATA = ("*/rules.md", "tui/locales/*/*.md", "*.mo", "*/confusables.json", "*/categories.json")
PAGE = "tui/web/page/"
# Large parts of the standard library that nothing here uses, even late. The rest stays, as source.
UNUSED = (
    *("_pyrepl", "argparse", "bdb", "ctypes", "doctest", "ftplib", "imaplib", "mailbox"),
    *("multiprocessing", "optparse", "pdb", "pickletools", "plistlib", "poplib", "pstats", "pydoc"),
    *("smtplib", "sqlite3", "tarfile", "trace", "unittest", "webbrowser", "wsgiref", "xmlrpc"),
)


def archives(runtime: Path, libraries: Mapping[str, bytes], folder: Path) -> dict[str, bytes]:
    """Return both by name. `runtime` is a folder with Pyodide and libsodium, as the site has them."""
    sources = {**libraries, **dict(_our_files())}
    (runtime / "monsterboo.zip").write_bytes(_zipped(sources))
    shutil.rmtree(out := folder / "bytecode", ignore_errors=True)
    run("node", SOURCE / "build" / "compile.js", runtime, out)
    data = {name: content for name, content in sources.items() if _is_data(name)}
    with zipfile.ZipFile(runtime / "python_stdlib.zip") as stdlib:
        compiled = _files_in(out / "stdlib")
        kept = (n for n in stdlib.namelist() if n.partition("/")[0].partition(".")[0] not in UNUSED)
        source = {name: stdlib.read(name) for name in kept if f"{name}c" not in compiled}
    return {
        "python_stdlib.zip": _zipped(source | compiled),
        "monsterboo.zip": _zipped(data | _files_in(out / "app")),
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
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.pyc")}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, whenever they were written."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return content.getvalue()
