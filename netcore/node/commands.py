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
    peer: Peer
    up: bool


@dataclass(frozen=True, slots=True)
class Receive(Command):
    peer: Peer
    frame: Value


@dataclass(frozen=True, slots=True)
class SaveRoutes(Command):
    routes: Value  # the network's business


@dataclass(frozen=True, slots=True)
class MakeMove(Command):
    step: int  # of the `Ask` that it answers
    move: Move


@dataclass(frozen=True, slots=True)
class Say(Command):
    text: str


@dataclass(frozen=True, slots=True)
class Decide(Command):
    decision: Decision


@dataclass(frozen=True, slots=True)
class Hold(Command):
    """A game against bots, while its player reads."""

    held: bool


@dataclass(frozen=True, slots=True)
class CallPause(Command):
    wanted: bool


@dataclass(frozen=True, slots=True)
class StandIn(Command):
    wanted: bool


@dataclass(frozen=True, slots=True)
class SetWindow(Command):
    seconds: float


@dataclass(frozen=True, slots=True)
class GiveNotice(Command):
    """x"""


@dataclass(frozen=True, slots=True)
class Stop(Command):
    """Stop playing, sign no notice, and keep the seat."""


@dataclass(frozen=True, slots=True)
class CatchUp(Command):
    """From another player's log of this game, in order. Their signatures are yet to be checked."""

    messages: tuple[Message, ...]
