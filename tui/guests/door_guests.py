"""The guests that one door knows: their identities, their processes and their seats."""

import asyncio
import secrets
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, Generic, Self, TypeVar

from netcore.client.scenes import Player
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.platform.home import Home
from netcore.rate import Bucket, Rate
from netcore.storage.identity import replace_identity
from netcore.storage.names import SEATS
from netcore.storage.rooms import saved_rooms
from netcore.text import NAME, without_seat_number
from tui import crashes, locales
from tui.guests.config import GuestConfig, Purpose
from tui.guests.guest import G
from tui.guests.guest_list import GuestList, ListFile
from tui.guests.guests import Guests
from tui.guests.process import GuestProcess, cannot_start
from tui.guests.temp_folder import LeasedFolder, leased_folder

MAX_REMEMBERED = 32  # by one door
SAVES = Rate(per_second=0.2, burst=10)  # of the guest list; closing saves what is left

NOT_LET_BACK = phrase("The host has not let you back in. Ask them, and then connect again.")
_CLOSED = phrase("The host has closed the room.")
_DISPLACED = phrase(
    "You have connected again from somewhere else. "
    "If someone shares your SSH key, each of you needs a user name of your own."
)
_POLL = 0.05

Process = TypeVar("Process", bound=GuestProcess)


