"""A member's seats: saving one before it signs, playing it, and watching the tables of others."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from netcore.client.client import Client
from netcore.client.match import Match
from netcore.client.membership import Membership
from netcore.client.own_log import OwnLog
from netcore.client.room_view import RoomView
from netcore.codec import Value
from netcore.errors import Problem
from netcore.formats.journal import Journal
from netcore.link.pipes import Pipe
from netcore.link.room_links import RoomLinks
from netcore.link.routes import Routes
from netcore.node.chat import ChatLine
from netcore.phrases import phrase
from netcore.room.consent import PlayerKind
from netcore.room.news import Arrived
from netcore.room.statements import Key
from netcore.room.status import Activity
from netcore.storage.seat import MAX_UNSTARTED_AGE, SeatFile, discard_unstarted
from netcore.table.charter import Charter, SignedCharter
from netcore.tasks import until_one_ends

ARRIVING = 60.0  # seconds from opening a room
START_HEARD_WITHIN = 10.0  # seconds, by those who are in the room with its players
RETRY = 1.0  # after losing the player through whom a table is watched


class RoomTables:
    """Takes a member from the room to one table after another, and back."""

    def __init__(
        self,
        client: Client,
        view: RoomView,
        membership: Membership,
        links: RoomLinks,
        on_seated: Callable[[Match], None],
        wake: Callable[[], None],
    ) -> None:
        self.has_played = False  # since the room was opened
        self._client, self._view, self._room = client, view, view.room
        self._membership, self._links = membership, links
        self._on_seated, self._wake = on_seated, wake
        self._strangers = 0  # at our table, when the room was last told
        self._greeted: set[Key] = set()
        self._signed: SeatFile | None = None  # and not yet started
        self._next: SeatFile | SignedCharter | None = None  # to play, or to watch
        self._called = asyncio.Event()
        self._opened = self._client.clock.now()
        self._known: set[bytes] = set()  # games that we have looked for a seat at
        self._tidy_at = self._opened  # when to look for seats whose games never started

    @property
    def has_a_seat(self) -> bool:
        """Whether the member has a seat in a game that could still go on."""
        match = self._client.match
        playing = bool(match and match.is_seated and not match.is_over)
        return playing or self._signed is not None or isinstance(self._next, SeatFile)

    async def run(self) -> None:
        """Play or watch each table in turn, until cancelled."""
        try:
            while await self._called.wait():
                table, self._next = self._next, None
                self._called.clear()
                if isinstance(table, SeatFile):
                    await self._play(table)
                elif table:
                    await self._watch(table)
        finally:
            for seat in (self._signed, self._next):
                if isinstance(seat, SeatFile):
                    seat.close()

    def update(self) -> None:
        """Act on the room as it is now."""
        self._look_for_seats()
        self._discard_dead_seats()
        if self._room.consent.counting and self._client.match:
            self._client.match.move_on()  # a watcher has to see their countdown
        self._tell_of_latecomers()

    # Playing

    def save(self, journal: Journal) -> None:
        """Save a seat whose charter we are about to sign, or raise a Problem."""
        self._signed = SeatFile.create(self._client.store, journal, self._client.clock.unix_time())

    def started(self, signed: SignedCharter) -> None:
        seat, self._signed = self._signed, None
        assert seat
        self._sit(seat, signed)

    def failed(self, *, for_good: bool) -> None:
        seat, self._signed = self._signed, None
        assert seat
        if for_good:
            seat.discard()
        else:
            self._tidy_at = self._client.clock.now() + START_HEARD_WITHIN
        seat.close()

    def _discard_dead_seats(self) -> None:
        if (now := self._client.clock.now()) >= self._tidy_at:
            with suppress(Problem):
                self._tidy_at = float("inf")
                if discard_unstarted(self._client.store, self._never_started):
                    self._tidy_at = now + START_HEARD_WITHIN

    def _never_started(self, seat: SeatFile) -> bool:
        """Whether a seat is too old, or nobody is at its table though we would know by now."""
        room, charter = self._room, seat.journal.seating.signed.charter
        if (age := seat.age(self._client.clock.unix_time())) > MAX_UNSTARTED_AGE:
            return True
        if charter.room != room.ledger.room or age < START_HEARD_WITHIN:
            return False
        in_play = any(room.gossip.statuses[key].game == charter.game_id for key in room.present)
        others = set(self._view.members_at(charter).values()) - {room.me}
        return not in_play and (bool(others) or room.activity is Activity.PLAYING)

    def resume(self, seat: SeatFile) -> None:
        self._sit(seat, seat.journal.seating.signed)

    def _look_for_seats(self) -> None:
        """On arriving, take up any seat of ours at a table in play.

        Later on, take only one whose start we missed, or any player could drag us back to a game
        that we stopped. For the same reason, never seat a person at a game that they put aside.
        """
        client, room = self._client, self._room
        for signed in room.tables():
            charter = signed.charter
            if charter.game_id in self._known or self.has_a_seat:
                continue
            is_person = room.player_kind is PlayerKind.PERSON
            aside = is_person and charter.game_id in room.debts.put_aside
            arriving = client.clock.now() < self._opened + ARRIVING and not aside
            self._known.add(charter.game_id)

            is_there = partial(_is_seat_at, charter, even_if_started=arriving)
            ours = any(place.member.identity == client.identity.public for place in charter.places)
            if ours and (seat := SeatFile.take_newest(client.store, is_there)):
                self._sit(seat, signed)

    def _sit(self, seat: SeatFile, signed: SignedCharter) -> None:
        self._next = seat  # first, so that it is closed whatever happens
        if not seat.journal.seating.started:
            seat.start(signed)
        self._known.add(signed.charter.game_id)
        self.has_played = True
        self._room.consent.sat_down()
        self._room.gossip.add_start(signed)
        self._room.go(Activity.PLAYING, signed.charter.game_id)
        self._called.set()
        if self._client.match:
            self._client.match.move_on()

    async def _play(self, seat: SeatFile) -> None:
        own = self._membership.routes
        assert seat.journal.routes is not None
        saved = Routes.read(seat.journal.routes)
        routes = replace(saved, confined=own.confined, listen=own.listen, advertise=own.advertise)
        async with self._client.at_table(seat, routes, self._view, self) as match:
            self._room.gossip.log_index.expect(match.charter.game_id, match.log_name)
            self._on_seated(match)
            await match.until_moved_on()
            self._back_to_room()

    def _back_to_room(self) -> None:
        if not isinstance(self._next, SeatFile):
            self._room.go(Activity.IDLE)
        self._wake()

    # Watching

    def watch(self, game_id: str) -> None:
        """Go to watch a table of the room, or raise a Problem."""
        tables = {table.charter.game_id.hex(): table for table in self._room.tables()}
        if self.has_a_seat or self._client.match:
            return
        if game_id not in tables:
            raise Problem(phrase("That game is over."))
        if not self._players_at(tables[game_id].charter):
            raise Problem(
                phrase("You have no link of your own to anyone at that table, so cannot watch.")
            )
        self._next = tables[game_id]
        self._called.set()

    def show(self, game_id: Value, pipe: Pipe) -> None:
        """Show one of our games to a member who asks to watch through us."""
        ours = (m for m in self._client.matches if m.is_seated and m.charter.game_id == game_id)
        match.links.add_watcher(pipe) if (match := next(ours, None)) else pipe.abort()

    def _players_at(self, charter: Charter) -> list[tuple[int, Key]]:
        gossip = self._room.gossip
        return [
            (seat, key)
            for seat, key in self._view.members_at(charter).items()
            if key in gossip.linked and gossip.statuses[key].game == charter.game_id
        ]

    async def _watch(self, signed: SignedCharter) -> None:
        self._room.go(Activity.WATCHING, signed.charter.game_id)
        self._wake()
        async with self._client.at_table(signed, None, self._view, self) as match:
            await until_one_ends(match.until_moved_on(), self._follow(match))
            self._back_to_room()

    async def _follow(self, match: Match) -> None:
        """Watch through one of the players, and through another if that one goes."""
        while True:
            for seat, key in self._players_at(match.charter):
                with suppress(EOFError):
                    pipe = self._links.open_pipe(key, ["watch", match.charter.game_id])
                    await match.links.watch_through(seat, pipe)
            await asyncio.sleep(RETRY)

    # From a match, and to its player

    def heard(self, match: Match, line: ChatLine) -> None:
        """Show a line from the table under its author's name in the room, unless blocked."""
        charter, seat = match.charter, match.charter.names.index(line.name)
        if charter.places[seat].member.fingerprint not in self._room.gossip.blocked:
            key = self._view.members_at(charter).get(seat)
            self._client.heard(match, replace(line, name=self._room.name_of(key)) if key else line)

    def match_changed(self, match: Match) -> None:
        room, game = self._room, match.charter.game_id
        if match.is_over and room.activity is Activity.PLAYING and room.game == game:
            room.go(Activity.RESULT, game)
            self._wake()
        if match is self._client.match and match.links.strangers != self._strangers:
            self._strangers = match.links.strangers
            self._wake()
        self._client.match_changed(match)

    def logged(self, match: Match, log: OwnLog) -> None:
        room, game = self._room, log.summary.game
        if match.is_seated:
            room.gossip.log_index.put_own(log.summary, match.log_name)
            room.debts.set_aside(game, log.stalled)
            if log.waited_out:
                room.debts.waited_out(game, self._client.clock.unix_time())
            self._wake()

    def _tell_of_latecomers(self) -> None:
        """Say who has come in, since a table has no list of who is in the room."""
        room, match = self._room, self._client.match
        seated = self._view.members_at(match.charter).values() if match else ()
        for key in room.present:
            if key not in self._greeted and match and key not in seated:
                self._client.chat.note(Arrived(room.name_of(key)))
        self._greeted.update(room.present)


def _is_seat_at(charter: Charter, journal: Journal, *, even_if_started: bool) -> bool:
    seating = journal.seating
    return seating.signed.charter == charter and (even_if_started or not seating.started)
