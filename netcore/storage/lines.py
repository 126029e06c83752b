"""Files of keyed JSON lines, each with a checksum and added as soon as it is known.

So an interruption loses nothing, two programs can add at once, and damage costs only the lines
that it touches. None of them is worth stopping for, so nothing here raises.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from zlib import crc32

from netcore.errors import Malformed, Problem
from netcore.ports.store import Store

MAX_FILE_BYTES = 1 << 26  # about 70,000 reports
MAX_STALE = 100  # lines of no use, after which the file is written afresh

_NONSENSE = (ValueError, TypeError, KeyError, AttributeError, RecursionError, Malformed)

T = TypeVar("T")


def add(store: Store, name: str, key: str, value: object) -> None:
    text = json.dumps([key, value]).encode()
    with suppress(OSError):
        # It begins with its line end, so that it never joins one that was torn.
        store.append(name, b"\n%08x %b" % (crc32(text), text))


def read(
    store: Store, name: str, parse: Callable[[Any], T], wanted: Callable[[str], bool] = bool
) -> dict[str, T]:
    """Return the latest sound value for each key that is still wanted."""
    try:
        with store.open(name) as file:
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
            store.save(name, b"".join(b"\n" + line for line in kept.values()))
    return values
