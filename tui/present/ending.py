"""How a game ended for this player, and what they are asked when it cannot go on."""

from netcore.client.scenes import Dilemma, Ending, EndReason, Stall, TableScene
from netcore.formats.report import Status
from netcore.table.events import Reason
from tui.language import _, ngettext, say, sentences
from tui.present.chat import on_being_cut_off
from tui.present.verdict import explain


def ending_words(scene: TableScene, *, exact: bool = False) -> tuple[str, str]:
    """Return a headline and its detail, for a game that is over. `exact` adds the log's steps."""
    assert scene.ending
    verdict = explain(scene.ending.report, exact=exact)
    match scene.ending.why:
        case EndReason.LEFT:
            return _on_leaving(scene)
        case EndReason.STOPPED:
            return _on_stopping(scene, scene.ending)
        case EndReason.REMOVED:
            return _("You were removed."), _on_removal(scene, scene.ending, verdict)
    return _on_the_result(scene, scene.ending, verdict)


def _on_leaving(scene: TableScene) -> tuple[str, str]:
    if scene.only_door_guests:
        return _("You left the table."), _("It stays open until your guests have their result.")
    if len(scene.players) == 2:
        return _("You resigned."), _("The game goes to your opponent.")
    return _("You left the table."), _("The others go on without you.")


def _on_stopping(scene: TableScene, ending: Ending) -> tuple[str, str]:
    debtor, stopped = ending.report.owed_by_seat, _("The game is stopped.")
    if scene.view.seat is None:
        gone = _("You were watching through a player; the game may go on.")
        return _("The picture has gone."), gone
    if debtor is None:
        return stopped, _("Your seat is kept: resume it if the others come back.")
    if debtor == scene.view.seat:
        return stopped, _("It counts against you until you come back and move.")
    headline = _("Your win, unless {name} comes back.", name=scene.names[debtor])
    return headline, _("Your seat is kept, in case they do.")


def _on_removal(scene: TableScene, ending: Ending, verdict: list[str]) -> str:
    report, winner = ending.report, ending.report.winner_seat
    if any(r.seat == scene.view.seat and r.reason == Reason.CHEATED for r in report.removed):
        return sentences(*verdict[1:])
    won = None if winner is None else _("{name} wins.", name=scene.names[winner])
    return sentences(_("The others heard nothing from you in time, and went on."), won)


def _on_the_result(scene: TableScene, ending: Ending, verdict: list[str]) -> tuple[str, str]:
    winner = ending.report.winner_seat
    if winner is None and ending.report.status is not Status.FINISHED:
        return _("No result."), sentences(*verdict)
    outcome = scene.view.game.outcome
    reason = say(outcome.reason) if outcome else _("everyone else is a proven cheat")
    detail = sentences(f"{reason[:1].upper()}{reason[1:]}.", *verdict[1:])
    if winner is None:
        return _("A draw."), detail
    if winner == scene.view.seat:
        return _("You win!"), detail
    return _("{name} wins.", name=scene.names[winner]), detail


def dilemma_in_words(dilemma: Dilemma) -> str:
    match dilemma.stall:
        case Stall.LOG_BEHIND:
            return _("You have missed part of this game, and nobody has sent it to you.")
        case Stall.NO_AGREEMENT:
            return _("The players cannot agree on going on without someone who does not answer.")
        case Stall.LINKS_DROPPING:
            return _("The links to the others keep dropping, and the game is not moving.")
    names, through = dilemma.silent, dilemma.through
    news = _("There is no word from {names}.", names=names)
    if through:
        news = on_being_cut_off(names, (through,))
    if dilemma.stall is Stall.OWED:
        return sentences(news, _("It is your win, unless {name} comes back.", name=names))
    if dilemma.stall is Stall.NEEDED:
        needed = ngettext(
            "The game cannot go on without them.", "The game cannot go on without them.", len(names)
        )
        return sentences(news, needed)
    doubt = None if through else _("Your own link may be the trouble.")
    return sentences(
        news, doubt, _("Too few of you are here to vote, so going on is just for fun.")
    )
