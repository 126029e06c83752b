"""Runs one member's room: makes its parts, and has them act in turn whenever anything changes."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from netcore.address import Relays
from netcore.client.client import Client
from netcore.client.invite_service import InviteService
from netcore.client.log_sync import LogSync
from netcore.client.match import Match
from netcore.client.member_finder import MemberFinder
from netcore.client.membership import Membership
from netcore.client.room_saver import RoomSaver
from netcore.client.room_scene import room_scene
from netcore.client.room_stay import RoomStay
from netcore.client.room_tables import RoomTables
from netcore.client.room_view import RoomView
from netcore.client.scenes import RoomScene
from netcore.client.spectator_server import SpectatorServer
from netcore.client.unfinished import UnfinishedGames
from netcore.codec import Value
from netcore.errors import Problem
from netcore.formats.journal import Journal, Seating
from netcore.link.invite import Invite
from netcore.link.online_keys import seat_key_online
from netcore.link.pipes import Pipe
from netcore.link.room_links import RoomLinks
from netcore.node.chat import Taunt
from netcore.phrases import phrase
from netcore.room.agenda import Agenda, Proposal
from netcore.room.consent import PlayerKind
from netcore.room.ports import RoomPorts
from netcore.room.room import Room
from netcore.room.statements import Key
from netcore.room.status import Activity, SeriesPart
from netcore.table.charter import SignedCharter
from netcore.tasks import Tasks, until_one_ends

SHARING = 10.0  # seconds for which a program that is done stays, for those who lack its logs
SHARING_A_SERIES = 60.0  # or for those who still need logs to see that it is over
SHARING_ON_LEAVING = 2.0  # and for which anyone does
SHARING_CHECK = 0.05


class RoomRunner:
    """Gives a `Room`, which does no I/O, its links, clock and store, and does what it decides."""

    def __init__(
        self,
        client: Client,
        membership: Membership,
        on_taking: Callable[[Agenda], Agenda] = lambda agenda: agenda,
        invite: Invite | None = None,
    ) -> None:
        """`on_taking` adjusts the agenda as we become the host. `invite` is any that we came by."""
        self.client, self.membership, self._invite = client, membership, invite
        self._tasks = Tasks()  # they end with the room
        self._woken = asyncio.Event()
        self._forgetting = self._closed = False
        clock, keys, me = client.clock, membership.keys, client.me

        self.links = links = RoomLinks(client.acceptor, keys, membership.secret, self)
        ports = RoomPorts(
            clock.now,
            clock.unix_time,
            secrets.SystemRandom(),
            links,
            self,
            client.chat,
            on_taking,
            online_key=lambda seat_keys: seat_key_online(seat_keys) if client.online else None,
        )
        room = Room(membership.room, keys, client.identity, me.name, me.player_kind, ports)
        membership.restore(client.store, room)
        room.own_avatar.avatar = me.avatar or room.own_avatar.avatar
        self.room, self.view = room, RoomView(room, client.friends, clock.unix_time())
        self.tables = RoomTables(client, self.view, membership, links, self._seated, self.wake)
        self.unfinished = UnfinishedGames(client, room, membership, self.tables, self._tasks)
        self._finder = MemberFinder(client, room, membership, links)
        self._spectators = SpectatorServer(client, room, self.wake)
        self.invites = InviteService(client, room, membership, links, self._spectators)
        self._saver = RoomSaver(client, room, membership)
        self._stay = RoomStay(client, room, self.tables, self._saver, invited=invite is not None)
        log_index = room.gossip.log_index
        self._log_sync = LogSync(client.platform, log_index, links, self._log_folder, self.wake)

    async def run(self) -> None:
        """Run until cancelled, or raise a Problem if the room is over for us."""
        routes = self.membership.routes
        self._tasks.spawn(self._log_sync.fetch_for_ever())
        if self._saver.was_saved and routes.listen and not routes.confined:
            self._tasks.spawn(self._finder.look_on_the_network(routes.listen))
        try:
            await until_one_ends(self._work_for_ever(), self.tables.run())
        finally:
            await self._close()

    def wake(self) -> None:
        """Have the room work soon, since something has changed."""
        self._woken.set()

    def scene(self) -> RoomScene | None:
        """Return None while the member is arriving, or on their way to a table."""
        if not ((agenda := self.room.agenda) and self._stay.can_be_shown):
            return None
        links = self.links.pool.qualities()
        return room_scene(self.client, self.view, agenda, self.invites.invitation, links)

    def say(self, text: str | Taunt) -> None:
        if self.room.me in self.room.present:
            self.room.say(text)
            self.wake()

    def go_online(self, relays: Relays) -> None:
        if going := self._tasks.spawn(self._finder.go_online(relays)):
            going.add_done_callback(lambda _: self.wake())

    def leave(self, *, for_tonight: bool = False, for_good: bool = False) -> None:
        """Tell the others, so that they need not wait for us."""
        room = self.room
        if room.activity is not Activity.GONE and room.me in room.ledger:
            handing_on = room.as_host and room.next_host
            room.leave(for_tonight=for_tonight, for_good=for_good)
            room.work()
            self._forgetting = for_good
            if handing_on:
                self.invites.end_invite()

    async def until_shared(self) -> None:
        """Wait until we and the others have each other's logs, if the score is to be kept."""
        room, log_index = self.room, self.room.gossip.log_index

        def is_behind() -> bool:
            statuses = (room.gossip.statuses[key] for key in room.present)
            playing = (room.series.followed, SeriesPart.PLAYING)
            return any((each.series, each.part) == playing for each in statuses)

        await self._while(lambda: log_index.is_lacked() or any(log_index.offers.awaited()), SHARING)
        progress = room.gossip.series.progress(room.series.followed)
        if progress and progress.is_over:
            await self._while(is_behind, SHARING_A_SERIES)

    # From the room

    def signing(self, seating: Seating, proposal: Proposal) -> bool:
        assert seating.person is not None
        self._saver.save(now=True)
        routes = self.invites.with_keys(self._finder.routes_for(proposal, seating.person))
        file = self.membership.file
        invite, room_file = str(self._invite or ""), file.name.partition("/")[2] if file else ""
        try:
            self.tables.save(Journal(seating, [], routes.wire(), invite, room_file))
        except Problem as problem:
            if self.room.player_kind is not PlayerKind.PERSON:
                raise
            self.room.set_ready(False)
            self.client.chat.note(
                phrase("{problem} Then say again that you are ready.", problem=problem.reason)
            )
            return False
        return True

    def saved(self) -> bool:
        return self._saver.save(now=True)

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
            case ["log", log_hash] if peer in self.room.gossip.linked:
                self._tasks.spawn_contained(self._log_sync.serve(log_hash, pipe))
            case ["watch", game_id] if peer in self.room.gossip.linked:
                self.tables.show(game_id, pipe)
            case _:
                pipe.abort()

    # The loop

    async def _work_for_ever(self) -> None:
        while True:
            self._woken.clear()
            self._work()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self.room.deadline()):
                    await self._woken.wait()

    def _work(self) -> None:
        """Do one round. The order of its four stages matters."""
        # 1. Give the room what it is about to tell the others.
        self._finder.update()
        self.invites.update()
        self._spectators.count_watchers()
        # 2. Let it decide.
        self.room.work()
        # 3. Act on that. A seat is taken before the stay is checked, since a seat prolongs it.
        self.invites.update()
        self._spectators.count_watchers()
        self.tables.update()
        self.unfinished.update()
        if self._stay.arrive():
            self.wake()
        self._stay.check()
        self._spectators.update()
        self._log_sync.look_again()
        # 4. Save and show the outcome.
        self._saver.save()
        self.client.refresh()

    def _seated(self, match: Match) -> None:
        self._saver.save(now=True)
        self._spectators.started(match)

    def _log_folder(self) -> str | None:
        """Return None once the room is closed: what came then would not be in the saved room."""
        file = self.membership.file
        return file.logs if file and not self._closed else None

    async def _while(self, unshared: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (self._saver.is_wanted or self.room.series.followed) and unshared():
                    await asyncio.sleep(SHARING_CHECK)

    async def _close(self) -> None:
        room, gossip = self.room, self.room.gossip
        self.invites.stop_admitting()
        if room.activity not in (Activity.PLAYING, Activity.GONE) and not room.consent.signed:
            self.leave()
        self._saver.save(now=True)
        self._closed = True
        alone = len(room.ledger.admitted) == 1 and not (gossip.starts or gossip.log_index.results)
        unused = alone and not (room.agenda and room.agenda.kept)
        if (file := self.membership.file) and (self._forgetting or unused):
            file.forget()
        try:
            if room.activity is Activity.GONE:  # whoever resigned to us has only our log to go by
                await self._while(gossip.log_index.is_lacked, SHARING_ON_LEAVING)
        finally:
            await self._tasks.close()
            parts = (self._spectators, self.links.pool, self.invites)
            await asyncio.gather(*(part.close() for part in parts))
