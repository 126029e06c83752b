"""How the end of a game is put to one player."""

from netcore.formats.report import Report, Status
from netcore.formats.verdict import explain
from netcore.node.ending import EndReason
from netcore.node.node import Node
from netcore.table.events import Reason


def ending_words(node: Node, report: Report) -> tuple[str, str]:
    """Return a headline and its detail, for a node whose game is over."""
    table = node.table
    _, *particulars = verdict = explain(report)
    if node.over is EndReason.LEFT and node.only_ssh_guests_remain:
        return "You left the table.", "It stays open until your SSH guests have their result."
    if node.over is EndReason.LEFT and len(table.charter.places) == 2:
        return "You resigned.", "The game goes to your opponent."
    if node.over is EndReason.LEFT:
        return "You left the table.", "The others go on without you."
    if node.over is EndReason.STOPPED and node.person is None:
        return "The picture has gone.", "You were watching through a player; the game may go on."
    if node.over is EndReason.STOPPED and (debtor := report.owed_by_seat) is not None:
        if debtor == node.person:
            return "The game is stopped.", "It counts against you until you come back and move."
        name = table.charter.names[debtor]
        return f"Your win, unless {name} comes back.", "Your seat is kept, in case they do."
    if node.over is EndReason.STOPPED:
        return "The game is stopped.", "Your seat is kept: resume it if the others come back."
    if node.over is EndReason.REMOVED:
        if any(r.seat == node.person and r.reason is Reason.CHEATED for r in table.removals):
            return "You were removed.", " ".join(particulars)
        won = (
            ""
            if report.winner_seat is None
            else f" {table.charter.names[report.winner_seat]} wins."
        )
        return "You were removed.", f"The others heard nothing from you in time, and went on.{won}"
    outcome = table.play.game.outcome
    if report.winner_seat is None and report.status is not Status.FINISHED:
        return "No result.", " ".join(verdict)
    reason = outcome.reason if outcome else "everyone else is a proven cheat"
    detail = " ".join([f"{reason[:1].upper()}{reason[1:]}.", *particulars])
    if report.winner_seat is None:
        return "A draw.", detail
    if report.winner_seat == node.person:
        return "You win!", detail
    return f"{table.charter.names[report.winner_seat]} wins.", detail
