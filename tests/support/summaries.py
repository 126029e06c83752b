"""Summaries of logs: real ones, and those of games that are only pretended."""

from netcore.formats.report import Status
from netcore.room.log_summary import LogStage, LogSummary, SeatSummary
from tests.support.tables import log_bytes, read_bytes


def summary_of(records):
    """Summarise a log as a member who has fetched it would."""
    reading = read_bytes(log_bytes(records))
    assert reading.report.status is not Status.CORRUPT, reading.report.problem
    return LogSummary.of(reading.table)


def pretended(charter, winner, *, finished=True):
    """Make up the summary of a game in which all have moved and, if it is finished, signed."""
    people, nobody = charter.people(charter.seats), frozenset()
    seats = tuple(
        SeatSummary(
            p.member.name, "" if p.bot else p.member.fingerprint, charter.person(at), 1, None
        )
        for at, p in enumerate(charter.places)
    )
    return LogSummary(
        *(charter.game_id, charter.room, charter.series_game, charter.terms, seats),
        stage=LogStage.FINISHED if finished else LogStage.OPEN,
        winner=winner,
        head=charter.game_id,
        chain=bytes(16),
        moves=b"",
        moved=frozenset(charter.seats),
        staying=people,
        voted_out=nobody,
        cheats=nobody,
        signers=people if finished else nobody,
        owing=nobody,
    )
