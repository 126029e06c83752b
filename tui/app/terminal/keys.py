"""Making keys mean the same on any keyboard layout, and count once when held down."""

import sys
from time import monotonic

from textual import events
from textual.driver import Driver
from textual.widgets import Input

from tui.app.internals import PatchedApp, parse_alone
from tui.app.terminal.layouts import meant_by
from tui.app.terminal.reader import HeldKey, ReadFailed

ADVICE_EVERY = 15.0  # seconds

_MAY_REPEAT = ("up", "down", "left", "right", "pageup", "pagedown", "tab", "shift+tab", "backspace")
_ACT_WHILE_TYPING = ("enter", "tab")
_ADVICE = (
    "The keys here are Latin letters and digits. Switch your keyboard's layout, "
    "or use the arrows, Enter or the mouse."
)


class KeyboardApp(PatchedApp):
    """An app that translates keys from other layouts, and drops unwanted repeats."""

    _advised = float("-inf")

    @property
    def is_typing(self) -> bool:
        """Whether keys are being typed as text just now, and not as commands."""
        return isinstance(self.focused, Input)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from tui.app.terminal.windows import ConsoleDriver as SystemDriver
        else:
            from tui.app.terminal.unix import UnixDriver as SystemDriver
        return SystemDriver

    async def on_event(self, event: events.Event) -> None:
        match event:
            case ReadFailed(error=error):
                raise error
            case HeldKey(key=key):
                if key.key not in _ACT_WHILE_TYPING if self.is_typing else key.key in _MAY_REPEAT:
                    await super().on_event(key)
            case events.Key(is_forwarded=False) if not self.is_typing:
                await super().on_event(self._as_meant(event))
            case _:
                await super().on_event(event)

    def _as_meant(self, key: events.Key) -> events.Key:
        typed = key.character or ""
        if len(typed) != 1 or (typed.isascii() and typed.isalnum()):
            return key
        if (meant := meant_by(typed)) and key.key not in self.screen.active_bindings:
            (translated,) = parse_alone(meant)
            assert isinstance(translated, events.Key)
            translated.time = key.time
            return translated
        if key.is_printable and not typed.isascii() and monotonic() > self._advised + ADVICE_EVERY:
            self._advised = monotonic()
            self.notify(_ADVICE, timeout=8)
        return key
