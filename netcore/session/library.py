"""Fetches the logs behind a room's score, verifies them, and passes on those that we have."""

import asyncio
import io
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from netcore.codec import Value, blob, fields, number
from netcore.errors import Malformed
from netcore.net.members import MemberLinks
from netcore.net.pipes import Pipe
from netcore.net.streams import BROKEN
from netcore.rate import Rate
from netcore.record.home import Home
from netcore.record.log import SUFFIX
from netcore.record.report import Status
from netcore.record.verify import read_stream
from netcore.room.score import MARK_SIZE, Verdict
from netcore.room.shelf import Shelf, Want
from netcore.table.table import Table

MAX_LOG_BYTES = 8 << 20  # a usual game's is well under one
MAX_FETCHED_LOGS = 200  # kept for a room, to pass on; the verdicts on older ones stay
MAX_BYTES_KEPT = 100 << 20  # in all of those
MAX_BYTES_A_HOLDER = 64 << 20  # verified each time that a room is open
FETCH_TIMEOUT = 60.0
CHUNK_TIMEOUT = 10.0
CHUNK = 32_000
CHUNKS = Rate(per_second=25, burst=50)  # served in one pipe
RETRY = 1.0


class Library:
    def __init__(self, shelf: Shelf, links: MemberLinks, home: Home, stir: Callable[[], None]):
        self.folder: Path | None = None  # for fetched logs, if the room is saved
        self._shelf, self._links, self._home, self._stir = shelf, links, home, stir
        self._news = asyncio.Event()
        self._taken: Counter[bytes] = Counter()  # bytes, by holder
        self._closed = False

    def name(self, path: Path) -> str:
        """By which the shelf knows a log, so that a home can be moved."""
        return path.relative_to(self._home.path).as_posix()

    def look_again(self) -> None:
        self._news.set()

    async def fetch_for_ever(self) -> None:
        """One log at a time, and the holders in turn, so that a slow one holds up no other."""
        asked: list[bytes] = []  # the latest last
        try:
            while await self._news.wait():
                self._news.clear()
                while wants := list(self._shelf.wants()):
                    want = min(
                        wants, key=lambda w: asked.index(w.holder) if w.holder in asked else -1
                    )
                    asked = [*(holder for holder in asked if holder != want.holder), want.holder]
                    await self._get(want)
                    self._stir()
        finally:
            self._closed = True

    async def serve(self, mark: Value, pipe: Pipe) -> None:
        name = None
        pipe.slow_down(CHUNKS)
        try:
            with suppress(*BROKEN):
                if name := self._shelf.file_with(blob(mark, MARK_SIZE)):
                    async with asyncio.timeout(FETCH_TIMEOUT):
                        await self._send(name, pipe)
        finally:
            pipe.abort()

    async def _send(self, name: str, pipe: Pipe) -> None:
        path = self._home.path / name
        if not path.is_file():
            return self._shelf.discard(name)
        with path.open("rb") as file:
            size = path.stat().st_size
            while chunk := file.read(min(CHUNK, size - file.tell())):
                pipe.send([size, chunk])
                await pipe.receive()  # they are ready for more
        return None

    async def _get(self, want: Want) -> None:
        try:
            async with asyncio.timeout(FETCH_TIMEOUT):
                content = await self._fetch(want)
            verdict = await asyncio.to_thread(self._verify, content, want.game)
        except (Malformed, TimeoutError):
            self._shelf.tried(want, bad=True)
        except BROKEN:
            self._shelf.tried(want, bad=False)
            await asyncio.sleep(RETRY)
        else:
            news = self._shelf.put(verdict, None)
            if verdict.mark != want.mark:  # it may have grown since it was offered
                self._shelf.tried(want, bad=not news)
            if news:
                self._keep(content, verdict)

    async def _fetch(self, want: Want) -> bytes:
        pipe, content = self._links.open_pipe(want.holder, ["log", want.mark]), bytearray()
        try:
            while True:
                async with asyncio.timeout(CHUNK_TIMEOUT):
                    size, chunk = fields(await pipe.receive(), 2)
                content += blob(chunk)
                self._taken[want.holder] += len(blob(chunk))
                if self._taken[want.holder] > MAX_BYTES_A_HOLDER:
                    raise Malformed("a member has sent all that we take from one")
                if len(content) >= number(size, MAX_LOG_BYTES + 1):
                    return bytes(content)
                pipe.send([])
        finally:
            pipe.abort()

    def _verify(self, content: bytes, game: bytes) -> Verdict:
        """On a thread. Raises Malformed."""

        def watch(table: Table, _: float) -> None:
            if table.charter.game_id != game or self._closed:
                raise Malformed("it is not wanted")

        report = read_stream(io.BytesIO(content), watch).report
        if report.status is Status.CORRUPT:
            raise Malformed("a log does not verify")
        return Verdict.of(report)

    def _keep(self, content: bytes, verdict: Verdict) -> None:
        """Apart from the player's own logs, so that it is no part of their history."""
        if not (folder := self.folder):
            return
        with suppress(OSError):
            folder.mkdir(mode=0o700, exist_ok=True)
            path = folder / f"{verdict.game[:8].hex()}-{verdict.mark.hex()}{SUFFIX}"
            path.write_bytes(content)
            self._shelf.put(verdict, self.name(path))
            self._prune(folder)

    def _prune(self, folder: Path) -> None:
        newest_first = sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime_ns)
        sizes = accumulate(path.stat().st_size for path in newest_first)
        for kept, (path, size) in enumerate(list(zip(newest_first, sizes, strict=True))):
            if kept >= MAX_FETCHED_LOGS or size > MAX_BYTES_KEPT:
                self._shelf.discard(self.name(path))
                path.unlink()
