"""What makes a player a member of one room, and how that is written to disk."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from netcore.address import Address, RelayUrl
from netcore.client.scenes import DoorKind
from netcore.codec import Value, at_most, blob, fields, number, optional
from netcore.crypto.signing import SEED_SIZE, Signer
from netcore.errors import Malformed
from netcore.formats.room_summary import ListedMember, RoomSummary
from netcore.link.invite_key import InviteKeys
from netcore.link.routes import Routes
from netcore.ports.store import Store
from netcore.room import format2
from netcore.room.limits import MAX_MEMBERS
from netcore.room.memory import identity_of, recall, remember
from netcore.room.room import Room
from netcore.room.statements import Key, read_key
from netcore.storage import dates
from netcore.storage.rooms import RoomFile, damaged
from netcore.table.charter import ROOM_ID_SIZE, SeatKeys
from netcore.text import NAME

_PORTS = 1 << 16


@dataclass(slots=True)
class Membership:
    """A member's keys, routes and memory of a room, and the file that they are saved in."""

    room: bytes
    keys: SeatKeys
    secret: bytes  # which all the members share
    routes: Routes  # our own
    name: str = ""
    invite_keys: InviteKeys | None = None  # if we are or were the host
    met: dict[Key, Address] = field(default_factory=dict)  # where an invite found someone
    memory: list[Value] = field(default_factory=list)  # for `recall`
    file: RoomFile | None = None
    age: float = 0.0  # seconds since the file was saved
    door_ports: dict[DoorKind, int] = field(default_factory=dict)  # unless shut or never opened
    named_relay: RelayUrl | None = None  # which an online invite has to name

    @classmethod
    def take(cls, store: Store, file_name: str, now: float) -> Self | None:
        """Read a saved room, or raise a Problem. Return None if another process has it open."""
        if not (file := RoomFile.take(store, file_name)):
            return None
        try:
            version, records = file.read()
            head, *memory = records or [[]]
            room, seed, secret, routes, name, invite_keys, met = fields(head, 7)
            pairs = at_most(MAX_MEMBERS, lambda pair: fields(pair, 2), met)
            door_ports = {}
            for kind in DoorKind:
                match memory:
                    case [[kind.value, port], *rest]:
                        door_ports[kind], memory = number(port, _PORTS), rest
            saved = dates.last_used(store, file_name)
            keys = optional(InviteKeys.read, invite_keys)
            return cls(
                blob(room, ROOM_ID_SIZE),
                SeatKeys(blob(seed, SEED_SIZE)),
                blob(secret, SEED_SIZE),
                Routes.read(routes),
                NAME.read(name),
                keys,
                {read_key(key): Address.read(address) for key, address in pairs},
                memory if version > 2 else list(format2.migrate(memory, int(saved))),
                file,
                now - saved,
                door_ports,
                keys.relay if keys else None,
            )
        except (Malformed, OSError) as error:
            file.close()
            raise damaged(store, file_name, error) from error

    def restore(self, store: Store, room: Room) -> None:
        """Give a new `Room` whatever was saved of it, or raise a Problem."""
        if self.file:
            try:
                recall(room, self.memory)
            except Malformed as error:
                raise damaged(store, self.file.name, error) from error
            self.memory.clear()

    def save(self, store: Store, room: Room, now: float) -> None:
        """Write the room to its file, which is made if there is none, or raise a Problem."""
        assert room.agenda
        self.file = self.file or RoomFile.create(store, self.room, room.me)
        members = tuple(
            ListedMember(room.given_name(key), entry.member.fingerprint)
            for key, entry in room.ledger.members.items()
            if not entry.door_guest and (key == room.me or key in room.gossip.statuses)
        )
        scoreboard, debts = (
            room.scoreboard(),
            (each for each in room.unfinished() if each.debtor is not None),
        )
        score = (scoreboard.rows, scoreboard.rivals, tuple(debts))
        summary = RoomSummary(room.agenda.title, self.room.hex(), members, *score)
        self.file.save(summary, self._records(room), now)

    def is_of(self, identity: Signer) -> bool:
        """Whether the room knows its player by this identity, and not by one that was lost."""
        with suppress(Malformed):  # `recall` will say so
            return identity_of(self.keys.signer.public, self.memory) in (None, identity.public)
        return True

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _records(self, room: Room) -> Iterator[Value]:
        met = [[key, address.wire()] for key, address in self.met.items()][-MAX_MEMBERS:]
        keys = [self.invite_keys.wire()] if self.invite_keys else []
        yield [self.room, self.keys.seed, self.secret, self.routes.wire(), room.name, keys, met]
        ports = self.door_ports
        yield from ([kind.value, ports[kind]] for kind in DoorKind if kind in ports)
        yield from remember(room)
