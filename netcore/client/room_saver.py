"""When a room is written to disk."""

from netcore.client.client import Client
from netcore.client.membership import Membership
from netcore.errors import Problem
from netcore.phrases import Phrase
from netcore.rate import Bucket, Rate
from netcore.room.consent import PlayerKind
from netcore.room.room import Room

SAVES = Rate(per_second=0.5, burst=10)


class RoomSaver:
    """Saves a room when it has changed, at a limited rate, and tells the player of a failure."""

    def __init__(self, client: Client, room: Room, membership: Membership) -> None:
        self._client, self._room, self._membership = client, room, membership
        self.was_saved = membership.file is not None  # before it was opened
        self._saved: object = None
        self._failure: Phrase | str | None = None
        self._saves = Bucket(SAVES)

    @property
    def is_wanted(self) -> bool:
        """Whether the room is to be saved. A program saves one only if asked to."""
        agenda = self._room.agenda
        by_default = self.was_saved or self._room.player_kind is not PlayerKind.BOT
        return bool(agenda and (agenda.kept or by_default))

    def save(self, *, now: bool = False) -> bool:
        """Save any change, at once if `now`. Return False for as long as that fails."""
        client, room = self._client, self._room
        if not self.is_wanted or room.me not in room.ledger.admitted:
            return True
        state = self._state()
        if state != self._saved and (now or self._saves.take(client.clock.now())):
            try:
                self._membership.save(client.store, room, client.clock.unix_time())
            except Problem as problem:
                client.notice = self._failure = problem.reason
            else:
                if client.notice == self._failure:
                    client.notice = None
                self._saved, self._failure = state, None
        return self._failure is None

    def _state(self) -> object:
        room, gossip, membership = self._room, self._room.gossip, self._membership
        return (
            (len(room.ledger.facts), gossip.log_index.version, room.debts.version),
            [(status.name, status.contact) for status in gossip.statuses.values()],
            (gossip.series.version, room.series.record(), sorted(gossip.blocked)),
            (room.agenda, membership.invite_keys, membership.routes, dict(membership.door_ports)),
        )
