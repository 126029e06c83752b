"""The guests that a door knows, and the seats that it keeps for them."""

import asyncio
import hmac
import re
import secrets
import shutil
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from netcore.errors import Problem
from netcore.record.home import Home
from netcore.record.seat import saved_seats
from netcore.session.scenes import LobbyScene, TableScene
from netcore.session.session import Session
from tui.ssh import janitor
from tui.ssh.process import GuestProcess
from tui.ssh.terminal import Terminal
from tui.ssh.ticket import Purpose, Ticket

MAX_GUESTS = 8  # at once, spectators included. Someone with a seat can always come back to it.
MAX_REMEMBERED = 32
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 12  # 59 bits

_CLOSED = "The host has closed the table."
_DISPLACED = "You have connected again from somewhere else."
_WATCHING = (
    "No seat is free, so you are watching. To return to a seat of yours, "
    "connect again with its rejoin code as the password."
)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(eq=False, slots=True)
class Guest:
    name: str
    keys: set[bytes] = field(repr=False)  # the public keys that their client offered
    code: str = field(default_factory=_new_code, repr=False)
    folder: str = field(default_factory=lambda: secrets.token_hex(8))
    has_proved_key: bool = False
    last_stir: float = 0.0  # when they last typed, or their screen last changed
    process: GuestProcess | None = None
    latest: object = None  # their newest connection, which displaces any other
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def proved(self, key: bytes) -> None:
        """Anyone can offer another's public key, so its owner shuts out whoever offered it."""
        if not self.has_proved_key:
            self.has_proved_key, self.keys, self.code = True, {key}, _new_code()

    @property
    def reminder(self) -> str:
        code = "-".join(self.code[at : at + 4] for at in range(0, CODE_LENGTH, 4))
        return f"Your rejoin code is {code}: the password if you are cut off."


class Guests:
    def __init__(self, session: Session, folder: janitor.Folder) -> None:
        self._session, self._folder = session, folder
        self._known: list[Guest] = []
        self._visits: set[asyncio.Task[None]] = set()
        self._closed = False

    @classmethod
    @asynccontextmanager
    async def open(cls, session: Session) -> AsyncIterator[Self]:
        async with janitor.folder() as folder:
            yield cls(session, folder)

    def with_key(self, name: str, key: bytes) -> Guest | None:
        """The name counts too, so that two people can play from one account."""
        return next((g for g in self._known if g.name == name and key in g.keys), None)

    def with_code(self, password: str) -> Guest | None:
        code = re.sub(r"[\W_]", "", password.casefold()).encode()
        return next((g for g in self._known if hmac.compare_digest(g.code.encode(), code)), None)

    def last_stirs(self) -> list[float]:
        """Of each guest who is here."""
        return [guest.last_stir for guest in self._known if guest.process]

    def attend(self, visit: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(visit)
        self._visits.add(task)
        task.add_done_callback(self._visits.discard)

    async def send_away(self) -> None:
        self._closed = True
        for guest in self._known:
            if guest.process:
                guest.process.stop(_CLOSED)
        if self._visits:
            await asyncio.wait(self._visits)

    @asynccontextmanager
    async def seated(self, guest: Guest, terminal: Terminal) -> AsyncIterator[GuestProcess]:
        """Run the guest's process for the length of the block, once any earlier one has ended."""
        connection = guest.latest = object()
        if guest.process:
            guest.process.stop(_DISPLACED)
        async with guest.turn:
            if guest.latest is not connection:
                raise Problem(_DISPLACED)
            home = self._home(guest)
            ticket = self._admit(guest, terminal)
            guest.process = GuestProcess(ticket, home, terminal, self._folder.lease)
            try:
                yield guest.process
            finally:
                await guest.process.close()
                guest.process = None
                if not saved_seats(home):
                    shutil.rmtree(home.path, ignore_errors=True)

    def _admit(self, guest: Guest, terminal: Terminal) -> Ticket:
        if self._closed:
            raise Problem(_CLOSED)
        scene = self._session.scene
        if self._has_seat(guest):
            purpose = Purpose.RESUME
        elif len(self.last_stirs()) >= MAX_GUESTS:
            raise Problem("This table has all the SSH guests that it can take; try again later.")
        else:
            shutil.rmtree(self._home(guest).path, ignore_errors=True)  # an earlier game's seat
            room = isinstance(scene, LobbyScene) and len(scene.players) < scene.capacity
            purpose = Purpose.JOIN if room else Purpose.WATCH
        self._remember(guest)
        banner = _WATCHING if purpose is Purpose.WATCH else guest.reminder
        invite, ssh_pass = self._session.local_invite, self._session.ssh_pass
        return Ticket(purpose, guest.name, invite, ssh_pass, banner, terminal.plain)

    def _remember(self, guest: Guest) -> None:
        if guest in self._known:
            return
        if len(self._known) >= MAX_REMEMBERED:
            oldest = next(g for g in self._known if not g.process and not self._has_seat(g))
            self._known.remove(oldest)
            shutil.rmtree(self._home(oldest).path, ignore_errors=True)
        self._known.append(guest)

    def _has_seat(self, guest: Guest) -> bool:
        scene = self._session.scene
        return isinstance(scene, TableScene) and any(
            seating and seating.signed.charter.game_id.hex() == scene.game_id
            for _, seating in saved_seats(self._home(guest))
        )

    def _home(self, guest: Guest) -> Home:
        return Home(Path(self._folder.path, guest.folder))
