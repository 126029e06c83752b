"""One game under one charter, with its node, links and files."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from netcore import catalog
from netcore.client.fixed_time_bot import FixedTimeBot
from netcore.client.node_runner import Command, NodeRunner, NodeStatus
from netcore.client.own_log import OwnLog
from netcore.client.scenes import Player, TableScene
from netcore.client.table_scene import NodeScenes
from netcore.codec import Value
from netcore.crypto.group import scalar_bytes
from netcore.errors import Malformed, Problem
from netcore.games.base import Game
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import dialers_for
from netcore.link.game_links import GameLinks
from netcore.link.handshakes import SeatHandshake
from netcore.link.link import Link
from netcore.link.online import Online
from netcore.link.refusals import Refusal
from netcore.link.routes import Routes
from netcore.node.chat import ChatLine
from netcore.node.gossip import Peer, PeerSender
from netcore.node.local_seats import PlayStyle
from netcore.node.node import Node, NodePorts, restored
from netcore.node.replica import IncompleteJournal
from netcore.node.spectator import MemoryLog, Spectator
from netcore.phrases import phrase
from netcore.pieces import Pieces
from netcore.ports.network import Endpoint
from netcore.ports.platform import Platform
from netcore.storage import dates, game_notes
from netcore.storage.logs import LogFile, log_name
from netcore.storage.seat import SeatFile, damaged
from netcore.table.charter import SignedCharter

# A seat's lines of chat must be numbered ever higher, whatever the clock says after a resume. Its
# journal grows with each, so the numbers go by its length. They begin above any that a clock gave.
FIRST_NUMBER = 1 << 45
NUMBERS_A_BYTE = 1 << 20


class MatchListener(Protocol):
    """Takes what happens in a match: the room does, or where there is none, the client."""

    def heard(self, match: "Match", line: ChatLine) -> None: ...

    def match_changed(self, match: "Match") -> None:
        """The match has a new scene, or its links have changed."""

    def logged(self, match: "Match", log: OwnLog) -> None:
        """The match's log is ready for a score. This is told again as the log grows."""


