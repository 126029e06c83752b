"""A player's monster, as a head of two rows or a portrait of four, and its speech bubble."""

from textual.geometry import Offset, Region, Size

from netcore.avatars import Avatar
from tui.drawing.canvas import Canvas, fit, width, wrap
from tui.drawing.monsters import draw_monster
from tui.present.art import AVATAR_INKS
from tui.present.talk.moods import Mood

HEAD, PORTRAIT = Size(5, 2), Size(9, 4)

_CROWNS = ("▄███▄", "█▄▄▄█", " ▄▄▄ ", "▀▄█▄▀", "  ▄█▀", "█▄█▄█", " ▄█▄ ")  # by shape
_PLAIN_CROWNS = (".---.", "/\\_/\\", " ___ ", "\\\\|//", "   @ ", "|_|_|", " /^\\ ")
_EYES = (Offset(2, 1), Offset(2, 2), Offset(2, 2), Offset(2, 1), Offset(4, 0), *[Offset(2, 1)] * 2)


def ink_of(avatar: Avatar) -> str:
    return AVATAR_INKS[avatar.colour]


def draw_face(canvas: Canvas, area: Region, avatar: Avatar, mood: Mood) -> None:
    """Draw a portrait if the area is tall enough, and otherwise a head."""
    ink, eyes = ink_of(avatar), area.offset + Offset((area.width - HEAD.width) // 2, 1)
    if canvas.plain:
        eyes += Offset(0, int(area.height >= PORTRAIT.height))
        canvas.write(eyes.x, eyes.y - 1, _PLAIN_CROWNS[avatar.shape], ink)
        canvas.write(*eyes, f"({mood.value})", f"bold {ink}")
        return
    if area.height < PORTRAIT.height:
        canvas.write(eyes.x, area.y, _CROWNS[avatar.shape], ink)
    else:
        draw_monster(canvas, area, avatar.shape, ink, False)
        eyes = area.offset + Offset((area.width - PORTRAIT.width) // 2, 0) + _EYES[avatar.shape]
    canvas.write(*eyes, f" {mood.value} ", f"bold reverse {ink}")


def bubble_place(row: Region, x: int, text: str) -> Region:
    """Return the place for a bubble within `row`, as near to column `x` as it can be."""
    cells = min(width(text) + 2, row.width)
    return Region(max(min(x, row.right - cells), row.x), row.y, cells, 1)


def draw_bubble(
    canvas: Canvas, row: Region, x: int, text: str, avatar: Avatar, *, tall: bool = False
) -> None:
    """Draw words on one row, or if it is `tall`, on two."""
    place = bubble_place(row, x, text)
    first, *rest = wrap(text, place.width - 2) if tall else (text,)
    for y, line in enumerate(filter(None, (first, " ".join(rest))), place.y):
        words = f" {fit(line, place.width - 2)} "
        canvas.write(place.x, y, words, f"bold {ink_of(avatar)} on panel")
