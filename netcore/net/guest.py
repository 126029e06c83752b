"""A guest's side of a lobby: reaches the host, waits, and signs only a charter that is safe."""

import asyncio
import socket
import time
from collections.abc import Callable

from netcore.address import Address
from netcore.codec import Value
from netcore.errors import Malformed, Problem
from netcore.net import relay
from netcore.net.handshakes import HANDSHAKE_TIMEOUT, knock
from netcore.net.invite import Invite
from netcore.net.link import Link
from netcore.net.lobby import Lobby, Start
from netcore.net.refusals import Refusal, Refused, unless_refused
from netcore.net.routes import write_addresses
from netcore.net.streams import BROKEN, Stream
from netcore.net.tcp import TcpStream
from netcore.room.chat import ChatLog
from netcore.room.roster import Roster
from netcore.table.charter import Charter, Member, Place, SeatKeys

MAX_FAILED_HANDSHAKES = 3  # each lets whoever answered test one guess at the words
RELAY_PATIENCE = 6.0
RELAY_RETRY = 0.2


class Unreachable(Problem):
    """Worth trying again later: no guess at the words was given away."""


class FalseStart(Exception):
    """The charter that we signed will not be played. Another needs a new seat key."""


class Caller:
    """Opens links to one host, and counts the handshakes that fail."""

    def __init__(self, invite: Invite) -> None:
        self.invite = invite
        self._failures = 0

    async def call(self) -> Link:
        while self._failures < MAX_FAILED_HANDSHAKES:
            stream = await self._reach()
            link = None
            try:
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    link = await knock(stream, self.invite)
                return link
            except Refused as refused:
                self._failures += refused.refusal is Refusal.WORDS
                raise
            except TimeoutError:
                self._failures += 1
                if not self.invite.public:
                    break  # whatever is there will be just as slow next time
            except BROKEN:
                self._failures += 1
            finally:
                if link is None:
                    stream.abort()
        raise Problem(
            f"Whatever answers at {self.invite.address} is not that table's host; "
            "check the invite with them."
        )

    async def _reach(self) -> Stream:
        if not self.invite.public:
            return await self._connect("table")
        token = relay.lobby_token(self.invite.public)
        deadline = time.monotonic() + RELAY_PATIENCE
        while (left := deadline - time.monotonic()) > 0:
            try:
                return await relay.meet(await self._connect("relay"), token, relay.CALLER, left)
            except BROKEN:  # each time the relay pairs one guest, it drops the others
                await asyncio.sleep(RELAY_RETRY)
        raise Unreachable(
            f"No host is waiting for that invite at {self.invite.address}; "
            "it is mistyped or expired, so ask for it again."
        )

    async def _connect(self, what: str) -> Stream:
        try:
            return await TcpStream.connect(self.invite.address)
        except OSError as error:
            raise unreachable(what, self.invite.address, error) from error


def unreachable(what: str, address: Address, error: OSError) -> Unreachable:
    if isinstance(error, socket.gaierror):
        return Unreachable(f"The name {address.host} cannot be found; check its spelling.")
    if isinstance(error, ConnectionRefusedError):
        return Unreachable(
            f"No {what} is open at {address}; check the address, and that it still runs."
        )
    return Unreachable(
        f"The {what} at {address} cannot be reached; check the address and any firewall"
        + (", or ask the host to use a relay." if what == "table" else ".")
    )


class GuestLobby(Lobby):
    def __init__(
        self, link: Link, keys: SeatKeys | None, chat: ChatLog, changed: Callable[[], None]
    ) -> None:
        super().__init__(keys, chat, changed)
        self.link = link
        self._member: Member | None = None
        self._by_ssh = False
        self._save: Callable[[Charter], None] = lambda charter: None
        self._signed: Charter | None = None

    def ask_for_seat(
        self,
        member: Member,
        addresses: tuple[Address, ...],
        ssh_pass: str,
        save: Callable[[Charter], None],
    ) -> None:
        """`save` is given the charter before it is signed."""
        assert self.keys is not None
        self._member, self._by_ssh, self._save = member, bool(ssh_pass), save
        proof = self.keys.signer.sign("guest", self.link.binding)
        self.send(["join", member.wire(), proof, ssh_pass, write_addresses(addresses)])

    def ask_to_watch(self) -> None:
        self.send(["watch"])

    def ask_for_start(self, signed: Charter, keys: SeatKeys) -> None:
        """Having signed a charter and lost the link. An old host tells only a spectator."""
        self._signed = signed
        proof = keys.signer.sign("guest", self.link.binding)
        self.send(["watch"] if self.link.protocol == 1 else ["return", keys.signer.public, proof])

    def send(self, frame: Value) -> None:
        self.link.send(frame)

    async def wait(self) -> Start:
        """Until the game starts. Raises FalseStart or a Problem if it never will."""
        seated = False
        try:
            while True:
                match unless_refused(await self.link.receive()):
                    case ["roster", roster]:
                        self.roster, seated = Roster.read(roster), True
                        if self._signed and self._signed.places != self.roster.places:
                            raise FalseStart
                        self.changed()
                    case ["chat", said] if seated:
                        self.hear(said, pass_on=False)
                    case ["sign", charter] if seated:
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
            case [(seat, place)] if seat and place == Place(
                self._member, False, 0 if self._by_ssh else seat
            ):
                if all(other is place or other.keeper != seat for other in charter.places):
                    return
        raise Malformed("the charter does not seat you as you asked")
