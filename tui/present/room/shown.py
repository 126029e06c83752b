"""The plain data of a room's presentation. Each `action` is the id of what a touch does."""

from dataclasses import dataclass

from netcore.avatars import Avatar
from tui.present.data import Line, Presentation


@dataclass(frozen=True, slots=True)
class MemberShown:
    """A person or a bot in the room's list."""

    name: str
    avatar: Avatar
    action: str
    bot: bool
    here: bool
    ready: bool
    score: str  # won and played, as "2/3", once they have played
    tags: tuple[Line, ...]  # a word or two each, with those that matter most first


@dataclass(frozen=True, slots=True)
class OpenTableShown:
    """A game that is being played in the room."""

    label: str
    action: str


@dataclass(frozen=True, slots=True)
class InviteShown:
    """How friends can join: by a whole command, or by its last word if that is too long to show.

    With a `link`, the first of the actions shows it as a code to scan.
    """

    command: str
    about_command: str
    invite: str
    about_invite: str
    link: str  # to the site, if one is set and the room is online
    about_link: str
    actions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RoomHeadings:
    """What the parts of a room's screen are called."""

    members: str
    scores: str  # what the members' figures mean
    free_seat: str
    tables: str
    chat: str


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomShown(Presentation):
    """A room between games."""

    headings: RoomHeadings
    banner: str  # to keep in sight, such as an SSH guest's code for coming back
    invite: InviteShown | None
    members: tuple[MemberShown, ...]  # those who are here first
    free_seats: int
    tables: tuple[OpenTableShown, ...]
    chat: tuple[Line, ...]  # with each notice where it came up, for as long as it is true
    next_step: Line  # what the room waits for, and what the player can do
    plan: tuple[Line, ...]  # what is to be played
    countdown: str  # the id of a game in which the player is about to be seated. They must see this
    unasked: str  # an action to do for the player, as soon as they are not typing
