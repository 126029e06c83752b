"""Drawing the cards that a duel's player chooses among or looks through."""

from dataclasses import replace

from textual.geometry import Region, Size

from netcore.games.needs import Seat
from tui.drawing.canvas import HEAVY, ROUND, Canvas, width
from tui.drawing.cards import spread
from tui.drawing.tones import run_of
from tui.games.board import WIDE
from tui.games.terrible import art, cards, zones
from tui.games.terrible.cards import LARGE, SMALL, Entry
from tui.games.terrible.players import AnyDuelBoard, kind_on, zone_of
from tui.present.board import CardShown, ZoneShown

LIST_ROWS = 8  # of a hand that is too low for whole cards
PAGE = Size(100, 22)  # the most that a list over the table takes
PAGE_FOOT = 3  # rows for the text of the card that is being read
BACK = ("▆" * 10, "magic")


def entries(board: AnyDuelBoard) -> list[Entry]:
    """Return the player's options, for a list."""
    return [
        cards.entry(
            kind_on(board, card), card, board.key(card.action) or " ", marked=bool(card.tag)
        )
        for card in _face_up(_options(board))
    ]


def draw_hand(board: AnyDuelBoard, canvas: Canvas, area: Region, least: int) -> None:
    """Draw the options as whole cards if each can be `least` cells wide, and else as a list."""
    options = _face_up(_options(board))
    cells = min(area.width // max(len(options), 1), max(LARGE.width, least))
    if area.height <= SMALL.height or cells < least:
        margin = min((area.width - WIDE.width) // 2, 8)
        rows = area.shrink((len(options) < area.height, margin, 0, margin + 1))
        # At the window's foot, the rows stay under the mouse when the message above them grows.
        top = cards.draw_list(canvas, rows, entries(board), low=area.height <= LIST_ROWS)
        if top > area.y:
            draw_title(board, canvas, Region(area.x, top - 1, area.width, 1))
        return
    slots = spread(area.translate((0, 1)), len(options), Size(cells, area.height - 1), 1)
    for card, slot in zip(options, slots, strict=True):
        raised = card.chosen or card.tag is not None
        canvas.clickable(slot.grow((1, 0, 0, 0)), card.action)
        foot = f"{board.key(card.action)} {card.tag.text if card.tag else ''}".strip()
        place, lines = slot.translate((0, -raised)), HEAVY if raised else ROUND
        cards.draw_card(canvas, place, kind_on(board, card), card, foot, lines)


def draw_title(board: AnyDuelBoard, canvas: Canvas, row: Region) -> None:
    canvas.fill(row.shrink((0, 1, 0, 1)), "faint", "─")
    canvas.write(row.x + 3, row.y, f" {_options(board).title} ", "muted")


def draw_open_hand(board: AnyDuelBoard, canvas: Canvas, seat: Seat, area: Region) -> None:
    """Draw a hand for someone who has no seat: the cards that they know, and then backs."""
    zone = zone_of(board, f"{zones.HAND}{seat}")
    known = sorted((kind_on(board, card), card.name) for card in _face_up(zone))
    rows = [(name, art.ink(kind)) for kind, name in known]
    for y, run in enumerate(rows + [BACK] * (len(zone.cards) - len(known)), area.y):
        canvas.write(max(area.x + (area.width - width([run])) // 2, 0), y, [run])


def draw_page(board: AnyDuelBoard, canvas: Canvas, zone: ZoneShown) -> None:
    """Draw the discard pile, or all 16 cards with where they are, over the whole canvas."""
    whole = canvas.region
    across, down = (max(has - needs, 0) // 2 for has, needs in zip(whole.size, PAGE, strict=True))
    title, area = whole.shrink((down, across, down, across)).split_horizontal(1)
    canvas.clickable(whole, zone.action)
    canvas.centre(title, 0, zone.title, "bold")
    listed = [cards.entry(kind_on(board, card), card) for card in zone.cards]
    column = max((width(each.head) for each in listed), default=0)
    listed = [
        Entry([*head, (" " * (column - width(head)), ""), run_of(card.tag)], card)
        if card.tag
        else Entry(head, card)
        for head, card in listed
    ]
    rows, foot = area.split_horizontal(max(area.height - PAGE_FOOT, len(listed)) if listed else 1)
    if not cards.texts_fit(listed, rows.size):
        listed = [Entry(head, replace(card, text="")) for head, card in listed]
        foot = foot.shrink((canvas.paragraph(foot, zone.note, "accent", centred=True), 0, 0, 0))
    cards.draw_list(canvas, rows, listed)
    canvas.paragraph(foot, *board.headline, centred=True)


def _options(board: AnyDuelBoard) -> ZoneShown:
    return board.shown.zone(zones.OPTIONS) or zone_of(board, f"{zones.HAND}{board.seat}")


def _face_up(zone: ZoneShown) -> list[CardShown]:
    return [card for card in zone.cards if card.face is not None]
