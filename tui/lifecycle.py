"""One session from its first scene until it has closed, whichever interface shows it.

    async with Lifecycle(session, home) as lifecycle:
        async for scene in lifecycle.scenes():
            ...

The scenes end when the player goes, by `leave` or `start_closing`.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from types import MappingProxyType
from typing import Self

from netcore.address import Address
from netcore.client.scenes import (
    DoorKind,
    Failed,
    RoomOffered,
    RoomScene,
    Scene,
    TableScene,
    is_playing,
)
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.tasks import finishes_within
from tui.crashes import SEAT_IS_KEPT, mark_seat_as_kept
from tui.doors import AskedPorts, DoorKeeper, DoorOpener
from tui.guests.claim import SeatClaim
from tui.guests.guests import Guests
from tui.language import _, say
from tui.ssh import door as ssh
from tui.web_door import door as web

MAX_CLOSING_SECONDS = 10


class Lifecycle:
    """Owns a session and its doors, and closes them in the right order."""

    def __init__(
        self,
        session: Session,
        home: Home,
        *,
        listen: Address | None = None,
        ports: AskedPorts = MappingProxyType({}),
        guest: bool = False,
        banner: str | None = None,
        greeting: str | None = None,
    ) -> None:
        self.session = session
        self.home = home
        self.guest = guest  # the player came by a door, so this is someone else's machine
        self.banner = banner  # a line to keep on screen, such as a guest's rejoin code
        self.seated = False  # the player has been shown a room or a table
        # A front end with a player to ask replaces this.
        self.on_claim: Callable[[SeatClaim], None] = lambda claim: claim.answer(False)
        self.on_news: Callable[[str], None] = session.note  # tells the player
        self.series_end_shown: object = None  # the last end of a series that they have been shown
        self.shows_phones_first = ports.get(DoorKind.WEB) is not None  # until the code was shown
        self._greeting = greeting
        guests = Guests(session, home, lambda claim: self.on_claim(claim))

        def open_web_door(port: int) -> Awaitable[web.WebDoor]:
            return web.WebDoor.open(guests, listen, port, settings.load(home)[0].web_url)

        by_ssh = DoorOpener(DoorKind.SSH, ssh.USUAL_PORT, partial(ssh.SshDoor.open, guests, listen))
        by_web = DoorOpener(DoorKind.WEB, web.USUAL_PORT, open_web_door)
        self.ssh = DoorKeeper(by_ssh, session, ports, self._tell, self._withdraw_guests)
        self.web = DoorKeeper(by_web, session, ports, self._tell, self._withdraw_guests)
        self._keepers = (self.web, self.ssh)
        self._leaving: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None
        self._left = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if error and self.interruption_note:
            mark_seat_as_kept(error)
        await self.close()

    async def scenes(self) -> AsyncIterator[Scene]:
        """Yield the session's scenes, except that a `Failed` scene is raised as a Problem."""
        async for scene in self.session.scenes():
            if isinstance(scene, Failed):
                text = self.hide_paths(say(scene.reason))
                raise RoomOffered(text, scene.offer) if scene.offer else Problem(text)
            if isinstance(scene, RoomScene | TableScene):
                if self._greeting and not self.seated:
                    self.on_news(self._greeting)
                self.seated = True
            if isinstance(scene, TableScene):
                self.shows_phones_first = False
            if not (self._leaving or self._closing):
                for keeper in self._keepers:
                    await keeper.follow(scene)
            yield scene

    @property
    def has_door(self) -> bool:
        """Whether a door is open."""
        return any(keeper.door for keeper in self._keepers)

    def hide_paths(self, text: str) -> str:
        """Remove the home's path from a text, if the player is a guest at a door."""
        return without_home(text, self.home) if self.guest else text

    @property
    def interruption_note(self) -> str | None:
        """What to tell the player, if anything, should the program be stopped just now."""
        if is_playing(self.session.scene) and not (self.guest or self._leaving or self._closing):
            return say(SEAT_IS_KEPT)
        return None

    @property
    def waits_for_guests(self) -> bool:
        """Whether the player has left, and the guests at their doors play on."""
        return self._leaving is not None and not self._leaving.done() and self._has_only_guests()

    async def wait_for_others(self, *, timeout: float | None = None, linger: bool = False) -> None:
        """Wait after a game, for at most `timeout` seconds, until the others have the result.

        With `linger`, also wait until the logs are shared and guests have looked at the result.
        """
        await finishes_within(timeout, self.session.settled())
        if linger:
            await self.session.shared()
            await asyncio.gather(*(keeper.linger() for keeper in self._keepers))

    def leave(self, *, for_good: bool = False, keep_seat: bool = False) -> asyncio.Task[None]:
        """Start `Session.leave`, unless it has been started, and return its task."""
        self._leaving = self._leaving or asyncio.create_task(self._leave(for_good, keep_seat))
        return self._leaving

    def start_closing(self) -> asyncio.Task[None]:
        """Start closing, and return that task. The seat is kept if its game could go on."""
        self._closing = self._closing or asyncio.create_task(self._close())
        return self._closing

    async def close(self) -> None:
        await asyncio.shield(self.start_closing())

    async def _leave(self, for_good: bool, keep_seat: bool) -> None:
        # Waiting for guests lasts as long as their game, so only `start_closing` cuts it short.
        timeout = None if self._has_only_guests() else MAX_CLOSING_SECONDS
        try:
            leaving = self.session.leave(for_good=for_good, keep_seat=keep_seat)
            self._left = await finishes_within(timeout, leaving)
        finally:
            if not self._left:  # the scenes must end, and closing raises any bug
                self.start_closing()

    async def _close(self) -> None:
        try:
            if self._leaving and not self.waits_for_guests:
                await asyncio.wait([self._leaving])
            async with AsyncExitStack() as doors:  # first: guests get their result from our session
                for keeper in self._keepers:
                    doors.push_async_callback(keeper.close)
        finally:
            if not self._left:
                await finishes_within(MAX_CLOSING_SECONDS, self.session.close())
        if self._leaving and self._leaving.done() and not self._leaving.cancelled():
            self._leaving.result()

    def _tell(self, news: str) -> None:
        self.on_news(news)

    def _withdraw_guests(self) -> None:
        """Take the guests of a door that has shut out of any series."""
        doors = (keeper.door for keeper in self._keepers)
        self.session.withdraw_guests(handle for door in doors if door for handle in door.handles)

    def _has_only_guests(self) -> bool:
        scene = self.session.scene
        return isinstance(scene, TableScene) and scene.only_door_guests


def without_home(text: str, home: Home) -> str:
    # Translators: it stands in for a folder, as in "Cannot write to the host's disk".
    return text.replace(str(home.path), _("the host's disk"))
