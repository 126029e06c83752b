"""What the host's program does with a door once it is open, whichever kind it is."""

import asyncio
import socket
import time
from abc import ABC, abstractmethod
from contextlib import AsyncExitStack
from typing import Any

from netcore.address import Address
from netcore.client.scenes import RoomScene, Scope, TableScene, ends_a_series
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.phrases import Phrase
from netcore.platform.interfaces import bind, reachable_at
from tui.guests.door_guests import DoorGuests

RESULT_DELIVERY_TIME = 1.0  # seconds for the result to reach the guests before the door shuts
IDLE_AT_RESULT = 15.0  # seconds without activity, after which a guest has seen enough
MAX_LINGER = 120.0
RELOAD_TIME = 3.0  # seconds after which a guest who closed the result is no longer waited for
_POLL = 0.1


def listen_like_the_room(
    session: Session, listen: Address | None, port: int
) -> tuple[socket.socket, dict[Address, Scope | str]]:
    """Open a door's socket, and say where guests might reach it, likeliest first.

    It listens on the address that the room does, unless `listen` confines it to loopback.
    """
    rooms = session.guests_joining.listen or Address("127.0.0.1", 0)
    confined = listen if listen and listen.is_loopback and not rooms.is_loopback else None
    host = (confined or rooms).host
    listener = bind(Address(host, port))
    port = listener.getsockname()[1]
    invites = {} if confined else session.invitation.invites
    direct = {Address(i.address.host, port): where for i, where in invites.items() if not i.public}
    return listener, direct or reachable_at(Address(host, port))


class Door(ABC):
    """An open server, through which guests join the room that a session hosts."""

    def __init__(self, port: int, guests: DoorGuests[Any], resources: AsyncExitStack) -> None:
        self.port = port
        self.fault = guests.guest_list.fault  # a warning about something that does not stop it
        self._guests, self._resources = guests, resources

    @property
    def password(self) -> str | None:
        """The four words of the room's address invites, or None while someone else is the host."""
        return self._guests.shared.password

    @property
    def handles(self) -> set[str]:
        """The `Player.handle` of each guest who has come into the room by this door."""
        return {guest.handle for guest in self._guests.known if guest.handle}

    def follow(self, scene: RoomScene | TableScene) -> None:
        self._guests.follow(scene.players)

    async def shut(self) -> None:
        """Close the door while the room goes on. Raises Problem if a guest would lose a seat."""
        if names := self._guests.seated_names():
            raise Problem(self._would_lose_seats(tuple(names)))
        self._guests.stop_reason = self._has_been_shut()
        await self._resources.aclose()

    async def linger(self) -> None:
        """Wait after a game, while guests are still busy with the result or the replay."""
        await self._wait_for_guests(IDLE_AT_RESULT, MAX_LINGER)

    async def close(self) -> None:
        """End every guest's process, and destroy their seats."""
        try:
            await self._wait_for_guests(RESULT_DELIVERY_TIME, RESULT_DELIVERY_TIME)
        finally:
            await self._resources.aclose()

    @abstractmethod
    def _would_lose_seats(self, names: tuple[str, ...]) -> str:
        """Tell the host why the door cannot be shut now."""

    @abstractmethod
    def _has_been_shut(self) -> Phrase:
        """Tell the guests why they are sent away."""

    async def _wait_for_guests(self, idle: float, most: float) -> None:
        """If the game or series is over, wait until all guests are idle, or `most` seconds pass."""
        scene, began = self._guests.shared.session.scene, time.monotonic()
        over = scene.ending if isinstance(scene, TableScene) else ends_a_series(scene)
        while over and (times := self._activity_times(began)):
            if time.monotonic() >= min(max(began, *times) + idle, began + most):
                return
            await asyncio.sleep(_POLL)

    def _activity_times(self, began: float) -> list[float]:
        """Leave out whoever has gone since the end. One who went before it has yet to see it."""
        running = (guest for guest in self._guests.known if guest.process)
        done = time.monotonic() - RELOAD_TIME
        return [g.last_active for g in running if not began < (g.gone_since or began) < done]
