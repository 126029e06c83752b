"""Opening the web door.

This module is safe to import anywhere: the rest of the package is loaded when the door opens.
"""

import asyncio
from contextlib import AsyncExitStack
from importlib import import_module
from typing import Self

from netcore.address import Address
from netcore.client.scenes import RoomScene, Scope, TableScene
from netcore.errors import Problem
from netcore.phrases import Phrase, phrase
from tui.guests.door import Door, listen_like_the_room
from tui.guests.guest_list import WEB_GUESTS
from tui.guests.guests import Guests
from tui.language import _, ngettext
from tui.web_door.guests import WebGuests

USUAL_PORT = 8377


class WebDoor(Door):
    """An open web server, through which browsers join the room that a session hosts."""

    def __init__(
        self, port: int, urls: dict[str, Scope | str], guests: WebGuests, resources: AsyncExitStack
    ) -> None:
        super().__init__(port, guests, resources)
        self._urls, self._web_guests = urls, guests

    @property
    def links(self) -> dict[str, Scope | str]:
        """The links to join by, likeliest first, each with where it works or its interface's name.

        The words come after "#", which no browser sends. There are none while someone else hosts.
        """
        words = self.password
        return {f"{url}#{words}": scope for url, scope in self._urls.items()} if words else {}

    @property
    def link(self) -> str | None:
        return next(iter(self.links), None)

    @classmethod
    async def open(
        cls, shared: Guests, listen: Address | None, port: int, public_url: str | None = None
    ) -> Self:
        """Let guests into the room. Port 0 picks a free one.

        `public_url`, which ends in "/", is where a proxy publishes the door, if one does.
        """
        if not shared.password:
            raise Problem(_("Only the host can open the web door."))
        await asyncio.to_thread(import_module, "tui.web_door.server")  # the room is live
        from tui.web_door import server

        async with AsyncExitStack() as stack:
            listener, places = listen_like_the_room(shared.session, listen, port)
            stack.enter_context(listener)
            guests = await stack.enter_async_context(WebGuests.opened(shared, WEB_GUESTS))
            await stack.enter_async_context(server.serving(listener, guests, places, public_url))
            urls: dict[str, Scope | str] = {public_url: Scope.AS_ADVERTISED} if public_url else {}
            urls |= {f"http://{place}/": scope for place, scope in places.items()}
            return cls(listener.getsockname()[1], urls, guests, stack.pop_all())

    def follow(self, scene: RoomScene | TableScene) -> None:
        super().follow(scene)
        self._web_guests.note_room(scene)

    def _would_lose_seats(self, names: tuple[str, ...]) -> str:
        return ngettext(
            "{names} would lose a seat. Shut the web door after the game.",
            "{names} would lose their seats. Shut the web door after the game.",
            len(names),
            names=names,
        )

    def _has_been_shut(self) -> Phrase:
        return phrase("The host has shut the web door.")
