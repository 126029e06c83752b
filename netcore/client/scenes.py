"""What a session shows its player: immutable snapshots, safe to hand to any thread or screen.

Times are readings of `Clock.now`. Names and chat are clean of control characters, but they
are still other people's text.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from netcore.address import Address
from netcore.avatars import Avatar
from netcore.errors import Problem
from netcore.formats.report import Report
from netcore.formats.room_summary import RoomSummary
from netcore.formats.standings import UnfinishedDuel as UnfinishedDuel
from netcore.games.awards import Award
from netcore.games.base import Game, Tally, View
from netcore.link.online_status import OnlineStatus as OnlineStatus
from netcore.link.online_status import Reach as Reach
from netcore.link.quality import Quality as Quality
from netcore.node.chat import ChatLine as ChatLine
from netcore.node.chat import Taunt as Taunt
from netcore.node.ending import EndReason as EndReason
from netcore.node.pauses import LONGEST_PAUSE as LONGEST_PAUSE
from netcore.node.pauses import MAX_PAUSES as MAX_PAUSES
from netcore.node.pauses import Pause as Pause
from netcore.node.questions import Ask as Ask
from netcore.node.questions import Decision as Decision
from netcore.node.questions import Dilemma as Dilemma
from netcore.node.questions import Stall as Stall
from netcore.phrases import Phrase
from netcore.ports.network import Scope as Scope
from netcore.room import news as news
from netcore.room.delays import Awaited as Awaited
from netcore.room.plan import Format as Format
from netcore.room.plan import SeriesKind as SeriesKind
from netcore.room.progress import Standing as Standing
from netcore.room.score import Scoreboard as Scoreboard
from netcore.room.status import Activity as Activity
from netcore.storage.friends import Acquaintance
from netcore.table.charter import PROTOCOL
from netcore.table.events import DealStage as DealStage
from netcore.table.terms import Terms

BY_YOU = "\0"  # as `let_in_by`, the player themselves; no name can be this


class DoorKind(StrEnum):
    """A way into a room for guests whose client runs on the host's machine. Rooms save a value."""

    SSH = "ssh"
    WEB = "web"


class Presence(Enum):
    """Whether a player can be reached, or has gone for good."""

    HERE = auto()
    AWAY = auto()  # no link just now
    LEFT = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Player:
    """A person or a bot, as a room or a table shows them."""

    name: str  # made unique at this table
    bot: bool
    fingerprint: str
    acquaintance: Acquaintance
    kept_by: str | None = None  # a door guest's host, on whose machine their cards live
    presence: Presence = Presence.HERE
    waited_until: float | None = None  # when the table stops waiting for them
    wins: int = 0  # tonight
    link: Quality | None = None  # our own link to them, if we have one
    played: int = 0  # tonight
    handle: str = ""  # by which a room's commands name them
    ready: bool = False  # for the next game
    activity: Activity = Activity.IDLE
    entrant: int | None = None  # their place in the series
    stand_in: bool = False  # a bot plays for them just now
    cut_off_by: str | None = None  # who has gone, and was our only way to them
    room_name: str = ""  # under which they chat, which a namesake can make differ from `name`
    avatar: Avatar = field(default_factory=Avatar)
    let_in_by: str | None = None  # if we have not played with their key; empty for the founder
    blocked: bool = False  # by us

    @property
    def is_busy(self) -> bool:
        """Whether they are at a game of their own."""
        return self.activity in (Activity.SIGNING, Activity.PLAYING, Activity.RESULT)


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended for this player."""

    why: EndReason
    report: Report
    tally: Tally
    log: str | None  # the file's path, unless it could not be written
    rematch: bool  # whether `Session.rematch` can work
    lacking: tuple[str, ...] = ()  # who is away without the result, which we still serve
    awards: tuple[Award, ...] = ()  # by seat


class Errand(Enum):
    """What a session with nothing to show is busy with."""

    SETTING_UP = auto()
    CALLING = auto()  # the host
    REMATCH = auto()  # a spectator waits for the host to start it


@dataclass(frozen=True, slots=True)
class Waiting:
    """Nothing to show yet: connecting, or a spectator's wait for the host's next game."""

    errand: Errand = Errand.SETTING_UP
    address: Address | None = None  # that is being called, unless the call is online
    online: OnlineStatus | None = None


class RoomOffered(Problem):
    """A problem that opening a saved room might get round."""

    def __init__(self, reason: Phrase | str, offer: RoomSummary) -> None:
        super().__init__(reason)
        self.offer = offer


@dataclass(frozen=True, slots=True)
class Failed:
    """The session is over without a result. The reason gives the cause and the next step."""

    reason: Phrase | str
    offer: RoomSummary | None = None  # a saved room that the player may have meant


@dataclass(frozen=True, slots=True)
class OpenTable:
    """A game that is being played in the room."""

    game_id: str
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Countdown:
    """A table that is about to start."""

    game_id: str
    names: tuple[str, ...]  # the final table
    ends: float | None  # None unless this player is about to sign for it
    can_stop: bool
    bots: frozenset[str] = frozenset()  # only people have a vote, so show which these are


@dataclass(frozen=True, slots=True)
class Wait:
    """For whom a series is waiting."""

    names: tuple[str, ...]
    awaited: Awaited


@dataclass(frozen=True, slots=True)
class SeriesChange:
    """A proposal that a series should end early, or go on with a late friend in it."""

    friend: str | None
    yet_to_agree: tuple[str, ...]  # of the others
    agreed: bool = False  # by this player


class Role(Enum):
    """This player's part in a series."""

    PLAYING = auto()
    LISTED = auto()  # and yet to enter it
    LATE = auto()  # there is a seat, if all agree
    ASKING = auto()  # for that seat
    OUTSIDE = auto()
    ASIDE = auto()  # they have put it aside, or have withdrawn


