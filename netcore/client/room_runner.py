"""Runs one member's room: gives it links, clocks and a disk, and carries out what it decides."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from netcore.avatars import Avatars
from netcore.client.client import Client, Company
from netcore.client.finder import Finder
from netcore.client.invite_service import InviteService
from netcore.client.log_sync import LogSync
from netcore.client.match import Match
from netcore.client.membership import Membership
from netcore.client.own_log import OwnLog
from netcore.client.room_scene import Painter
from netcore.client.saving import RoomSaver
from netcore.client.scenes import Scene, TableScene
from netcore.client.spectator_server import SpectatorServer
from netcore.client.tables import Tables
from netcore.client.unfinished import UnfinishedGames
from netcore.codec import Value
from netcore.errors import Malformed, Problem
from netcore.formats.journal import Seating
from netcore.link import admission
from netcore.link.handshakes import DOOR, ROOM
from netcore.link.link import Link
from netcore.link.pipes import Pipe
from netcore.link.refusals import Refusal, Refused
from netcore.link.room_links import RoomLinks
from netcore.link.streams import BROKEN
from netcore.node.chat import ChatLine
from netcore.room.agenda import Proposal
from netcore.room.consent import MAX_FAILED_STARTS, PlayerKind
from netcore.room.limits import MAX_WATCHERS
from netcore.room.memory import recall
from netcore.room.room import Room, RoomPorts
from netcore.room.score import Scoreboard
from netcore.room.statements import Key
from netcore.room.status import Activity, Part
from netcore.storage.rooms import damaged
from netcore.table.charter import Member, SignedCharter
from netcore.tasks import Tasks, until_one_ends

SECOND_OPINION = 5.0  # seconds to hear of a vouch, for someone whose inviter has been removed
FIRST_WORD = 15.0  # seconds for a host who has let us in to say what the room is doing
SHARING = 10.0  # seconds for which a program that is done stays, for those who lack its logs
SHARING_A_SERIES = 60.0  # or for those who still need logs to see that it is over
PARTING = 2.0  # and for which anyone does

REMOVED = (
    "You were removed from that room, or came in through someone who was; "
    "to come back, ask its host for an invite."
)


class RoomRunner(Company):
    def __init__(self, venue: Client, membership: Membership, invite: str = "") -> None:
        super().__init__()
        self.venue, self.membership, self._invite = venue, membership, invite
        self.ssh_pass = secrets.token_hex(16)
        self.links = RoomLinks(venue.acceptor, membership.keys, membership.secret, self)
        ports = RoomPorts(
            time.monotonic, time.time, secrets.SystemRandom(), self.links, self, venue.chat
        )
        me, keys = venue.me, membership.keys
        room = self.room = Room(
            membership.room, keys, venue.identity, me.name, me.player_kind, ports
        )
        self.going_online = False
        self.reopened = membership.file is not None
        if membership.file:
            try:
                recall(room, membership.memory)
            except Malformed as error:
                raise damaged(membership.file.path, error) from error
            membership.memory.clear()
        self.tables = Tables(venue, room, self.links, lambda: membership.routes, self.wake)
        self.reception = SpectatorServer(venue, room, self.wake)
        self.doorway = InviteService(venue, self.reception.roster)
        self.doorway.words = membership.words
        self.tables.on_seated = self._seated
        self.unfinished = UnfinishedGames(venue, room, membership, self.tables, self.spawn)
        self._finder = Finder(venue, room, membership, self.links)
        self._library = LogSync(room.gossip.log_index, self.links, me.home, self.wake)
        self._painter = Painter(venue, room, self.links.qualities)
        self._stirred = asyncio.Event()
        self._tasks = Tasks()
        self._greeted: set[Key] = set()
        self._saver = RoomSaver(venue, room, membership)
        self._chat: tuple[ChatLine, ...] = ()  # as last passed on to the lobby
        self._last_a_member = time.monotonic()
        self._began, self._arrived, self._forgetting = time.monotonic(), False, False

    async def run(self) -> None:
        """Until cancelled. Raises Problem if the room is over for us."""
        venue, bound = self.venue, self.membership.routes.listen
        venue.company = self
        venue.acceptor.welcomes = {ROOM: self._let_in, DOOR: self.reception.welcome}
        self._tasks.spawn(self._library.fetch_for_ever())
        if self.reopened and bound and not self.membership.routes.confined:
            self._tasks.spawn(self._finder.look_on_the_network(bound))
        try:
            await until_one_ends(self._keep_time(), self.tables.attend())
        finally:
            await self._close()

    def wake(self) -> None:
        """Something has changed."""
        self._stirred.set()

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """It ends with the room."""
        self._tasks.spawn(job)

    def leave(self, *, for_tonight: bool = False, for_good: bool = False) -> None:
        """Tell the others, so that they need not wait for us."""
        if self.room.activity is not Activity.GONE and self.room.me in self.room.ledger:
            handing_on = self.room.as_host and self.room.heir
            self.room.leave(for_tonight=for_tonight, for_good=for_good)
            self.room.work()
            self._forgetting = for_good
            if handing_on:
                self.doorway.end_invite()

    async def until_shared(self) -> None:
        """Until we and the others have each other's logs, if the score is to be kept."""
        room, log_index = self.room, self.room.gossip.log_index

        def is_behind() -> bool:
            statuses = (room.gossip.statuses[key] for key in room.present)
            return any((c.series, c.part) == (room.series.followed, Part.PLAYING) for c in statuses)

        await self._while(lambda: log_index.is_lacked() or any(log_index.offers.awaited()), SHARING)
        progress = room.gossip.series.progress(room.series.followed)
        if progress and progress.is_over:
            await self._while(is_behind, SHARING_A_SERIES)

    async def _while(self, unshared: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        needed = self._saver.is_wanted or self.room.series.followed
        while needed and unshared() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)

    # As the player's company

    def scene(self) -> Scene | None:
        room = self.room
        known = room.agenda and room.me in room.present and (self._arrived or not self._invite)
        if not known or room.activity not in (Activity.IDLE, Activity.WATCHING) or not room.agenda:
            return None
        return self._painter.scene(room.agenda)

    def dress(self, table: TableScene) -> TableScene:
        assert self.venue.match
        if self.room.as_host and self.room.as_host.agenda.watchers != self._watchers:
            self.wake()
        charter = self.venue.match.charter
        return self._painter.dress(table, charter, self.tables.members_at(charter))

    def say(self, text: str) -> None:
        if self.room.me in self.room.present:
            self.room.say(text)
            self.wake()

    def as_shown(self, match: Match, line: ChatLine) -> ChatLine | None:
        charter, seat = match.charter, match.charter.names.index(line.name)
        if charter.places[seat].member.fingerprint in self.room.gossip.blocked:
            return None
        key = self.tables.members_at(charter).get(seat)
        return replace(line, name=self.room.name_of(key)) if key else line

    def tonight(self) -> Scoreboard:
        return self._painter.tonight()

    def wardrobe(self) -> Avatars:
        return self._painter.wardrobe()

    def newcomers(self) -> Mapping[str, str]:
        return self._painter.newcomers()

    def ssh_guests(self) -> Mapping[bytes, str]:
        entries = (each for each in self.room.ledger.admitted.values() if each.ssh_guest)
        return {each.member.identity: self.room.given_name(each.by) for each in entries}

    def logged(self, match: Match, log: OwnLog) -> None:
        room, game = self.room, log.summary.game
        if match.is_seated:
            room.gossip.log_index.put_own(log.summary, self._library.name(match.log_path))
            room.debts.set_aside(game, log.stalled)
            if log.waited_out:
                room.debts.waited_out(game, time.time())
            self.wake()

    def ended(self, match: Match) -> None:
        room, game = self.room, match.charter.game_id
        if room.activity is Activity.PLAYING and room.game == game:
            room.go(Activity.RESULT, game)
            self.wake()

    def _seated(self, match: Match) -> None:
        self.room.gossip.log_index.expect(match.charter.game_id, self._library.name(match.log_path))
        self._save(now=True)
        self.reception.started(match)

    # From the room

    def signing(self, seating: Seating, proposal: Proposal) -> bool:
        assert seating.person is not None
        self._save(now=True)
        routes = self.doorway.with_doors(self._finder.routes_for(proposal, seating.person))
        file = self.membership.file
        try:
            self.tables.save(seating, routes, self._invite, file.path.name if file else "")
        except Problem as problem:
            if self.room.player_kind is not PlayerKind.PERSON:
                raise
            self.room.set_ready(False)
            self.venue.chat.note(f"{problem} Then say again that you are ready.")
            return False
        return True

    def saved(self) -> bool:
        return self._save(now=True)

    def started(self, signed: SignedCharter) -> None:
        self.tables.started(signed)

    def failed(self, *, for_good: bool) -> None:
        self.tables.failed(for_good=for_good)

    # From the links

    def linked(self, peer: Key, up: bool) -> None:
        (self.room.gossip.link if up else self.room.gossip.unlink)(peer)
        self.wake()

    def received(self, peer: Key, frame: Value) -> None:
        self.room.receive(peer, frame)
        self.wake()

    def asked(self, peer: Key, request: Value, pipe: Pipe) -> None:
        match request:
            case ["log", mark] if peer in self.room.gossip.linked:
                self._tasks.spawn_contained(self._library.serve(mark, pipe))
            case ["watch", game_id] if peer in self.room.gossip.linked:
                self.tables.show(game_id, pipe)
            case _:
                pipe.abort()

    def requalified(self) -> None:
        self.wake()

    # The door

    async def _let_in(self, link: Link) -> None:
        key, room = None, self.room
        try:
            with suppress(*BROKEN):
                secret, signer = self.membership.secret, room.keys.signer
                key = await admission.let_in(link, room.ledger.room, secret, signer, self._admit)
        finally:
            self.links.add(key, link) if key else link.abort()

    def _admit(self, member: Member, pledged: bytes, ssh_pass: str) -> Refusal | None:
        if not self.room.as_host or self.room.activity is Activity.GONE:
            return Refusal.CLOSED
        if self.room.admissions.is_shut_out(member):
            return Refusal.REMOVED
        ssh_guest = secrets.compare_digest(ssh_pass.encode(), self.ssh_pass.encode())
        return None if self.room.admit(member, pledged, ssh_guest=ssh_guest) else Refusal.FULL

    def _mind_the_door(self) -> None:
        room = self.room
        if room.admissions.invite_is_spent or room.host not in (None, room.me):
            self.doorway.end_invite()
        room.admissions.invite_is_spent = False
        if room.as_host:
            self.doorway.open(self.membership.routes)
            room.as_host.agenda = replace(room.as_host.agenda, watchers=self._watchers)
        self.membership.words = self.doorway.words

    @property
    def _watchers(self) -> int:
        """Who are no members: at the door, or at our table."""
        match = self.venue.match
        return min(self.reception.watchers + (match.strangers if match else 0), MAX_WATCHERS)

    # Keeping time

    async def _keep_time(self) -> None:
        room = self.room
        while True:
            self._stirred.clear()
            self._finder.update()
            self._mind_the_door()
            room.work()
            self._after_work()
            with suppress(TimeoutError):
                async with asyncio.timeout(room.deadline() - time.monotonic()):
                    await self._stirred.wait()

    def _after_work(self) -> None:
        room = self.room
        self._mind_the_door()
        self.tables.look_for_seats()
        self.tables.discard_dead_seats()
        self.unfinished.update()
        if room.consent.counting and self.venue.match:  # a watcher has to see their countdown
            self.venue.match.move_on()
        if room.host and room.agenda and not self._arrived:
            self._arrive()
        self._check_that_it_goes_on()
        self._tell_of_latecomers()
        self._pass_chat_on()
        if room.agenda:
            self.reception.update()
        self._library.look_again()
        self._save()
        self.venue.show()

    def _arrive(self) -> None:
        room, agenda = self.room, self.room.agenda
        assert agenda
        self._arrived = True
        self.wake()
        joined = (self._invite or room.as_host) and not self.tables.has_a_seat
        if agenda.plan.players and joined and room.host and not room.series.playing:
            room.consent.give(room.host, agenda)

    def _check_that_it_goes_on(self) -> None:
        """A game in progress, or its result, is never cut short."""
        room, now = self.room, time.monotonic()
        if room.me in room.ledger or room.me not in room.ledger.admitted:
            self._last_a_member = now
        if self.venue.match or self.tables.has_a_seat or room.activity is Activity.GONE:
            return
        if room.is_out_for_good or now >= self._last_a_member + SECOND_OPINION:
            raise Problem(REMOVED)
        if room.series.playing:
            return
        if self._invite and not self._arrived and now >= self._began + FIRST_WORD:
            raise Problem("The host let you in and then said nothing; join again.")
        if room.consent.failures >= MAX_FAILED_STARTS and room.player_kind is PlayerKind.BOT:
            raise Problem("That table keeps failing to start; ask its host for a new one.")
        if not (room.agenda and self._invite and self._arrived) or room.agenda.kept:
            return
        left_out = room.agenda.once and not self.tables.has_played
        if room.player_kind is PlayerKind.BOT and left_out and room.tables():
            raise Refused(Refusal.STARTED)  # the one game that this room will ever play
        if room.host:
            return
        last = room.gossip.statuses.get(room.last_speaker or b"")
        closed = last and last.activity is Activity.GONE and not room.agenda.heir
        if room.player_kind is not PlayerKind.PERSON and closed:
            raise Refused(Refusal.CLOSED)
        if (
            room.player_kind is not PlayerKind.PERSON
            and len(room.present) == 1
            and not self._saver.is_wanted
        ):
            raise Problem("The link to the host was lost; join again with the same invite.")

    def _tell_of_latecomers(self) -> None:
        """At a table, which has no list of who is in the room."""
        room, match = self.room, self.venue.match
        seated = self.tables.members_at(match.charter).values() if match else ()
        for key in room.present:
            if key not in self._greeted and match and key not in seated:
                self.venue.chat.note(f"{room.name_of(key)} is in the room.")
        self._greeted.update(room.present)

    def _pass_chat_on(self) -> None:
        lines, old = self.venue.chat.lines, self._chat
        fresh = lines[next((n for n, x in enumerate(lines, 1) if old and x is old[-1]), 0) :]
        self._chat = lines
        members = self.room.names() if fresh else {}
        for line in (line for line in fresh if line.name in members.values()):
            own = line.name == members.get(self.room.me)
            self.reception.pass_on(line.text if own else f"{line.name}: {line.text}")

    # Keeping the room

    def _save(self, *, now: bool = False) -> bool:
        saved, file = self._saver.save(now=now), self.membership.file
        self._library.folder = file.logs if file else None
        return saved

    async def _close(self) -> None:
        room, membership = self.room, self.membership
        self.venue.acceptor.welcomes = {}
        if room.activity not in (Activity.PLAYING, Activity.GONE) and not room.consent.signed:
            self.leave()
        membership.words = self.doorway.words
        self._save(now=True)
        self._library.folder = None  # nothing that it fetched now would be in the saved room
        alone = (
            len(room.ledger.admitted) == 1
            and not room.gossip.starts
            and not room.gossip.log_index.results
        )
        unused = alone and not (room.agenda and room.agenda.kept)
        if membership.file and (self._forgetting or unused):
            membership.file.forget()
        try:
            if room.activity is Activity.GONE:  # whoever resigned to us has only our log to go by
                await self._while(room.gossip.log_index.is_lacked, PARTING)
        finally:
            await self._tasks.close()
            await asyncio.gather(self.reception.close(), self.links.close(), self.doorway.close())
