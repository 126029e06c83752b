"""All that can be asked of a node. Commands are immutable, so they can cross threads."""

from dataclasses import dataclass

from netcore.codec import Value
from netcore.games.needs import Move
from netcore.node.gossip import Peer
from netcore.node.questions import Decision
from netcore.table.messages import Message


class Command:
    """Something that a node is asked to do. `Node.obey` carries it out."""


@dataclass(frozen=True, slots=True)
class Linked(Command):
    """Note that the link to a peer has come up or gone down."""

    peer: Peer
    up: bool


@dataclass(frozen=True, slots=True)
class Receive(Command):
    """Take a frame that has come from a peer."""

    peer: Peer
    frame: Value


@dataclass(frozen=True, slots=True)
class SaveRoutes(Command):
    """Save with the seat how the other players can be reached."""

    routes: Value  # the node does not look inside


@dataclass(frozen=True, slots=True)
class MakeMove(Command):
    """Make the player's move, if the question that it answers is still open."""

    step: int  # of the `Ask` that it answers
    move: Move


@dataclass(frozen=True, slots=True)
class Say(Command):
    """Send a line of chat."""

    text: str


@dataclass(frozen=True, slots=True)
class Decide(Command):
    """Answer the open `Dilemma`."""

    decision: Decision


@dataclass(frozen=True, slots=True)
class Hold(Command):
    """Hold or release a game against bots, so that its player can read."""

    held: bool


@dataclass(frozen=True, slots=True)
class CallPause(Command):
    """Call a pause, or end ours."""

    wanted: bool


@dataclass(frozen=True, slots=True)
class StandIn(Command):
    """Let a bot play the player's seat, or take the seat back."""

    wanted: bool


@dataclass(frozen=True, slots=True)
class SetWindow(Command):
    """Change how long this player has to shout."""

    seconds: float


@dataclass(frozen=True, slots=True)
class GiveNotice(Command):
    """Leave the game for good, with a signed notice."""


@dataclass(frozen=True, slots=True)
class Stop(Command):
    """Stop playing, sign no notice, and keep the seat."""


@dataclass(frozen=True, slots=True)
class CatchUp(Command):
    """Take the messages of another player's log, in order. Their signatures are not yet checked."""

    messages: tuple[Message, ...]
