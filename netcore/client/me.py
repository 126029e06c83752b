"""Who is sitting down, and how they play."""

from dataclasses import dataclass

from netcore.avatars import Avatar
from netcore.node.local_seats import PlayStyle
from netcore.pace import USUAL_PACE
from netcore.room.consent import PlayerKind

DEFAULT_NAME = "Player"


@dataclass(frozen=True, slots=True)
class Me:
    """The player's name, and how their seat is played."""

    name: str
    auto: str | None = None  # the level of a bot that plays this seat
    auto_delay: float = 0.0
    pauses: bool = True  # False for a script: bots take no human moment, and wait for its answer
    window: float | None = None  # a longer time to shout, for this player alone
    door_pass: str = ""  # the host's `Session.door_pass`, if its machine holds this seat's cards
    pace: str = USUAL_PACE  # of a game against bots alone
    avatar: Avatar | None = None  # that they have picked, if not their name's favourite

    @property
    def player_kind(self) -> PlayerKind:
        if self.auto:
            return PlayerKind.BOT
        return PlayerKind.PERSON if self.pauses else PlayerKind.SCRIPT

    @property
    def style(self) -> PlayStyle:
        pauses = self.pauses and not self.auto
        return PlayStyle(self.auto, self.auto_delay, pauses, self.window, self.pace)
