"""One game under one charter: its node, its links and its files."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Protocol

from netcore import catalog
from netcore.client.me import Me
from netcore.client.node_runner import NodeRunner, NodeStatus
from netcore.client.own_log import OwnLog
from netcore.client.scenes import Player, TableScene
from netcore.client.steady_bot import SteadyBot
from netcore.client.table_scene import Presenter, rules_for
from netcore.codec import Value
from netcore.errors import Malformed
from netcore.formats.log import LogFile, log_path
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import ByKey, dialers_for
from netcore.link.game_links import GameLinks
from netcore.link.handshakes import SeatHandshake
from netcore.link.link import Channel, Link
from netcore.link.quality import Quality
from netcore.link.refusals import Refusal
from netcore.link.routes import Routes
from netcore.node.chat import ChatLine
from netcore.node.commands import Command, GiveNotice, Linked, Receive, SaveRoutes, Stop
from netcore.node.ending import Why
from netcore.node.gossip import Peer, PeerSender
from netcore.node.node import Node, NodePorts
from netcore.node.replica import Forgotten
from netcore.node.spectator import MemoryLog, Spectator
from netcore.storage import card_keys, dates
from netcore.storage.bot_levels import note_levels
from netcore.storage.seat import SeatFile, damaged
from netcore.table.charter import SignedCharter

if TYPE_CHECKING:
    from netcore.link.online import Online
    from netcore.platform.online.endpoint import Endpoint


# A seat's lines of chat must be numbered ever higher, whatever the clock says after a resume. Its
# journal grows with each, so the numbers go by its length. They begin above any that a clock gave.
FIRST_NUMBER = 1 << 45
NUMBERS_A_BYTE = 1 << 20


class Audience(Protocol):
    def heard(self, match: "Match", line: ChatLine) -> None: ...

    def match_changed(self, match: "Match") -> None:
        """It has a new scene, or its links have changed."""

    def logged(self, match: "Match", log: OwnLog) -> None:
        """Its log is ready for a score. Told again as it grows."""


class Match:
    """It runs from the moment that it is made, and from then on the seat is its to close.

    A spectator has no seat.
    """

    def __init__(
        self,
        me: Me,
        signed: SignedCharter,
        seat: SeatFile | None,
        players: tuple[Player, ...],
        audience: Audience,
        *,
        rematch: bool,
    ) -> None:
        charter = self.charter = signed.charter
        rules = rules_for(charter.terms.game, charter.rules_version)
        self.scene: TableScene | None = None
        self.signed, self._seat, self._audience = signed, seat, audience
        self._person = seat.journal.seating.person if seat else None
        self.log_path = log_path(me.home, charter, self._person)
        self._log = log = LogFile(self.log_path, charter.protocol)
        dates.note(me.home, self.log_path)
        if seat:
            note_levels(me.home, seat.journal.seating)
        self._home = me.home
        self._mesh = GameLinks(self)
        self._endpoint: Endpoint | None = None
        self._progress = NodeStatus()
        self._settled, self._moved_on = asyncio.Event(), asyncio.Event()
        first_number = FIRST_NUMBER + NUMBERS_A_BYTE * (seat.file.length if seat else 0)

        def build(links: PeerSender, hear: Callable[[ChatLine], None]) -> Node:
            rng, bots = secrets.SystemRandom(), partial(SteadyBot, rules)
            journal_file = seat.file if seat else MemoryLog()
            files = (journal_file, log, catalog.find)
            ports = NodePorts(time.monotonic, rng, links, *files, bots, hear, first_number)
            return Node(seat.journal, ports, me.style) if seat else Spectator(signed, ports)

        self._runner = NodeRunner(build, Presenter(players, str(log.path), rematch), self)

    @property
    def is_seated(self) -> bool:
        return self._seat is not None

    @property
    def is_settled(self) -> bool:
        return self._settled.is_set()

    @property
    def has_moved_on(self) -> bool:
        """Its player has."""
        return self._moved_on.is_set()

    @property
    def is_over(self) -> bool:
        return bool(self.scene and self.scene.ending)

    @property
    def lacking(self) -> tuple[str, ...]:
        """Who has dropped out without the result."""
        return self.scene.ending.lacking if self.scene and self.scene.ending else ()

    @property
    def strangers(self) -> int:
        return self._mesh.strangers

    def connect(self, acceptor: Acceptor, routes: Routes, online: "Online | None") -> None:
        """Link up with the other players."""
        charter, us = self.charter, self._person
        assert self._seat and us is not None
        keys, others = self._seat.journal.seating.keys[us], charter.people(charter.seats) - {us}
        pairs = [SeatHandshake.between(charter, keys, us, them) for them in others]
        theirs = [key for seat, key in routes.online_keys.items() if seat in others]
        if online and theirs:
            self._endpoint = online.open_seat(acceptor, keys, theirs)
        by_key = ByKey(self._endpoint.dial) if self._endpoint else None
        self._mesh.connect(acceptor, routes, pairs, dialers_for(by_key, routes.relay is not None))

    def qualities(self) -> Mapping[Peer, Quality]:
        return self._mesh.qualities()

    async def welcome(self, link: Link) -> None:
        """A spectator who comes to the host's door while this game is on."""
        if not self._mesh.has_room:
            return await link.say_goodbye(Refusal.CROWDED.wire())
        link.send(["start", self.signed.wire()])
        return self._mesh.add_watcher(link)

    def add_watcher(self, link: Channel) -> None:
        self._mesh.add_watcher(link) if self._mesh.has_room else link.abort()

    async def watch_through(self, player: Peer, link: Channel) -> None:
        """Until the link breaks."""
        await self._mesh.serve(player, link)

    def tell(self, command: Command) -> None:
        self._runner.tell(command)

    def move_on(self) -> None:
        """A player can once the game is over for them, and a spectator at any time."""
        if self.is_over or not self.is_seated:
            self._moved_on.set()

    async def until_moved_on(self) -> None:
        await self._until(self._moved_on)

    async def until_settled(self) -> None:
        await self._until(self._settled)

    async def leave(self) -> bool:
        """Give up the seat. True if our SSH guests still need this node."""
        with suppress(OSError, EOFError, Forgotten):  # with no notice, they will find us silent
            progress = await self._runner.obeyed(GiveNotice())
            left = progress.over is Why.LEFT
            return left and progress.only_ssh_guests_remain and not progress.settled
        return False

    async def stop(self) -> None:
        """Stop playing, with no notice, and keep the seat."""
        with suppress(EOFError, Forgotten):
            await self._runner.obeyed(Stop())
            await self._runner.catch_up()

    async def close(self) -> None:
        """The seat is kept unless the game is over. Raises whatever crashed the node."""
        closing = asyncio.ensure_future(self._close())
        try:
            await asyncio.shield(closing)
        finally:
            await closing  # even if cancelled, leave no thread behind and no file open

    async def _close(self) -> None:
        seat, spent = self._seat, False
        try:
            await self._runner.catch_up()
            await self._mesh.close()
            if self._endpoint:
                await self._endpoint.close()
            await self._runner.stop()
            spent = self._progress.spent
        except Malformed:  # the charter does not suit its game, and never will
            spent = True
            raise
        except Forgotten:
            assert seat
            raise damaged(seat.path, "it has lost some of what it signed") from None
        finally:
            self._log.close()
            if seat and spent:
                seat.discard()
            if seat:
                seat.close()

    async def _until(self, event: asyncio.Event) -> None:
        with suppress(EOFError):  # the node crashed, and `close` will say why
            await self._runner.while_running(event.wait())

    # From the mesh. Each link has at most one frame queued for the node.

    def linked(self, peer: Peer, up: bool) -> None:
        self.tell(Linked(peer, up))

    async def received(self, peer: Peer, frame: Value) -> None:
        await self._runner.obeyed(Receive(peer, frame))

    def rerouted(self, routes: Routes) -> None:
        self.tell(SaveRoutes(routes.wire()))

    def requalified(self) -> None:
        self._audience.match_changed(self)

    # From the runner

    def send(self, peer: Peer, frame: Value) -> None:
        self._mesh.send(peer, frame)

    def heard(self, line: ChatLine) -> None:
        self._audience.heard(self, line)

    def painted(self, scene: TableScene) -> None:
        self.scene = scene
        self._audience.match_changed(self)

    def progressed(self, progress: NodeStatus) -> None:
        if progress.card_keys and not self._progress.card_keys:
            card_keys.keep(self._home, self.charter.game_id.hex(), progress.card_keys)
        if progress.log and progress.log is not self._progress.log:
            self._audience.logged(self, progress.log)
        self._progress = progress
        if progress.settled:
            if self._seat and progress.spent:
                self._seat.discard()
            self._settled.set()
