"""What a walk asks of every screen: all its words are in the catalog, and none is cut off."""

import asyncio
import re
from contextlib import contextmanager
from unittest.mock import patch

from textual.screen import ModalScreen
from textual.widgets import Input, Markdown, OptionList, Static

from netcore.catalog import GAMES
from netcore.link.words import WORDS
from tests.support.made_up_language import english, has_marks, is_cut, unmarked_words
from tests.support.waiting import PATIENCE
from tests.tui.app.driver import NAMES, text
from tui import language
from tui.app.widgets.picture import Picture
from tui.drawing import canvas as canvas_module
from tui.drawing.canvas import Canvas, width
from tui.games.boo.art import card_picture

_BOTS = ("Moth", "Newt", "Wisp", "Grub", "Sprig", "Tuft", "Midge", "Burr")
PROPER_NAMES = (
    *NAMES,
    *_BOTS,
    "Ben",
    "Cy",
    "Dot",
    "monsterboo",
    *(g.title for g in GAMES.values()),
)
# An invite, a hash or fingerprint, a path, and a command to paste.
_NO_PROSE = re.compile(
    rf"\b(?:(?:{'|'.join(WORDS)})[- ]){{3,}}\w+(?:@\S+)?"
    r"|\b[0-9a-f]{4,}\b|(?<!\w)/\S+|monsterboo join"
)


def check_text(shown, allowed=()):
    """Check some output in the made-up language. `allowed` is other people's own text."""
    names = (*PROPER_NAMES, *allowed)
    assert has_marks(shown), f"nothing is translated in:\n{shown}"
    assert not (words := _unmarked(shown, names)), f"{words} are in no message:\n{shown}"
    assert not is_cut(shown), f"a message is cut off in:\n{shown}"


def check_screen(app, allowed=()):
    """Check what is on top. In English it can tell only what is cut off.

    `allowed` is other people's own text, which alone may be shortened.
    """
    names, whole = (*PROPER_NAMES, *allowed), text(app)
    assert not app.screen.query("#too-small"), whole
    for widget in _shown_widgets(app.screen):
        shown, lost = _text_of(widget)
        lost = [each for each in lost if not _is_a_name(each, names)]
        assert not lost, f"{lost} do not fit in {widget}:\n{whole}"
        assert not is_cut(shown), f"a message is cut off in {widget}:\n{shown}\n\n{whole}"
        if has_marks(language._("OK")):
            assert not (words := _unmarked(shown, names)), f"{words} are in no message:\n{whole}"


async def visit(pilot, words, allowed=()):
    """Wait until the screen has these English words, on one line, and then check it."""
    now = asyncio.get_running_loop().time
    deadline, gap = now() + PATIENCE, 0.02
    while words not in english(text(pilot.app)):
        assert now() < deadline, f"{words!r} is not in:\n{english(text(pilot.app))}"
        await asyncio.sleep(gap := min(2 * gap, 0.3))
    await pilot.pause()
    check_screen(pilot.app, allowed)


def _unmarked(shown, names):
    shortened = [word for word in re.findall(r"(\S+)…", shown) if _is_a_name(word, names)]
    faces = re.sub(r"(?<![A-Za-z])[oOuwxT][._wO][oOuwxT](?![A-Za-z])", " ", shown)
    return unmarked_words(_NO_PROSE.sub(" ", faces), (*names, *shortened))


def _is_a_name(part, names):
    return any(part.strip(" ►✓") in name for name in names)


def _shown_widgets(screen):
    if isinstance(screen, ModalScreen):
        assert screen.query_one("#dialog").region in screen.region
    for widget in screen.walk_children():
        within = widget.ancestors_with_self[:-1]
        is_displayed = all(each.display for each in within)
        if is_displayed and not any(isinstance(each, Markdown) for each in within):
            yield widget


def _text_of(widget):
    """Return all that a widget shows, or would on scrolling, and what it has had to leave out."""
    titles = [str(each) for each in (widget.border_title, widget.border_subtitle) if each]
    lost = [title for title in titles if width(title) > widget.region.width - 4]
    if isinstance(widget, Picture):
        with noting_cuts() as cuts:
            shown = str(widget._paint()) if widget.size else ""
        return "\n".join([*titles, shown]), lost + cuts
    if widget.children or not widget.size:
        return "\n".join(titles), lost + _wanted_by(widget)
    rows = widget.virtual_size.height if isinstance(widget, OptionList) else widget.size.height
    first = -widget.scroll_offset.y
    lines = [
        widget.render_line(y).crop(0, widget.size.width).text for y in range(first, first + rows)
    ]
    shown = "\n".join(lines)
    squeezed = re.sub(r"\s", "", shown)
    lost += [each for each in _wanted_by(widget) if re.sub(r"\s", "", each) not in squeezed]
    if not _is_within_reach(widget) and shown.strip():
        lost.append(shown.strip())
    typed = isinstance(widget, Input) and widget.value
    return "\n".join([*titles, "" if typed else shown]), lost


def _wanted_by(widget):
    if isinstance(widget, Static):
        return [line for line in str(widget.visual).splitlines() if line.strip()]
    if isinstance(widget, OptionList):
        return [str(option.prompt) for option in widget.options]
    return [widget.placeholder] if isinstance(widget, Input) and not widget.value else []


def _is_within_reach(widget):
    """Whether all of a widget is on the screen, or can be scrolled to."""
    region = widget.region
    for parent in widget.ancestors[:-1]:
        area = parent.content_region
        if parent.styles.overflow_y != "hidden":
            return area.x <= region.x and region.right <= area.right
        if not area.contains_region(region):
            return False
    return True


@contextmanager
def noting_cuts():
    """Yield a list of the words that are shortened, or drawn outside their canvas, meanwhile."""
    card_picture.cache_clear()  # or a card's words would not be written again
    cuts, write, shorten = [], Canvas.write, canvas_module.set_cell_size

    def noted_write(canvas, x, y, words, ink=""):
        if isinstance(words, str) and any(c.isalpha() for c in words):
            left, right = x + len(words) - len(words.lstrip()), x + width(words.rstrip())
            if left < 0 or right > canvas.region.width or not 0 <= y < canvas.region.height:
                cuts.append(words)
        return write(canvas, x, y, words, ink)

    def noted_shortening(words, cells):
        cuts.append(words)
        return shorten(words, cells)

    with (
        patch.object(Canvas, "write", noted_write),
        patch.object(canvas_module, "set_cell_size", noted_shortening),
    ):
        yield cuts