@dataclass(frozen=True, slots=True)
class SeriesScore:
    """A series as one member sees it: its standings, and what it waits for."""

    id: str
    format: Format
    rows: tuple[Standing, ...]  # the best first
    over: bool  # for this player
    complete: bool  # over, with all its games played or forfeited
    you: int | None  # as an `entrant`
    role: Role = Role.PLAYING
    terms: Terms = field(default_factory=Terms)
    upcoming: tuple[str, ...] = ()  # who play next
    waits: tuple[Wait, ...] = ()  # unless a game is on or about to start
    is_long_wait: bool = False
    has_majority: bool = False  # enough machines are in touch for a forfeit, in time
    forfeiting: tuple[str, ...] = ()  # who have been waited for long enough
    can_forfeit: bool = False  # this player has yet to agree to that
    change: SeriesChange | None = None
    disputed: int = 0  # games with two results
    leaving_withdraws: bool = False

    @property
    def leaders(self) -> tuple[Standing, ...]:
        return tuple(row for row in self.rows if row.rank == 1)


@dataclass(frozen=True, slots=True)
class RemovalEffects:
    """What would come of it if this player removed someone."""

    possible: bool
    falling: tuple[str, ...] = ()  # who came in through them, and would go too
    can_keep: bool = False  # some of those, by vouching for them
    backers: tuple[str, ...] = ()  # others, through whom they would still be a member


@dataclass(frozen=True, slots=True)
class Parting:
    """What the others would lose if this player left the room."""

    next_host: str | None = None  # the next host
    closes: bool = False  # there are others, and none of them can host
    stranded: tuple[str, ...] = ()  # they reach the rest only through this player
    door_guests: bool = False  # guests are here by this machine's doors


