"""The board of a game that has none of its own."""

from textual.geometry import Region, Size

from netcore.games.base import Game
from tui.drawing.canvas import Canvas, fit, wrap
from tui.games.board import Board, side_width

FEWEST_ROWS = 4  # rows kept for the choices, however much there is to describe
HEADLINE_ROWS = 3


class PlainBoard(Board[Game]):
    """Describes the table in sentences, above a list of the moves."""

    def side(self, size: Size) -> Region:
        return Region(size.width - (cells := side_width(size.width)), 0, cells, size.height)

    def draw(self, canvas: Canvas) -> None:
        area = canvas.region.split_vertical(self.side(canvas.region.size).x)[0]
        self._draw_in(canvas, area.shrink((1, 2, 1, 2)))

    def draw_narrow(self, canvas: Canvas, area: Region) -> int:
        self._draw_in(canvas, area.shrink((0, 1, 0, 1)))
        return 0

    def _draw_in(self, canvas: Canvas, area: Region) -> None:
        text, ink = self.headline
        lines = [line for each in self.shown.description for line in wrap(each, area.width)]
        room = area.height - min(len(wrap(text, area.width)), HEADLINE_ROWS) - 2
        room -= FEWEST_ROWS * bool(self.shown.zones)
        if len(lines) > room:
            lines[room - 1 :] = ["…"]
        for row, line in enumerate(lines, area.y):
            canvas.write(area.x, row, line)
        y = area.y + len(lines)
        canvas.fill(Region(area.x, y, area.width, 1), "faint", "─")
        y += 1 + canvas.paragraph(Region(area.x, y + 1, area.width, HEADLINE_ROWS), text, ink)
        self._draw_choices(canvas, Region(area.x, y, area.width, area.bottom - y - 1))
        self.draw_buttons(canvas, Region(area.x, area.bottom - 1, area.width, 1), {"pass": "muted"})

    def _draw_choices(self, canvas: Canvas, area: Region) -> None:
        cards = [card for zone in self.shown.zones for card in zone.cards]
        chosen = next((place for place, card in enumerate(cards) if card.chosen), 0)
        first = max(min(chosen - area.height // 2, len(cards) - area.height), 0)
        for y, card in zip(area.line_range, cards[first:], strict=False):
            runs = [
                (f"{'►' if card.chosen else ' '} {self.key(card.action) or ' '} ", "bold accent"),
                (f" {fit(card.name, area.width - 8)} ", "bold reverse" * card.chosen),
            ]
            canvas.write(area.x, y, runs)
            canvas.clickable(Region(area.x, y, area.width, 1), card.action)
        ends = (
            ("↑", "previous", area.y, first),
            ("↓", "next", area.bottom - 1, cards[first + area.height :]),
        )
        for arrow, id, y, is_more in ends:
            if is_more:
                canvas.write(area.right - 1, y, arrow, "bold accent")
                canvas.clickable(Region(area.right - 3, y, 3, 1), id)
