"""Checks a log offline, by feeding it to the same table that checks live play."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from netcore import catalog
from netcore.errors import Malformed, TooNew
from netcore.formats import log
from netcore.formats.framing import LOG_MAGIC, Records
from netcore.formats.report import Cheat, Participant, RemovedPlayer, Report, Status
from netcore.games.needs import Seat
from netcore.phrases import InEnglish, Phrase, phrase, plural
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
) -> Generator[Table, None, Reading]:
    """Verify a log in pieces: it yields the table after each record."""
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
            yield table
    except TooNew as error:
        return unreadable(error.reason)
    except Malformed as error:
        if table is None:
            return unreadable(
                phrase("{why}, in its charter", why=error.reason) if records.start else error.reason
            )
        problem = phrase(
            "{why}, at byte {start:,} (step {step})",
            why=error.reason,
            start=records.start,
            step=table.step.number,
        )
        blameless = replace(report_on(table), **_NO_VERDICT)
        return Reading(
            replace(blameless, status=Status.CORRUPT, problem=InEnglish.of(problem)), table
        )
    if table is None:
        return unreadable(phrase("it is cut short before the end of its charter"))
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
        problem = phrase(
            "{name} {deed}, at step {step}",
            name=charter.names[first.seat],
            deed=first.what,
            step=first.step,
        )
    elif abandoned:
        status, problem = Status.ABANDONED, phrase("half or more of the people were gone")
    elif table.finished:
        status = Status.FINISHED
    elif table.ended:
        status, problem = Status.UNFINISHED, _too_few_signed(table, leader)
    else:
        status, problem = Status.UNFINISHED, _ends_early(table)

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
        cheats=tuple(
            Cheat(names[c.seat], c.seat, c.step, InEnglish.of(c.what)) for c in table.charges
        ),
        problem=InEnglish.of(problem) if problem else None,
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


def _ends_early(table: Table) -> Phrase:
    if table.debtor is None:
        return phrase("it ends before the result")
    name = table.charter.names[table.debtor]
    return phrase("it ends before the result, with the next message owed by {name}", name=name)


def _too_few_signed(table: Table, leader: Seat | None) -> Phrase:
    names = table.charter.names
    missing = tuple(names[seat] for seat in table.unsigned or sorted(table.step.people))
    result = phrase("a draw") if leader is None else phrase("{name}'s win", name=names[leader])
    return plural(
        "too few players have signed the result: it would be {result}, but {names} did not sign",
        "too few players have signed the result: it would be {result}, but {names} did not sign",
        len(missing),
        result=result,
        names=missing,
    )


def unreadable(problem: Phrase) -> Reading:
    return Reading(Report(Status.CORRUPT, problem=InEnglish.of(problem)))