@dataclass(frozen=True, slots=True)
class RoomScene:
    """A room between games, or a spectator's lobby."""

    rules: type[Game]
    terms: Terms
    players: tuple[Player, ...]  # those who are here, and then the bots
    you: int | None  # None for a spectator
    hosting: bool
    capacity: int  # the most who can play the next game or series
    starts_when_full: bool
    invites: Mapping[str, Scope | str]  # the host's, likeliest first; a str names an interface
    watchers: int
    chat: tuple[ChatLine, ...]
    notice: Phrase | str | None = None
    online: OnlineStatus | None = None  # if this player has gone online
    online_invite: str | None = None  # the host's only
    can_go_online: bool = False
    name: str | None = None  # None for a spectator
    host: int | None = 0  # among the players
    hostless_until: float | None = None  # when the job can be taken
    can_take_over: bool = False
    objection: news.Objection | None = None  # why the host cannot start just now
    unready_by: news.ReadinessEnd | None = None  # if that has ended this player's being ready
    next_up: tuple[str, ...] = ()  # whom the host would seat
    format: Format | None = None
    series: SeriesScore | None = None
    countdown: Countdown | None = None
    tables: tuple[OpenTable, ...] = ()
    absent: tuple[Player, ...] = ()
    tonight: Scoreboard = field(default_factory=Scoreboard)
    all_time: Scoreboard = field(default_factory=Scoreboard)
    arriving: int = 0  # games whose logs are still being fetched
    unfinished: tuple[UnfinishedDuel, ...] = ()  # the player's own first
    newcomers: Mapping[str, str] = field(default_factory=dict)  # `let_in_by`, by fingerprint
    has_series_aside: bool = False  # that the player could take up again
    parting: Parting = Parting()

    @property
    def can_start(self) -> bool:
        return self.hosting and not self.objection

    @property
    def is_member(self) -> bool:
        return self.name is not None

    @property
    def is_saved(self) -> bool:
        return self.is_member and sum(not p.bot for p in (*self.players, *self.absent)) > 1

    @property
    def is_ready(self) -> bool:
        return self.you is not None and self.players[self.you].ready

    @property
    def in_series(self) -> bool:
        return self.series is not None and not self.series.over

    @property
    def plays_series(self) -> bool:
        return self.in_series and self.series is not None and self.series.role is Role.PLAYING

    @property
    def can_lead(self) -> bool:
        """Whether the player is the host, and somebody here is free for a game of the host's."""
        outside = any(player.entrant is None and not player.bot for player in self.players)
        return self.hosting and (outside or not self.plays_series)

    @property
    def can_be_ready(self) -> bool:
        """Whether there is anything to be ready for. A series needs no host."""
        return self.is_member and (self.host is not None or self.in_series)

    @property
    def would_sit_out(self) -> int:
        """How many people here the next series has no seat for, though a round robin would."""
        is_planned = self.format and not self.format.in_pairs and not self.in_series
        people = sum(not player.bot for player in self.players)
        return max(people - self.rules.seat_counts[-1], 0) if is_planned else 0


@dataclass(frozen=True, slots=True)
class TableScene:
    """One game, from a seat or as a spectator sees it."""

    game_id: str
    terms: Terms
    view: View[Game]
    players: tuple[Player, ...]  # by seat
    ask: Ask | None
    awaited: tuple[int, ...]  # seats that have yet to speak in this step
    choosing: bool  # whether they are choosing, rather than the cards being handled
    turn_ends: float | None  # the clock of whoever is choosing
    progress: tuple[DealStage, float] | None  # during a deal or shuffle, with how much is done
    steps: int  # verified so far
    check_words: str | None
    solo: bool  # nobody else but bots
    chat: tuple[ChatLine, ...]
    notice: Phrase | str | None = None  # such as a full disk
    dilemma: Dilemma | None = None
    ending: Ending | None = None
    protocol: int = PROTOCOL
    only_door_guests: bool = False  # all the other people are this player's door guests
    online: OnlineStatus | None = None
    pause: Pause | None = None
    pauses_left: int = 0
    in_room: bool = False  # which `Session.go_back` returns to
    series: SeriesScore | None = None  # that this game is part of
    parting: Parting = Parting()
    go_between_for: tuple[str, ...] = ()  # players who reach the others only through this one
    audience: tuple[str, ...] = ()  # the room's members who are watching
    strangers: int = 0  # spectators who are no members, and so have no name
    silent_opponent: int | None = None  # the seat of the only other person, while they are silent

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def avatars(self) -> tuple[Avatar, ...]:
        return tuple(player.avatar for player in self.players)

    @property
    def can_chat(self) -> bool:
        """Whether the player can chat. A spectator who is no member has no key to sign with."""
        return self.in_room or (not self.solo and self.view.seat is not None)

    @property
    def has_stand_in(self) -> bool:
        return self.view.seat is not None and self.players[self.view.seat].stand_in

    @property
    def has_paused(self) -> bool:
        return self.pause is not None and self.pause.by == self.view.seat


@dataclass(frozen=True, slots=True)
class KeptSeat:
    """A saved seat that can be resumed."""

    terms: Terms
    others: tuple[str, ...]  # none, in a game against bots


Scene = Waiting | Failed | RoomScene | TableScene


def is_playing(scene: Scene) -> bool:
    """Whether the player holds a seat in a game that is not over."""
    return isinstance(scene, TableScene) and not scene.ending and scene.view.seat is not None


def ends_a_series(scene: Scene) -> SeriesScore | None:
    """Return the latest series, if it is over and the player is back in the room."""
    series = scene.series if isinstance(scene, RoomScene) else None
    return series if series and series.over else None
