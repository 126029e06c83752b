"""What a session shows its player: immutable snapshots, safe to hand to any thread or screen.

Times are `time.monotonic()` readings. Names and chat are clean of control characters, but they
are still other people's text.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from netcore.games.base import Game, Tally, View
from netcore.net.online.status import OnlineStatus as OnlineStatus
from netcore.net.online.status import Reach as Reach
from netcore.net.quality import Quality as Quality
from netcore.node.chat import ChatLine as ChatLine
from netcore.node.questions import Ask as Ask
from netcore.node.questions import Decision as Decision
from netcore.node.questions import Dilemma as Dilemma
from netcore.record.friends import Acquaintance
from netcore.record.report import Report
from netcore.table.charter import PROTOCOL
from netcore.table.terms import Terms


class Presence(Enum):
    HERE = auto()
    AWAY = auto()  # no link just now
    LEFT = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Player:
    name: str  # made unique at this table
    bot: bool
    fingerprint: str
    acquaintance: Acquaintance
    kept_by: str | None = None  # an SSH guest's host, on whose machine their cards live
    presence: Presence = Presence.HERE
    waited_until: float | None = None  # when the table stops waiting for them
    wins: int = 0  # the running score over rematches
    link: Quality | None = None  # our own link to them, if we have one


@dataclass(frozen=True, slots=True)
class Ending:
    headline: str  # "You win!", "Newt wins."
    detail: str
    report: Report
    tally: Tally
    log: str | None  # the file's path, unless it could not be written
    rematch: bool  # whether `Session.rematch` can work
    lacking: tuple[str, ...] = ()  # who is away without the result, which we still serve


@dataclass(frozen=True, slots=True)
class Waiting:
    """Nothing to show yet: connecting, or waiting for the host's rematch."""

    text: str
    asks: bool = False  # the text is a question, and `Session.join_again` says yes
    online: OnlineStatus | None = None


@dataclass(frozen=True, slots=True)
class Failed:
    """The session is over without a result. The text gives the cause and the next step."""

    text: str


@dataclass(frozen=True, slots=True)
class LobbyScene:
    rules: type[Game]
    terms: Terms
    players: tuple[Player, ...]  # the host first
    you: int | None  # None for a spectator
    hosting: bool
    capacity: int  # the most seats that this table takes
    starts_when_full: bool
    invites: Mapping[str, str]  # invite -> where it works; likeliest first; the host's only
    watchers: int
    chat: tuple[ChatLine, ...]
    notice: str | None = None
    protocol: int = PROTOCOL
    online: OnlineStatus | None = None  # if this player has gone online
    online_invite: str | None = None  # the host's only
    can_go_online: bool = False

    @property
    def can_start(self) -> bool:
        return self.hosting and len(self.players) in self.rules.seat_counts


@dataclass(frozen=True, slots=True)
class TableScene:
    game_id: str
    terms: Terms
    view: View[Game]
    players: tuple[Player, ...]  # by seat
    ask: Ask | None
    awaited: tuple[int, ...]  # seats that have yet to speak in this step
    choosing: bool  # whether they are choosing, rather than the cards being handled
    turn_ends: float | None  # the clock of whoever is choosing
    progress: tuple[str, float] | None  # during a deal or shuffle: a label and a fraction
    steps: int  # verified so far
    check_words: str | None
    solo: bool  # nobody else but bots
    chat: tuple[ChatLine, ...]
    notice: str | None = None  # such as a full disk
    dilemma: Dilemma | None = None
    ending: Ending | None = None
    protocol: int = PROTOCOL
    only_lodgers: bool = False  # all the other people are this player's SSH guests
    online: OnlineStatus | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def can_chat(self) -> bool:
        return not self.solo and self.view.seat is not None  # a spectator has no key to sign with


Scene = Waiting | Failed | LobbyScene | TableScene


def is_playing(scene: Scene) -> bool:
    """Whether the player holds a seat in a game that is not over."""
    return isinstance(scene, TableScene) and not scene.ending and scene.view.seat is not None