class Match:
    """A game that this client plays or watches. It runs from when it is made until `close`."""

    def __init__(
        self,
        platform: Platform,
        acceptor: Acceptor,
        online: Online | None,
        listener: MatchListener,
        table: SeatFile | SignedCharter,
        routes: Routes | None,
        players: tuple[Player, ...],
        style: PlayStyle,
    ) -> None:
        """`table` is a seat, which is then the match's to close, or a charter to watch."""
        store, clock = platform.store, platform.clock
        seat = self._seat = table if isinstance(table, SeatFile) else None
        signed = self.signed = signed_charter_of(table)
        charter = self.charter = signed.charter
        rules = rules_for(charter.terms.game, charter.rules_version)
        self.log_name = log_name(charter, seat.journal.seating.person if seat else None)
        self.links = GameLinks(platform.network, acceptor, routes, self)
        self.scene: TableScene | None = None  # as far as the node knows it
        self._store, self._listener = store, listener
        self._log = LogFile(store, self.log_name, charter.protocol)
        self._status = NodeStatus()
        self._settled, self._moved_on = asyncio.Event(), asyncio.Event()
        dates.note(store, self.log_name, clock.unix_time())
        if seat and (levels := set(seat.journal.seating.levels.values())):
            game_notes.note_bot_levels(store, charter.game_id.hex(), levels)
        first_number = FIRST_NUMBER + NUMBERS_A_BYTE * (seat.file.length if seat else 0)

        def build(links: PeerSender, hear: Callable[[ChatLine], None]) -> Pieces[Node]:
            rng, bots = secrets.SystemRandom(), partial(FixedTimeBot, clock, rules)
            files = (seat.file if seat else MemoryLog(), self._log, catalog.find)
            ports = NodePorts(clock.now, rng, links, *files, bots, hear, first_number)
            if not seat:
                return Spectator(signed, ports)
            return Node((yield from restored(seat.journal, ports)), ports, style)

        # Outside a room, only an invite leads back to the other players for a rematch.
        rematch = not (seat and routes) or bool(seat.journal.invite)
        scenes = NodeScenes(players, store.locate(self.log_name), rematch=rematch)
        self._endpoint = self._dial(platform, acceptor, online, routes) if routes else None
        self._runner = NodeRunner(platform.workers, build, scenes.scene_of, self)
        if routes:
            self.rerouted(routes)

    @property
    def is_seated(self) -> bool:
        return self._seat is not None

    @property
    def is_settled(self) -> bool:
        """Whether the game is over, and nobody still needs anything from this node."""
        return self._settled.is_set()

    @property
    def is_still_needed(self) -> bool:
        """Whether the player has gone on from their seat while someone lacks the result."""
        return self.is_seated and self._moved_on.is_set() and not self.is_settled

    @property
    def is_over(self) -> bool:
        return bool(self.scene and self.scene.ending)

    @property
    def lacking(self) -> tuple[str, ...]:
        """The names of those who have dropped out without the result."""
        return self.scene.ending.lacking if self.scene and self.scene.ending else ()

    async def welcome(self, link: Link) -> None:
        """Take a spectator who calls the host while this game is on."""
        if not self.links.has_room:
            return await link.say_goodbye(Refusal.CROWDED.wire())
        link.send(["start", self.signed.wire()])
        return self.links.add_watcher(link)

    def tell(self, command: Command) -> None:
        self._runner.tell(command)

    def move_on(self) -> None:
        """Go on from the match: a player can once it is over for them, a spectator at any time."""
        if self.is_over or not self.is_seated:
            self._moved_on.set()

    async def until_moved_on(self) -> None:
        await self._until(self._moved_on)

    async def until_settled(self) -> None:
        await self._until(self._settled)

    async def leave(self) -> bool:
        """Give up the seat. Return True if our door guests still need this node."""
        with suppress(OSError, EOFError, IncompleteJournal):  # with no notice, they find us silent
            return (await self._runner.obeyed(Node.leave)).serves_door_guests
        return False

    async def stop(self) -> None:
        """Stop playing, with no notice, and keep the seat."""
        with suppress(EOFError, IncompleteJournal):
            await self._runner.obeyed(Node.stop)
            await self._runner.catch_up()

    async def close(self) -> None:
        """Stop, keep the seat unless the game is over, and raise whatever crashed the node."""
        closing = asyncio.ensure_future(self._close())
        try:
            await asyncio.shield(closing)
        finally:
            await closing  # even if cancelled, leave no worker busy and no file open

    def _dial(
        self, platform: Platform, acceptor: Acceptor, online: Online | None, routes: Routes
    ) -> Endpoint | None:
        """Link up with the other players, and return the endpoint if any of them is online."""
        assert self._seat
        charter, seating = self.charter, self._seat.journal.seating
        us = seating.person
        assert us is not None
        keys, others = seating.keys[us], charter.people(charter.seats) - {us}
        handshakes = [SeatHandshake(charter, keys, us, them) for them in others]
        theirs = [key for seat, key in routes.online_keys.items() if seat in others]
        endpoint = online.open_seat(acceptor, keys, theirs) if online and theirs else None
        dialers = dialers_for(platform.network, endpoint.dial if endpoint else None)
        self.links.dial(handshakes, dialers)
        return endpoint

    async def _close(self) -> None:
        seat, is_final = self._seat, False
        try:
            await self._runner.catch_up()
            await self.links.pool.close()
            if self._endpoint:
                await self._endpoint.close()
            await self._runner.stop()
            is_final = self._status.is_final
        except Malformed:  # the charter does not suit its game, and never will
            is_final = True
            raise
        except IncompleteJournal:
            assert seat
            raise damaged(
                self._store, seat.name, Malformed(phrase("it has lost some of what it signed"))
            ) from None
        finally:
            self._log.close()
            if seat and is_final:
                seat.discard()
            if seat:
                seat.close()

    async def _until(self, event: asyncio.Event) -> None:
        with suppress(EOFError):  # the node crashed, and `close` will say why
            await self._runner.while_running(event.wait())

    # From the links. Each has at most one frame queued for the node.

    def linked(self, peer: Peer, up: bool) -> None:
        self.tell(lambda node: node.linked(peer, up))

    async def received(self, peer: Peer, frame: Value) -> None:
        await self._runner.obeyed(lambda node: node.receive(peer, frame))

    def rerouted(self, routes: Routes) -> None:
        self.tell(lambda node: node.save_routes(routes.wire()))

    def quality_changed(self) -> None:
        self._listener.match_changed(self)

    # From the node

    def send(self, peer: Peer, frame: Value) -> None:
        self.links.pool.send(peer, frame)

    def heard(self, line: ChatLine) -> None:
        self._listener.heard(self, line)

    def scene_changed(self, scene: TableScene) -> None:
        self.scene = scene
        self._listener.match_changed(self)

    def status_changed(self, status: NodeStatus) -> None:
        if status.card_keys and not self._status.card_keys:
            keys = list(map(scalar_bytes, status.card_keys))
            game_notes.note_card_keys(self._store, self.charter.game_id.hex(), keys)
        if status.log and status.log is not self._status.log:
            self._listener.logged(self, status.log)
        self._status = status
        if status.settled:
            if self._seat and status.is_final:
                self._seat.discard()
            self._settled.set()


def signed_charter_of(table: SeatFile | SignedCharter) -> SignedCharter:
    return table.journal.seating.signed if isinstance(table, SeatFile) else table


def rules_for(key: str, version: int | None = None) -> type[Game]:
    """Return a version of a game's rules, by default the newest, or raise a Problem."""
    rules = catalog.GAMES.get(key) if version is None else catalog.find(key, version)
    if rules is None:
        raise Problem(
            phrase("That table plays rules that this program does not have; upgrade monsterboo.")
        )
    return rules
