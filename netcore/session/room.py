"""What lasts from one lobby or game to the next, and the running of one game."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from netcore import catalog
from netcore.bots.base import Bot
from netcore.bots.catalog import make_bot
from netcore.cards.signing import fingerprint
from netcore.errors import Malformed
from netcore.games.base import View
from netcore.games.needs import Move
from netcore.net.gate import Gate
from netcore.net.handshakes import Pair
from netcore.net.lobby import Lobby
from netcore.net.routes import Routes
from netcore.node.node import Kit, Node, Why
from netcore.node.pilots import Style
from netcore.node.replica import Forgotten, Log
from netcore.node.spectator import MemoryLog, reload_if_overruled
from netcore.record.framing import Appender
from netcore.record.friends import Friends
from netcore.record.home import Home
from netcore.record.identity import load_identity
from netcore.record.log import LogFile, log_path
from netcore.record.seat import Journal, SeatFile, Seating, damaged
from netcore.room.chat import ChatLog
from netcore.session.presenter import Portrait, Score, introduce, lobby_scene, rules_for
from netcore.session.runner import Runner
from netcore.session.scenes import Scene, TableScene, Waiting
from netcore.table.charter import Member
from netcore.text import NAME

THINKING_TIME = 0.6  # for a bot that searches; it is less than the shortest pause
GLANCE = 0.005  # for any other bot; it is more than they need
DEFAULT_NAME = "Player"
MAX_RESULTS_SERVED = 4  # of earlier games at once; a further one ends the oldest


@dataclass(frozen=True, slots=True)
class Me:
    """Who is sitting down, and how they play."""

    home: Home
    name: str
    auto: str | None = None  # the level of a bot that plays this seat
    auto_delay: float = 0.0
    pauses: bool = True  # False: bots take no human moment, and wait for the player's answer
    window: float | None = None  # a longer time to shout, for this player alone
    ssh_pass: str = ""  # the host's `Session.ssh_pass`, if its machine holds this seat's cards


class TableBot(Bot[Any]):
    """Takes the same time over a move whatever its cards are."""

    def __init__(self, game: str, level: str) -> None:
        super().__init__(secrets.SystemRandom())
        self._bot = make_bot(game, level, self.rng, seconds=THINKING_TIME)

    def choose(self, view: View[Any]) -> Move:
        ready = time.monotonic() + GLANCE
        move = self._bot.choose(view)
        time.sleep(max(0.0, ready - time.monotonic()))
        return move


class Stage:
    def __init__(self, me: Me, show: Callable[[Scene], None]) -> None:
        me.home.prepare()
        self.me = me
        self.name = NAME.clean(me.name) or DEFAULT_NAME
        self.identity = load_identity(me.home)
        self.show = show
        self.style = Style(me.auto, me.auto_delay, me.pauses and not me.auto, me.window)
        self.chat = ChatLog(first_number=time.time_ns() // 1_000_000)  # so it rises across restarts
        self.gate = Gate()
        self.lobby: Lobby | None = None
        self.runner: Runner | None = None
        self.invites: Mapping[str, str] = {}
        self.local_invite = ""
        self.ssh_pass = secrets.token_hex(16)
        self.notice: str | None = None
        self.rematch = asyncio.Event()
        self.consent = asyncio.Event()
        self._friends = Friends(me.home, fingerprint(self.identity.public))
        self._score: Score = Counter()
        self._winner: Member | None = None  # of the game on show
        self._serving: list[asyncio.Task[None]] = []  # results of earlier games, oldest first
        self._lacking: dict[Runner, tuple[str, ...]] = {}

    @property
    def serving_a_result(self) -> bool:
        return not all(task.done() for task in self._serving)

    @property
    def lacking(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for names in self._lacking.values() for name in names))

    async def settled(self) -> None:
        if runner := self.runner:
            await _settled(runner)
        if self._serving:
            await asyncio.wait(self._serving)

    async def close(self) -> None:
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)
        await self.gate.close()

    async def ask(self, question: Waiting) -> None:
        """Wait for the person's yes. A bot in their seat needs no asking."""
        if not self.me.auto:
            self.consent.clear()
            self.show(question)
            await self.consent.wait()

    def show_lobby(self) -> None:
        if self.lobby:
            self.show(
                lobby_scene(self.lobby, self._friends, self._score, self.invites, self.notice)
            )

    @asynccontextmanager
    async def playing(
        self, seat: SeatFile, routes: Routes | None, *, rematch: bool = True
    ) -> AsyncIterator[Runner]:
        """Run a seat's game for the length of the block, and after a rematch for as long as
        someone lacks its result. The seat is kept unless the game is over."""
        async with AsyncExitStack() as stack:
            runner = await stack.enter_async_context(self._seated(seat, routes, rematch))
            yield runner
            if self.rematch.is_set() and not runner.settled.is_set():
                self._step_down(runner)
                await self._serve_result(runner, stack.pop_all())

    async def _serve_result(self, runner: Runner, game: AsyncExitStack) -> None:
        async def serve() -> None:
            async with game:
                await _settled(runner)

        self._serving = [task for task in self._serving if not task.done()]
        self._serving.append(asyncio.create_task(serve()))
        await asyncio.sleep(0)  # cancelled before it has begun, it would leave the game running
        for task in self._serving[:-MAX_RESULTS_SERVED]:
            task.cancel()

    @asynccontextmanager
    async def _seated(
        self, seat: SeatFile, routes: Routes | None, rematch: bool
    ) -> AsyncIterator[Runner]:
        seating = seat.journal.seating
        charter = seating.signed.charter
        log = LogFile(log_path(self.me.home, charter, seating.person), charter.protocol)
        spent = False

        def note_when_spent(node: Node) -> Node:
            nonlocal spent
            spent = _is_spent(node)
            if spent and node.settled:
                seat.discard()
            return node

        try:
            async with self._running(seating, str(log.path), rematch) as runner:
                kit = self._kit(runner, seating, seat.file, log)
                runner.start(lambda: Node(seat.journal, kit, self.style), note_when_spent)
                if routes:
                    runner.mesh.connect(self.gate, routes, _pairs(seating))
                yield runner
        except Malformed:  # the charter does not suit its game, and never will
            spent = True
            raise
        except Forgotten:
            spent = False
            raise damaged(seat.path, "it has lost some of what it signed") from None
        finally:
            log.close()
            if spent:
                seat.discard()
            seat.close()

    @asynccontextmanager
    async def watching(self, seating: Seating) -> AsyncIterator[Runner]:
        charter = seating.signed.charter
        file = LogFile(log_path(self.me.home, charter, None), charter.protocol)
        log = MemoryLog()
        written = 0

        def keep_up(node: Node) -> Node:
            nonlocal written
            if node.over and written < len(log.records):
                with suppress(OSError):
                    file.append(log.records[written:], sync=False)
                    written = len(log.records)
            return node if written else reload_if_overruled(node)

        try:
            async with self._running(seating, str(file.path), rematch=True) as runner:
                kit = self._kit(runner, seating, MemoryLog(), log)
                runner.start(lambda: Node(Journal(seating), kit, self.style), keep_up)
                yield runner
        finally:
            file.close()

    async def until_rematch(self, runner: Runner) -> None:
        with suppress(EOFError):  # the node crashed, and leaving the game's block will say why
            await runner.while_running(self.rematch.wait())

    @asynccontextmanager
    async def _running(self, seating: Seating, log: str, rematch: bool) -> AsyncIterator[Runner]:
        charter = seating.signed.charter
        rules_for(charter.terms.game, charter.rules_version)
        portrait = Portrait(introduce(charter.places, self._friends, self._score), log, rematch)
        people = (p.member for seat, p in enumerate(charter.places) if p.keeper == seat)
        if seating.keys and len(seating.keys) < len(charter.places):
            self._friends.remember({member.fingerprint: member.name for member in people})

        def show(scene: TableScene) -> None:
            self._lacking[runner] = scene.ending.lacking if scene.ending else ()
            if self.runner is runner:
                report = scene.ending.report if scene.ending else None
                seat = report.winner_seat if report and report.contested else None
                self._winner = None if seat is None else charter.places[seat].member
                self.show(scene)

        self.lobby = self._winner = None
        self.rematch.clear()
        runner = self.runner = Runner(portrait.paint, show)
        try:
            yield runner
        finally:
            self._step_down(runner)
            try:
                await runner.stop()
            finally:
                self._lacking.pop(runner, None)

    def _step_down(self, runner: Runner) -> None:
        """The game is no longer the one on show."""
        if self.runner is runner:
            self.runner = None
            if self._winner:
                self._score[self._winner.fingerprint, self._winner.name] += 1

    def _kit(self, runner: Runner, seating: Seating, journal_file: Appender, log: Log) -> Kit:
        bots = partial(TableBot, seating.signed.charter.terms.game)
        rng = secrets.SystemRandom()
        return Kit(time.monotonic, rng, runner, journal_file, log, catalog.find, bots, self.chat)


async def _settled(runner: Runner) -> None:
    with suppress(EOFError):
        await runner.while_running(runner.settled.wait())


def _is_spent(node: Node) -> bool:
    """Whether resuming could no longer change anything."""
    if node.over is Why.RESULT:
        return node.table.finished or not node.table.remaining or node.given_up
    return node.over not in (None, Why.STOPPED)


def _pairs(seating: Seating) -> dict[int, Pair]:
    charter, us = seating.signed.charter, seating.person
    assert us is not None
    others = charter.people(charter.seats) - {us}
    return {them: Pair.between(charter, seating.keys[us], us, them) for them in others}
