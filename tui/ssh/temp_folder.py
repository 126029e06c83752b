"""A private temporary folder that is deleted when its users have ended, however they die.

A cleanup process makes the folder, then waits on a pipe. The host and every guest hold the other
end, so the pipe closes only when the last of them has gone.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from netcore.errors import Problem
from tui.language import _

CLEANUP_TIME = 5.0

_PROGRAM = """\
import os, signal, tempfile  # monsterboo's cleanup process
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
    signal.signal(number, signal.SIG_IGN)
with tempfile.TemporaryDirectory(prefix="monsterboo-guests-") as path:
    os.write(1, os.fsencode(path))
    os.close(1)
    os.read(0, 1)
"""  # not translated


@dataclass(frozen=True, slots=True)
class LeasedFolder:
    """A temporary folder, and the means to keep it from being deleted."""

    path: Path
    lease: int  # a descriptor; the folder lasts while any process has it open


@asynccontextmanager
async def leased_folder() -> AsyncIterator[LeasedFolder]:
    watched, lease = os.pipe()
    cleaner = None
    try:
        path = b""
        with suppress(OSError), open(watched, "rb") as pipe:  # noqa: PTH123 (a descriptor)
            cleaner = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _PROGRAM],
                stdin=pipe,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            assert cleaner.stdout
            path = await asyncio.to_thread(cleaner.stdout.read)
            cleaner.stdout.close()
        if not path:
            raise Problem(
                _(
                    "There is nowhere to keep SSH guests' seats. Set TMPDIR to a folder that you "
                    "can write to."
                )
            )
        yield LeasedFolder(Path(os.fsdecode(path)), lease)
    finally:
        os.close(lease)
        if cleaner:
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(cleaner.wait, CLEANUP_TIME)
