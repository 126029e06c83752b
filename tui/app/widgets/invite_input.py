"""The input in which an invite is typed."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.suggester import Suggester

from netcore.link.invite import MAX_INVITE
from netcore.text import TextRule
from tui.app.widgets.text_input import TextInput
from tui.present import spelling

PASTE_GAP = 0.05  # seconds; a key so soon after Enter is the next line of an unmarked paste

_ENDS_A_WORD = ("space", "minus", "at", "enter", "tab")


class _Completer(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return whole if (whole := spelling.completed(value)) != value else None


class _Marker(Highlighter):
    def highlight(self, text: Text) -> None:
        for word in spelling.unknown_words(text.plain):
            text.stylize("bold reverse", *word.span())


class InviteInput(TextInput):
    """A line that completes an invite's words, and marks those that are not in the list."""

    _entered = float("-inf")

    def __init__(self, id: str, value: str, placeholder: str) -> None:
        completer = _Completer(use_cache=False, case_sensitive=True)
        rule = TextRule(cells=MAX_INVITE)
        super().__init__(id, value, placeholder, rule, highlighter=_Marker(), suggester=completer)

    def take(self, pasted: str) -> None:
        """Keep only the invite in a paste, if it has one, to show what was understood."""
        if invite := spelling.invite_in(pasted):
            self.replace(str(invite), 0, len(self.value))
        else:
            super().take(pasted)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.value and event.time < self._entered + PASTE_GAP:
            self.insert_text_at_cursor(" ")
        self._entered = event.time if event.key == "enter" else float("-inf")
        if event.key in _ENDS_A_WORD and self.cursor_at_end:
            whole = spelling.completed(self.value)
            if whole != self.value:
                self.insert_text_at_cursor(whole[len(self.value) :])
                if event.key == "tab":  # here it finishes the word, and the focus stays
                    self.insert_text_at_cursor(" ")
                    event.stop()
