"""What a game has to say of any position, event or result, whoever is looking at it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from netcore.analysis.review.judge import Advice
from netcore.games.awards import Award
from netcore.games.base import Event, Game, View, Voice
from netcore.games.needs import Card, Choose, Face, Move
from tui.language import _, pgettext, say
from tui.present.art import CardArt
from tui.present.board import Mention
from tui.present.data import Line
from tui.present.story import in_full
from tui.present.talk.moods import Reactions

G = TypeVar("G", bound=Game)


class GameWords(Generic[G]):
    """The part of a game's presenter that needs no table. Every default suits any game."""

    reactions: ClassVar[Reactions[Any]] = Reactions()  # faces and the bots' remarks follow these
    has_bluffs: ClassVar[bool] = False  # whether `is_bluff` is ever true

    # The table and its moves

    @classmethod
    def describe(cls, game: G, voice: Voice) -> list[str]:
        """Describe the table in sentences, for someone who cannot see a board."""
        standings = zip(voice.names, game.standing(), strict=False)
        return [f"{name}: {cls.standing_words(standing)}." for name, standing in standings]

    @classmethod
    def question(cls, game: G, voice: Voice) -> str:
        """Say what the pending choice asks of the listener."""
        return _("What do you do?")

    @classmethod
    def label(cls, game: G, move: Move, voice: Voice) -> str:
        """Put a legal move into words, as an entry in a list of choices."""
        offers = game.need.offers if isinstance(game.need, Choose) else ()
        has_targets = sum(offer.action == move.action for offer in offers) > 1
        action = f"{move.action} {move.target + 1}" if has_targets else move.action
        cards = tuple(game.faces[voice.faces[card]] for card in move.cards)
        return f"{action}: {say(cards)}" if cards else action

    @classmethod
    def short_label(cls, game: G, move: Move, voice: Voice) -> str:
        """Name a move in a few words, for a hint or a review."""
        return cls.label(game, move, voice)

    @classmethod
    def as_a_sentence(cls, game: G, move: Move, voice: Voice) -> str:
        """Make a move's short label a sentence."""
        # Translators: makes a sentence of a move, such as "Play Fireball".
        return _("{move}.", move=cls.short_label(game, move, voice))

    @classmethod
    def reason(cls, view: View[G], voice: Voice, advice: Advice, played: Move | None) -> str:
        """Say why the advised move is good, or better than one `played`."""
        return ""

    @classmethod
    def card_art(cls, game: G, face: Face) -> CardArt:
        return CardArt(game.faces[face], ("#",), "text")

    # Help

    @classmethod
    def key_help(cls) -> tuple[tuple[str, str], ...]:
        """Return the board's keys by name, with what they do."""
        return (
            ("1-9 ↑ ↓", _("Choose a move.")),
            (pgettext("name of a key", "Enter"), _("Make it. So does its number, pressed again.")),
            ("0", _("Begin again, when you are picking several cards.")),
            (pgettext("name of a key", "Space"), _("Pass, when everyone is asked at once.")),
        )

    @classmethod
    def tip(cls) -> str:
        """Return a sentence for line mode's help."""
        return ""

    @classmethod
    def describes(cls, topic: str) -> bool:
        """Return whether line mode should say what has changed before it asks about this topic."""
        return True

    @classmethod
    def count(cls, view: View[G], voice: Voice) -> list[str]:
        """Say what the player could have worked out about the cards that they cannot see."""
        look = pgettext("command", "look")
        return [_("This game keeps no count; type {look} for the table.", look=look)]

    # The story and the replay

    @classmethod
    def summary(cls, events: Sequence[Event], voice: Voice) -> Line | None:
        """Tell an event in brief, or several that merge. None hides them."""
        return in_full(events[-1], voice)

    @classmethod
    def merges_with(cls, earlier: Sequence[Event], event: Event, voice: Voice) -> bool:
        """Return whether an event should share a brief line with the `earlier` ones."""
        return False

    @classmethod
    def mentions(cls) -> Iterable[Mention]:
        """Return the game's own words that have a colour in the story, such as cards' names."""
        return ()

    @classmethod
    def is_replay_stop(cls, game: G, events: Sequence[Event]) -> bool:
        """Return whether a replay should stop at this moment."""
        return True

    @classmethod
    def is_bluff(cls, event: Event, faces: Mapping[Card, Face]) -> bool:
        """Return whether the event is a bluff, to someone who knows these faces."""
        return False

    # The result

    @classmethod
    def column_title(cls, column: str) -> str:
        """Return the heading of one of the tally's columns."""
        return column

    @classmethod
    def award_words(cls, award: Award) -> tuple[str, str]:
        """Return an award's title, and what earned it. Leave FOR_TURNING_UP to this base."""
        return _("Good sport"), _("took a seat at the table")

    @classmethod
    def high_points(cls, history: Sequence[Event], voice: Voice) -> list[tuple[str, str]] | None:
        """Return when and what the big moments were, or None if a chart of standings says more."""
        return None

    @classmethod
    def chart_title(cls) -> str:
        """Return the title of the chart of standings."""
        return _("Score over time")

    @classmethod
    def standing_words(cls, standing: int) -> str:
        """Put a seat's standing into a word or two, such as "cards 3"."""
        return _("score {number}", number=standing)

    @classmethod
    def habit_name(cls, habit: str) -> str:
        """Put one of the ids that the game's `habits` gives into the player's language."""
        return habit
