"""Opening and closing the door. Safe to import anywhere: the rest is loaded when it opens."""

import asyncio
import time
import warnings
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

from netcore.address import Address
from netcore.errors import Problem
from netcore.net.interfaces import EVERYWHERE, bind, reachable_at
from netcore.net.invite import Invite
from netcore.record.home import Home
from netcore.session.scenes import TableScene, ends_a_series
from netcore.session.session import Session
from tui import quoting
from tui.ssh.claim import Claim

if TYPE_CHECKING:
    from tui.ssh.guests import Guests

USUAL_PORT = 2222
LAST_LOOK = 1.0  # seconds for the result to reach the guests before the door shuts
IDLE_AT_RESULT = 15.0  # seconds of stillness, after which a guest has seen enough
MAX_LINGER = 120.0
_POLL = 0.1


class SshDoor:
    def __init__(
        self,
        command: str,
        fingerprint: str,
        session: Session,
        guests: "Guests",
        end: AsyncExitStack,
    ) -> None:
        self.command = command  # what a guest types
        self.fingerprint = fingerprint  # of the host key, as ssh shows it
        self._session, self._guests, self._end = session, guests, end

    @property
    def password(self) -> str | None:
        """The four words of the invites that have an address. None once another is the host."""
        return _words(self._session)

    @classmethod
    async def open(
        cls,
        session: Session,
        home: Home,
        listen: Address | None,
        port: int,
        ask: Callable[[Claim], None],
    ) -> Self:
        """Let guests into the room that `session` hosts. Port 0 picks a free one."""
        if not find_spec("termios"):
            raise Problem(
                "The SSH door needs pseudo-terminals, which this system lacks; "
                "host from Linux, macOS or WSL, or have your friends install monsterboo."
            )
        if not session.invites:
            raise Problem("Only the host can open the SSH door.")
        warnings.filterwarnings("ignore", module="asyncssh")  # they would land on the board
        await asyncio.to_thread(import_module, "tui.ssh.server")  # slow, and the room is live
        from tui.ssh import server
        from tui.ssh.guests import Guests

        invites = [Invite.parse(invite) for invite in session.invites]
        confined = all(invite.address.is_loopback for invite in invites)
        host = listen.host if listen else "127.0.0.1" if confined else EVERYWHERE
        key, words = server.host_key(home), partial(_words, session)
        async with AsyncExitStack() as stack:
            socket = stack.enter_context(bind(Address(host, port)))
            bound = Address(host, socket.getsockname()[1])
            guests = await stack.enter_async_context(Guests.open(session, home, ask))
            await stack.enter_async_context(server.serving(socket, key, words, guests))
            direct = (invite.address for invite in invites if not invite.public)
            place = next(direct, None) or next(iter(reachable_at(bound)))
            line = quoting.command("ssh", "-p", bound.port, place.host)
            return cls(line, key.get_fingerprint(), session, guests, stack.pop_all())

    async def linger(self) -> None:
        """After a game: wait while guests are still busy with the result or the replay."""
        await self._wait_for_guests(IDLE_AT_RESULT, MAX_LINGER)

    async def close(self) -> None:
        """End every guest's process, and destroy their seats."""
        try:
            await self._wait_for_guests(LAST_LOOK, LAST_LOOK)
        finally:
            await self._end.aclose()

    async def _wait_for_guests(self, idle: float, most: float) -> None:
        scene, began = self._session.scene, time.monotonic()
        over = scene.ending if isinstance(scene, TableScene) else ends_a_series(scene)
        while over and (stirs := self._guests.last_stirs()):
            if time.monotonic() >= min(max(began, *stirs) + idle, began + most):
                return
            await asyncio.sleep(_POLL)


def _words(session: Session) -> str | None:
    return next((Invite.parse(invite).words for invite in session.invites), None)
