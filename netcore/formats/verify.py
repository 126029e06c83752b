"""Checks a log offline, by feeding it to the same table that checks live play."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from netcore import catalog
from netcore.errors import Malformed, TooNew
from netcore.formats import log
from netcore.formats.framing import LOG_MAGIC, Records
from netcore.formats.report import Cheat, Participant, RemovedPlayer, Report, Status
from netcore.games.needs import Seat
from netcore.games.wording import listed
from netcore.table.events import Reason
from netcore.table.table import Table

_NO_VERDICT: dict[str, Any] = {
    **dict.fromkeys(("winner", "winner_seat", "unconfirmed_winner_seat", "owed_by_seat")),
    **dict.fromkeys(("removed", "cheats", "unsigned"), ()),
}

AfterRecord = Callable[[Table, float], None]  # told after each record, with the fraction read


@dataclass(frozen=True, slots=True)
class Reading:
    """What came of reading a log: its report, and the table that it led to."""

    report: Report
    table: Table | None = None  # as far as the log is valid


def read_stream(
    file: BinaryIO, watch: AfterRecord | None = None, find: log.FindRules = catalog.find
) -> Reading:
    size = file.seek(0, 2)
    file.seek(0)
    records = Records(file, LOG_MAGIC)
    table = None
    try:
        for record in records:
            if table is None:
                table = log.open_table(record, records.version, find)
            else:
                log.apply(table, *log.read_record(table.charter, record))
            if watch:
                watch(table, min(1.0, file.tell() / size))
    except TooNew as error:
        return unreadable(str(error))
    except Malformed as error:
        if table is None:
            return unreadable(f"{error}, in its charter" if records.start else str(error))
        problem = f"{error}, at byte {records.start:,} (step {table.step.number})"
        blameless = replace(report_on(table), **_NO_VERDICT)
        return Reading(replace(blameless, status=Status.CORRUPT, problem=problem), table)
    if table is None:
        return unreadable("it is cut short before the end of its charter")
    return Reading(report_on(table), table)


def report_on(table: Table) -> Report:
    charter = table.charter
    names = [place.member.name for place in charter.places]
    abandoned = table.abandoned or not table.remaining
    leader = None if abandoned else _would_win(table)
    winner = leader if table.finished or not table.ended else None
    moved, debtor = table.moved, table.debtor

    problem = None
    if table.charges:
        first = table.charges[0]
        status = Status.CHEATING
        problem = f"{charter.names[first.seat]} {first.what}, at step {first.step}"
    elif abandoned:
        status, problem = Status.ABANDONED, "half or more of the people were gone"
    elif table.finished:
        status = Status.FINISHED
    elif table.ended:
        status, problem = Status.UNFINISHED, _too_few_signed(table, leader)
    else:
        owed = "" if debtor is None else f", with the next message owed by {charter.names[debtor]}"
        status, problem = Status.UNFINISHED, f"it ends before the result{owed}"

    return Report(
        status,
        game=charter.terms.game,
        variant=table.play.game.variant,
        game_id=charter.game_id.hex(),
        started=charter.started,
        players=tuple(
            Participant(p.member.name, p.member.fingerprint, p.bot, p.keeper)
            for p in charter.places
        ),
        winner=None if winner is None else names[winner],
        winner_seat=winner,
        steps=table.step.number,
        final_hash=table.step.previous.hex(),
        removed=tuple(
            RemovedPlayer(
                names[r.seat], r.seat, r.reason is not Reason.SILENT, r.reason.value, r.step
            )
            for r in table.removals
        ),
        cheats=tuple(Cheat(names[c.seat], c.seat, c.step, c.what) for c in table.charges),
        problem=problem,
        protocol=charter.protocol,
        unconfirmed_winner_seat=leader if winner is None else None,
        unsigned=tuple(table.unsigned),
        never_moved=tuple(seat for seat in charter.seats if seat not in moved),
        owed_by_seat=debtor,
    )


def _would_win(table: Table) -> Seat | None:
    """Who wins if the result stands."""
    charter, outcome = table.charter, table.play.game.outcome
    seat = outcome.winner if outcome else table.last_uncharged
    cheats = charter.people(charge.seat for charge in table.charges)
    return None if seat is None or charter.person(seat) in cheats else seat


def _too_few_signed(table: Table, leader: Seat | None) -> str:
    names = table.charter.names
    result = "a draw" if leader is None else f"{names[leader]}'s win"
    missing = listed(names[seat] for seat in table.unsigned or sorted(table.step.people))
    return (
        f"too few players have signed the result: it would be {result}, but {missing} did not sign"
    )


def unreadable(problem: str) -> Reading:
    return Reading(Report(Status.CORRUPT, problem=problem))
