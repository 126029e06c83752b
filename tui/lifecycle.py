"""A session on a real machine, with the doors by which its guests come in."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from types import MappingProxyType

from netcore.address import Address
from netcore.client.scenes import DoorKind, RoomScene, Scene, TableScene
from netcore.client.session import Session
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.tasks import finishes_within
from tui.doors import AskedPorts, DoorKeeper, DoorOpener
from tui.guests.claim import SeatClaim
from tui.guests.guests import Guests
from tui.session_keeper import SessionKeeper
from tui.ssh import door as ssh
from tui.web_door import door as web


class Lifecycle(SessionKeeper):
    """Owns a session and its doors, and closes them in the right order."""

    can_open_doors = True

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
        super().__init__(session, home, guest=guest, banner=banner)
        # A front end with a player to ask replaces this.
        self.on_claim: Callable[[SeatClaim], None] = lambda claim: claim.answer(False)
        self.on_news: Callable[[str], None] = session.note  # tells the player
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

    @property
    def has_door(self) -> bool:
        """Whether a door is open."""
        return any(keeper.door for keeper in self._keepers)

    async def wait_for_others(self, *, timeout: float | None = None, linger: bool = False) -> None:
        """Wait after a game, for at most `timeout` seconds, until the others have the result.

        With `linger`, also wait until the logs are shared and guests have looked at the result.
        """
        await finishes_within(timeout, self.session.settled())
        if linger:
            await self.session.shared()
            await asyncio.gather(*(keeper.linger() for keeper in self._keepers))

    async def _follow(self, scene: Scene) -> None:
        if self._greeting and not self.seated and isinstance(scene, RoomScene | TableScene):
            self.on_news(self._greeting)
        await super()._follow(scene)
        if isinstance(scene, TableScene):
            self.shows_phones_first = False
        if not (self._leaving or self._closing):
            for keeper in self._keepers:
                await keeper.follow(scene)

    async def _close_doors(self) -> None:
        async with AsyncExitStack() as doors:
            for keeper in self._keepers:
                doors.push_async_callback(keeper.close)

    def _tell(self, news: str) -> None:
        self.on_news(news)

    def _withdraw_guests(self) -> None:
        """Take the guests of a door that has shut out of any series."""
        doors = (keeper.door for keeper in self._keepers)
        self.session.withdraw_guests(handle for door in doors if door for handle in door.handles)
