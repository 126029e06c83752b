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
from typing import Any

from netcore.client.scenes import Player, TableScene
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.platform.home import Home
from netcore.rate import Bucket, Rate
from netcore.storage.identity import replace_identity
from netcore.storage.names import SEATS
from netcore.storage.rooms import saved_rooms
from netcore.storage.seat import saved_seats
from netcore.text import NAME, without_seat_number
from tui import crashes, locales
from tui.ssh.claim import SeatClaim
from tui.ssh.guest_config import GuestConfig, Purpose
from tui.ssh.guest_list import GuestList, Person
from tui.ssh.process import GuestProcess
from tui.ssh.temp_folder import LeasedFolder
from tui.ssh.terminal import Terminal

MAX_GUESTS = 8  # at once. Someone with a seat can always come back to it.
MAX_REMEMBERED = 32
CLAIMS = Rate(per_second=1 / 20, burst=3)  # each puts a question on the host's screen
SAVES = Rate(per_second=0.2, burst=10)  # of the guest list; closing saves what is left
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
CODE_LENGTH = 12  # 59 bits

_POLL = 0.05
_CLOSED = phrase("The host has closed the room.")
_DISPLACED = phrase(
    "You have connected again from somewhere else. "
    "If someone shares your SSH key, each of you needs a user name of your own."
)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(eq=False, slots=True)
class Guest:
    """Someone who has logged in tonight. The record outlasts their connections."""

    name: str  # the user name
    key: str | None  # the id of the SSH key that they signed with
    person: Person | None = None  # None if they have no SSH key, and so start afresh each evening
    fingerprint: str = ""  # of their identity key
    handle: str = ""  # in the room
    language: str = ""  # the last that they or their client have named tonight
    code: str = field(default_factory=_new_code, repr=False)
    folder: str = field(default_factory=lambda: secrets.token_hex(8))
    first_invite: str = field(default="", repr=False)
    last_active: float = 0.0  # when they last typed, or their screen last changed
    process: GuestProcess | None = None
    latest: object = None  # their newest connection, which displaces any other
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while their process runs

    @property
    def rejoin_code(self) -> str:
        return "-".join(self.code[at : at + 4] for at in range(0, CODE_LENGTH, 4))


