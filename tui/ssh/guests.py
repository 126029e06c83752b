"""The guests that a door knows, and the seats that it keeps for them."""

import asyncio
import hmac
import re
import secrets
import shutil
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from netcore.errors import Problem
from netcore.rate import Bucket, Rate
from netcore.record.home import Home
from netcore.record.rooms import saved_rooms
from netcore.record.seat import saved_seats
from netcore.session.scenes import TableScene
from netcore.session.session import Session
from tui import crashes
from tui.ssh import janitor
from tui.ssh.claim import Claim
from tui.ssh.process import GuestProcess
from tui.ssh.terminal import Terminal
from tui.ssh.ticket import Purpose, Ticket

MAX_GUESTS = 8  # at once. Someone with a seat can always come back to it.
MAX_REMEMBERED = 32
CLAIMS = Rate(per_second=1 / 20, burst=3)  # each puts a question on the host's screen
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 12  # 59 bits

_POLL = 0.05
_CLOSED = "The host has closed the table."
_DISPLACED = "You have connected again from somewhere else."


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(eq=False, slots=True)
class Guest:
    name: str
    keys: set[bytes] = field(repr=False)  # the public keys that their client offered
    code: str = field(default_factory=_new_code, repr=False)
    folder: str = field(default_factory=lambda: secrets.token_hex(8))
    came_by: str = field(default="", repr=False)  # the invite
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
    def __init__(
        self, session: Session, home: Home, folder: janitor.Folder, ask: Callable[[Claim], None]
    ) -> None:
        self._hosts_home = home
        self._session, self._folder, self._ask = session, folder, ask
        self._claims = Bucket(CLAIMS)
        self._known: list[Guest] = []
        self._visits: set[asyncio.Task[None]] = set()
        self._closed = False

    @classmethod
    @asynccontextmanager
    async def open(
        cls, session: Session, home: Home, ask: Callable[[Claim], None]
    ) -> AsyncIterator[Self]:
        async with janitor.folder() as folder:
            yield cls(session, home, folder, ask)

    def with_key(self, name: str, key: bytes) -> Guest | None:
        """The name counts too, so that two people can play from one account."""
        return next((g for g in self._known if g.name == name and key in g.keys), None)

    def with_code(self, password: str) -> Guest | None:
        code = re.sub(r"[\W_]", "", password.casefold()).encode()
        return next((g for g in self._known if hmac.compare_digest(g.code.encode(), code)), None)

    def is_new(self, guest: Guest) -> bool:
        return guest not in self._known

    def waiting(self) -> dict[Guest, str]:
        """Those who are cut off from a seat, with their names at its table."""
        return {g: name for g in self._known if not g.process and (name := self._seat_name(g))}

    async def hand_over(self, owner: Guest, claimant: Guest, name: str, address: str) -> bool:
        """If the host agrees, the seat's old code and keys give way to the claimant's."""
        if not self._claims.take(time.monotonic()):
            raise Problem("The host has just been asked that several times; try in a minute.")
        self._ask(claim := Claim(name, address))
        if granted := await claim.granted() and not owner.process:
            owner.name, owner.keys, owner.code = claimant.name, claimant.keys, claimant.code
            owner.has_proved_key = False
        return granted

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
        while any(guest.process for guest in self._known):
            await asyncio.sleep(_POLL)
        for visit in self._visits:  # those who are still being asked something
            asyncio.get_running_loop().call_later(_POLL, visit.cancel)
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
                crashes.hand_over(home, self._hosts_home)

    def _admit(self, guest: Guest, terminal: Terminal) -> Ticket:
        session, home = self._session, self._home(guest)
        if self._closed:
            raise Problem(_CLOSED)
        if self._seat_name(guest):
            purpose = Purpose.RESUME
        elif len(self.last_stirs()) >= MAX_GUESTS:
            raise Problem("This room has all the SSH guests that it can take; try again later.")
        else:
            shutil.rmtree(home.seats, ignore_errors=True)  # an earlier game's
            purpose = Purpose.RETURN if saved_rooms(home)[0] else Purpose.JOIN
        if purpose is Purpose.JOIN and not (
            self.is_new(guest) or guest.came_by == session.local_invite
        ):
            self._known.remove(guest)
            raise Problem("The invite has changed; connect again with its new words.")
        self._remember(guest)
        guest.came_by, how = guest.came_by or session.local_invite, session.guests_joining
        listen = str(how.listen) if how.listen else None
        relays = None if how.relays is None else [str(url) for url in how.relays]
        secret = (session.local_invite, session.ssh_pass, guest.reminder)
        return Ticket(purpose, guest.name, *secret, terminal.plain, listen, relays)

    def _remember(self, guest: Guest) -> None:
        if guest in self._known:
            return
        if len(self._known) >= MAX_REMEMBERED:
            oldest = next(g for g in self._known if not g.process and not self._seat_name(g))
            self._known.remove(oldest)
            shutil.rmtree(self._home(oldest).path, ignore_errors=True)
        self._known.append(guest)

    def _seat_name(self, guest: Guest) -> str | None:
        """If they have a seat in a game that goes on."""
        scene, games = self._session.scene, self._session.games_in_play
        games |= {scene.game_id} if isinstance(scene, TableScene) else set()
        for _, seating in saved_seats(self._home(guest)):
            if seating and seating.signed.charter.game_id.hex() in games:
                return seating.signed.charter.names[seating.person or 0]
        return None

    def _home(self, guest: Guest) -> Home:
        return Home(Path(self._folder.path, guest.folder))
