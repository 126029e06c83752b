"""Pages to read: the keys and rules of a game, and the story so far."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from netcore.games.base import Game
from netcore.platform.rules_pages import rules_text
from tui.app.screens.page import Page, key
from tui.drawing.canvas import KeyHint, Run
from tui.games.catalog import board_for

SHARED_KEYS = {
    "Mouse": "Click a card, a button or an entry in the bottom bar.",
    "H": "Get a hint and its reason, when you play against bots only.",
    "T  L": "Chat with the table; read the whole log.",
    "Tab": "While you type in the chat: shout, if the game has a shout.",
    "X  M": "List the one-key taunts; mute them, and the bots.",
    "Z  O": "With friends: pause the game; let a bot play for you until you press a key.",
    "Q": "Resign or leave. Ctrl+C quits at once and keeps your seat.",
}
_STORY_STYLES = {"accent": "$accent", "magic": "$secondary", "good": "$success", "bad": "$error"}


class TextPage(Page[None]):
    """A page of scrolling text. A subclass may supply a whole `body` in place of the `lines`."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar = [key("escape,q,question_mark,l,enter", "dismiss", "back", "Esc")]

    def __init__(self, heading: str, lines: Iterable[Content] = ()) -> None:
        super().__init__()
        self.heading = heading
        self.text = Static(Content("\n").join(lines))

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(self.text, classes="sheet")

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("↑ ↓ PgUp PgDn", "scroll", ""), KeyHint("Esc", "back", "escape")]


class HelpScreen(TextPage):
    """Shows a game's keys and rules, under any lines `about` this table."""

    def __init__(
        self, rules: type[Game], about: Sequence[str] = (), *, alone: bool = False
    ) -> None:
        """Set `alone` for a table with no session, where few of the shared keys work."""
        super().__init__(f"{rules.title} · help")
        self._rules = rules
        self._about = about
        self._shared = {"Mouse": SHARED_KEYS["Mouse"]} if alone else SHARED_KEYS

    def body(self) -> Iterable[Widget]:
        # Imported late: its 2.5 MB would add to the peak memory of going online.
        from textual.widgets import Markdown

        keys = {**board_for(self._rules).key_help, **self._shared}
        rows = (Content.assemble((f"{k:<10}", "bold $accent"), does) for k, does in keys.items())
        with VerticalScroll(classes="sheet"):
            if self._about:
                yield Static(Content("\n".join(self._about)), id="about")
            yield Static(Content("\n").join(rows))
            yield Markdown(rules_text(self._rules.key), open_links=False)


class StoryScreen(TextPage):
    """Shows the whole story of a game, scrolled to its end."""

    def __init__(self, lines: Sequence[Run]) -> None:
        styled = (Content.styled(text, _STORY_STYLES.get(ink, "")) for text, ink in lines)
        super().__init__("The game so far", styled)

    def on_mount(self) -> None:
        for scroll in self.query(VerticalScroll):  # none, if the app is closing already
            scroll.anchor()
