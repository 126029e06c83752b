"""What a player is told about being online."""

from dataclasses import dataclass
from enum import StrEnum

from netcore.address import Relays
from netcore.phrases import Phrase


class Reach(StrEnum):
    """How far a player has got with going online."""

    GOING = "going online"  # not translated
    ONLINE = "online"
    OFFLINE = "offline"


@dataclass(frozen=True, slots=True)
class OnlineStatus:
    """What a screen shows of a player who has chosen to go online."""

    relays: Relays
    reach: Reach = Reach.GOING
    trouble: Phrase | None = None  # why it is offline, and the next step
