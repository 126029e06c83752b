"""A member's seats in games that have stopped: taking one again, calling one off, and tidying."""

from contextlib import suppress

from netcore.client.client import Client
from netcore.client.match import Match
from netcore.client.membership import Membership
from netcore.client.room_tables import RoomTables
from netcore.errors import Problem
from netcore.formats.log import messages_in
from netcore.phrases import phrase
from netcore.pieces import Pieces
from netcore.room.consent import PlayerKind
from netcore.room.delays import Awaited
from netcore.room.news import CalledOff
from netcore.room.result import ResultState
from netcore.room.room import Room
from netcore.storage.names import SEATS
from netcore.storage.seat import SeatFile, move_seat, seat_name
from netcore.table.messages import Message
from netcore.tasks import Tasks

PLAY_ON_EVERY = 2.0  # seconds, at most

_SEAT_IN_USE = phrase(
    "Your seat in that game is open in another window, or damaged; you can still offer to call "
    "it off."
)
_SEAT_GONE = phrase(
    "Your seat in that game is no longer saved; you can still offer to call it off."
)


class UnfinishedGames:
    """Looks after this member's games that have no result yet."""

    def __init__(
        self, client: Client, room: Room, membership: Membership, tables: RoomTables, tasks: Tasks
    ) -> None:
        self._client, self._room, self._membership = client, room, membership
        self._tables, self._tasks = tables, tasks
        self._log_index, self._store = room.gossip.log_index, client.store
        self._handed_over: set[tuple[Match, str]] = set()  # the names of logs
        self._tidied: set[bytes] = set()
        self._open: set[bytes] = set()  # our games, as last seen, that were not called off
        self._next_try = 0.0  # at playing on by itself

    def play_on(self, game_id: str) -> None:
        """Take our seat in an unfinished game again, or raise a Problem."""
        game = self._own_game(game_id)
        if self._tables.has_a_seat or self._client.match or self._room.consent.counting:
            raise Problem(phrase("You are at another game; finish that first."))
        store, name = self._store, self._seat_name(game)
        if file := self._membership.file:
            move_seat(store, f"{file.seats}/{name.partition('/')[2]}", SEATS)
        seat = SeatFile.take_newest(
            store, lambda journal: journal.seating.signed.charter.game_id == game
        )
        if not seat:
            raise Problem(_SEAT_IN_USE if store.info(name) else _SEAT_GONE)
        self._tidied.discard(game)
        self._tables.resume(seat)

    def call_off(self, game_id: str) -> None:
        """Offer to end an unfinished game with no result, or agree to, or raise a Problem."""
        self._log_index.call_off(self._own_game(game_id))

    def update(self) -> None:
        """Act on the room as it is now."""
        self._hand_logs_over()
        self._tell_of_call_offs()
        if self._room.player_kind is not PlayerKind.PERSON:
            self._play_on_in_a_series()
        for game, owing in self._room.debts.given_up(self._client.clock.unix_time()):
            if game not in self._tidied and (file := self._membership.file):
                # Unless we owe, the other player could yet move, and we would then need our seat.
                move_seat(self._store, self._seat_name(game), None if owing else file.seats)
                self._tidied.add(game)

    def _tell_of_call_offs(self) -> None:
        results, before = self._log_index.results, self._open
        ours = self._log_index.own_files.keys() & results.keys()
        self._open = {game for game in ours if results[game].state is not ResultState.CALLED_OFF}
        for game in ours & before - self._open:
            names = tuple(results[game].entries[s].name for s in results[game].duellists)
            self._client.chat.note(CalledOff(names))

    def _play_on_in_a_series(self) -> None:
        """A program has nobody to ask, so it sits down when the series waits for its move."""
        room, now = self._room, self._client.clock.now()
        if not (playing := room.series.playing) or self._client.match or now < self._next_try:
            return
        for delay in room.series.delays.open:
            ours = playing.series.place_of(room.me) in delay.entrants
            if ours and delay.awaited is Awaited.TO_PLAY_ON and delay.due.duel:
                self._next_try = now + PLAY_ON_EVERY
                with suppress(Problem):
                    self.play_on(delay.due.duel.game.hex())

    def _own_game(self, game_id: str) -> bytes:
        ours = (duel for duel in self._room.unfinished() if duel.you is not None)
        game = next((bytes.fromhex(d.game_id) for d in ours if d.game_id == game_id), None)
        if game is None:
            raise Problem(phrase("That game is no longer waiting for you."))
        index = self._log_index
        if game not in index.own_files or index.me not in index.games[game].logs:
            raise Problem(
                phrase("Your log of that game is not on this machine; use the one you played on.")
            )
        return game

    def _seat_name(self, game: bytes) -> str:
        return seat_name(self._log_index.own_files[game])

    def _hand_logs_over(self) -> None:
        """Give our table the others' logs, which may hold what it waits for while they are away."""
        match = self._client.match
        if not match or not match.is_seated or match.is_over:
            self._handed_over.clear()
            return
        for name in self._log_index.others_files(match.charter.game_id):
            if (match, name) not in self._handed_over:
                self._handed_over.add((match, name))
                self._tasks.spawn(self._hand_over(match, name))

    async def _hand_over(self, match: Match, name: str) -> None:
        def read() -> Pieces[tuple[Message, ...]]:
            with self._store.open(name) as file:
                return (yield from messages_in(file))

        with suppress(OSError):
            messages = await self._client.platform.workers.run_in_pieces(read())
            match.tell(lambda node: node.catch_up(messages))
