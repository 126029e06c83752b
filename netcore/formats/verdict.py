"""What a log shows, in words that a player understands."""

from itertools import product

from netcore.formats.report import Report, Status
from netcore.games.wording import listed
from netcore.table.evidence import conflict
from netcore.table.table import Table

OLD_PROTOCOL = "Played on protocol 1, where a player who leaves can undo a turn or a Boo."

_DEPARTURES = {
    "left": "left",
    "cheated": "was removed for cheating",
    "silent": "was removed as silent, on the others' word alone,",
}


def explain(report: Report) -> list[str]:
    """The verdict first, then who cheated and who was removed."""
    names = report.names
    won = None if report.winner_seat is None else f"{names[report.winner_seat]} won."
    match report.status:
        case Status.CORRUPT:
            return [f"This log cannot be trusted: {report.problem}.", "That blames no player."]
        case Status.FINISHED:
            lines = [f"{won or 'A draw.'} All {report.steps} steps are valid."]
        case Status.CHEATING:
            lines = [f"Someone cheated, and their own signature proves it. {won or 'Nobody won.'}"]
        case Status.ABANDONED:
            lines = [f"Abandoned, so nobody won: {report.problem}."]
        case Status.UNFINISHED:
            lines = [f"Valid for {report.steps} steps, but {report.problem}."]
    lines += [f"At step {c.step}, {names[c.seat]} {c.what}." for c in report.cheats]
    lines += [f"{names[r.seat]} {_DEPARTURES[r.reason]} at step {r.step}." for r in report.removed]
    if report.never_moved and report.winner_seat is not None:
        absent = listed(names[seat] for seat in report.never_moved)
        lines.append(f"It does not count against {absent}, who signed no move.")
    if report.protocol == 1:
        lines.append(OLD_PROTOCOL)
    return lines


def compare(first: Table, second: Table) -> tuple[bool, str]:
    """Whether two logs of one game agree, and a sentence on how."""
    for number, (ours, theirs) in enumerate(zip(first.steps, second.steps, strict=False)):
        if ours.previous == theirs.previous:
            continue
        pairs = product(*([*t.steps[number - 1].record, *t.step.dones()] for t in (first, second)))
        charges = (conflict(first.charter, *pair) for pair in pairs)
        if charge := next(filter(None, charges), None):
            cause = f"{first.charter.names[charge.seat]} {charge.what}"
        else:
            cause = "one of them went on without someone"
        return False, f"They part ways at step {number - 1}: {cause}."
    if len(first.steps) == len(second.steps):
        return True, "They agree on every step."
    shorter = min(len(first.steps), len(second.steps)) - 1
    return True, f"They agree, but one stops at step {shorter}."
