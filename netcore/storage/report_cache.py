"""What has been verified already, since that takes about a second a log. Safe to delete."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from netcore.formats.report import Cheat, Participant, RemovedPlayer, Report, Status
from netcore.ports.store import Store
from netcore.storage import lines

FILE = "history-cache-2.jsonl"


class ReportCache:
    """The reports of the logs that have been verified, by the key of their log."""

    def __init__(self, store: Store, is_wanted: Callable[[str], bool]) -> None:
        """`is_wanted` says whether a key's log is still there."""
        self._store = store
        self.reports = lines.read(store, FILE, _report, is_wanted)

    def add(self, key: str, report: Report) -> None:
        self.reports[key] = report
        if report.status is not Status.CORRUPT:  # what cannot be read today may be tomorrow
            lines.add(self._store, FILE, key, asdict(report))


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
