"""The line in which chat is typed. It stays open for the next sentence."""

from textual import events
from textual.widgets import Input

from netcore.text import CHAT


class ChatLine(Input):
    def __init__(self, draft: str) -> None:
        super().__init__(
            draft,
            "Say something",
            id="chat",
            compact=True,
            max_length=CHAT.cells,
            select_on_focus=False,
        )
        self.cursor_blink = False

    def on_key(self, event: events.Key) -> None:
        """Enter is taken in turn with the letters. As a binding it would come after later ones."""
        if event.key == "enter":
            event.stop()
            event.prevent_default()
            self.post_message(self.Submitted(self, self.value))
            self.clear()
