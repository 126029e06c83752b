"""One session from its first scene until it has closed, whichever interface shows it.

    async with Lifecycle(session, home) as lifecycle:
        async for scene in lifecycle.scenes():
            ...

The scenes end when the player goes, by `leave` or `put_aside`.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Self

from netcore.address import Address
from netcore.errors import Problem
from netcore.record.home import Home
from netcore.session.scenes import Failed, RoomOffered, Scene, TableScene, Waiting, is_playing
from netcore.session.session import Session
from tui.ssh.claim import Claim
from tui.ssh.door import USUAL_PORT, SshDoor

MAX_CLOSING_SECONDS = 10


class Lifecycle:
    def __init__(
        self,
        session: Session,
        home: Home,
        *,
        listen: Address | None = None,
        ssh_port: int | None = None,
        guest: bool = False,
        banner: str | None = None,
    ) -> None:
        self.session = session
        self.home = home
        self.guest = guest  # the player came by SSH, so this is someone else's machine
        self.banner = banner  # something for them to keep in sight
        self.door: SshDoor | None = None
        self.seated = False  # they have been shown a room or a table
        self.on_claim: Callable[[Claim], None] | None = None  # asks the player, if there is one
        self.celebrated: object = None  # the last end of a series that they have been shown
        self._listen, self._ssh_port = listen, ssh_port
        self._leaving: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None
        self._left = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def scenes(self) -> AsyncIterator[Scene]:
        """Never a `Failed`: that is raised as a Problem."""
        async for scene in self.session.scenes():
            if isinstance(scene, Failed):
                text = self.discreet(scene.text)
                raise RoomOffered(text, scene.offer) if scene.offer else Problem(text)
            if self._ssh_port is not None and self.session.invites:
                await self.open_door(self._ssh_port)
            self.seated |= not isinstance(scene, Waiting)
            yield scene

    async def open_door(self, port: int | None = None) -> None:
        """Unless it is open. With no port, the usual one if it is free, or else any."""
        if port is None:
            with suppress(Problem):
                await self.open_door(USUAL_PORT)
        if not self.door:
            self.door = await SshDoor.open(
                self.session, self.home, self._listen, port or 0, self._ask
            )

    def discreet(self, text: str) -> str:
        """An SSH guest is not told where things lie on the host's disk."""
        return text.replace(str(self.home.path), "the host's disk") if self.guest else text

    @property
    def farewell(self) -> str | None:
        """What to say if the program is stopped just now."""
        if is_playing(self.session.scene) and not (self.guest or self._leaving or self._closing):
            return "Your seat is kept; run `monsterboo resume` to take it again."
        return None

    @property
    def waits_for_guests(self) -> bool:
        """The player has left, and their SSH guests play on."""
        return self._leaving is not None and not self._leaving.done() and self._has_only_guests()

    async def see_out(self, *, patience: float | None = None, linger: bool = False) -> None:
        """After a game: stay until the others have the result, and SSH guests have looked at it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self.session.settled()
        if linger:
            await self.session.shared()
        if linger and self.door:
            await self.door.linger()

    def leave(self, *, for_good: bool = False, keep_seat: bool = False) -> asyncio.Task[None]:
        """As `Session.leave`."""
        self._leaving = self._leaving or asyncio.create_task(self._leave(for_good, keep_seat))
        return self._leaving

    def put_aside(self) -> asyncio.Task[None]:
        """Stop, and keep the seat if its game could go on."""
        self._closing = self._closing or asyncio.create_task(self._close())
        return self._closing

    async def close(self) -> None:
        await asyncio.shield(self.put_aside())

    async def _leave(self, for_good: bool, keep_seat: bool) -> None:
        # Waiting for guests lasts as long as their game, so only `put_aside` cuts it short.
        with suppress(TimeoutError):
            async with asyncio.timeout(None if self._has_only_guests() else MAX_CLOSING_SECONDS):
                await self.session.leave(for_good=for_good, keep_seat=keep_seat)
                self._left = True

    async def _close(self) -> None:
        try:
            if self._leaving and not self.waits_for_guests:
                await asyncio.wait([self._leaving])
            if self.door:  # first, since its guests get their result from our session
                await self.door.close()
        finally:
            if not self._left:
                with suppress(TimeoutError):
                    async with asyncio.timeout(MAX_CLOSING_SECONDS):
                        await self.session.close()

    def _ask(self, claim: Claim) -> None:
        self.on_claim(claim) if self.on_claim else claim.answer(False)

    def _has_only_guests(self) -> bool:
        scene = self.session.scene
        return isinstance(scene, TableScene) and scene.only_lodgers
