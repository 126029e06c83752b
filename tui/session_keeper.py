"""One session from its first scene until it has closed, whichever interface shows it.

    async with SessionKeeper(session, home) as keeper:
        async for scene in keeper.scenes():
            ...

The scenes end when the player goes, by `leave` or `start_closing`.
"""

import asyncio
from collections.abc import AsyncIterator
from typing import Self

from netcore.client.scenes import Failed, RoomOffered, RoomScene, Scene, TableScene, is_playing
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.tasks import finishes_within
from tui.crashes import SEAT_IS_KEPT, mark_seat_as_kept
from tui.language import _, say

MAX_CLOSING_SECONDS = 10


class SessionKeeper:
    """Owns a session, and sees to its leaving and closing. `tui.lifecycle` adds the doors."""

    def __init__(
        self, session: Session, home: Home, *, guest: bool = False, banner: str | None = None
    ) -> None:
        self.session = session
        self.home = home
        self.guest = guest  # the player came by a door, so this is someone else's machine
        self.banner = banner  # a line to keep on screen, such as a guest's rejoin code
        self.seated = False  # the player has been shown a room or a table
        self.series_end_shown: object = None  # the last end of a series that they have been shown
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
            await self._follow(scene)
            yield scene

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

    async def _follow(self, scene: Scene) -> None:
        """Take note of a scene, before the player is shown it."""
        self.seated |= isinstance(scene, RoomScene | TableScene)

    async def _close_doors(self) -> None:
        """Called before the session closes, since guests get their result from it."""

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
            await self._close_doors()
        finally:
            if not self._left:
                await finishes_within(MAX_CLOSING_SECONDS, self.session.close())
        if self._leaving and self._leaving.done() and not self._leaving.cancelled():
            self._leaving.result()

    def _has_only_guests(self) -> bool:
        scene = self.session.scene
        return isinstance(scene, TableScene) and scene.only_door_guests


def without_home(text: str, home: Home) -> str:
    # Translators: it stands in for a folder, as in "Cannot write to the host's disk".
    return text.replace(str(home.path), _("the host's disk"))
