"""The guests that a door knows, and the seats that it keeps for them."""

import asyncio
import hmac
import re
import secrets
import shutil
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from netcore.client.scenes import Player, TableScene
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.rate import Bucket, Rate
from netcore.storage.identity import replace_identity
from netcore.storage.rooms import saved_rooms
from netcore.storage.seat import saved_seats
from netcore.text import NAME, untold
from tui import crashes
from tui.ssh import janitor
from tui.ssh.claim import Claim
from tui.ssh.guest_list import GuestList, Person
from tui.ssh.process import GuestProcess
from tui.ssh.terminal import Terminal
from tui.ssh.ticket import Purpose, Ticket

MAX_GUESTS = 8  # at once. Someone with a seat can always come back to it.
MAX_REMEMBERED = 32
CLAIMS = Rate(per_second=1 / 20, burst=3)  # each puts a question on the host's screen
SAVES = Rate(per_second=0.2, burst=10)  # of the guest list; closing saves what is left
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 12  # 59 bits

_POLL = 0.05
_CLOSED = "The host has closed the table."
_DISPLACED = (
    "You have connected again from somewhere else. "
    "If someone shares your SSH key, each of you needs a user name of your own."
)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(eq=False, slots=True)
class Guest:
    name: str  # the user name
    key: str | None  # the id of the SSH key that they signed with
    person: Person | None = None  # whose row they have; None for a new one each evening
    fingerprint: str = ""  # of their identity key
    handle: str = ""  # in the room
    code: str = field(default_factory=_new_code, repr=False)
    folder: str = field(default_factory=lambda: secrets.token_hex(8))
    came_by: str = field(default="", repr=False)  # the invite
    last_wake: float = 0.0  # when they last typed, or their screen last changed
    process: GuestProcess | None = None
    latest: object = None  # their newest connection, which displaces any other
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def reminder(self) -> str:
        code = "-".join(self.code[at : at + 4] for at in range(0, CODE_LENGTH, 4))
        return f"Your rejoin code is {code}: the password if you are cut off."


class Guests:
    def __init__(
        self, session: Session, home: Home, folder: janitor.Folder, ask: Callable[[Claim], None]
    ) -> None:
        self.farewell = _CLOSED  # what they are told when they are sent away
        self.list = GuestList(home)
        self._saves = Bucket(SAVES)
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
            guests = cls(session, home, folder, ask)
            try:
                yield guests
            finally:
                guests.list.save()

    def with_key(self, name: str, key: str) -> Guest | None:
        """The name counts too, so that two people can play from one account."""
        return next((g for g in self._members() if g.name == name and g.key == key), None)

    def keys_of(self, name: str) -> set[str]:
        """Those that have been proved under this user name, tonight or before."""
        tonight = {guest.key for guest in self._known if guest.name == name and guest.key}
        return tonight | {person.key for person in self.list.known_as(name)}

    def with_words(self, name: str, key: str | None) -> Guest:
        """A new guest, unless their key and name are those of someone who has been in tonight."""
        people = [person for person in self.list.known_as(name) if person.key == key]
        same = (g for g in self._members() if g.key == key and g.person in people[:1])
        return next(same, None) or Guest(name, key)

    def follow(self, players: Iterable[Player]) -> None:
        """Note who each guest is in the room, and keep their names for the next evening."""
        here = {player.fingerprint: player for player in players if player.kept_by}
        for guest in self._known:
            if player := here.get(guest.fingerprint):
                guest.handle = player.handle or guest.handle
                if guest.person:
                    self.list.note_name(guest.person, NAME.clean(untold(player.name)))
        if not self.list.is_saved and self._saves.take(time.monotonic()):
            self.list.save()

    def with_code(self, password: str) -> Guest | None:
        code = re.sub(r"[\W_]", "", password.casefold()).encode()
        return next((g for g in self._known if hmac.compare_digest(g.code.encode(), code)), None)

    def is_new(self, guest: Guest) -> bool:
        return guest not in self._known

    def waiting(self) -> dict[Guest, str]:
        """Those who are cut off from a seat, with their names at its table."""
        return {g: name for g in self._known if not g.process and (name := self._seat_name(g))}

    def seated_names(self) -> list[str]:
        """Of those with a seat in a game that goes on, whether they are connected or not."""
        return list(filter(None, map(self._seat_name, self._known)))

    async def hand_over(self, owner: Guest, claimant: Guest, name: str, address: str) -> bool:
        """If the host agrees, the seat's old code and key give way to the claimant's."""
        if not self._claims.take(time.monotonic()):
            raise Problem("The host has just been asked that several times; try in a minute.")
        self._ask(claim := Claim(name, address))
        if granted := await claim.granted() and not owner.process:
            owner.name, owner.key, owner.code = claimant.name, claimant.key, claimant.code
        return granted

    def last_stirs(self) -> list[float]:
        """Of each guest who is here."""
        return [guest.last_wake for guest in self._known if guest.process]

    def attend(self, visit: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(visit)
        self._visits.add(task)
        task.add_done_callback(self._visits.discard)

    async def send_away(self) -> None:
        self._closed = True
        for guest in self._known:
            if guest.process:
                guest.process.stop(self.farewell)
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
            raise Problem(self.farewell)
        if self._seat_name(guest):
            purpose = Purpose.RESUME
        elif len(self.last_stirs()) >= MAX_GUESTS:
            raise Problem("This room has all the SSH guests that it can take; try again later.")
        else:
            shutil.rmtree(home.seats, ignore_errors=True)  # an earlier game's
            purpose = Purpose.RETURN if self._has_been_in(guest) else Purpose.JOIN
        if purpose is Purpose.JOIN and not (
            self.is_new(guest) or guest.came_by == session.local_invite
        ):
            self._known.remove(guest)
            raise Problem("The invite has changed; connect again with its new words.")
        self._remember(guest)
        if purpose is Purpose.JOIN:
            self._give_identity(guest)
        guest.came_by, how = guest.came_by or session.local_invite, session.guests_joining
        listen = str(how.listen) if how.listen else None
        relays = None if how.relays is None else [str(url) for url in how.relays]
        secret = (session.local_invite, session.ssh_pass, guest.reminder)
        known_as = self.list.name_of(guest.person) if guest.person else ""
        who = (guest.name, known_as, guest.key is not None)
        return Ticket(purpose, *who, *secret, terminal.plain, listen, relays)

    def _give_identity(self, guest: Guest) -> None:
        """No two guests have the same one in an evening, so two who share a key can meet."""
        others = (each for each in self._members() if each is not guest)
        taken = {g.person for g in others if g.person and (g.process or self._has_been_in(g))}
        person = self.list.choose(guest.key, guest.name, taken) if guest.key else None
        try:
            seed = self.list.identity_seed(person) if person else None
            fingerprint = replace_identity(self._home(guest), seed)
        except Problem as problem:  # whose own words would show the host's paths
            raise Problem("The host's machine cannot make your key; tell the host.") from problem
        for earlier in (each for each in self._known if person and each.person == person):
            earlier.person, earlier.fingerprint = None, ""  # they were removed, or never got in
        guest.person, guest.fingerprint = person, fingerprint
        if person:
            self.list.note_arrival(person, guest.name)

    def _members(self) -> list[Guest]:
        """Without those who were removed and have gone, who can come in afresh by new words."""
        removed = self._session.was_removed
        return [g for g in self._known if g.process or not removed(g.handle) or self._seat_name(g)]

    def _has_been_in(self, guest: Guest) -> bool:
        return bool(saved_rooms(self._home(guest))[0])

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
