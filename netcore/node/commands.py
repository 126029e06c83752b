"""All that can be asked of a node. Commands are immutable, so they can cross threads."""

from dataclasses import dataclass

from netcore.codec import Value
from netcore.games.needs import Move
from netcore.node.gossip import Peer
from netcore.node.questions import Decision
from netcore.table.messages import Message


@dataclass(frozen=True, slots=True)
class Linked:
    peer: Peer
    up: bool


@dataclass(frozen=True, slots=True)
class Receive:
    peer: Peer
    frame: Value


@dataclass(frozen=True, slots=True)
class SaveRoutes:
    routes: Value  # the network's business


@dataclass(frozen=True, slots=True)
class MakeMove:
    step: int  # of the `Ask` that it answers
    move: Move


@dataclass(frozen=True, slots=True)
class Say:
    text: str


@dataclass(frozen=True, slots=True)
class Decide:
    decision: Decision


@dataclass(frozen=True, slots=True)
class Hold:
    """A game against bots, while its player reads."""

    held: bool


@dataclass(frozen=True, slots=True)
class CallPause:
    wanted: bool


@dataclass(frozen=True, slots=True)
class StandIn:
    wanted: bool


@dataclass(frozen=True, slots=True)
class SetWindow:
    seconds: float


@dataclass(frozen=True, slots=True)
class GiveNotice:
    pass


@dataclass(frozen=True, slots=True)
class Stop:
    """Stop playing, sign no notice, and keep the seat."""


@dataclass(frozen=True, slots=True)
class CatchUp:
    """From another player's log of this game, in order. Their signatures are yet to be checked."""

    messages: tuple[Message, ...]


Command = (
    Linked
    | Receive
    | SaveRoutes
    | MakeMove
    | Say
    | Decide
    | Hold
    | CallPause
    | StandIn
    | SetWindow
    | GiveNotice
    | Stop
    | CatchUp
)
