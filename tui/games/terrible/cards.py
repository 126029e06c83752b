"""Drawing the duel's cards: one that is whole, one that lies flat, and several as a list."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Region, Size

from netcore.games.terrible import Kind
from tui.drawing.canvas import ROUND, Canvas, Run, fit, width, wrap
from tui.drawing.cards import draw_sprite
from tui.drawing.tones import TONE_INKS
from tui.games.terrible import art
from tui.language import say
from tui.present.board import CardShown
from tui.present.data import Line

SMALL, LARGE, SPRITE = Size(20, 10), Size(24, 14), Size(9, 4)
LEAST_TEXT_CELLS = 30  # in a list, a card's text needs this much room beside its name


def name_cells() -> int:
    """Return the width of a card that has room for any name in the player's language."""
    return max(width(say(kind.title)) for kind in Kind) + 2


def draw_card(
    canvas: Canvas, area: Region, kind: Kind, card: CardShown, foot: str = "", lines: str = ROUND
) -> None:
    """Draw a card with its whole text, and its picture as large as that leaves room for."""
    ink, inside = art.ink(kind), area.shrink((1, 1, 1, 1))
    canvas.box(area, ink, lines)
    canvas.centre(area, 0, [(f" {card.name} ", f"bold {ink}")])
    spare = inside.height - len(wrap(card.text, inside.width))
    large = area.width >= LARGE.width - 2 and area.height >= LARGE.height
    scale = min(spare // SPRITE.height, 2 if large else 1)
    if scale:
        draw_sprite(canvas, inside, art.SPRITES[kind], ink, scale == 2)
    canvas.paragraph(
        inside.shrink((scale * SPRITE.height, 0, 0, 0)), card.text, "text", centred=True
    )
    if foot:
        canvas.centre(area, area.height - 1, f" {fit(foot, area.width - 4)} ", "bold accent")


def draw_stamp(canvas: Canvas, card: Region, stamp: Line, *, tall: bool) -> None:
    """Draw a band of words across a card's picture."""
    lines, ink = wrap(stamp.text, card.width + 2), TONE_INKS[stamp.tone]
    band = Region(card.x - 1, card.y + 2, card.width + 2, len(lines) + 2 * tall)
    canvas.fill(band, f"reverse {ink}")
    for row, line in enumerate(lines, tall):
        canvas.centre(band, row, line, f"bold reverse {ink}")


def flat_rows(kind: Kind, card: CardShown, cells: int) -> list[list[Run]]:
    """Return a card in words, for a narrow board: its name, any stamp or tag, and its text."""
    rows = [[(card.name, f"bold {art.ink(kind)}")]]
    if stamp := card.stamp:
        ink = f"bold reverse {TONE_INKS[stamp.tone]}"
        remarks = [(f" {part} ", ink) for part in wrap(stamp.text, cells - 2)]
    else:
        remarks = [(fit(card.tag.text, cells), "accent")] if card.tag else []
    if len(remarks) == 1 and width(rows[0]) + 2 + width(remarks) <= cells:
        rows[0] += [("  ", ""), remarks.pop()]
    rows += ([remark] for remark in remarks)
    return rows + [[(line, "text")] for line in wrap(card.text, cells)]


class Entry(NamedTuple):
    """A card in a list, with the words that stand before its text."""

    head: Sequence[Run]
    card: CardShown


def entry(kind: Kind, card: CardShown, key: str = "", *, marked: bool = False) -> Entry:
    ink = f"bold {art.ink(kind)}" + " reverse" * card.chosen + " strike" * marked
    sign = "×" if marked else "►" if card.chosen else " "
    return Entry([(sign, "bold accent"), (key, "bold"), (f" {card.name} ", ink)], card)


def fewest_rows(entries: Sequence[Entry], cells: int) -> int:
    """Return how few rows the entries need, when they are in columns and have no texts."""
    heights = range(1, len(entries) + 1)
    return next((n for n in heights if sum(_columns(entries, n)) <= cells), len(entries))


def texts_fit(entries: Sequence[Entry], size: Size) -> bool:
    texts = _texts(entries, size.width)
    return all(texts) and sum(map(len, texts)) <= size.height


def arrange(entries: Sequence[Entry], size: Size) -> list[tuple[Region, Sequence[str]]]:
    """Return each entry's place, and its text's lines.

    With too few rows, the longest texts are left out. With fewer still, the names go in columns.
    """
    if len(entries) > size.height:
        rows = max(size.height, fewest_rows(entries, size.width))
        widths = list(_columns(entries, rows))
        gap = (size.width - sum(widths)) // len(widths)
        lefts = [0, *accumulate(cells + gap for cells in widths)]
        places = (divmod(at, rows) for at in range(len(entries)))
        return [(Region(lefts[x], y, widths[x] + gap, 1), ()) for x, y in places]
    texts = _texts(entries, size.width)
    while sum(len(lines) or 1 for lines in texts) > size.height:
        texts[texts.index(max(texts, key=lambda lines: (len(lines), sum(map(width, lines)))))] = ()
    tops = accumulate((len(lines) or 1 for lines in texts), initial=0)
    return [
        (Region(0, y, size.width, len(lines) or 1), lines)
        for y, lines in zip(tops, texts, strict=False)
    ]


def draw_list(canvas: Canvas, area: Region, entries: Sequence[Entry], *, low: bool = False) -> int:
    """Draw entries at the top of an area, or if `low` at its bottom. Return the first row used."""
    places, indent = arrange(entries, area.size), _indent(entries)
    height = max((place.bottom for place, _lines in places), default=0)
    top = area.bottom - height if low else area.y
    for (head, card), (place, lines) in zip(entries, places, strict=True):
        place = place.translate((area.x, top))
        canvas.write(place.x, place.y, head)
        for y, line in enumerate(lines, place.y):
            x = place.x + min(indent, place.width - width(line))
            canvas.write(x, y, line, "text" if card.chosen else "muted")
        canvas.clickable(place, card.action)
    return top


def _texts(entries: Sequence[Entry], cells: int) -> list[tuple[str, ...]]:
    """Return the lines of each text. To stay on one line, it may begin before the others do."""
    if (room := cells - _indent(entries)) < LEAST_TEXT_CELLS:
        return [()] * len(entries)
    return [
        wrap(card.text, cells if width(head) + width(card.text) <= cells else room)
        for head, card in entries
    ]


def _indent(entries: Sequence[Entry]) -> int:
    return max((width(each.head) for each in entries), default=0) + 1


def _columns(entries: Sequence[Entry], rows: int) -> Iterator[int]:
    """Yield the width of each column, for so many rows."""
    for first in range(0, len(entries), rows):
        yield max(width(each.head) for each in entries[first : first + rows])
