"""The input in which chat is typed."""

from textual import events
from textual.message import Message

from netcore.text import CHAT
from tui.app.widgets.text_input import TextInput


class ChatInput(TextInput):
    """A line for chat, which stays open for the next sentence after Enter."""

    class Closed(Message):
        """The player pressed Esc. The key itself goes no further, as a screen may bind it."""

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
