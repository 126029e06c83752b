"""The cards of Monster Boo in the terminal, and its shout."""

from functools import lru_cache

from textual.geometry import Region, Size

from tui.drawing.canvas import DOUBLE, ROUND, Canvas, Run, Text, width
from tui.drawing.cards import draw_back
from tui.drawing.monsters import draw_monster
from tui.drawing.tones import TONE_INKS
from tui.games.boo.cards import ink, picture
from tui.present.art import sheet
from tui.present.board import CardShown
from tui.present.data import Tone

TINY, SMALL, LARGE = Size(9, 3), Size(11, 7), Size(22, 11)  # a tiny card has no picture

(SHOUT,) = sheet("""
    ######....#####....#####...##
    ##...##..##...##..##...##..##
    ##...##..##...##..##...##..##
    ######...##...##..##...##..##
    ##...##..##...##..##...##..##
    ##...##..##...##..##...##....
    ##...##..##...##..##...##..##
    ######....#####....#####...##
""")


def draw_card(
    canvas: Canvas, area: Region, card: CardShown, foot: Text = "", lines: str = ROUND
) -> None:
    """Draw a card, with the trait that counts in capitals."""
    plain_card = CardShown(card.face, traits=card.traits, stamp=card.stamp)
    canvas.paste(area.x, area.y, card_picture(plain_card, area.size, lines, canvas.plain))
    canvas.centre(area, area.height - 1, foot, "bold accent")


@lru_cache(maxsize=256)  # eight cards are drawn for every key
def card_picture(card: CardShown, size: Size, lines: str, in_ascii: bool) -> Canvas:
    canvas = Canvas(*size, plain=in_ascii)
    area = canvas.region
    if card.face is None:
        draw_back(canvas, area, "accent" if card.stamp else "magic")
    else:
        canvas.box(area, ink(card.face), lines)
        if area.height >= SMALL.height:
            inside = area.translate((0, 1))
            draw_monster(canvas, inside, picture(card.face), ink(card.face), area.size == LARGE)
        if card.traits:
            colour, shape = traits(card)
            canvas.centre(area, 0, _spaced(colour, area))
            canvas.centre(area, area.height - 2, [shape])
    return canvas


def traits(card: CardShown) -> list[Run]:
    own = "magic" if card.face is None else ink(card.face)
    return [
        (t.text.upper(), "bold") if t.tone is Tone.STRONG else (t.text, own) for t in card.traits
    ]


def draw_stamped(canvas: Canvas, area: Region, card: CardShown, lines: str = ROUND) -> None:
    stamp = (card.stamp.text, f"bold reverse {TONE_INKS[card.stamp.tone]}") if card.stamp else None
    draw_card(canvas, area, card, _spaced(stamp, area) if stamp else "", lines)


def draw_turning(canvas: Canvas, area: Region, card: CardShown, turned: float) -> None:
    """Draw the card that was challenged, as it is `turned` from 0, face down, to 1."""
    if turned >= 1 or card.face is None:
        draw_stamped(canvas, area, card, DOUBLE)
        return
    narrowing = round((1 - abs(1 - 2 * max(turned, 0))) * (area.width - 3) / 2)
    edge_on = area.shrink((0, narrowing, 0, narrowing))
    if turned < 0.5:
        draw_back(canvas, edge_on, "accent")
    else:
        canvas.box(edge_on, ink(card.face), DOUBLE)


def _spaced(run: Run, area: Region) -> list[Run]:
    """Put a space on either side of words on a card's edge, if there is room."""
    return [(f" {run[0]} ", run[1]) if width(run[0]) + 4 <= area.width else run]
