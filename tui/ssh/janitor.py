"""A private folder that goes when its users do, however they die.

A process of its own makes the folder, then waits on a pipe. The host and every guest hold the
other end, so the pipe closes only when the last of them has gone.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from netcore.errors import Problem

SWEEPING_TIME = 5.0

_PROGRAM = """\
import os, signal, tempfile  # monsterboo's janitor
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
    signal.signal(number, signal.SIG_IGN)
with tempfile.TemporaryDirectory(prefix="monsterboo-guests-") as path:
    os.write(1, os.fsencode(path))
    os.close(1)
    os.read(0, 1)
"""


@dataclass(frozen=True, slots=True)
class Folder:
    path: str
    lease: int  # a descriptor; the folder lasts while any process has it open


@asynccontextmanager
async def folder() -> AsyncIterator[Folder]:
    watched, lease = os.pipe()
    janitor = None
    try:
        path = b""
        with suppress(OSError), open(watched, "rb") as pipe:  # noqa: PTH123 (a descriptor)
            janitor = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _PROGRAM],
                stdin=pipe,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            assert janitor.stdout
            path = await asyncio.to_thread(janitor.stdout.read)
            janitor.stdout.close()
        if not path:
            raise Problem(
                "There is nowhere to keep SSH guests' seats; set TMPDIR to a folder that you can "
                "write to."
            )
        yield Folder(os.fsdecode(path), lease)
    finally:
        os.close(lease)
        if janitor:
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(janitor.wait, SWEEPING_TIME)
