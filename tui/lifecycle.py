"""One session from its first scene until it has closed, whichever interface shows it.

    async with Lifecycle(session, home) as lifecycle:
        async for scene in lifecycle.scenes():
            ...

The scenes end when the player goes, by `leave` or `start_closing`.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Self

from netcore.address import Address
from netcore.client.scenes import Failed, RoomOffered, RoomScene, Scene, TableScene, is_playing
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.tasks import finishes_within
from tui.crashes import SEAT_IS_KEPT, mark_seat_as_kept
from tui.guests.claim import SeatClaim
from tui.guests.guests import Guests
from tui.language import _, say, sentences
from tui.ssh.door import USUAL_PORT, SshDoor

MAX_CLOSING_SECONDS = 10


class Lifecycle:
    """Owns a session and its SSH door, and closes them in the right order.

    With neither `ssh_port` nor `no_ssh`, the SSH door is as the saved room had it.
    """

    def __init__(
        self,
        session: Session,
        home: Home,
        *,
        listen: Address | None = None,
        ssh_port: int | None = None,
        no_ssh: bool = False,
        guest: bool = False,
        banner: str | None = None,
        greeting: str | None = None,
    ) -> None:
        self.session = session
        self.home = home
        self.guest = guest  # the player came by SSH, so this is someone else's machine
        self.banner = banner  # a line to keep on screen, such as a guest's rejoin code
        self.door: SshDoor | None = None
        self.seated = False  # the player has been shown a room or a table
        # A front end with a player to ask replaces this.
        self.on_claim: Callable[[SeatClaim], None] = lambda claim: claim.answer(False)
        self.on_news: Callable[[str], None] = session.note  # tells the player
        self.series_end_shown: object = None  # the last end of a series that they have been shown
        self._guests = Guests(session, home, lambda claim: self.on_claim(claim))
        self._listen, self._ssh_port = listen, ssh_port
        self._no_ssh, self._greeting = no_ssh, greeting
        self._door_tried = False  # it opens by itself only once
        self._door_failed = False  # as the player was last told
        self._door_lock = asyncio.Lock()
        self._hosting = True  # as last seen in the room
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
            if not (self._leaving or self._closing):
                await self._update_door(scene)
            yield scene

    @property
    def wants_door(self) -> bool:
        """Whether the SSH door is open, or is to open by itself, now or on another evening."""
        return self._wanted_port is not None

    async def open_door(self, port: int | None = None) -> None:
        """Open the SSH door, unless it is open already.

        With no port, try the last one, then the usual one, and then any.
        """
        if port is None:
            for likely in filter(None, (self.session.ssh_port, USUAL_PORT)):
                with suppress(Problem):
                    await self.open_door(likely)
        async with self._door_lock:
            if not (self.door or self._closing):
                self.door = door = await SshDoor.open(self._guests, self._listen, port or 0)
                self.session.ssh_port, self._ssh_port, self._door_tried = door.port, None, True
                if door.fault:
                    self.on_news(say(door.fault))
                if self._door_failed:
                    self._door_failed = False
                    self.on_news(_("Your SSH door is open now, on port {port}.", port=door.port))

    async def shut_door(self) -> None:
        """Send the SSH guests away, and keep the door shut on later evenings.

        Raises Problem if it is shut already, or if a guest would lose a seat.
        """
        async with self._door_lock:
            if not self.wants_door:
                raise Problem(_("Your SSH door is shut already."))
            if self.door:
                await self.door.shut()
            self.door = self.session.ssh_port = self._ssh_port = None
        self.on_news(_("Your SSH door is shut, and stays shut until you open it."))

    def hide_paths(self, text: str) -> str:
        """Remove the home's path from a text, if the player is an SSH guest."""
        return without_home(text, self.home) if self.guest else text

    @property
    def interruption_note(self) -> str | None:
        """What to tell the player, if anything, should the program be stopped just now."""
        if is_playing(self.session.scene) and not (self.guest or self._leaving or self._closing):
            return say(SEAT_IS_KEPT)
        return None

    @property
    def waits_for_guests(self) -> bool:
        """Whether the player has left, and their SSH guests play on."""
        return self._leaving is not None and not self._leaving.done() and self._has_only_guests()

    async def wait_for_others(self, *, timeout: float | None = None, linger: bool = False) -> None:
        """Wait after a game, for at most `timeout` seconds, until the others have the result.

        With `linger`, also wait until the logs are shared and SSH guests have looked at the result.
        """
        await finishes_within(timeout, self.session.settled())
        if linger:
            await self.session.shared()
        if linger and self.door:
            await self.door.linger()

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
            async with self._door_lock:
                if self.door:  # first, since its guests get their result from our session
                    await self.door.close()
        finally:
            if not self._left:
                await finishes_within(MAX_CLOSING_SECONDS, self.session.close())
        if self._leaving and self._leaving.done() and not self._leaving.cancelled():
            self._leaving.result()

    @property
    def _wanted_port(self) -> int | None:
        return self.session.ssh_port if self._ssh_port is None else self._ssh_port

    async def _update_door(self, scene: Scene) -> None:
        """Open the SSH door when it is due, and keep it and the player up to date with a scene."""
        if self._no_ssh and self.seated:
            self._no_ssh, self.session.ssh_port = False, None
        port = None if self._no_ssh else self._wanted_port
        if port is not None and self.session.invitation.invites and not self._door_tried:
            self._door_tried = True
            try:
                await self.open_door(port)
            except Problem as problem:
                if self._ssh_port is not None:  # it was asked for, and not only remembered
                    raise
                self._door_failed = True
                failed = _("Your SSH door could not open again.")
                next_step = _("You can try again from the room, or give another port with --ssh.")
                self.on_news(sentences(failed, say(problem), next_step))
        if self.door and isinstance(scene, RoomScene | TableScene):
            self.door.follow(scene)
        if isinstance(scene, RoomScene) and scene.hosting != self._hosting:
            self._hosting = scene.hosting
            if not scene.hosting and self.door:
                self.on_news(_("Your SSH door takes no new guests while you are not the host."))
            elif not scene.hosting and port is not None and not self._door_tried:
                self.on_news(
                    _(
                        "Your SSH door stays shut while you are not the host, and opens if you "
                        "become the host."
                    )
                )

    def _has_only_guests(self) -> bool:
        scene = self.session.scene
        return isinstance(scene, TableScene) and scene.only_door_guests


def without_home(text: str, home: Home) -> str:
    # Translators: it stands in for a folder, as in "Cannot write to the host's disk".
    return text.replace(str(home.path), _("the host's disk"))
