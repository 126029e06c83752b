"""The count of the cards seen, held and claimed, as a note beside the board."""

from netcore.games.boo import MonsterBoo, count
from netcore.games.boo.cards import trait
from tui.drawing.canvas import Run, width
from tui.drawing.notes import Note, NoteLine
from tui.games.board import Board

NAME_CELLS, ROW_CELLS = 9, 21


def count_note(board: Board[MonsterBoo]) -> Note:
    view = board.shown
    side = view.game.side_after_boo
    on_piles = {trait(monster, side) for monster in view.game.monsters}
    rows = count.rows(view, side)
    lines: list[NoteLine] = [(f"{'':6} seen held said", "muted")]
    lines += (_row(row, row.kind in on_piles) for row in rows)
    for seat, caught, challenged in count.records(view):
        name = board.title(seat, NAME_CELLS)
        figure = f"caught {caught}/{challenged}".rjust(ROW_CELLS - width(name))
        lines.append([(name, board.ink(seat)), (figure, "text" if caught else "muted")])
    if aside := count.set_aside(view):
        lines.append((f"{aside} set aside, unseen", "muted"))
    title = f"{rows[0].exist} each, {rows[-1].exist} Fairies"
    return title if view.game.decks == 1 else f"{rows[0].exist} each at most", lines, "teal"


def _row(row: count.KindCount, is_on_a_pile: bool) -> Run:
    figures = "".join(f"{figure or '·':>5}" for figure in (row.seen, row.held, row.claimed))
    ink = "bold bad" if row.is_too_many else "bold text" if is_on_a_pile else "muted"
    return f"{row.kind:<6}{figures}{'!' * row.is_too_many}", ink
