"""When a member has arrived in a room, and when the room is over for them."""

from netcore.client.client import Client
from netcore.client.room_saver import RoomSaver
from netcore.client.room_tables import RoomTables
from netcore.errors import Problem
from netcore.link.refusals import HOST_LOST, Refusal, Refused
from netcore.phrases import phrase
from netcore.room.consent import MAX_FAILED_STARTS, PlayerKind
from netcore.room.room import Room
from netcore.room.status import Activity

WAIT_FOR_VOUCH = 5.0  # seconds to hear of one, for someone whose inviter has been removed
WAIT_FOR_AGENDA = 15.0  # seconds for a host who has let us in to say what the room is doing

REMOVED = phrase(
    "You were removed from that room, or came in through someone who was; to come back, "
    "ask its host for an invite."
)


class RoomStay:
    """Follows one stay in a room from its beginning, and raises a Problem at its end."""

    def __init__(
        self, client: Client, room: Room, tables: RoomTables, saver: RoomSaver, *, invited: bool
    ) -> None:
        """`invited` says that the member has just come in by an invite."""
        self._client, self._room, self._tables, self._saver = client, room, tables, saver
        self._invited = invited
        self._arrived = False  # the member has heard from a host
        self._began = self._last_a_member = client.clock.now()

    @property
    def can_be_shown(self) -> bool:
        room = self._room
        known = room.me in room.present and (self._arrived or not self._invited)
        return known and room.activity in (Activity.IDLE, Activity.WATCHING)

    def arrive(self) -> bool:
        """On first hearing from a host, be ready if a full table starts itself, and return True."""
        room, agenda = self._room, self._room.agenda
        if self._arrived or not (room.host and agenda):
            return False
        self._arrived = True
        joined = (self._invited or room.as_host) and not self._tables.has_a_seat
        if agenda.plan.players and joined and not room.series.playing:
            room.consent.give(room.host, agenda)
        return True

    def check(self) -> None:
        """Raise a Problem if the room is over for us. No game, nor its result, is cut short."""
        room, now = self._room, self._client.clock.now()
        if room.me in room.ledger or room.me not in room.ledger.admitted:
            self._last_a_member = now
        if self._client.match or self._tables.has_a_seat or room.activity is Activity.GONE:
            return
        if room.is_out_for_good or now >= self._last_a_member + WAIT_FOR_VOUCH:
            raise Problem(REMOVED)
        if room.series.playing:
            return
        if self._invited and not self._arrived and now >= self._began + WAIT_FOR_AGENDA:
            raise Problem(phrase("The host let you in and then said nothing; join again."))
        if room.consent.failures >= MAX_FAILED_STARTS and room.player_kind is PlayerKind.BOT:
            raise Problem(phrase("That table keeps failing to start; ask its host for a new one."))
        if self._invited and self._arrived and room.player_kind is not PlayerKind.PERSON:
            self._check_for_program()

    def _check_for_program(self) -> None:
        """Nobody will tell a program to leave a room that has nothing more for it."""
        room, agenda = self._room, self._room.agenda
        if not agenda or agenda.kept:
            return
        left_out = agenda.once and not self._tables.has_played
        if room.player_kind is PlayerKind.BOT and left_out and room.tables():
            raise Refused(Refusal.STARTED)  # the one game that this room will ever play
        if room.host:
            return
        last = room.gossip.statuses.get(room.latest_host or b"")
        if last and last.activity is Activity.GONE and not agenda.next_host:
            raise Refused(Refusal.CLOSED)
        if len(room.present) == 1 and not self._saver.is_wanted:
            raise Problem(HOST_LOST)
