"""Opening the SSH door.

This module is safe to import anywhere: the rest of the package is loaded when the door opens.
"""

import asyncio
import warnings
from contextlib import AsyncExitStack
from importlib import import_module
from importlib.util import find_spec
from typing import Self

from netcore.address import Address
from netcore.errors import Problem
from netcore.phrases import Phrase, phrase
from tui import quoting
from tui.guests.door import Door, listen_like_the_room
from tui.guests.guest_list import SSH_GUESTS
from tui.guests.guests import Guests
from tui.language import _, ngettext
from tui.ssh.guests import SshGuests

USUAL_PORT = 2222


class SshDoor(Door):
    """An open SSH server, through which guests join the room that a session hosts."""

    def __init__(
        self, place: Address, fingerprint: str, guests: SshGuests, resources: AsyncExitStack
    ) -> None:
        super().__init__(place.port, guests, resources)
        self.command = quoting.command("ssh", "-p", place.port, place.host)  # what a guest types
        self.fingerprint = fingerprint  # of the host key, as ssh shows it

    @classmethod
    async def open(cls, shared: Guests, listen: Address | None, port: int) -> Self:
        """Let guests into the room. Port 0 picks a free one."""
        if not find_spec("termios"):
            raise Problem(
                _(
                    "The SSH door needs pseudo-terminals, which this system lacks. Host from "
                    "Linux, macOS or WSL, or have your friends install monsterboo."
                )
            )
        if not shared.password:
            raise Problem(_("Only the host can open the SSH door."))
        warnings.filterwarnings("ignore", module="asyncssh")  # they would land on the board
        await asyncio.to_thread(import_module, "tui.ssh.server")  # slow, and the room is live
        from tui.ssh import server

        key = server.host_key(shared.home)
        async with AsyncExitStack() as stack:
            listener, places = listen_like_the_room(shared.session, listen, port)
            stack.enter_context(listener)
            guests = await stack.enter_async_context(SshGuests.opened(shared, SSH_GUESTS))
            await stack.enter_async_context(server.serving(listener, key, guests))
            return cls(next(iter(places)), key.get_fingerprint(), guests, stack.pop_all())

    def _would_lose_seats(self, names: tuple[str, ...]) -> str:
        return ngettext(
            "{names} would lose a seat. Shut the SSH door after the game.",
            "{names} would lose their seats. Shut the SSH door after the game.",
            len(names),
            names=names,
        )

    def _has_been_shut(self) -> Phrase:
        return phrase("The host has shut the SSH door.")
