"""The line in which chat is typed. It stays open for the next sentence."""

from textual import events
from textual.message import Message

from netcore.text import CHAT
from tui.app.widgets.line import Line


class ChatLine(Line):
    class Closed(Message):
        """By Esc, which a screen may have another use for."""

    def __init__(self, draft: str) -> None:
        super().__init__("chat", draft, "Say something", CHAT, select_on_focus=False)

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
