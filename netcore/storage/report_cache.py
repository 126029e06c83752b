"""What has been verified already, since that takes about a second a log. Safe to delete."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from netcore.formats.report import Cheat, Participant, RemovedPlayer, Report, Status
from netcore.phrases import Filling, InEnglish, Phrase
from netcore.ports.store import Store
from netcore.storage import lines

FILE = "history-cache-3.jsonl"


class ReportCache:
    """The reports of the logs that have been verified, by the key of their log."""

    def __init__(self, store: Store, is_wanted: Callable[[str], bool]) -> None:
        """`is_wanted` says whether a key's log is still there."""
        self._store = store
        self.reports = lines.read(store, FILE, _report, is_wanted)

    def add(self, key: str, report: Report) -> None:
        self.reports[key] = report
        if report.status is not Status.CORRUPT:  # what cannot be read today may be tomorrow
            lines.add(self._store, FILE, key, _stored(report))


def _stored(report: Report) -> dict[str, Any]:
    """Keep the problem and the cheats as phrases, so that they can be read in any language."""
    cheats = [asdict(cheat) | {"what": _stored_filling(cheat.what)} for cheat in report.cheats]
    return asdict(report) | {"problem": _stored_filling(report.problem or ""), "cheats": cheats}


def _stored_filling(filling: Filling) -> object:
    match filling:
        case InEnglish():
            return _stored_filling(filling.phrase)
        case Phrase():
            places = {name: _stored_filling(each) for name, each in filling.places}
            return {"message": filling.message, "plural": filling.plural, "places": places}
        case tuple():
            return list(map(_stored_filling, filling))
    return filling


def _filling(stored: Any) -> Filling:
    if isinstance(stored, dict):
        return _phrase(stored)
    return tuple(map(_filling, stored)) if isinstance(stored, list) else stored


def _phrase(stored: dict[str, Any]) -> Phrase:
    places = tuple((name, _filling(each)) for name, each in stored["places"].items())
    return Phrase(stored["message"], places, stored["plural"])


def _report(stored: dict[str, Any]) -> Report:
    typed: dict[str, Any] = {
        "status": Status(stored["status"]),
        "players": tuple(Participant(**each) for each in stored["players"]),
        "removed": tuple(RemovedPlayer(**each) for each in stored["removed"]),
        "cheats": tuple(
            Cheat(**each | {"what": InEnglish.of(_phrase(each["what"]))})
            for each in stored["cheats"]
        ),
        "problem": InEnglish.of(_phrase(stored["problem"])) if stored["problem"] else None,
        "unsigned": tuple(stored["unsigned"]),
        "never_moved": tuple(stored["never_moved"]),
    }
    return Report(**stored | typed)