class Guests:
    """Tonight's guests: who a login belongs to, and the process that runs for each.

    Its Problems are for a guest, so they hold phrases, which are in no language yet.
    """

    def __init__(
        self, session: Session, home: Home, folder: LeasedFolder, ask: Callable[[SeatClaim], None]
    ) -> None:
        self.stop_reason = _CLOSED  # what they are told when they are sent away
        self.guest_list = GuestList(home)
        self._saves = Bucket(SAVES)
        self._hosts_home = home
        self._session, self._folder, self._ask = session, folder, ask
        self._claims = Bucket(CLAIMS)
        self._known: list[Guest] = []
        self._session_tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    @property
    def password(self) -> str | None:
        """The four words of the room's address invites, or None while someone else is the host."""
        return next((invite.words for invite in self._session.invitation.invites), None)

    def with_key(self, name: str, key: str) -> Guest | None:
        """Find tonight's guest by SSH key and user name, so that two people can share a key."""
        return next((g for g in self._members() if g.name == name and g.key == key), None)

    def keys_of(self, name: str) -> set[str]:
        """Return the SSH keys that have been proved under this user name, tonight or before."""
        tonight = {guest.key for guest in self._known if guest.name == name and guest.key}
        return tonight | {person.key for person in self.guest_list.known_as(name)}

    def with_words(self, name: str, key: str | None) -> Guest:
        """Return the guest for someone who gave the invite's words.

        It is a new guest, unless their key and name are those of someone who has been in tonight.
        """
        people = [person for person in self.guest_list.known_as(name) if person.key == key]
        same = (g for g in self._members() if g.key == key and g.person in people[:1])
        return next(same, None) or Guest(name, key)

    def follow(self, players: Iterable[Player]) -> None:
        """Note who each guest is in the room, and keep their names for the next evening."""
        here = {player.fingerprint: player for player in players if player.kept_by}
        for guest in self._known:
            if player := here.get(guest.fingerprint):
                guest.handle = player.handle or guest.handle
                if guest.person:
                    name = NAME.clean(without_seat_number(player.name))
                    self.guest_list.note_name(guest.person, name)
        if not self.guest_list.is_saved and self._saves.take(time.monotonic()):
            self.guest_list.save()

    def with_code(self, password: str) -> Guest | None:
        """Find the guest whose rejoin code this password is."""
        code = re.sub(r"[\W_]", "", password.casefold()).encode()
        return next((g for g in self._known if hmac.compare_digest(g.code.encode(), code)), None)

    def language_for(self, guest: Guest) -> str:
        """Return the language that a guest last named, tonight or before, or else the host's."""
        same_key = (p for p in self.guest_list.known_as(guest.name) if p.key == guest.key)
        person = guest.person or next(same_key, None)
        before = self.guest_list.language_of(person) if person else ""
        return locales.first_installed([guest.language, before]) or locales.current_code()

    def is_new(self, guest: Guest) -> bool:
        return guest not in self._known

    def waiting(self) -> dict[Guest, str]:
        """Return the guests who are cut off from a seat, with their names at its table."""
        return {g: name for g in self._known if not g.process and (name := self._seat_name(g))}

    def seated_names(self) -> list[str]:
        """Name the guests who have a seat in a game in play, whether connected or not."""
        return list(filter(None, map(self._seat_name, self._known)))

    async def transfer_seat(self, owner: Guest, claimant: Guest, name: str, address: str) -> bool:
        """Ask the host, and if they agree, give the seat the claimant's name, key and code."""
        if not self._claims.take(time.monotonic()):
            raise Problem(
                phrase("The host has just been asked that several times. Try again in a minute.")
            )
        self._ask(claim := SeatClaim(name, address))
        if granted := await claim.granted() and not owner.process:
            owner.name, owner.key, owner.code = claimant.name, claimant.key, claimant.code
            owner.language = claimant.language or owner.language
        return granted

    def activity_times(self) -> list[float]:
        """Return when each connected guest was last active."""
        return [guest.last_active for guest in self._known if guest.process]

    def start_session(self, job: Coroutine[Any, Any, None]) -> None:
        """Run one SSH session as a task, which `stop_all` ends."""
        task = asyncio.create_task(job)
        self._session_tasks.add(task)
        task.add_done_callback(self._session_tasks.discard)

    async def stop_all(self) -> None:
        """Stop every guest's process and SSH session, and admit nobody else."""
        self._closed = True
        for guest in self._known:
            if guest.process:
                guest.process.stop(self.stop_reason)
        while any(guest.process for guest in self._known):
            await asyncio.sleep(_POLL)
        for job in self._session_tasks:  # those who are still being asked something
            asyncio.get_running_loop().call_later(_POLL, job.cancel)
        if self._session_tasks:
            await asyncio.wait(self._session_tasks)

    @asynccontextmanager
    async def process_for(self, guest: Guest, terminal: Terminal) -> AsyncIterator[GuestProcess]:
        """Run the guest's process for the length of the block, once any earlier one has ended."""
        connection = guest.latest = object()
        if guest.process:
            guest.process.stop(_DISPLACED)
        async with guest.lock:
            if guest.latest is not connection:
                raise Problem(_DISPLACED)
            home = self._home(guest)
            config = self._admit(guest, terminal)
            guest.process = GuestProcess(config, home, terminal, self._folder.lease)
            try:
                yield guest.process
            finally:
                await guest.process.close()
                guest.process = None
                crashes.move_to_host(home, self._hosts_home)

    def _admit(self, guest: Guest, terminal: Terminal) -> GuestConfig:
        """Prepare the guest's home, and return their process's configuration.

        Raises Problem if the door is closing or full, or if the invite has changed.
        """
        session, home = self._session, self._home(guest)
        invite, how = str(session.invitation.local or ""), session.guests_joining
        if self._closed:
            raise Problem(self.stop_reason)
        if self._seat_name(guest):
            purpose = Purpose.RESUME
        elif len(self.activity_times()) >= MAX_GUESTS:
            raise Problem(
                phrase("This room has all the SSH guests that it can take. Try again later.")
            )
        else:
            home.delete(SEATS)  # an earlier game's
            purpose = Purpose.RETURN if self._has_been_in(guest) else Purpose.JOIN
        if purpose is Purpose.JOIN and not (self.is_new(guest) or guest.first_invite == invite):
            self._known.remove(guest)
            raise Problem(phrase("The invite has changed. Connect again with its new words."))
        self._remember(guest)
        if purpose is Purpose.JOIN:
            self._give_identity(guest)
        if guest.person and guest.language:
            self.guest_list.note_language(guest.person, guest.language)
        guest.first_invite = guest.first_invite or invite
        return GuestConfig(
            purpose,
            name=guest.name,
            known_as=self.guest_list.name_of(guest.person) if guest.person else "",
            has_key=guest.key is not None,
            invite=invite,
            door_pass=session.door_pass,
            rejoin_code=guest.rejoin_code,
            language=self.language_for(guest),
            plain=terminal.plain,
            listen=str(how.listen) if how.listen else None,
            relays=None if how.relays is None else [str(url) for url in how.relays],
        )

    def _give_identity(self, guest: Guest) -> None:
        """Write an identity key into the guest's home.

        No two guests have the same one in an evening, so two who share an SSH key can meet.
        """
        others = (each for each in self._members() if each is not guest)
        taken = {g.person for g in others if g.person and (g.process or self._has_been_in(g))}
        person = self.guest_list.choose(guest.key, guest.name, taken) if guest.key else None
        try:
            seed = self.guest_list.identity_seed(person) if person else None
            fingerprint = replace_identity(self._home(guest), seed)
        except Problem as problem:  # whose own words would show the host's paths
            raise Problem(
                phrase("The host's machine cannot make your key. Tell the host.")
            ) from problem
        for earlier in (each for each in self._known if person and each.person == person):
            earlier.person, earlier.fingerprint = None, ""  # they were removed, or never got in
        guest.person, guest.fingerprint = person, fingerprint
        if person:
            self.guest_list.note_arrival(person, guest.name)

    def _members(self) -> list[Guest]:
        """Return the known guests, except those who were removed and have gone.

        Those can come in afresh with the new words.
        """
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
        """Return the guest's name at the table, if they have a seat in a game in play."""
        scene, games = self._session.scene, self._session.games_in_play
        games |= {scene.game_id} if isinstance(scene, TableScene) else set()
        for _, seating in saved_seats(self._home(guest)):
            if seating and seating.signed.charter.game_id.hex() in games:
                return seating.signed.charter.names[seating.person or 0]
        return None

    def _home(self, guest: Guest) -> Home:
        return Home(self._folder.path / guest.folder)
