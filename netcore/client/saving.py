"""When a room is written to disk."""

import time

from netcore.client.client import Client
from netcore.client.membership import Membership
from netcore.errors import Problem
from netcore.rate import Bucket, Rate
from netcore.room.consent import PlayerKind
from netcore.room.room import Room

SAVES = Rate(per_second=0.5, burst=10)


class RoomSaver:
    def __init__(self, venue: Client, room: Room, membership: Membership) -> None:
        self._venue, self._room, self._membership = venue, room, membership
        self._was_saved = membership.file is not None  # before it was opened
        self._saved: object = None
        self._failure: str | None = None
        self._saves = Bucket(SAVES)

    @property
    def is_wanted(self) -> bool:
        """A program saves a room only if asked to."""
        agenda = self._room.agenda
        return bool(
            agenda
            and (agenda.kept or self._was_saved or self._room.player_kind is not PlayerKind.BOT)
        )

    def save(self, *, now: bool = False) -> bool:
        """If anything has changed. False while that fails, which the player is told."""
        venue, room = self._venue, self._room
        if not self.is_wanted or room.me not in room.ledger.admitted:
            return True
        if (state := self._state()) != self._saved and (now or self._saves.take(time.monotonic())):
            try:
                self._membership.save(venue.me.home, room)
            except Problem as problem:
                venue.notice = self._failure = str(problem)
            else:
                if venue.notice == self._failure:
                    venue.notice = None
                self._saved, self._failure = state, None
        return self._failure is None

    def _state(self) -> object:
        room, gossip, membership = self._room, self._room.gossip, self._membership
        return (
            (len(room.ledger.facts), gossip.log_index.version, room.debts.version),
            [(status.name, status.contact) for status in gossip.statuses.values()],
            (gossip.series.version, room.series.record(), sorted(gossip.blocked)),
            (room.agenda, membership.words, membership.routes, membership.ssh_port),
        )
