"""What a log shows, in words."""

from netcore.formats.comparison import Comparison
from netcore.formats.report import Cheat, RemovedPlayer, Report, Status
from netcore.table.events import Reason
from tui.language import _, ngettext, sentences


def explain(report: Report, *, exact: bool = False) -> list[str]:
    """Return the verdict, and then who cheated and who was removed. `exact` adds the steps."""
    names = report.names
    if report.status is Status.CORRUPT:
        verdict = _("This log cannot be trusted: {problem}.", problem=report.problem or "")
        return [verdict, _("That blames no player.")]
    lines = [_verdict(report, exact)]
    lines += [_cheat(names[cheat.seat], cheat, exact) for cheat in report.cheats]
    departure = _departure_with_step if exact else _departure
    lines += [departure(names[removed.seat], removed) for removed in report.removed]
    if report.never_moved and report.winner_seat is not None:
        lines.append(
            ngettext(
                "It does not count against {names}, who signed no move.",
                "It does not count against {names}, who signed no move.",
                len(report.never_moved),
                names=tuple(names[seat] for seat in report.never_moved),
            )
        )
    if report.protocol == 1:
        lines.append(_("Played on protocol 1, where a player who leaves can undo a turn or a Boo."))
    return lines


def _verdict(report: Report, exact: bool) -> str:
    seat, problem, steps = report.winner_seat, report.problem or "", report.steps
    won = None if seat is None else _("{name} won.", name=report.names[seat])
    match report.status:
        case Status.FINISHED if exact:
            valid = ngettext("Its {count} step is valid.", "All {count} steps are valid.", steps)
            return sentences(won or _("A draw."), valid)
        case Status.FINISHED:
            return sentences(won or _("A draw."), _("Every move was checked, and nobody cheated."))
        case Status.CHEATING:
            cheated = _("Someone cheated, and their own signature proves it.")
            return sentences(cheated, won or _("Nobody won."))
        case Status.ABANDONED:
            return _("Abandoned, so nobody won: {problem}.", problem=problem)
        case Status.UNFINISHED if exact:
            return ngettext(
                "Valid for {count} step, but {problem}.",
                "Valid for {count} steps, but {problem}.",
                steps,
                problem=problem,
            )
    return _("Every move so far is fair, but {problem}.", problem=problem)


def _cheat(name: str, cheat: Cheat, exact: bool) -> str:
    if exact:
        return _("At step {step}, {name} {deed}.", step=cheat.step, name=name, deed=cheat.what)
    return _("{name} cheated: they {deed}.", name=name, deed=cheat.what)


def _departure_with_step(name: str, removed: RemovedPlayer) -> str:
    step = removed.step
    if removed.reason == Reason.LEFT:
        return _("{name} left at step {step}.", name=name, step=step)
    if removed.reason == Reason.CHEATED:
        return _("{name} was removed for cheating at step {step}.", name=name, step=step)
    return _(
        "{name} was removed as silent, on the others' word alone, at step {step}.",
        name=name,
        step=step,
    )


def _departure(name: str, removed: RemovedPlayer) -> str:
    if removed.reason == Reason.LEFT:
        return _("{name} left before the end.", name=name)
    if removed.reason == Reason.CHEATED:
        return _("{name} was removed for cheating.", name=name)
    return _("{name} was removed for not answering, on the others' word alone.", name=name)


def status_word(status: Status) -> str:
    return {
        Status.CORRUPT: _("corrupt"),
        Status.CHEATING: _("cheating"),
        Status.UNFINISHED: _("unfinished"),
        Status.ABANDONED: _("abandoned"),
        Status.FINISHED: _("finished"),
    }[status]


def comparison_in_words(compared: Comparison) -> str:
    """Say how two logs of one game stand to each other."""
    step = compared.step
    if step is None:
        return _("They agree on every step.")
    if compared.agree:
        return _("They agree, but one stops at step {step}.", step=step)
    if not compared.culprit:
        return _("They part ways at step {step}: one of them went on without someone.", step=step)
    name, deed = compared.culprit
    return _("They part ways at step {step}: {name} {deed}.", step=step, name=name, deed=deed)
