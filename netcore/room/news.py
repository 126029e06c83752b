"""What a room tells its member unasked. Where a name can be None, that is the member themselves."""

from dataclasses import dataclass
from enum import Enum, auto

from netcore.node.chat import News as News


@dataclass(frozen=True, slots=True)
class Arrived(News):
    """Someone has come into the room while the member is at a table."""

    name: str


@dataclass(frozen=True, slots=True)
class NewHost(News):
    """The host's job has passed on."""

    name: str | None


@dataclass(frozen=True, slots=True)
class CutOff(News):
    """Some members are out of reach, since the only way to them was `through` those who left."""

    names: tuple[str, ...]
    through: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MemberRemoved(News):
    """A member is out of the room, and so is everyone `with_them`, who came in through them."""

    by: str | None
    name: str
    with_them: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class VouchTakenBack(News):
    """One member no longer vouches for another, for whom others still do."""

    by: str | None
    name: str | None


@dataclass(frozen=True, slots=True)
class Forfeited(News):
    """These players have lost a game of the series unplayed."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Withdrew(News):
    """These players have left the series."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class StartStopped(News):
    """A countdown was stopped, by these members if that is known."""

    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StartFailed(News):
    """Someone dropped out between the countdown and the game."""


@dataclass(frozen=True, slots=True)
class CalledOff(News):
    """Both players have agreed to end an unfinished game with no result."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class NotSent(News):
    """The member's own line of chat came too soon after the last ones."""


@dataclass(frozen=True, slots=True)
class SeriesDropped(News):
    """A series that an earlier version saved could not be carried over."""


class ReadinessEnd(Enum):
    """What has changed since a member said that they were ready, so that they no longer are."""

    GAME = auto()
    HOST = auto()


class Obstacle(Enum):
    """What keeps a host from starting the next game."""

    STARTING = auto()  # one is about to start already
    NOBODY_READY = auto()
    SEATS = auto()  # too few or too many are ready
    APART = auto()  # some of them cannot reach the others


@dataclass(frozen=True, slots=True)
class Objection:
    """Why a host cannot start just now, and whom that is about."""

    obstacle: Obstacle
    names: tuple[str, ...] = ()
