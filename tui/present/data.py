"""The plain data that every presentation is made of."""

from dataclasses import dataclass
from enum import StrEnum


class Tone(StrEnum):
    """What kind of news a line is. A front end chooses how each looks."""

    PLAIN = "plain"
    QUIET = "quiet"
    STRONG = "strong"
    NOTABLE = "notable"  # such as what to do next, or a big moment
    GOOD = "good"
    BAD = "bad"
    CHAT = "chat"


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence or a few words. With a `speaker`, it is something that a player said."""

    text: str
    tone: Tone = Tone.PLAIN
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    """A few lines under a title, for as long as they are true."""

    title: str
    lines: tuple[Line, ...]
    tone: Tone = Tone.PLAIN


class Placement(StrEnum):
    """Where a front end offers an action."""

    MAIN = "main"  # in sight, such as in the bar of keys
    MORE = "more"  # under "More", since few people need it
    BODY = "body"  # on the thing that names its id, such as a card, an answer or a row


@dataclass(frozen=True, slots=True)
class Action:
    """Something that the player can ask for."""

    id: str
    label: str
    keys: tuple[str, ...] = ()  # by Textual's names; the first is the one to show
    refusal: str | None = None  # why it cannot be done just now
    placement: Placement = Placement.MAIN
    about: str = ""  # a sentence for the help
    asks: str = ""  # if it needs text, which is sent as the value "text": the prompt for that


@dataclass(frozen=True, slots=True, kw_only=True)
class Presentation:
    """What one screen says and offers. Each kind of screen adds fields of its own."""

    title: str
    status: tuple[Line, ...] = ()  # a few words each, for beside the title
    step: str = ""  # changes whenever an action would come to mean something else
    actions: tuple[Action, ...] = ()

    def action(self, id: str) -> Action | None:
        return next((action for action in self.actions if action.id == id), None)

    def offers(self, id: str) -> bool:
        """Return whether this action can be done now."""
        return (action := self.action(id)) is not None and not action.refusal

    def action_for(self, key: str) -> Action | None:
        """Return the action of a key. Of several, one that can be done comes first."""
        keyed = (action for action in self.actions if key in action.keys)
        return min(keyed, key=lambda action: bool(action.refusal), default=None)
