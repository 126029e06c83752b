"""Fetches the logs behind a room's score, verifies them, and passes on those that we have."""

import asyncio
import io
import re
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress

from netcore.codec import Value, blob, fields, number
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.errors import Malformed
from netcore.formats.report import Status
from netcore.formats.verify import Reading, read_stream
from netcore.link.pipes import Pipe
from netcore.link.room_links import RoomLinks
from netcore.link.streams import BROKEN
from netcore.phrases import phrase
from netcore.pieces import Pieces
from netcore.ports.platform import Platform
from netcore.rate import Rate
from netcore.room.log_index import LogIndex
from netcore.room.log_summary import LogSummary
from netcore.room.offers import LogRequest
from netcore.storage.logs import log_name
from netcore.storage.names import LOG_SUFFIX
from netcore.table.table import Table
from netcore.tasks import contained

MAX_LOG_BYTES = 8 << 20  # a usual game's is well under one
MAX_FETCHED_LOGS = 200  # kept for a room, to pass on; what older ones showed stands
MAX_BYTES_KEPT = 100 << 20  # in all of those
MAX_BYTES_A_HOLDER = 64 << 20  # verified each time that a room is open
MAX_FETCHES = 3  # logs on their way or waiting to be verified; fewer than a link has pipes
FETCH_TIMEOUT = 60.0
CHUNK_TIMEOUT = 10.0
CHUNK = 32_000
CHUNKS = Rate(per_second=25, burst=50)  # served in one pipe

_FETCHED_NAME = re.compile(rf"[0-9a-f]{{16}}-[0-9a-f]{{16,32}}\{LOG_SUFFIX}")


