"""The licences of all that the site holds, as one text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from website.build.downloads import PYODIDE

# Pyodide's package has no licence file.
_PYODIDE = f"""\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{PYODIDE.version}

It holds CPython, Copyright (c) 2001 Python Software Foundation; All Rights Reserved, under the
Python Software Foundation License Version 2: https://docs.python.org/3.14/license.html
In this copy, parts of the standard library are left out, and others are compiled to bytecode.

With CPython come bzip2, Expat, HACL*, libffi, libmpdec, SQLite, XZ Utils, zlib and Zstandard, each
under its own licence: https://docs.python.org/3.14/license.html, https://sourceware.org/bzip2/,
https://sqlite.org/copyright.html and https://tukaani.org/xz/

It was built with Emscripten, which is under the MIT License:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""


class Licence(NamedTuple):
    """One licence text of one piece of software."""

    of: str
    text: str


def licence_of_pyodide() -> Licence:
    return Licence(f"{PYODIDE.name} {PYODIDE.version}", _PYODIDE)


def licences_in_wheels(files: Mapping[str, bytes]) -> Iterator[Licence]:
    for name, content in files.items():
        wheel, _, inside = name.partition(".dist-info/")
        if "LICENSE" in inside or "COPYING" in inside:
            yield Licence(wheel.replace("-", " "), content.decode())


def as_one_text(licences: Iterable[Licence]) -> str:
    """Give each text once, under the names of all that have it."""
    names: dict[str, list[str]] = defaultdict(list)
    for of, text in licences:
        names[text.strip()].append(of)
    rule = "=" * 80
    return "".join("\n".join((rule, *its, rule, "", text, "", "")) for text, its in names.items())
