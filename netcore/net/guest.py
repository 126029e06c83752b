"""A guest's side of a lobby: waits, and signs only a charter that is safe."""

import time
from collections.abc import Callable
from itertools import count

from netcore.address import Address
from netcore.codec import Value
from netcore.errors import Malformed, Problem
from netcore.net.link import Link
from netcore.net.lobby import Start, lobby_line, read_lobby_line
from netcore.net.online.keys import seat_key_online
from netcore.net.refusals import Unreachable, unless_refused
from netcore.net.roster import Roster
from netcore.net.routes import write_addresses
from netcore.net.streams import BROKEN
from netcore.room.chat import ChatLog
from netcore.table.charter import Charter, Member, Place, SeatKeys


class FalseStart(Exception):
    """The charter that we signed will not be played. Another needs a new seat key."""


class GuestLobby:
    roster: Roster

    def __init__(
        self, link: Link, keys: SeatKeys | None, chat: ChatLog, changed: Callable[[], None]
    ) -> None:
        self.keys = keys  # None for a spectator
        self._chat, self._changed = chat, changed
        self._lines = count(1)
        self.link = link
        link.on_quality = self._requalified
        self._member: Member | None = None
        self._seated = False  # there is a roster
        self._save: Callable[[Charter], None] = lambda charter: None
        self._signed: Charter | None = None

    def ask_for_seat(
        self,
        member: Member,
        addresses: tuple[Address, ...],
        online: bool,
        save: Callable[[Charter], None],
    ) -> None:
        """`save` is given the charter before it is signed."""
        assert self.keys is not None
        self._member, self._save = member, save
        proof = self.keys.signer.sign("guest", self.link.binding)
        more = [seat_key_online(self.keys)] if online and self.link.protocol > 1 else []
        self.send(["join", member.wire(), proof, "", write_addresses(addresses), *more])

    def ask_to_watch(self) -> None:
        self.send(["watch"])

    def ask_for_start(self, signed: Charter, keys: SeatKeys) -> None:
        """Having signed a charter and lost the link. An old host tells only a spectator."""
        self._signed = signed
        proof = keys.signer.sign("guest", self.link.binding)
        self.send(["watch"] if self.link.protocol == 1 else ["return", keys.signer.public, proof])

    def send(self, frame: Value) -> None:
        self.link.send(frame)

    def say(self, text: str) -> None:
        if self.keys:
            said = lobby_line(self.keys.signer, self.roster, next(self._lines), text)
            self.send(["chat", said])
            self._hear(said)

    async def wait(self) -> Start:
        """Until the game starts. Raises FalseStart or a Problem if it never will."""
        try:
            while True:
                match unless_refused(await self.link.receive()):
                    case ["roster", roster]:
                        self.roster, self._seated = Roster.read(roster), True
                        if self._signed and self._signed.places != self.roster.places:
                            raise FalseStart
                        self._changed()
                    case ["chat", said] if self._seated:
                        self._hear(said)
                    case ["sign", charter] if self._seated:
                        self._sign(Charter.read(charter))
                    case ["start", *parts]:
                        start = Start.read(parts)
                        if self._signed and self._signed != start.signed.charter:
                            raise FalseStart
                        if self.keys and not self._signed:
                            raise Malformed("the game started without your signature")
                        return start
                    case _:
                        raise Malformed("a frame is of no known kind")
        except Malformed as error:
            raise Problem(
                f"The host sent something wrong ({error}); ask for a new table."
            ) from error
        except BROKEN as error:
            raise Unreachable(
                "The link to the host was lost; join again with the same invite."
            ) from error

    def _hear(self, said: Value) -> None:
        if self._chat.hear(*read_lobby_line(said, self.roster), time.monotonic()):
            self._changed()

    def _requalified(self) -> None:
        if self._seated:
            self._changed()

    def _sign(self, charter: Charter) -> None:
        """One charter only. Each signature lets a dishonest table write a log with us in it."""
        if self._signed:
            raise FalseStart
        if not self.keys or charter != self.roster.charter(charter.started):
            raise Malformed("the charter is not what the lobby showed")
        self._check_place(charter)
        self._save(charter)
        self._signed = charter
        self.send(["signature", charter.game_id, charter.sign(self.keys)])

    def _check_place(self, charter: Charter) -> None:
        """A bot listed as ours would make us answer for whatever its real owner signs."""
        assert self._member is not None
        ours = [
            (seat, place)
            for seat, place in enumerate(charter.places)
            if place.member == self._member
        ]
        match ours:
            case [(seat, place)] if seat and place == Place(self._member, False, seat):
                if all(other is place or other.keeper != seat for other in charter.places):
                    return
        raise Malformed("the charter does not seat you as you asked")
