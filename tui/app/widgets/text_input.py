"""Lines to type or paste in: a plain one, and one for chat."""

from bisect import bisect_left
from time import monotonic
from typing import Any

from textual import events
from textual.message import Message
from textual.widgets import Input

from netcore.text import CHAT, JOINERS, TextRule, one_line
from tui.language import _

FULL_TIME = 4.0  # seconds for which a line is said to be full
ANY_FIELD = TextRule(cells=300)


class TextInput(Input):
    """An input that takes no more text than its rule allows, and says when it is full."""

    def __init__(
        self,
        id: str,
        value: str = "",
        placeholder: str = "",
        rule: TextRule = ANY_FIELD,
        **more: Any,
    ) -> None:
        super().__init__(value, placeholder, id=id, compact=True, **more)
        self.cursor_blink = False  # so that an idle screen sends nothing
        self._rule = rule
        self._quiet_until = 0.0  # no second notice of a full line until this time

    def on_paste(self, event: events.Paste) -> None:
        """Take the whole paste, where Textual would keep only its first line."""
        event.stop()
        event.prevent_default()
        self.take(event.text)

    def on_key(self, event: events.Key) -> None:
        typed = event.character or "\0"
        if event.key == "enter":  # a binding would run only after letters that were typed later
            event.stop()
            event.prevent_default()
            self.submit()
        elif typed in JOINERS or (typed.isspace() and not typed.isascii()):  # Textual ignores them
            event.stop()
            self.replace(typed if typed in JOINERS else " ", *self.selection)

    def submit(self) -> None:
        self._quiet_until = 0.0
        self.post_message(self.Submitted(self, self.value))

    def take(self, pasted: str) -> None:
        """Insert pasted text, joined into one line."""
        gap = " " * pasted[:1].isspace() * bool(self.value)
        self.replace(gap + one_line(pasted), *self.selection)
        if self.cursor_at_end:  # Textual does not follow the cursor on a line's first edit
            self.scroll_to(x=self.max_scroll_x, animate=False, force=True)

    def replace(self, text: str, start: int, end: int) -> None:
        """Insert as much of the text as fits. Textual makes every edit through this method."""
        start, end = sorted((max(start, 0), max(end, 0)))
        before, after = self.value[:start], self.value[end:]

        def overflows(last: int) -> bool:
            return not self._rule.fits(before + text[: last + 1] + after)

        room = bisect_left(range(len(text)), True, key=overflows)
        super().replace(text[:room], start, end)
        if room < len(text) and monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + FULL_TIME
            text = _("The line is full, so the rest was left out.")
            self.notify(text, severity="warning", timeout=FULL_TIME, markup=False)


class ChatInput(TextInput):
    """A line for chat, which stays open for the next sentence after Enter."""

    class Closed(Message):
        """The player pressed Esc. The key itself goes no further, as a screen may bind it."""

    def __init__(self, draft: str) -> None:
        super().__init__("chat", draft, _("Say something"), CHAT, select_on_focus=False)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            event.stop()
            event.prevent_default()
            self.press(event.key)

    def press(self, key: str) -> None:
        if key == "enter":
            self.submit()
        elif key == "escape":
            self.post_message(self.Closed())

    def submit(self) -> None:
        super().submit()
        self.clear()
