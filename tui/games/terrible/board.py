"""The board of the duel: a panel for each player, the card in the middle, the hand below."""

from functools import cached_property

from textual.geometry import Region, Size

from netcore.games.needs import Seat
from netcore.games.terrible import TerribleMonster
from netcore.games.terrible.events import Hurt, Played
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_back, draw_flight
from tui.games.board import Board, side_width
from tui.games.terrible import cards, hands, knockout, middle, players, zones
from tui.games.terrible.cards import LARGE, SMALL
from tui.games.terrible.message import USUAL_ROWS, Message
from tui.games.terrible.narrow import NarrowTable

FLIGHT = 0.3  # seconds


class _Areas:
    """Where each part of the wide board goes. The `near` seat is on the left."""

    def __init__(self, size: Size, near: Seat, name_cells: int, head_cells: int) -> None:
        columns, rows = size
        play_width = columns - side_width(columns)
        self.large = rows >= 31 and play_width >= 100
        card = LARGE if self.large else SMALL
        card = Size(max(card.width, name_cells), card.height)
        hand_rows = (
            LARGE.height + 1 if rows >= 38 else SMALL.height + 1 if rows >= 25 else hands.LIST_ROWS
        )
        spare = max(rows - card.height - 1 - USUAL_ROWS - hand_rows, 0)
        gap = min(spare // 4, 2)
        top = (spare - 3 * gap) // 2 + gap

        panel = min((play_width - card.width) // 2, 42)
        self.centre = Region((play_width - card.width) // 2, top, *card)
        apart = int(panel != head_cells)  # from the card, unless the head needs just that column
        self.panels = {
            near: Region(self.centre.x - panel, top, panel, card.height),
            1 - near: Region(self.centre.right + apart, top, panel - apart, card.height),
        }
        self.throws = Region(self.centre.x - 10, top + 2, card.width + 20, 8)
        self.supply = Region(0, self.centre.bottom, play_width, 1)
        self.message = Region(0, self.supply.bottom + gap, play_width, USUAL_ROWS)
        hand_top = self.message.bottom + gap
        self.hand = Region(0, hand_top, columns, min(hand_rows, rows - hand_top))
        self.side = Region(play_width, 0, columns - play_width, self.message.bottom)


class DuelBoard(Board[TerribleMonster]):
    """Draws a duel, a list of cards over it, or the blow that has ended it."""

    def covers(self) -> bool:
        return self.shown.zone(zones.LIST) is not None

    def in_suspense(self) -> bool:
        return bool(knockout.killing_blow(self) and self.age(Hurt, knockout.LANDS)[0])

    def side(self, size: Size) -> Region:
        side = self._areas(size).side
        return side._replace(height=size.height) if knockout.killing_blow(self) else side

    def draw(self, canvas: Canvas) -> None:
        areas = self._areas(canvas.region.size)
        if self._draw_instead(canvas, canvas.region._replace(width=areas.side.x)):
            return
        for seat, area in areas.panels.items():
            players.draw_player(self, canvas, seat, area, areas.large)
        if middle.is_dealing(self):
            draw_back(canvas, areas.centre)
            self.draw_progress(canvas, areas.message.translate((0, 1)))
            return
        if throws := self.shown.zone(zones.THROWS):
            middle.draw_throws(canvas, areas.throws, throws)
        else:
            middle.draw_card(self, canvas, areas.centre)
        for seat, area in areas.panels.items():
            players.draw_speech(self, canvas, seat, area)
        middle.draw_stacks(self, canvas, areas.supply)
        self._draw_message_and_hand(canvas, areas)
        play, age = self.animation(canvas, Played, FLIGHT)
        if play:
            draw_flight(canvas, areas.panels[play.seat], areas.centre, age / FLIGHT)

    def draw_narrow(self, canvas: Canvas, area: Region) -> int:
        return 0 if self._draw_instead(canvas, area) else NarrowTable(self, canvas, area).draw()

    def _areas(self, size: Size) -> _Areas:
        return _Areas(size, self.seat or 0, self._name_cells, players.head_cells(self))

    @cached_property
    def _name_cells(self) -> int:
        return cards.name_cells()

    def _draw_instead(self, canvas: Canvas, area: Region) -> bool:
        """Draw what takes the table's place, and return whether anything does."""
        if listed := self.shown.zone(zones.LIST):
            hands.draw_page(self, canvas, listed)
        elif blow := knockout.killing_blow(self):
            knockout.draw_knockout(self, canvas, area, blow)
        else:
            return False
        return True

    def _draw_message_and_hand(self, canvas: Canvas, areas: _Areas) -> None:
        """A message that is longer than usual takes its rows from the hand."""
        message = Message(self, areas.message.width)
        place = areas.message._replace(height=max(message.rows, USUAL_ROWS))
        message.draw(canvas, place)
        rest = areas.hand.shrink((max(place.bottom - areas.hand.y, 0), 0, 0, 0))
        if self.seat is not None:
            hands.draw_hand(self, canvas, rest, self._name_cells)
            return
        for seat, panel in areas.panels.items():
            hands.draw_open_hand(self, canvas, seat, rest._replace(x=panel.x, width=panel.width))
