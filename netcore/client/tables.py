"""A member's seats: saving one before it signs, playing it, and watching the tables of others."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from netcore.client.client import Client
from netcore.client.match import Match
from netcore.codec import Value
from netcore.errors import Problem
from netcore.formats.journal import Journal, Seating
from netcore.link.pipes import Pipe
from netcore.link.room_links import RoomLinks
from netcore.link.routes import Routes
from netcore.room.consent import PlayerKind
from netcore.room.room import Room
from netcore.room.statements import Key
from netcore.room.status import Activity
from netcore.storage.seat import SeatFile, discard_unstarted
from netcore.table.charter import Charter, SignedCharter
from netcore.tasks import until_one_ends

ARRIVING = 60.0  # seconds from opening a room
START_HEARD_WITHIN = 10.0  # seconds, by those who are in the room with its players
RETRY = 1.0  # after losing the player through whom a table is watched


class Tables:
    def __init__(
        self,
        venue: Client,
        room: Room,
        links: RoomLinks,
        routes: Callable[[], Routes],
        wake: Callable[[], None],
    ) -> None:
        self.on_seated: Callable[[Match], None] = lambda match: None
        self.has_played = False  # since the room was opened
        self._venue, self._room, self._links = venue, room, links
        self._routes, self._wake = routes, wake
        self._signed: SeatFile | None = None  # and not yet started
        self._next: SeatFile | SignedCharter | None = None  # to play, or to watch
        self._called = asyncio.Event()
        self._opened = time.monotonic()
        self._known: set[bytes] = set()  # games that we have looked for a seat at
        self._tidy_at = self._opened  # when to look for seats whose games never started

    @property
    def has_a_seat(self) -> bool:
        """In a game that could still go on."""
        match = self._venue.match
        playing = bool(match and match.is_seated and not match.is_over)
        return playing or self._signed is not None or isinstance(self._next, SeatFile)

    async def attend(self) -> None:
        """Each table in turn, for ever."""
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

    # Playing

    def save(self, seating: Seating, routes: Routes, invite: str, room: str) -> None:
        self._signed = SeatFile.create(self._venue.me.home, seating, routes.wire(), invite, room)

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
            self._tidy_at = time.monotonic() + START_HEARD_WITHIN
        seat.close()

    def discard_dead_seats(self) -> None:
        """Call it again at any change."""
        if (now := time.monotonic()) >= self._tidy_at:
            with suppress(Problem):
                self._tidy_at = float("inf")
                if discard_unstarted(self._venue.me.home, self._never_started):
                    self._tidy_at = now + START_HEARD_WITHIN

    def _never_started(self, seat: SeatFile) -> bool:
        """Nobody here is at its table, though another of its players is here, or we play on."""
        room, charter = self._room, seat.journal.seating.signed.charter
        if charter.room != room.ledger.room or seat.age < START_HEARD_WITHIN:
            return False
        in_play = any(room.gossip.statuses[key].game == charter.game_id for key in room.present)
        others = set(self.members_at(charter).values()) - {room.me}
        return not in_play and (bool(others) or room.activity is Activity.PLAYING)

    def resume(self, seat: SeatFile) -> None:
        self._sit(seat, seat.journal.seating.signed)

    def look_for_seats(self) -> None:
        """A seat of ours at a table in play is taken up again, however we came in. Later on, only
        one whose start we missed is: or any player could drag us back to a game that we stopped.
        For the same reason, a person is never seated at a game that they have put aside."""
        venue, room = self._venue, self._room
        for signed in room.tables():
            charter = signed.charter
            if charter.game_id in self._known or self.has_a_seat:
                continue
            aside = (
                room.player_kind is PlayerKind.PERSON and charter.game_id in room.debts.put_aside
            )
            arriving = time.monotonic() < self._opened + ARRIVING and not aside
            self._known.add(charter.game_id)

            is_there = partial(_is_seat_at, charter, even_if_started=arriving)
            ours = any(place.member.identity == venue.identity.public for place in charter.places)
            if ours and (seat := SeatFile.take_newest(venue.me.home, is_there)):
                self._sit(seat, signed)

    def _sit(self, seat: SeatFile, signed: SignedCharter) -> None:
        self._next = seat  # first, so that it is closed whatever happens
        if not seat.journal.seating.started:
            assert seat.journal.routes is not None
            with self._venue.me.home.writing():
                seat.start(signed, seat.journal.routes)
        self._known.add(signed.charter.game_id)
        self.has_played = True
        self._room.consent.sat_down()
        self._room.gossip.add_start(signed)
        self._room.go(Activity.PLAYING, signed.charter.game_id)
        self._called.set()
        if self._venue.match:
            self._venue.match.move_on()

    async def _play(self, seat: SeatFile) -> None:
        venue, own = self._venue, self._routes()
        assert seat.journal.routes is not None
        saved = Routes.read(seat.journal.routes)
        routes = replace(saved, confined=own.confined, listen=own.listen, advertise=own.advertise)
        async with venue.playing(seat) as match:
            match.connect(venue.acceptor, routes, venue.online)
            match.rerouted(routes)
            self.on_seated(match)
            await match.until_moved_on()
            self._get_up()

    def _get_up(self) -> None:
        if not isinstance(self._next, SeatFile):
            self._room.go(Activity.IDLE)
        self._wake()

    # Watching

    def watch(self, game_id: str) -> None:
        """Raises Problem."""
        tables = {table.charter.game_id.hex(): table for table in self._room.tables()}
        if self.has_a_seat or self._venue.match:
            return
        if game_id not in tables:
            raise Problem("That game is over.")
        if not self._players_at(tables[game_id].charter):
            raise Problem("You have no link of your own to anyone at that table, so cannot watch.")
        self._next = tables[game_id]
        self._called.set()

    def show(self, game_id: Value, pipe: Pipe) -> None:
        """To a member who asks to watch through us."""
        ours = (m for m in self._venue.matches if m.is_seated and m.charter.game_id == game_id)
        match.add_watcher(pipe) if (match := next(ours, None)) else pipe.abort()

    def members_at(self, charter: Charter) -> dict[int, Key]:
        """By seat, those of its people who are here."""
        room = self._room
        here = {
            (room.ledger.admitted[k].member.identity, room.given_name(k)): k for k in room.present
        }
        people = ((at, place.member) for at, place in enumerate(charter.places) if not place.bot)
        return {at: key for at, m in people if (key := here.get((m.identity, m.name)))}

    def _players_at(self, charter: Charter) -> list[tuple[int, Key]]:
        gossip = self._room.gossip
        return [
            (seat, key)
            for seat, key in self.members_at(charter).items()
            if key in gossip.linked and gossip.statuses[key].game == charter.game_id
        ]

    async def _watch(self, signed: SignedCharter) -> None:
        self._room.go(Activity.WATCHING, signed.charter.game_id)
        self._wake()
        async with self._venue.watching(signed, rematch=False) as match:
            await until_one_ends(match.until_moved_on(), self._follow(match))
            self._get_up()

    async def _follow(self, match: Match) -> None:
        """Through one of its players, and then through another if that one goes."""
        while True:
            for seat, key in self._players_at(match.charter):
                with suppress(EOFError):
                    pipe = self._links.open_pipe(key, ["watch", match.charter.game_id])
                    await match.watch_through(seat, pipe)
            await asyncio.sleep(RETRY)


def _is_seat_at(charter: Charter, journal: Journal, *, even_if_started: bool) -> bool:
    seating = journal.seating
    return seating.signed.charter == charter and (even_if_started or not seating.started)
