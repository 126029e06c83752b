"""A game's table as plain data: its players, its zones of cards, and what is going on."""

from dataclasses import dataclass
from typing import NamedTuple

from netcore.avatars import Avatar
from netcore.games.needs import Face, Seat
from tui.present.art import CardArt, Sprite
from tui.present.data import Line, Notice


@dataclass(frozen=True, slots=True)
class CardShown:
    """A card as the player sees it. One that is face down has no `face` and no name."""

    face: Face | None = None  # `GamePresenter.card_art` gives its picture
    name: str = ""
    text: str = ""  # what it does
    traits: tuple[Line, ...] = ()  # words printed on it. The one that counts just now is STRONG
    tag: Line | None = None  # a word or two beside it, such as where it would be true
    stamp: Line | None = None  # a verdict across it
    chosen: bool = False
    action: str = ""  # the id of what touching it does
    place: int = 0  # in a hand that keeps the gaps of cards that have gone
    fits: tuple[str, ...] = ()  # the ids of the zones that its tag refers to
    picture: Sprite = ()  # of something that has no face, such as a throw


class TokensShown(NamedTuple):
    """Things of one kind that are counted, such as hearts or chips."""

    id: str
    words: str  # how many there are
    left: int
    lost: int = 0  # these leave their places empty


@dataclass(frozen=True, slots=True)
class ZoneShown:
    """A titled group of cards, such as a pile or a hand."""

    id: str
    title: str
    note: str = ""
    cards: tuple[CardShown, ...] = ()
    seat: Seat | None = None  # whose it is
    action: str = ""  # the id of what touching it does
    row: int = 0  # zones with the same number belong side by side
    small: bool = False  # its cards need only be named
    letter: str = ""  # by which the tags of other cards refer to it
    laid_by: Seat | None = None  # who has just laid its last card, while that can be challenged
    tokens: tuple[TokensShown, ...] = ()  # what its note says, for drawing


@dataclass(frozen=True, slots=True)
class SeatShown:
    """A player at the table."""

    name: str
    avatar: Avatar
    face: str  # their expression: the value of a Mood
    standing: int  # their cards or their life, where there is room only for a number
    figures: tuple[Line, ...] = ()  # such as how many cards they have
    presence: Line | None = None  # a word or two: QUIET for a bot, BAD if they are not here
    speech: str = ""
    active: bool = False  # the game waits for them, or they have won
    you: str = ""  # in the player's own seat, a word that can take the name's place


class HitShown(NamedTuple):
    """Damage that a player has taken."""

    seat: Seat
    amount: int
    source: CardArt
    knockout: Sprite = ()  # if it has ended the game: the letters that say so


class Mention(NamedTuple):
    """Words in a line of the story that stand out: in a seat's colour, in an ink, or in both."""

    words: str
    seat: Seat | None = None
    ink: str = ""


@dataclass(frozen=True, slots=True)
class StoryLine(Line):
    """A line of a game's story, and the players and cards that it names."""

    mentions: tuple[Mention, ...] = ()


class Meter(NamedTuple):
    """A bar that fills or empties, and a few words about it."""

    label: str
    share: float  # from 0 to 1


class ChallengeShown(NamedTuple):
    """Who doubted whose card, and who was wrong, for a board that acts out the verdict."""

    challenger: Seat
    accused: Seat
    loser: Seat
    cry: str  # what the challenger shouts
    text: str  # the challenge, which does not give the verdict away
    fate: str  # what becomes of the loser


@dataclass(frozen=True, slots=True)
class CountShown:
    """What the player could have counted: a table with its headings first, and lines below it."""

    title: str
    rows: tuple[tuple[Line, ...], ...]
    lines: tuple[Line, ...] = ()
    closing: str = ""  # how to put it away


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardShown:
    """A game's table. The ids are of actions in the presentation that it is part of."""

    headline: Line  # what is happening, or what to do
    news: Line | None = None  # the last verdict, or a danger
    banner: str = ""  # a rule that is in force
    rule: str = ""  # the game's own id of that rule, by which a board can picture it
    turn: str = ""  # its number in words, in a game that counts them
    zones: tuple[ZoneShown, ...] = ()
    turned: CardShown | None = None  # the card that the latest verdict turned over
    challenge: ChallengeShown | None = None  # that led to it
    hit: HitShown | None = None  # the latest, in a game whose verdicts are damage
    cue: str = ""  # a word or two to catch the eye, when it is the player's turn
    buttons: tuple[str, ...] = ()  # the moves that need no card, or that confirm one
    urgent: str = ""  # the button that must work even while the player types chat
    notices: tuple[Notice, ...] = ()
    count: CountShown | None = None  # if the player has asked for it
    # A game's presenter leaves the rest to its base.
    seats: tuple[SeatShown, ...] = ()
    speakers: tuple[Seat, ...] = ()  # the seats that have `speech`, the latest last
    story: tuple[StoryLine, ...] = ()  # the latest events and chat, in brief
    progress: Meter | None = None  # of shuffling and dealing
    time_left: Meter | None = None  # to answer a race in
    before: "BoardShown | None" = None  # to show until the latest verdict has been acted out
    # The same again for a front end with no board:
    description: tuple[str, ...] = ()  # the table, in sentences
    question: str = ""
    choices: tuple[str, ...] = ()  # its answers. Each makes a move, or leads to the next question
    shortcuts: tuple[tuple[str, str], ...] = ()  # typed words in lower case, and their actions

    def zone(self, id: str) -> ZoneShown | None:
        return next((zone for zone in self.zones if zone.id == id), None)
