"""What has been verified already, since that takes about a second a log. Safe to delete.

Each report is a line of its own with a checksum, added as soon as it is known. So an interruption
loses nothing, two programs can add at once, and damage costs only the lines that it touches.
"""

import json
import os
from collections.abc import Set
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any
from zlib import crc32

from netcore.errors import Problem
from netcore.record.home import Home
from netcore.record.report import Cheat, Participant, Removed, Report, Status

FILE = "history-cache-2.jsonl"
MAX_FILE_BYTES = 1 << 26  # about 70,000 games
MAX_STALE = 100  # lines of no use, after which the file is written afresh


class ReportCache:
    def __init__(self, home: Home, wanted: Set[str]) -> None:
        """`wanted` has a key for each log as it is now."""
        self._home = home
        lines = self._lines()
        entries = filter(None, map(_entry, lines))
        self.reports = {key: report for key, report in entries if key in wanted}
        if len(lines) - len(self.reports) > MAX_STALE or sum(map(len, lines)) > MAX_FILE_BYTES // 2:
            with suppress(Problem):
                home.save(FILE, b"".join(_line(*each) for each in self.reports.items()))

    def add(self, key: str, report: Report) -> None:
        self.reports[key] = report
        if report.status is not Status.CORRUPT:  # what cannot be read today may be tomorrow
            private = partial(os.open, mode=0o600)
            with suppress(OSError), open(self._home.path / FILE, "ab", opener=private) as file:
                file.write(_line(key, report))

    def _lines(self) -> list[bytes]:
        try:
            with (self._home.path / FILE).open("rb") as file:
                return list(filter(None, file.read(MAX_FILE_BYTES).split(b"\n")))
        except OSError:
            return []


def _line(key: str, report: Report) -> bytes:
    """It begins with its line end, so that it never joins one that was torn."""
    text = json.dumps([key, asdict(report)]).encode()
    return b"\n%08x %b" % (crc32(text), text)


def _entry(line: bytes) -> tuple[str, Report] | None:
    checksum, _, text = line.partition(b" ")
    if checksum == b"%08x" % crc32(text):
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            key, fields = json.loads(text)
            return str(key), _report(fields)
    return None


def _report(stored: dict[str, Any]) -> Report:
    typed: dict[str, Any] = {
        "status": Status(stored["status"]),
        "players": tuple(Participant(**each) for each in stored["players"]),
        "removed": tuple(Removed(**each) for each in stored["removed"]),
        "cheats": tuple(Cheat(**each) for each in stored["cheats"]),
        "unsigned": tuple(stored["unsigned"]),
        "never_moved": tuple(stored["never_moved"]),
    }
    return Report(**stored | typed)
