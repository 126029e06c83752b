"""What has been verified already, since that takes about a second a log. Safe to delete."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from netcore.formats.report import Cheat, Participant, RemovedPlayer, Report, Status
from netcore.platform.home import Home
from netcore.storage import lines

FILE = "history-cache-2.jsonl"


class ReportCache:
    def __init__(self, home: Home, is_wanted: Callable[[str], bool]) -> None:
        """`is_wanted` says whether a key's log is still there."""
        self._home = home
        self.reports = lines.read(home, FILE, _report, is_wanted)

    def add(self, key: str, report: Report) -> None:
        self.reports[key] = report
        if report.status is not Status.CORRUPT:  # what cannot be read today may be tomorrow
            lines.add(self._home, FILE, key, asdict(report))


def _report(stored: dict[str, Any]) -> Report:
    typed: dict[str, Any] = {
        "status": Status(stored["status"]),
        "players": tuple(Participant(**each) for each in stored["players"]),
        "removed": tuple(RemovedPlayer(**each) for each in stored["removed"]),
        "cheats": tuple(Cheat(**each) for each in stored["cheats"]),
        "unsigned": tuple(stored["unsigned"]),
        "never_moved": tuple(stored["never_moved"]),
    }
    return Report(**stored | typed)
