"""Files of keyed JSON lines, each with a checksum and added as soon as it is known.

So an interruption loses nothing, two programs can add at once, and damage costs only the lines
that it touches. None of them is worth stopping for, so nothing here raises.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from zlib import crc32

from netcore.errors import Malformed, Problem
from netcore.platform.home import Home

MAX_FILE_BYTES = 1 << 26  # about 70,000 reports
MAX_STALE = 100  # lines of no use, after which the file is written afresh

_NONSENSE = (ValueError, TypeError, KeyError, AttributeError, RecursionError, Malformed)

T = TypeVar("T")


def add(home: Home, name: str, key: str, value: object) -> None:
    text, path = json.dumps([key, value]).encode(), home.path / name
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "ab", opener=partial(os.open, mode=0o600)) as file:
            # It begins with its line end, so that it never joins one that was torn.
            file.write(b"\n%08x %b" % (crc32(text), text))


def read(
    home: Home, name: str, parse: Callable[[Any], T], wanted: Callable[[str], bool]
) -> dict[str, T]:
    """The latest sound value for each key that is still wanted."""
    try:
        with (home.path / name).open("rb") as file:
            lines = list(filter(None, file.read(MAX_FILE_BYTES).split(b"\n")))
    except OSError:
        return {}
    values, kept = {}, {}
    for line in lines:
        checksum, _, text = line.partition(b" ")
        if checksum == b"%08x" % crc32(text):
            with suppress(*_NONSENSE):
                key, value = json.loads(text)
                if wanted(key := str(key)):
                    values[key], kept[key] = parse(value), line
    if len(lines) - len(kept) > MAX_STALE or sum(map(len, lines)) > MAX_FILE_BYTES // 2:
        with suppress(Problem):
            home.save(name, b"".join(b"\n" + line for line in kept.values()))
    return values
