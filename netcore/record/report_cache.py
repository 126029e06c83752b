"""What has been verified already, since that takes about a second a log. Safe to delete."""

from collections.abc import Set
from dataclasses import asdict
from typing import Any

from netcore.record import lines
from netcore.record.home import Home
from netcore.record.report import Cheat, Participant, Removed, Report, Status

FILE = "history-cache-2.jsonl"


class ReportCache:
    def __init__(self, home: Home, wanted: Set[str]) -> None:
        """`wanted` has a key for each log as it is now."""
        self._home = home
        self.reports = lines.read(home, FILE, _report, wanted.__contains__)

    def add(self, key: str, report: Report) -> None:
        self.reports[key] = report
        if report.status is not Status.CORRUPT:  # what cannot be read today may be tomorrow
            lines.add(self._home, FILE, key, asdict(report))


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