class DoorGuests(Generic[G]):
    """One door's share of tonight's guests, and the process that runs for each.

    Its Problems are for a guest, so they hold phrases, which are in no language yet.
    """

    def __init__(self, shared: Guests, file: ListFile, folder: LeasedFolder) -> None:
        self.shared, self.folder = shared, folder
        self.guest_list = GuestList(shared.home, file)
        self.known: list[G] = []
        self.stop_reason = _CLOSED  # what they are told when they are sent away
        self._saves = Bucket(SAVES)
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    @classmethod
    @asynccontextmanager
    async def opened(cls, shared: Guests, file: ListFile) -> AsyncIterator[Self]:
        """Count a door's guests among the host's for the length of the block."""
        async with leased_folder() as folder:
            guests = cls(shared, file, folder)
            shared.by_door.append(guests.known)
            try:
                yield guests
            finally:
                shared.by_door = [each for each in shared.by_door if each is not guests.known]
                guests.guest_list.save()

    def new_home(self) -> Home:
        """Name the folder of a newcomer, who is known once they have been given a process."""
        return Home(self.folder.path / secrets.token_hex(8))

    def members(self) -> list[G]:
        """Return the known guests, except those who were removed and have gone.

        Those can come in afresh with the new words.
        """
        removed, seat_of = self.shared.session.was_removed, self.shared.seat_of
        return [g for g in self.known if g.process or not removed(g.handle) or seat_of(g)]

    def follow(self, players: Iterable[Player]) -> None:
        """Note who each guest is in the room, and keep their names for the next evening."""
        here = {player.fingerprint: player for player in players if player.kept_by}
        for guest in self.known:
            if player := here.get(guest.fingerprint):
                guest.handle = player.handle or guest.handle
                if guest.person:
                    name = NAME.clean(without_seat_number(player.name))
                    self.guest_list.note_name(guest.person, name)
        if not self.guest_list.is_saved and self._saves.take(time.monotonic()):
            self.guest_list.save()

    def language_for(self, guest: G) -> str:
        """Return the language that a guest last named, tonight or before, or else the host's."""
        same_key = (p for p in self.guest_list.known_as(guest.name) if p.key == guest.key)
        person = guest.person or next(same_key, None)
        before = self.guest_list.language_of(person) if person else ""
        return locales.first_installed([guest.language, before]) or locales.current_code()

    def waiting(self) -> dict[G, str]:
        """Return the guests who are cut off from a seat, with their names at its table."""
        cut_off = (guest for guest in self.known if not guest.is_connected)
        return {guest: name for guest in cut_off if (name := self.shared.seat_name(guest))}

    def seated_names(self) -> list[str]:
        """Name the guests who have a seat in a game in play, whether connected or not."""
        return list(filter(None, map(self.shared.seat_name, self.known)))

    def forget(self, guest: G) -> None:
        """Delete the record and the folder of a guest who has no process."""
        if guest in self.known:
            self.known.remove(guest)
        shutil.rmtree(guest.home.path, ignore_errors=True)

    def start_task(self, job: Coroutine[Any, Any, None]) -> None:
        """Run the job that serves one guest as a task, which `stop_all` ends."""
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop_all(self) -> None:
        """Stop every guest's process and task, and admit nobody else."""
        async with self.shared.admitting:
            self._closed = True
        for guest in self.known:
            if guest.process:
                guest.process.stop(self.stop_reason)
        while any(guest.process for guest in self.known):
            await asyncio.sleep(_POLL)
        for job in self._tasks:  # those who are still being asked something
            asyncio.get_running_loop().call_later(_POLL, job.cancel)
        if self._tasks:
            await asyncio.wait(self._tasks)

    @asynccontextmanager
    async def process_for(
        self, guest: G, start: Callable[[GuestConfig], Awaitable[Process]]
    ) -> AsyncIterator[Process]:
        """Run the guest's process for the length of the block, once any earlier one has ended."""
        connection = guest.latest = object()
        if guest.process:
            guest.process.stop(_DISPLACED)
        async with guest.lock:
            async with self.shared.admitting:
                if guest.latest is not connection:
                    raise Problem(_DISPLACED)
                config = self._admit(guest)
                try:
                    guest.home.path.mkdir(mode=0o700, exist_ok=True)
                    guest.process = process = await start(config)
                except OSError as error:
                    raise cannot_start(error) from error
            try:
                yield process
            finally:
                await process.close()
                guest.process = None
                crashes.move_to_host(guest.home, self.shared.home)

    def _admit(self, guest: G) -> GuestConfig:
        """Prepare the guest's home, and return their process's configuration.

        Raises Problem if the door is closing or full, or if the invite has changed.
        """
        session = self.shared.session
        invite, how = str(session.invitation.local or ""), session.guests_joining
        if self._closed:
            raise Problem(self.stop_reason)
        if self.shared.seat_of(guest):
            purpose = Purpose.RESUME
        else:
            self._make_room(guest)
            guest.home.delete(SEATS)  # an earlier game's
            purpose = Purpose.RETURN if saved_rooms(guest.home)[0] else Purpose.JOIN
        if purpose is Purpose.JOIN and guest in self.known and guest.first_invite != invite:
            self.forget(guest)
            raise Problem(phrase("The invite has changed. Connect again with its new words."))
        self._remember(guest)
        if purpose is Purpose.JOIN:
            self._give_identity(guest)
        if guest.person and guest.language:
            self.guest_list.note_language(guest.person, guest.language)
        guest.first_invite = guest.first_invite or invite
        return GuestConfig(
            purpose,
            known_as=self.guest_list.name_of(guest.person) if guest.person else "",
            invite=invite,
            host_key=(how.host_key or b"").hex(),
            door_pass=session.door_pass,
            language=self.language_for(guest),
            listen=str(how.listen) if how.listen else None,
            relays=None if how.relays is None else [str(url) for url in how.relays],
        )

    def _make_room(self, guest: G) -> None:
        """Raises Problem if there is no room for this guest, who has no seat."""
        self.shared.make_room()

    def _give_identity(self, guest: G) -> None:
        """Write an identity key into the guest's home.

        No two guests have the same one in an evening, so two who share an SSH key can meet.
        """
        others = (each for each in self.members() if each is not guest)
        taken = {g.person for g in others if g.person and (g.process or g.has_been_in)}
        person = self.guest_list.choose(guest.key, guest.name, taken) if guest.key else None
        try:
            seed = self.guest_list.identity_seed(person) if person else None
            fingerprint = replace_identity(guest.home, seed)
        except Problem as problem:  # whose own words would show the host's paths
            raise Problem(
                phrase("The host's machine cannot make your key. Tell the host.")
            ) from problem
        for earlier in (each for each in self.known if person and each.person == person):
            earlier.person, earlier.fingerprint = None, ""  # they were removed, or never got in
        guest.person, guest.fingerprint = person, fingerprint
        if person:
            self.guest_list.note_arrival(person, guest.name)

    def _remember(self, guest: G) -> None:
        if guest in self.known:
            return
        if len(self.known) >= MAX_REMEMBERED:
            spent = (g for g in self.known if not (g.process or self.shared.seat_of(g)))
            if oldest := next(spent, None):
                self.forget(oldest)
        self.known.append(guest)
