"""Where each part of the Monster Boo board goes, in a wide window and in a narrow one."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from textual.geometry import Region, Size

from netcore.games.boo.state import HAND_SIZE, PILES
from netcore.games.needs import Seat
from tui.drawing.cards import spread
from tui.games.board import WIDE, side_width
from tui.games.boo.art import LARGE, SMALL, TINY

STACK = 5  # columns beside a Monster for the cards on it
PANEL, TALL_PANEL = Size(16, 2), Size(22, 4)
MAX_PANEL_WIDTH = 28
MESSAGE_ROWS, OWN_ROWS = 3, 3
NARROW_PANELS = 3  # in a row
NARROW_STORY_ROWS = 2  # kept free, if that takes only smaller faces


@dataclass(frozen=True, slots=True)
class Areas:
    """The places of the parts of one board."""

    panels: dict[Seat, Region]  # of the other players
    rule: Region
    middle: Region
    piles: list[Region]
    stack: int  # columns beside each pile
    message: Region
    near: Region  # the hand, or a spectator's list of hands
    places: list[Region]
    top: int  # the first row that is used
    rise: int = 0  # rows by which the chosen card rises into the message
    speech: Region | None = None  # a narrow board leaves that to the story
    own: Region | None = None  # the player's own face, which a narrow board does without
    side: Region = Region()  # noqa: RUF009

    def of(self, seat: Seat) -> Region:
        """Return the place that a seat's cards fly from and to."""
        return self.panels.get(seat, self.near)


def _others(seats: int, seat: Seat | None) -> list[Seat]:
    first = 0 if seat is None else seat + 1
    return [n % seats for n in range(first, first + seats) if n % seats != seat]


def _piles(middle: Region, card: Size, stack: int) -> list[Region]:
    slots = spread(middle, PILES, Size(card.width + stack, card.height), 8)
    return [Region.from_offset(slot.offset, card) for slot in slots]


@lru_cache(maxsize=8)
def wide(size: Size, seats: int, seat: Seat | None) -> Areas:
    """Lay out a board for the player in `seat`, with a column at its side."""
    columns, rows = size.width, max(size.height, WIDE.height)
    play_width = columns - side_width(columns)
    if rows >= 31 and columns - 24 >= HAND_SIZE * LARGE.width:  # large cards before a wide story
        play_width = max(play_width, HAND_SIZE * LARGE.width)
    pile = LARGE if rows >= 26 and play_width >= PILES * (LARGE.width + STACK) else SMALL
    card = LARGE if rows >= 31 and play_width >= HAND_SIZE * LARGE.width else SMALL
    spare, others = rows - 8 - pile.height - card.height, _others(seats, seat)
    tall = spare >= 2 and len(others) * TALL_PANEL.width <= play_width
    panel = TALL_PANEL if tall else PANEL
    crowded = len(others) * panel.width > play_width
    spare -= panel.height - PANEL.height
    gap = min(spare // 4, 2)

    row = Region(0, (spare - 4 * gap) // 2 + gap, columns if crowded else play_width, panel.height)
    rule = Region(1, row.bottom + gap, play_width - 2, 1)
    middle = Region(0, rule.bottom + gap, play_width, pile.height)
    rise = int(size.height >= WIDE.height)  # with one row fewer, no card can rise
    message = Region(0, middle.bottom + gap, play_width, MESSAGE_ROWS + rise)
    near = Region(0, message.bottom, play_width if seat is not None else columns, card.height)
    beside_hand = play_width + (play_width == HAND_SIZE * card.width)  # with a gap
    own = Region(beside_hand, near.bottom - 2, columns - beside_hand, OWN_ROWS)
    side_top, side_bottom = row.bottom + 1 if crowded else 0, near.y if seat is None else own.y
    cells = min(row.width // len(others), MAX_PANEL_WIDTH if tall else 18)
    return Areas(
        panels=dict(zip(others, spread(row, len(others), Size(cells, panel.height)), strict=True)),
        rule=rule,
        middle=middle,
        piles=_piles(middle, pile, STACK),
        stack=STACK,
        message=message,
        near=near,
        places=spread(near, HAND_SIZE, card, 2),
        top=0,
        rise=rise,
        speech=Region(0, row.bottom, row.width, 1),
        own=None if seat is None else own,
        side=Region(play_width, side_top, columns - play_width, side_bottom - side_top),
    )


def narrow_rows(seats: int, seat: Seat | None) -> int:
    """Return the rows of a narrow board with no pictures and the smallest faces."""
    players = seats if seat is None else ceil((seats - 1) / NARROW_PANELS) + TINY.height + 1
    return players + 1 + TINY.height + MESSAGE_ROWS


@lru_cache(maxsize=8)
def narrow(area: Region, seats: int, seat: Seat | None) -> Areas:
    """Lay out a board from the bottom up. Pictures and faces go as the rows run out."""
    others = [] if seat is None else _others(seats, seat)  # a spectator has the list of hands
    panel_rows, card = ceil(len(others) / NARROW_PANELS), TINY
    near_rows = seats if seat is None else card.height + 1
    spare = area.height - narrow_rows(seats, seat)

    def granted(rows: int, kept: int = 0) -> int:
        nonlocal spare
        rows *= spare - rows >= kept
        spare -= rows
        return rows

    message_rows = MESSAGE_ROWS + granted(1)
    pile = Size(SMALL.width, TINY.height + granted(SMALL.height - TINY.height))
    panel_height = 1 + bool(granted(panel_rows, NARROW_STORY_ROWS))
    if seat is None:
        near_rows += granted(seats, NARROW_STORY_ROWS)
    elif area.width >= HAND_SIZE * SMALL.width:
        card = Size(
            SMALL.width, TINY.height + granted(SMALL.height - TINY.height, NARROW_STORY_ROWS)
        )
        near_rows = card.height + 1

    def above(lower: Region, rows: int) -> Region:
        return Region(area.x, lower.y - rows, area.width, rows)

    near = Region(area.x, area.bottom - near_rows, area.width, near_rows)
    message = above(near, message_rows)
    middle = above(message, pile.height)
    rule = above(middle, 1)
    top, panels = rule.y - panel_rows * panel_height, dict[Seat, Region]()
    for row in range(panel_rows):
        own = others[row * NARROW_PANELS :][:NARROW_PANELS]
        size = Size(
            min(area.width // min(len(others), NARROW_PANELS), MAX_PANEL_WIDTH), panel_height
        )
        line = Region(area.x, top + row * panel_height, area.width, panel_height)
        panels |= zip(own, spread(line, len(own), size, 0), strict=True)
    piles, places = _piles(middle, pile, STACK - 1), spread(near, HAND_SIZE, card, 1)
    return Areas(panels, rule, middle, piles, STACK - 1, message, near, places, top)
