"""The duel's narrow board: its parts one above another, as many as there is room for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from netcore.games.needs import Seat
from netcore.games.terrible.state import SEATS
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_sprite
from tui.drawing.faces import HEAD, draw_bubble
from tui.games.terrible import art, cards, hands, middle, players, zones
from tui.games.terrible.cards import SPRITE
from tui.games.terrible.message import USUAL_ROWS, Message
from tui.games.terrible.players import AnyDuelBoard, kind_on, zone_of


class _Part(NamedTuple):
    rows: int
    draw: Callable[[Region], object]


class NarrowTable:
    """Draws one frame of the narrow board, at the bottom of an area."""

    def __init__(self, board: AnyDuelBoard, canvas: Canvas, area: Region) -> None:
        self._board, self._canvas, self._area = board, canvas, area

    def draw(self) -> int:
        """Return the rows that are left above it."""
        area = self._area
        for rows, draw in reversed(self._parts()):
            area, own = area.split_horizontal(area.height - rows)
            draw(own)
        return area.height

    def _parts(self) -> list[_Part]:
        """Return the parts from top to bottom. The least needed shrink or go, until they fit."""
        board, canvas, (cells, height) = self._board, self._canvas, self._area.size
        below_head = max(len(players.narrow_rows(board, seat, cells // 2 - 1)) for seat in SEATS)
        panels = _Part(HEAD.height + below_head, partial(self._halves, players.draw_narrow_player))
        if middle.is_dealing(board):
            progress = _Part(2, partial(board.draw_progress, canvas))
            return [panels, _Part(1, canvas.fill), progress, _Part(1, canvas.fill)]
        said = Message(board, cells)
        message = _Part(said.rows, partial(said.draw, canvas))
        roomy_message = message._replace(rows=max(said.rows, USUAL_ROWS))
        pictured, flat = self._middle(with_picture=True), self._middle(with_picture=False)
        stacks, (title, hand) = _Part(1, self._stacks), self._hand()
        rule = _Part(1, self._rule)
        layouts = (
            [panels, rule, pictured, stacks, roomy_message, title, hand],
            [panels, rule, pictured, stacks, message, hand],
            [panels, flat, stacks, message, title, hand],
            [panels, flat, stacks, message, hand],
            [panels, flat, message, hand],
            [panels, message, hand],
        )
        fitting = (parts for parts in layouts if sum(part.rows for part in parts) <= height)
        return next(fitting, [message, hand])

    def _halves(
        self, draw: Callable[[AnyDuelBoard, Canvas, Seat, Region], None], area: Region
    ) -> None:
        """Draw something for each seat, with the player's own on the left."""
        near = self._board.seat or 0
        for seat, half in zip((near, 1 - near), area.split_vertical(area.width // 2), strict=True):
            draw(self._board, self._canvas, seat, half.shrink((0, 0, 0, 1)))

    def _rule(self, area: Region) -> None:
        self._canvas.write(area.x + 1, area.y, "─" * (area.width - 2), "faint")

    def _middle(self, *, with_picture: bool) -> _Part:
        board, canvas = self._board, self._canvas
        if throws := board.shown.zone(zones.THROWS):
            rows = 1 + middle.THROW.height * with_picture
            return _Part(rows, lambda area: middle.draw_throws(canvas, area, throws))
        (card,) = zone_of(board, zones.MIDDLE).cards
        kind, indent = kind_on(board, card), 1 + (SPRITE.width + 2) * with_picture
        lines = cards.flat_rows(kind, card, self._area.width - indent - 2)
        if not with_picture:  # its name goes on a rule, or it would seem to be a monster in play
            lines[0] = [("─ ", "faint"), *lines[0], (" ", "")]

        def draw(area: Region) -> None:
            area = area.translate((middle.shake(board, canvas), 0))
            if with_picture:
                draw_sprite(
                    canvas, Region(area.x + 1, area.y, *SPRITE), art.SPRITES[kind], art.ink(kind)
                )
            else:
                self._rule(area)
            for y, line in enumerate(lines, area.y):
                canvas.write(area.x + indent, y, line)

        return _Part(max(len(lines), SPRITE.height * with_picture), draw)

    def _stacks(self, row: Region) -> None:
        """Draw the stacks, or while someone speaks, their words."""
        board = self._board
        if not board.safe.speakers:
            middle.draw_stacks(board, self._canvas, row)
            return
        seat = board.safe.speakers[-1]
        x = row.x + 1 if seat == (board.seat or 0) else row.x + row.width // 2
        draw_bubble(self._canvas, row, x, board.speech(seat), board.seats[seat].avatar)

    def _hand(self) -> tuple[_Part, _Part]:
        """Return the title and the cards."""
        board, canvas = self._board, self._canvas
        if board.seat is None:
            rows = max(map(len, board.game.hands))
            return _Part(0, canvas.fill), _Part(rows, partial(self._halves, hands.draw_open_hand))
        entries = hands.entries(board)
        rows = cards.fewest_rows(entries, self._area.width)
        title = _Part(1, partial(hands.draw_title, board, canvas))
        return title, _Part(rows, lambda area: cards.draw_list(canvas, area, entries))
