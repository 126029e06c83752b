"""Drawing the middle of a duel's table: the card in play or the throws, and the stacks."""

from textual.geometry import Region, Size

from netcore.games.terrible.events import Broke, Countered, Hurt, Played
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.cards import draw_sprite, spread
from tui.games.terrible import cards, zones
from tui.games.terrible.cards import SPRITE
from tui.games.terrible.players import AnyDuelBoard, flowed, kind_on, zone_of
from tui.present.board import ZoneShown

CLASH = 0.8  # seconds
THROW = Size(13, SPRITE.height + 1)


def is_dealing(board: AnyDuelBoard) -> bool:
    middle = board.shown.zone(zones.MIDDLE)
    return middle is not None and middle.cards[0].face is None


def draw_card(board: AnyDuelBoard, canvas: Canvas, area: Region) -> None:
    (card,) = zone_of(board, zones.MIDDLE).cards
    if card.chosen:
        cards.draw_card(canvas, area, kind_on(board, card), card, lines=HEAVY)
        return
    area, lines = area.translate((shake(board, canvas), 0)), DOUBLE if board.game.casting else ROUND
    foot = card.tag.text if card.tag else ""
    cards.draw_card(canvas, area, kind_on(board, card), card, foot, lines)
    if card.stamp and (latest := board.latest(Countered, Broke, Hurt)):
        is_new = board.animation(canvas, type(latest), CLASH)[0] is not None
        cards.draw_stamp(canvas, area, card.stamp, tall=is_new)


def shake(board: AnyDuelBoard, canvas: Canvas) -> int:
    """Return how far aside a counter or a break has just pushed the card."""
    latest = board.latest(Played, Countered, Broke, Hurt)
    if not isinstance(latest, Countered | Broke):
        return 0
    _event, age = board.animation(canvas, type(latest), CLASH)
    return (1, -1)[int(age * 15) % 2] if age < CLASH / 2 else 0


def draw_throws(canvas: Canvas, area: Region, zone: ZoneShown) -> None:
    """Draw any note at the top of an area, and the throws at its bottom if there is room."""
    canvas.centre(area, 0, zone.note, "bold accent")
    if area.height > THROW.height:
        row = area.split_horizontal(-THROW.height)[1]
        for card, place in zip(zone.cards, spread(row, len(zone.cards), THROW, 0), strict=True):
            draw_sprite(canvas, place, card.picture, "text")
            canvas.centre(place, SPRITE.height, card.name, "muted")
            canvas.clickable(place, card.action)


def draw_stacks(board: AnyDuelBoard, canvas: Canvas, row: Region) -> None:
    """Draw the deck, the discards, the stock and the plays that are left, as far as they fit."""
    stacks = (zone_of(board, id) for id in (zones.DECK, zones.DISCARDS, zones.STOCK))
    parts = [[(f"{zone.title} {zone.note}", "muted")] for zone in stacks]
    parts += [[(board.shown.banner, "bold")]] * bool(board.shown.banner)
    canvas.centre(row, 0, flowed(parts, row.width)[0])
    canvas.clickable(row, zone_of(board, zones.DISCARDS).action)
