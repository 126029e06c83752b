"""Making keys mean the same on any keyboard layout, and count once when held down."""

import unicodedata
from collections.abc import Callable
from time import monotonic

from textual import events

from tui.app.internals import parse_alone
from tui.app.terminal.layouts import meant_by
from tui.app.terminal.reader import HeldKey
from tui.language import _

ADVICE_EVERY = 15.0  # seconds

_MAY_REPEAT = ("up", "down", "left", "right", "pageup", "pagedown", "tab", "shift+tab", "backspace")
_ACT_WHILE_TYPING = ("enter", "tab")


class Keyboard:
    """Translates keys from other layouts, and drops unwanted repeats."""

    def __init__(self, is_in_use: Callable[[str], bool], advise: Callable[[str], None]) -> None:
        """`is_in_use` says whether a key, by its name, does something as it is."""
        self._is_in_use, self._advise = is_in_use, advise
        self._advised = float("-inf")

    def as_meant(self, event: events.Event, *, typing: bool) -> events.Event | None:
        """Return the event to act on, if any. While `typing`, keys are text and not commands."""
        match event:
            case HeldKey(key=key):
                repeats = key.key not in _ACT_WHILE_TYPING if typing else key.key in _MAY_REPEAT
                return key if repeats else None
            case events.Key(is_forwarded=False) if not typing:
                return self._on_qwerty(event)
        return event

    def _on_qwerty(self, key: events.Key) -> events.Key:
        typed = key.character or ""
        if len(typed) != 1 or (typed.isascii() and typed.isalnum()) or self._is_in_use(key.key):
            return key
        if meant := meant_by(typed):
            (translated,) = parse_alone(meant)
            assert isinstance(translated, events.Key)
            translated.time = key.time
            return translated
        if _is_of_another_script(typed) and monotonic() > self._advised + ADVICE_EVERY:
            self._advised = monotonic()
            self._advise(
                _(
                    "The keys here are Latin letters and digits. Switch your keyboard's layout, "
                    "or use the arrows, Enter or the mouse."
                )
            )
        return key


def _is_of_another_script(typed: str) -> bool:
    """A keyboard that has ä, ß or µ has every key that is needed."""
    return typed.isalpha() and not unicodedata.name(typed, "").startswith(("LATIN", "MICRO"))
