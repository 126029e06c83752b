"""What makes a player a member of one room, and the keeping of it on disk."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from netcore.address import Address
from netcore.client.invite_service import Words
from netcore.codec import Value, at_most, blob, fields, number, optional
from netcore.crypto.signing import SEED_SIZE, Signer
from netcore.errors import Malformed
from netcore.link.routes import Routes
from netcore.platform.home import Home
from netcore.room import format2
from netcore.room.limits import MAX_MEMBERS
from netcore.room.memory import identity_of, remember
from netcore.room.room import Room
from netcore.room.statements import Key, read_key
from netcore.storage import dates
from netcore.storage.rooms import ListedMember, RoomFile, Summary, damaged
from netcore.table.charter import ROOM_ID_SIZE, SeatKeys
from netcore.text import NAME

_PORTS = 1 << 16


@dataclass(slots=True)
class Membership:
    room: bytes
    keys: SeatKeys
    secret: bytes  # which all the members share
    routes: Routes  # our own
    name: str = ""
    words: Words | None = None  # of our invite, if we were the host
    met: dict[Key, Address] = field(default_factory=dict)  # where an invite found someone
    memory: list[Value] = field(default_factory=list)  # for `recall`
    file: RoomFile | None = None
    age: float = 0.0  # seconds since the file was saved
    ssh_port: int | None = None  # of our SSH door, unless we shut it or never opened it

    @classmethod
    def take(cls, home: Home, path: Path) -> Self | None:
        """None if another process has it. Raises Problem."""
        if not (file := RoomFile.take(home, path)):
            return None
        try:
            version, records = file.read()
            head, *memory = records or [[]]
            room, seed, secret, routes, name, words, met = fields(head, 7)
            pairs = at_most(MAX_MEMBERS, lambda pair: fields(pair, 2), met)
            ssh_port = None
            match memory:
                case [["ssh", port], *rest]:
                    ssh_port, memory = number(port, _PORTS), rest
            age = dates.age(home, path)
            return cls(
                blob(room, ROOM_ID_SIZE),
                SeatKeys(blob(seed, SEED_SIZE)),
                blob(secret, SEED_SIZE),
                Routes.read(routes),
                NAME.read(name),
                optional(Words.read, words),
                {read_key(key): Address.read(address) for key, address in pairs},
                memory if version > 2 else list(format2.migrate(memory, int(time.time() - age))),
                file,
                age,
                ssh_port,
            )
        except (Malformed, OSError) as error:
            file.close()
            raise damaged(path, error) from error

    def save(self, home: Home, room: Room) -> None:
        """Raises Problem."""
        assert room.agenda
        self.file = self.file or RoomFile.create(home, self.room, room.me)
        fellows = tuple(
            ListedMember(room.given_name(key), entry.member.fingerprint)
            for key, entry in room.ledger.members.items()
            if not entry.ssh_guest and (key == room.me or key in room.gossip.statuses)
        )
        board, debts = room.board(), (each for each in room.unfinished() if each.debtor is not None)
        score = (board.rows, board.rivals, tuple(debts))
        summary = Summary(room.agenda.title, self.room.hex(), fellows, *score)
        self.file.save(summary, self._records(room))

    def is_of(self, identity: Signer) -> bool:
        """False if the room knows its player by another identity, which must have been lost."""
        with suppress(Malformed):  # `recall` will say so
            return identity_of(self.keys.signer.public, self.memory) in (None, identity.public)
        return True

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _records(self, room: Room) -> Iterator[Value]:
        met = [[key, address.wire()] for key, address in self.met.items()][-MAX_MEMBERS:]
        words = [self.words.wire()] if self.words else []
        yield [self.room, self.keys.seed, self.secret, self.routes.wire(), room.name, words, met]
        if self.ssh_port is not None:
            yield ["ssh", self.ssh_port]
        yield from remember(room)
