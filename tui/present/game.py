"""The base of each game's presenter: its table in words and zones, and its moves as actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from netcore.avatars import Avatar
from netcore.client.scenes import Ask, DealStage, Player
from netcore.games.base import Event, Game, View, Voice
from netcore.games.needs import Face, Move, Seat
from tui.language import say
from tui.present.data import Line, Notice, Placement
from tui.present.presenter import ActionList, How, Sequel

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, slots=True)
class Position(Generic[G]):
    """One moment at a table. A replay has no `players` and no `ask`."""

    view: View[G]
    names: tuple[str, ...]
    players: tuple[Player, ...] = ()
    ask: Ask | None = None
    progress: tuple[DealStage, float] | None = None
    avatars: tuple[Avatar, ...] = ()  # by default, those that the names would choose


@dataclass(frozen=True, slots=True)
class CardShown:
    """A card as the player sees it. One that is face down has no `face` and no name."""

    face: Face | None = None  # which picture it has
    name: str = ""
    text: str = ""  # what it does
    tag: Line | None = None  # a word or two on it, such as where it would be true
    chosen: bool = False
    action: str = ""  # the id of what touching it does


@dataclass(frozen=True, slots=True)
class ZoneShown:
    """A titled group of cards, such as a pile or a hand."""

    id: str
    title: str
    note: str = ""
    cards: tuple[CardShown, ...] = ()
    seat: Seat | None = None  # whose it is
    action: str = ""  # the id of what touching it does


@dataclass(frozen=True, slots=True)
class SeatShown:
    """A player at the table."""

    name: str
    avatar: Avatar
    face: str  # their expression, in three letters
    figures: tuple[Line, ...] = ()  # such as how many cards they have
    presence: Line | None = None  # a word or two, if they are a bot or are not here
    speech: str = ""
    active: bool = False  # the game waits for them, or they have won


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardShown:
    """A game's table. The ids are of actions in the presentation that it is part of."""

    headline: Line  # what is happening, or what to do
    banner: str = ""  # a rule that is in force
    seats: tuple[SeatShown, ...] = ()
    zones: tuple[ZoneShown, ...] = ()
    buttons: tuple[str, ...] = ()  # the moves that need no card
    notices: tuple[Notice, ...] = ()
    story: tuple[Line, ...] = ()  # the latest events and chat, in brief
    # The same again for a front end with no board:
    description: tuple[str, ...] = ()  # the table, in sentences
    question: str = ""
    choices: tuple[str, ...] = ()  # its answers. Each makes a move, or leads to the next question


class GamePresenter(Generic[G]):
    """Presents one table of one game, and keeps the cards that the player has chosen so far.

    This base class suits any game: it offers a list of the moves.
    """

    def __init__(self, position: Position[G], play: Callable[[Move], Sequel], how: How) -> None:
        """`play` is given each move that the player completes."""
        self.position, self._play, self.how = position, play, how
        self.story: list[Line] = []  # in full
        self._told = 0
        self.show(position)

    def show(self, position: Position[G]) -> Sequence[Event]:
        """Take a new position, add its new events to the story, and return them."""
        self.position, history = position, position.view.history
        fresh, self._told = history[self._told :], len(history)
        self.story += [Line(say(text)) for event in fresh if (text := event.tell(self.voice))]
        return fresh

    def add_to_story(self, line: Line) -> None:
        """Put chat, or news of the table, among the events."""
        self.story.append(line)

    def build(self, actions: ActionList) -> BoardShown:
        """Add the game's own to `actions`, and return the table."""
        view, voice = self.position.view, self.voice
        moves = view.moves() if self.position.ask else []
        for move in moves:
            label, play = self.label(view.game, move, voice), partial(self._play, move)
            actions.add(_id_of(move), label, play, placement=Placement.BODY)
        question = self.question(view.game, voice) if moves else ""
        return BoardShown(
            headline=Line(question),
            story=tuple(self.story[-40:]),
            description=tuple(self.describe(view.game, voice)),
            question=question,
            choices=tuple(map(_id_of, moves)),
        )

    def suggest(self, move: Move) -> None:
        """Choose a move's cards, without making it."""

    def actions_for(self, move: Move) -> list[str]:
        """Return the ids of the actions that, from here and in this order, make a move."""
        return [_id_of(move)]

    @property
    def voice(self) -> Voice:
        return self.position.view.voice(self.position.names)

    @classmethod
    def describe(cls, game: G, voice: Voice) -> list[str]:
        """Describe the table in sentences, for someone who cannot see a board."""
        return game.describe(voice)

    @classmethod
    def question(cls, game: G, voice: Voice) -> str:
        """Say what the pending choice asks of the listener."""
        return game.question(voice)

    @classmethod
    def label(cls, game: G, move: Move, voice: Voice) -> str:
        """Put a legal move into words, as an entry in a list of choices."""
        return game.label(move, voice)


def _id_of(move: Move) -> str:
    return ":".join(map(str, ("move", move.action, move.target, *move.cards)))
