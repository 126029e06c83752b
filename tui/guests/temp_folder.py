"""A private temporary folder that is deleted when its users have ended, however they die.

A cleanup process makes the folder, then waits on a pipe. The host and every guest hold the other
end, so the pipe closes only when the last of them has gone. What they write to it is discarded.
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
from tui.guests.process import DETACHED
from tui.language import _

CLEANUP_TIME = 5.0

# On Windows the pipe can close a moment before a dying process lets go of its files.
_PROGRAM = """\
import os, shutil, signal, tempfile, time  # monsterboo's cleanup process
for name in {"SIGHUP", "SIGINT", "SIGTERM"} & set(dir(signal)):
    signal.signal(getattr(signal, name), signal.SIG_IGN)
path = tempfile.mkdtemp(prefix="monsterboo-guests-")
try:
    os.write(1, os.fsencode(path).hex().encode() + b"\\n")
    while os.read(0, 4096):
        pass
finally:
    for attempt in range(30):
        shutil.rmtree(path, ignore_errors=True)
        if not os.path.exists(path):
            break
        time.sleep(0.1)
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
                **DETACHED,
            )
            assert cleaner.stdout
            path = await asyncio.to_thread(cleaner.stdout.readline)
            cleaner.stdout.close()
        if not path:
            raise Problem(
                _(
                    "There is nowhere to keep guests' seats. Set TMPDIR to a folder that you "
                    "can write to."
                )
            )
        yield LeasedFolder(Path(os.fsdecode(bytes.fromhex(path.decode()))), lease)
    finally:
        os.close(lease)
        if cleaner:
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(cleaner.wait, CLEANUP_TIME)
