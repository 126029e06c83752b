"""What the app needs of a game's board. Live play and the replay viewer use the same one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any, ClassVar, Generic, TypeVar

from textual.geometry import Region

from netcore.avatars import Avatar, by_name
from netcore.client.scenes import Ask, Player, Presence
from netcore.games.base import Event, Game, View, Voice
from netcore.games.needs import Card, Face, Move, Seat
from tui.drawing.canvas import Canvas, KeyHint, fit
from tui.drawing.faces import ink_of
from tui.drawing.notes import Note
from tui.drawing.story import Story, StoryStyle
from tui.games.table_layout import CardArt, TableLayout, Zone
from tui.present.words import clock
from tui.talk.moods import Mood, Reactions
from tui.talk.table_talk import Bubble

G = TypeVar("G", bound=Game)
E = TypeVar("E", bound=Event)
T = TypeVar("T")

URGENT_KEY = KeyHint("Tab", "", "tab")  # presses a board's `urgent` key while chat is typed
ARROWS = {"up": -1, "left": -1, "down": 1, "right": 1}


def stepped(choices: Sequence[T], chosen: T | None, arrow: str) -> T | None:
    """Return the choice that an arrow key moves to. With none chosen yet, it goes to an end."""
    by = ARROWS[arrow]
    if chosen in choices:
        return choices[(choices.index(chosen) + by) % len(choices)]
    return choices[0 if by > 0 else -1] if choices else None


@dataclass(frozen=True, slots=True)
class Snapshot(Generic[G]):
    """One moment at a table. A replay has no `players` and no `ask`."""

    view: View[G]
    names: tuple[str, ...]
    players: tuple[Player, ...] = ()
    ask: Ask | None = None
    progress: tuple[str, float] | None = None
    avatars: tuple[Avatar, ...] = ()  # by default, those that the names would choose


class Board(ABC, Generic[G]):
    """Draws a table and turns keys into moves. A click counts as the key of the area clicked."""

    key_help: ClassVar[Mapping[str, str]]
    story_style: ClassVar[StoryStyle] = StoryStyle()
    reactions: ClassVar[Reactions[Any]] = Reactions()
    count_key: ClassVar[KeyHint] = KeyHint("", "")  # shows what the player could have counted

    objection: str  # why the last key did nothing

    def __init__(self, table: Snapshot[G]) -> None:
        self.table = table
        self.avatars = table.avatars or by_name(table.names)
        self.bubbles: Mapping[Seat, Bubble] = {}
        self.animated = False
        self.typing = False  # chat is open, so only `urgent` can be pressed, by URGENT_KEY
        self.in_suspense = False  # set by `draw` while an animation has yet to show its outcome
        self._animations: dict[type[Event], tuple[Event, float]] = {}
        self.begin_question()
        self.show(table, ())

    def show(self, table: Snapshot[G], fresh: Sequence[Event]) -> None:
        """Take a new snapshot, and start the animations of the `fresh` events."""
        before, self.table = self.table, table
        if table.ask != before.ask:
            self.begin_question()
        if self.animated:
            self._animations |= {type(event): (event, monotonic()) for event in fresh}

    def begin_question(self) -> None:
        """Reset what belongs to one question. Called at the start, and whenever `ask` changes."""
        self.objection = ""

    @abstractmethod
    def draw(self, canvas: Canvas) -> Region:
        """Draw on at least 80x22 cells, and return the area that is left for the story."""

    @abstractmethod
    def press(self, key: str) -> Move | None:
        """Return a move if this key completes one. Only a table with an `ask` takes moves."""

    @abstractmethod
    def key_hints(self) -> list[KeyHint]:
        """Return the keys that matter just now, for the bar of keys."""

    def suggest(self, move: Move) -> None:
        """Point at a move without making it."""

    def may_hint(self) -> bool:
        """Return whether a hint can be given now. If not, set the objection."""
        if not self.table.ask:
            self.objection = "A hint is for when it is your move."
        return self.table.ask is not None

    def keys_for(self, move: Move) -> list[str]:
        """Return the keys that make this move. Only a game with a lesson needs this."""
        raise NotImplementedError

    @property
    def urgent(self) -> KeyHint | None:
        """The key, if any, that must work even while the player is typing chat."""
        return None

    @property
    def covered(self) -> bool:
        """Whether a page of the board's own, which any key closes, is hiding the table."""
        return False

    def notes(self) -> Iterator[Note]:
        """Yield the board's own notes, for the column beside it."""
        return iter(())

    def story(self) -> Story:
        """Return an empty story, in this table's colours."""
        inks = dict(zip(self.table.names, map(ink_of, self.avatars), strict=False))
        if self.seat is not None:
            inks["You"] = inks["you"] = self.ink(self.seat)
        return Story(self.story_style, inks)

    @classmethod
    def is_replay_stop(cls, game: G, events: Sequence[Event]) -> bool:
        """Return whether a replay should stop at this moment."""
        return True

    @classmethod
    def is_bluff(cls, event: Event, faces: Mapping[Card, Face]) -> bool:
        """Return whether the event is a bluff, to someone who knows these faces."""
        return False

    @staticmethod
    def layout(game: G, names: Sequence[str]) -> TableLayout:
        """Lay out the table for the web page. By default, describe it in a spectator's words."""
        return TableLayout("", [[Zone("", line)] for line in game.describe(Voice(names, None, {}))])

    @staticmethod
    def card_art(game: G, face: Face) -> CardArt:
        """Return how the web page shows a card with this face."""
        return CardArt(game.faces[face], ("#",), "text")

    # For the boards' own use

    @property
    def game(self) -> G:
        return self.table.view.game

    @property
    def seat(self) -> Seat | None:
        return self.table.view.seat

    @property
    def voice(self) -> Voice:
        return self.table.view.voice(self.table.names)

    @property
    def shown(self) -> View[G]:
        """The view that the player may be shown, which lags while the board is `in_suspense`."""
        return self.table.view

    @property
    def speech(self) -> dict[Seat, str]:
        """What each seat is saying, the latest last. It is hidden while `in_suspense`."""
        return {} if self.in_suspense else {seat: b.text for seat, b in self.bubbles.items()}

    def is_yours(self, seat: Seat | None) -> bool:
        """Return whether the player sits in this seat. In a replay they sit in none."""
        return seat == self.seat and bool(self.table.players)

    def ink(self, seat: Seat) -> str:
        return ink_of(self.avatars[seat])

    def mood(self, seat: Seat) -> Mood:
        if (bubble := self.bubbles.get(seat)) and bubble.mood:
            return bubble.mood
        if self.table.players and self.table.players[seat].presence is Presence.AWAY:
            return Mood.ASLEEP
        return self.reactions.mood(self.shown.game, self.shown.history, seat)

    @property
    def topic(self) -> str | None:
        """What the player is being asked, if anything."""
        prompt = self.table.view.prompt
        return prompt.topic if prompt and self.table.ask else None

    @property
    def time_left(self) -> float | None:
        """The share that is left of the player's time to answer, if it is limited."""
        if (ask := self.table.ask) and ask.deadline:
            return (ask.deadline - monotonic()) / max(ask.deadline - ask.opened, 0.1)
        return None

    def skip_animations(self) -> None:
        self._animations.clear()

    def animation(self, canvas: Canvas, kind: type[E], seconds: float) -> tuple[E | None, float]:
        """Return the latest event of this kind and its age, and ask the canvas for another frame.

        Once the event is `seconds` old, or if there is none, return None and `seconds`.
        """
        event, began = self._animations.get(kind, (None, 0.0))
        if isinstance(event, kind) and (age := monotonic() - began) < seconds:
            canvas.moving = True
            return event, age
        return None, seconds

    def latest(self, *kinds: type[Event]) -> Event | None:
        """Return the last event of any of these kinds."""
        return next((e for e in reversed(self.table.view.history) if isinstance(e, kinds)), None)

    def title(self, seat: Seat, cells: int) -> str:
        """Return a seat's name, cut to fit. A closing number is kept: it tells namesakes apart."""
        name = self.table.names[seat]
        stem, mark, number = name.rpartition(" #")
        if mark and number.isdigit():
            return f"{fit(stem, cells - len(number) - 2)} #{number}"
        return fit(name, cells)

    def presence_of(self, seat: Seat) -> str:
        """Return a word or two if the seat is a bot's, or if its player is not here."""
        if not self.table.players:
            return ""
        player = self.table.players[seat]
        if player.presence is Presence.AWAY and player.waited_until:
            return f"away {clock(player.waited_until - monotonic())}"
        if player.presence is not Presence.HERE:
            return player.presence.name.lower()
        return "bot" if player.bot else ""

    def draw_progress(self, canvas: Canvas, area: Region) -> None:
        """Draw a label and a progress bar on two rows, with any objection above them."""
        canvas.centre(area, -1, self.objection, "bold bad")
        label, fraction = self.table.progress or ("Dealing", 0.0)
        canvas.centre(area, 0, label, "bold")
        canvas.bar(area.x + (area.width - 30) // 2, area.y + 1, 30, fraction, "magic")
