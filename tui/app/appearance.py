"""The app's colours and characters, fitted to what the terminal can show."""

import os
import sys
import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tui.drawing.palette import INKS, THEME_COLUMNS, colour


@lru_cache(maxsize=1024)
def style(theme: str, ink: str) -> Style:
    """Return the Rich style of an ink, such as "bold accent" or "muted on panel"."""
    words = f"text on paper {ink}".split()
    return Style.parse(" ".join(colour(theme, word) if word in INKS else word for word in words))


def _theme(name: str) -> Theme:
    own = name == "terminal"
    colours = {ink: ("ansi_" if own else "") + colour(name, ink) for ink in INKS}
    return Theme(
        name,
        primary=colours["accent"],
        secondary=colours["magic"],
        accent=colours["accent"],
        warning=colours["accent"],
        error=colours["bad"],
        success=colours["good"],
        foreground=colours["text"],
        background=colours["paper"],
        surface=colours["paper"],
        panel=colours["panel"],
        dark=name != "light",
        ansi=own,
        variables={
            **{f"{ink}-ink": own_colour for ink, own_colour in colours.items()},
            "muted": colours["muted"],
            "faint": colours["faint"],
            "ansi-background": "ansi_default",
            "ansi-foreground": "ansi_default",
        },
    )


THEMES = tuple(_theme(name) for name in THEME_COLUMNS)


def wants_no_colour() -> bool:
    """Return whether NO_COLOR is set. An empty one is removed, or Textual would obey it."""
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    return "NO_COLOR" in os.environ


def limit_gnu_screen_colours() -> None:
    """Turn off 24-bit colour under GNU screen.

    Screen passes on the outer terminal's COLORTERM, yet garbles 24-bit colour into black on black.
    Across ssh the only sign of it is its TERM, which tmux may use as well.
    """
    named_screen = os.environ.get("TERM", "").startswith("screen")
    if "STY" in os.environ or (named_screen and "TMUX" not in os.environ):
        os.environ.pop("COLORTERM", None)


def lacks_unicode() -> bool:
    """Return whether the locale rules out UTF-8. With no locale set, UTF-8 is assumed."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] in ("C.UTF-8", "C.utf8", "UTF-8"):
        del names[1]  # Python sets this itself when it starts in the C locale
    locale = next(filter(None, names), "utf8")
    return "utf8" not in locale.lower().replace("-", "")


_DRAWN_AS = {
    "-": "─━–—├·",
    "=": "═",
    "|": "│┃║▌▐▊▎",
    "+": "┌┐└┘┏┓┗┛╔╗╚╝┤┬┴┼✓",
    ".": "╭╮…",
    "'": "╰╯‘’‚",
    "#": "█▉▇▆",
    '"': "▀▔“”„»«",
    "o": "▄▅▃○",
    "_": "▁▂",
    ":": "▒░",
    "*": "•♥●◆",
    ">": "►→›",
    "<": "◄←‹",
    "^": "▲↑",
    "v": "▼↓",
    "x": "×",
    "s": "ß",  # a cell has no room for two
    "S": "ẞ",
    " ": "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}",
}
_ASCII_FOR = {drawn: plain for plain, characters in _DRAWN_AS.items() for drawn in characters}


class AsciiFilter(LineFilter):
    """A filter that redraws each line in ASCII, cell for cell."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            s if s.text.isascii() else Segment("".join(map(_plain, s.text)), s.style)
            for s in segments
        ]


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    base = _ASCII_FOR.get(character) or unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "?" * cell_len(character)
