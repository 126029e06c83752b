"""Opening and closing the SSH door.

This module is safe to import anywhere: the rest of the package is loaded when the door opens.
"""

import asyncio
import time
import warnings
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

from netcore.address import Address
from netcore.client.scenes import RoomScene, TableScene, ends_a_series
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.phrases import Phrase, phrase
from netcore.platform.home import Home
from netcore.platform.interfaces import bind, reachable_at
from tui import quoting
from tui.language import _, ngettext
from tui.ssh.claim import SeatClaim

if TYPE_CHECKING:
    from tui.ssh.guests import Guests

USUAL_PORT = 2222
RESULT_DELIVERY_TIME = 1.0  # seconds for the result to reach the guests before the door shuts
IDLE_AT_RESULT = 15.0  # seconds without activity, after which a guest has seen enough
MAX_LINGER = 120.0
_POLL = 0.1


@dataclass(eq=False, repr=False)
class SshDoor:
    """An open SSH server, through which guests join the room that a session hosts."""

    port: int
    command: str  # what a guest types
    fingerprint: str  # of the host key, as ssh shows it
    fault: (
        Phrase | str | None
    )  # a warning for the host, about something that does not stop the door
    _session: Session
    _guests: "Guests"
    _resources: AsyncExitStack

    @property
    def password(self) -> str | None:
        """The four words of the room's address invites, or None while someone else is the host."""
        return self._guests.password

    @classmethod
    async def open(
        cls,
        session: Session,
        home: Home,
        listen: Address | None,
        port: int,
        ask: Callable[[SeatClaim], None],
    ) -> Self:
        """Let guests into the room that `session` hosts. Port 0 picks a free one.

        It listens on the address that the room does, unless `listen` confines it to loopback.
        """
        if not find_spec("termios"):
            raise Problem(
                _(
                    "The SSH door needs pseudo-terminals, which this system lacks. Host from "
                    "Linux, macOS or WSL, or have your friends install monsterboo."
                )
            )
        if not session.invitation.invites:
            raise Problem(_("Only the host can open the SSH door."))
        warnings.filterwarnings("ignore", module="asyncssh")  # they would land on the board
        await asyncio.to_thread(import_module, "tui.ssh.server")  # slow, and the room is live
        from tui.ssh import server
        from tui.ssh.guests import Guests
        from tui.ssh.temp_folder import leased_folder

        invites = session.invitation.invites
        rooms = session.guests_joining.listen or Address("127.0.0.1", 0)
        confined = listen if listen and listen.is_loopback and not rooms.is_loopback else None
        host = (confined or rooms).host
        key = server.host_key(home)
        async with AsyncExitStack() as stack:
            socket = stack.enter_context(bind(Address(host, port)))
            bound = Address(host, socket.getsockname()[1])
            guests = Guests(session, home, await stack.enter_async_context(leased_folder()), ask)
            stack.callback(guests.guest_list.save)
            await stack.enter_async_context(server.serving(socket, key, guests))
            direct = (invite.address for invite in invites if not (invite.public or confined))
            place = next(direct, None) or next(iter(reachable_at(bound)))
            line = quoting.command("ssh", "-p", bound.port, place.host)
            fingerprint, fault = key.get_fingerprint(), guests.guest_list.fault
            return cls(bound.port, line, fingerprint, fault, session, guests, stack.pop_all())

    def follow(self, scene: RoomScene | TableScene) -> None:
        self._guests.follow(scene.players)

    async def shut(self) -> None:
        """Close the door while the room goes on. Raises Problem if a guest would lose a seat."""
        if names := self._guests.seated_names():
            raise Problem(
                ngettext(
                    "{names} would lose a seat. Shut the SSH door after the game.",
                    "{names} would lose their seats. Shut the SSH door after the game.",
                    len(names),
                    names=tuple(names),
                )
            )
        self._guests.stop_reason = phrase("The host has shut the SSH door.")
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

    async def _wait_for_guests(self, idle: float, most: float) -> None:
        """If the game or series is over, wait until all guests are idle, or `most` seconds pass."""
        scene, began = self._session.scene, time.monotonic()
        over = scene.ending if isinstance(scene, TableScene) else ends_a_series(scene)
        while over and (times := self._guests.activity_times()):
            if time.monotonic() >= min(max(began, *times) + idle, began + most):
                return
            await asyncio.sleep(_POLL)
