"""The wins of an evening."""

from netcore.record.report import Report
from netcore.table.charter import Charter, Member


class Score:
    def __init__(self) -> None:
        self._winners: dict[bytes, tuple[str, str] | None] = {}  # by game id

    def record(self, charter: Charter, report: Report | None) -> None:
        """How a game stands now. It counts once, and late evidence can still take a win back."""
        seat = report.winner_seat if report and report.contested else None
        self._winners[charter.game_id] = None if seat is None else _who(charter.places[seat].member)

    def wins(self, member: Member) -> int:
        return list(self._winners.values()).count(_who(member))


def _who(member: Member) -> tuple[str, str]:
    """Bots share their owner's identity, so the name counts too."""
    return member.fingerprint, member.name
