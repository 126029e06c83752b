"""What goes to the page, and what comes back. The page's types are generated from these."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, NamedTuple, Protocol

from netcore.games.needs import Face, Seat
from tui.present.art import CardArt
from tui.present.board import BoardShown
from tui.present.data import Presentation, Tone
from tui.present.game import GamePresenter
from tui.present.text import TextShown

# The fields that only other front ends need, which the page is not sent.
LEFT_OUT: Mapping[type, tuple[str, ...]] = {
    BoardShown: ("before", "description", "question", "choices", "shortcuts"),
    TextShown: ("mouse",),
}


class ScreenKind(StrEnum):
    """Which of the page's views draws a screen."""

    WELCOME = "welcome"
    WAITING = "waiting"
    ROOM = "room"
    INVITE_LINK = "invite_link"
    SCORE = "score"
    CHAMPION = "champion"
    TABLE = "table"
    RESULT = "result"
    REVIEW = "review"
    CHOICE = "choice"
    PRACTICE = "practice"
    REPLAY = "replay"
    TEXT = "text"
    QUESTION = "question"
    FORM = "form"
    # On the site only
    MENU = "menu"
    LIST = "list"
    ROOMS = "rooms"
    LESSON = "lesson"


@dataclass(frozen=True, slots=True)
class BoardSetting:
    """What the page needs in order to draw a board, beside the board itself."""

    game: str  # its key, by which the page chooses a layout
    seat: Seat | None  # whose view it is
    verdicts: int  # so far. When this grows by one, there is a verdict to act out
    cards: Mapping[Face, CardArt]  # only of the faces that are on the board

    @classmethod
    def of(cls, game: GamePresenter[Any], board: BoardShown) -> "BoardSetting":
        cards = (board.turned, *(card for zone in board.zones for card in zone.cards))
        faces = sorted({card.face for card in cards if card and card.face is not None})
        verdicts = sum(isinstance(event, game.verdicts) for event in game.view.history)
        art = {face: game.card_art(game.game, face) for face in faces}
        return cls(game.game.key, game.seat, verdicts, art)


@dataclass(frozen=True, slots=True)
class RulesNode:
    """A part of a page of rules: some text, or else an HTML tag and what it holds."""

    tag: str = ""
    text: str = ""
    children: tuple["RulesNode", ...] = ()


@dataclass(frozen=True, slots=True)
class ScreenShown:
    """One open screen. A tap names it by `id`, which no other screen has ever had."""

    id: str
    kind: ScreenKind
    shown: Presentation
    setting: BoardSetting | None = None  # if it has a board
    rules: tuple[RulesNode, ...] = ()
    call: str = ""  # what a table that it covers is asking the player


class MessageForThePage(Protocol):
    """A dataclass that the page is sent, and tells from the others by its `type`."""

    type: ClassVar[str]


@dataclass(frozen=True, slots=True)
class ScreensMessage:
    """All that the page is to show: a screen, and any dialogs over it. The last takes the taps."""

    type: ClassVar[str] = "frame"
    screens: tuple[ScreenShown, ...]


@dataclass(frozen=True, slots=True)
class NoteMessage:
    """A sentence to show for a moment."""

    type: ClassVar[str] = "note"
    text: str
    tone: Tone = Tone.PLAIN


class Tap(NamedTuple):
    """An action that the player has chosen, with the screen and the step that it was offered on."""

    screen: str
    step: str
    action: str
    values: Mapping[str, str]


def encode(message: MessageForThePage) -> str:
    """Return a message as one line of JSON."""
    return json.dumps({"type": message.type, **plain(message)}, separators=(",", ":"))


def plain(value: Any) -> Any:
    """Return a value as lists and dictionaries. A named tuple keeps its names."""
    kind: type = type(value)
    if names := field_names(kind):
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return value


@cache
def field_names(kind: type) -> tuple[str, ...]:
    """Return the names of the fields that the page is sent, if this is a type with fields."""
    names = (
        [each.name for each in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", ())
    )
    return tuple(name for name in names if name not in LEFT_OUT.get(kind, ()))
