"""A session's doors, by which guests come in with nothing installed: when each is open or shut."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from netcore.client.scenes import DoorKind, RoomScene, Scene, TableScene
from netcore.client.session import Session
from netcore.errors import Problem
from tui.guests.door import Door
from tui.language import _, say, sentences
from tui.present.door_words import DOOR_WORDS

# What the player has asked of each door: a port, or with None, to keep it shut. One that is left
# out is as the saved room had it.
AskedPorts: TypeAlias = Mapping[DoorKind, int | None]


D = TypeVar("D", bound=Door)


class DoorOpener(NamedTuple, Generic[D]):
    """How one kind of door is opened."""

    kind: DoorKind
    usual_port: int
    open_on: Callable[[int], Awaitable[D]]


class DoorKeeper(Generic[D]):
    """Opens one door of a session when it is due or asked for, and has the room remember its port.

    `tell` gives the player news. `on_shut` is called when the door will have no guests any more.
    """

    def __init__(
        self,
        opener: DoorOpener[D],
        session: Session,
        asked: AskedPorts,
        tell: Callable[[str], None],
        on_shut: Callable[[], None],
    ) -> None:
        self.door: D | None = None
        self._opener, self._kind, self._session = opener, opener.kind, session
        self._words, self._tell, self._on_shut = DOOR_WORDS[self._kind], tell, on_shut
        self._is_asked = self._kind in asked  # until that has been done
        self._asked_port = asked.get(self._kind)
        self._has_tried = False  # it opens by itself only once
        self._has_failed = False  # as the player was last told
        self._is_hosting = True  # as last seen in the room
        self._is_closed = False
        self._lock = asyncio.Lock()

    @property
    def is_wanted(self) -> bool:
        """Whether the door is open, or is to open by itself, now or on another evening."""
        return self._wanted_port is not None

    async def open(self, port: int | None = None) -> None:
        """Open the door, unless it is open already.

        With no port, try the last one, then the usual one, and then any.
        """
        if port is None:
            for likely in filter(None, (self._saved_port, self._opener.usual_port)):
                with suppress(Problem):
                    await self.open(likely)
        async with self._lock:
            if self.door or self._is_closed:
                return
            self.door = door = await self._opener.open_on(port or 0)
            self._has_tried = True
            self._save(door.port)
            if door.fault:
                self._tell(say(door.fault))
            if self._has_failed:
                self._has_failed = False
                self._tell(
                    sentences(say(self._words.open_now), _("Its port is {port}.", port=door.port))
                )

    async def shut(self) -> None:
        """Send the door's guests away, and keep it shut on later evenings.

        Raises Problem if it is shut already, or if a guest would lose a seat.
        """
        async with self._lock:
            if not self.is_wanted:
                raise Problem(self._words.shut_already)
            if self.door:
                await self.door.shut()
            self.door = None
            self._save(None)
        self._tell(say(self._words.shut))

    async def follow(self, scene: Scene) -> None:
        """Open the door when it is due, and keep it and the player up to date with a scene."""
        if self._is_asked and not self.is_wanted and isinstance(scene, RoomScene | TableScene):
            self._save(None)
        if self.is_wanted and self._session.invitation.invites and not self._has_tried:
            await self._open_by_itself()
        if self.door and isinstance(scene, RoomScene | TableScene):
            self.door.follow(scene)
        if isinstance(scene, RoomScene) and scene.hosting != self._is_hosting:
            self._is_hosting = scene.hosting
            if not scene.hosting and self.door:
                self._tell(say(self._words.takes_nobody))
            elif not scene.hosting and self.is_wanted and not self._has_tried:
                self._tell(say(self._words.waits))

    async def linger(self) -> None:
        """Wait after a game, while the door's guests are still busy with the result."""
        if self.door:
            await self.door.linger()

    async def close(self) -> None:
        """End the door with its session. A saved room still opens it again."""
        self._is_closed = True
        async with self._lock:
            if self.door:
                await self.door.close()

    @property
    def _saved_port(self) -> int | None:
        return self._session.door_port(self._kind)

    @property
    def _wanted_port(self) -> int | None:
        return self._asked_port if self._is_asked else self._saved_port

    def _save(self, port: int | None) -> None:
        self._is_asked = False
        self._session.set_door_port(self._kind, port)
        if port is None:
            self._on_shut()

    async def _open_by_itself(self) -> None:
        self._has_tried = True
        try:
            await self.open(self._wanted_port)
        except Problem as problem:
            if self._is_asked:  # and not only remembered
                raise Problem(sentences(say(self._words.cannot_open), say(problem))) from problem
            self._has_failed = True
            advice = _(
                "You can try again from the room, or give another port with {flag}.",
                flag=f"--{self._kind}",
            )
            self._tell(sentences(say(self._words.cannot_reopen), say(problem), advice))
