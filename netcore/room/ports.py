"""What a room needs from outside, since it does no I/O of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from netcore.formats.journal import Seating
from netcore.room.agenda import Agenda, Proposal
from netcore.room.chat import ChatLog
from netcore.room.gossip import MemberSender
from netcore.table.charter import SeatKeys, SignedCharter


class SeatHandler(Protocol):
    """Saves this member's seats, and is told how each start turns out."""

    def signing(self, seating: Seating, proposal: Proposal) -> bool:
        """Save the seat, and return whether that worked. If it did not, nothing is signed."""

    def saved(self) -> bool:
        """Save the room, and return whether that worked."""

    def started(self, signed: SignedCharter) -> None:
        """Sit down at the table, for which every player has now signed."""

    def failed(self, *, for_good: bool) -> None:
        """Give up on the start. Unless it is `for_good`, the game may have begun without us."""


@dataclass(frozen=True, slots=True)
class RoomPorts:
    """The clocks, randomness, links, storage and hooks that a `Room` is handed."""

    clock: Callable[[], float]
    wall_clock: Callable[[], float]  # seconds since 1970, used only to date a game or a debt
    rng: Random
    links: MemberSender
    seats: SeatHandler
    chat: ChatLog
    # Adjusts the agenda each time that this member becomes the host.
    on_taking: Callable[[Agenda], Agenda] = lambda agenda: agenda
    # Gives the key at which a seat can be reached online, or None while we are not online.
    online_key: Callable[[SeatKeys], bytes | None] = lambda keys: None