class LogSync:
    """Fills a room's `LogIndex`: from our own logs, and from those that other members offer."""

    def __init__(
        self,
        platform: Platform,
        log_index: LogIndex,
        links: RoomLinks,
        folder: Callable[[], str | None],
        wake: Callable[[], None],
    ) -> None:
        """`folder` gives the place for fetched logs, or None while they are not to be kept."""
        self._store, self._workers = platform.store, platform.workers
        self._log_index, self._links, self._folder, self._wake = log_index, links, folder, wake
        self._news = asyncio.Event()
        self._verifying = asyncio.Lock()  # one log at a time, which leaves time for a game
        self._taken: Counter[bytes] = Counter()  # bytes, by holder
        log_index.unread = set(log_index.own_files)

    def look_again(self) -> None:
        self._news.set()

    async def fetch_for_ever(self) -> None:
        """Read our own logs first, which may have grown since the room was saved.

        Then fetch the others'. The next ones are on their way while one is verified.
        """
        for game, name in list(self._log_index.own_files.items()):
            await self._read_own(name)
            self._log_index.done_reading(game)
        async with asyncio.TaskGroup() as fetches:
            while await self._news.wait():
                self._news.clear()
                await self._ask_for_more(fetches)

    async def serve(self, log_hash: Value, pipe: Pipe) -> None:
        pipe.slow_down(CHUNKS)
        try:
            with suppress(*BROKEN):
                if name := self._log_index.files.get(blob(log_hash, DIGEST_SIZE)):
                    async with asyncio.timeout(FETCH_TIMEOUT):
                        await self._send(name, pipe)
        finally:
            pipe.abort()

    async def _send(self, name: str, pipe: Pipe) -> None:
        if not (info := self._store.info(name)):
            return self._log_index.discard(name)
        with self._store.open(name) as file:
            size = info.size
            while chunk := file.read(min(CHUNK, size - file.tell())):
                pipe.send([size, chunk])
                await pipe.receive()  # they are ready for more
        return None

    async def _read_own(self, name: str) -> None:
        def read() -> Pieces[Reading]:
            with self._store.open(name) as file:
                return (yield from read_stream(file))

        with suppress(OSError):
            async with self._verifying:
                reading = await self._workers.run_in_pieces(read())
            if reading.table and reading.report.status is not Status.CORRUPT:
                self._log_index.put_own(LogSummary.of(reading.table), name)
                self._wake()

    async def _ask_for_more(self, fetches: asyncio.TaskGroup) -> None:
        log_index, offers = self._log_index, self._log_index.offers

        async def get(want: LogRequest) -> None:
            try:
                with contained():
                    await self._get(want)
            finally:
                del offers.fetching[want.offer.game]
                self.look_again()
                self._wake_if_done()

        while len(offers.fetching) < MAX_FETCHES and (want := offers.next_want()):
            if held := log_index.held(want.offer):
                log_index.put(want.offer, held)
                self._wake_if_done()
                await asyncio.sleep(0)  # there may be thousands of these
            else:
                offers.fetching[want.offer.game] = want.holder
                fetches.create_task(get(want))

    def _wake_if_done(self) -> None:
        """While logs arrive, the room's own tick shows the score, which spares many repaints."""
        if not self._log_index.offers.fetching:
            self._wake()

    async def _get(self, want: LogRequest) -> None:
        log_index, offer = self._log_index, want.offer
        try:
            async with asyncio.timeout(FETCH_TIMEOUT):
                content = await self._fetch(want)
            async with self._verifying:
                table, log = await self._workers.run_in_pieces(_verify(content, offer.game))
        except (Malformed, TimeoutError):
            log_index.offers.blame(want.holder)
        except BROKEN:
            pass  # a new link brings its offers again
        else:
            for seat in log.people(log_index.me) if log.game not in log_index.own_files else ():
                await self._read_own(log_name(table.charter, seat))
                log_index.take_date(offer)  # with our own log, theirs may not be taken
            # A log that has grown since it was offered is offered again.
            if log.log_hash == offer.log_hash and log_index.put(offer, log):
                self._keep(content, log)

    async def _fetch(self, want: LogRequest) -> bytes:
        pipe = self._links.open_pipe(want.holder, ["log", want.offer.log_hash])
        content = bytearray()
        try:
            while True:
                async with asyncio.timeout(CHUNK_TIMEOUT):
                    size, chunk = fields(await pipe.receive(), 2)
                content += blob(chunk)
                self._taken[want.holder] += len(blob(chunk))
                if self._taken[want.holder] > MAX_BYTES_A_HOLDER:
                    raise Malformed(phrase("a member has sent all that we take from one"))
                if len(content) >= number(size, MAX_LOG_BYTES + 1):
                    return bytes(content)
                pipe.send([])
        finally:
            pipe.abort()

    def _keep(self, content: bytes, log: LogSummary) -> None:
        """Store a fetched log apart from the player's own, so it is no part of their history."""
        if not (folder := self._folder()):
            return
        name = f"{folder}/{log.game[:8].hex()}-{log.log_hash[:16].hex()}{LOG_SUFFIX}"
        with suppress(OSError):
            with closing(self._store.edit(name)) as file:  # with no sync: it can be fetched again
                file.truncate(0)
                file.write_at(0, content)
            self._log_index.add_file(log.log_hash, name)
            self._prune(folder)

    def _prune(self, folder: str) -> None:
        """Delete the oldest logs over the limits, but none of a game that we may play on."""
        log_index = self._log_index
        needed = {name for game in log_index.own_files for name in log_index.others_files(game)}
        arrival = {name: at for at, name in enumerate(log_index.files.values())}
        ours = filter(_FETCHED_NAME.fullmatch, self._store.names_in(folder))
        names = {f"{folder}/{each}" for each in ours} - needed
        sizes = {name: info.size for name in names if (info := self._store.info(name))}
        newest = sorted(sizes, key=lambda name: (arrival.get(name, -1), name), reverse=True)
        size = 0
        for kept, name in enumerate(newest):
            size += sizes[name]
            if kept >= MAX_FETCHED_LOGS or size > MAX_BYTES_KEPT:
                log_index.discard(name)
                self._store.delete(name)


def _verify(content: bytes, game: bytes) -> Pieces[tuple[Table, LogSummary]]:
    """Verify a fetched log, or raise Malformed."""

    def watch(table: Table, _fraction: float) -> None:
        if table.charter.game_id != game:
            raise Malformed(phrase("it is of another game"))

    reading = yield from read_stream(io.BytesIO(content), watch)
    if not reading.table or reading.report.status is Status.CORRUPT:
        raise Malformed(phrase("a log does not verify"))
    return reading.table, LogSummary.of(reading.table)
