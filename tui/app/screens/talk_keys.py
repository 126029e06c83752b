"""The keys of table talk: list the taunts, send one, or mute them all."""

from collections.abc import Iterator
from time import monotonic

from netcore.client.scenes import TableScene
from tui.app.screens.board_page import BoardPage
from tui.app.screens.page import key
from tui.app.screens.session_page import SessionPage
from tui.drawing.notes import Note
from tui.talk.table_talk import TableTalk
from tui.talk.taunts import TAUNTS

TALK_KEYS = (
    key("x", "taunts", "taunt"),
    *(key(letter, f"taunt('{letter}')") for letter in TAUNTS),
    key("m", "mute"),
)


class TalkKeys(SessionPage[TableScene], BoardPage[None]):
    """The part of the table's screen that handles taunts."""

    talk: TableTalk
    _listing_taunts = False

    def list_of_taunts(self) -> Iterator[Note]:
        if not self._listing_taunts:
            return
        rows = {letter: text for letter, (text, _) in TAUNTS.items()}
        rows["m"] = "mute table talk" if self.app.settings.table_talk else "unmute table talk"
        lines = [
            [(letter.upper(), "bold accent"), (f" {text}", "text")] for letter, text in rows.items()
        ]
        yield "At any time", lines, "magic"

    def action_taunts(self) -> None:
        self._listing_taunts = not self._listing_taunts
        self.redraw()

    def action_taunt(self, letter: str) -> None:
        self._listing_taunts = False
        if not self.app.settings.table_talk:
            self.board.objection = "Table talk is muted. M turns it on."
        elif self.talk.may_taunt(monotonic()):
            self.session.chat(TAUNTS[letter][0])
        else:
            self.board.objection = "Let them get a word in."
        self.redraw()

    def action_mute(self) -> None:
        self.app.change_settings(table_talk=(wanted := not self.app.settings.table_talk))
        self.board.objection = ""
        news = "Table talk is on." if wanted else "Table talk is muted; M undoes that."
        self.story.add(news, "good")
        self.update()
