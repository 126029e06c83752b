"""The command, with cheap cryptography and short waits: python -m tests.support.cheap_command

It is for tests of processes and networks. The `cheap` fixture of `tests/system` starts it in place
of the real one, with which it shares no invite and no log.
"""

import gc
import hashlib
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.support.fast_group import fast_group

COUNTDOWN = 0.5


def cheap_slow_hash(data, salt, **_):
    return hashlib.sha256(salt + data).digest()


@contextmanager
def cheap_cryptography():
    with fast_group(), patch("netcore.platform.threads.argon2", cheap_slow_hash):
        yield


def _no_delay_once_hurried():
    """`Process.hurry` makes the file."""
    from netcore.node.local_seats import LocalSeats

    usual, sign = LocalSeats._pause, Path(os.environ["MONSTERBOO_HOME"] + ".hurry")
    return patch.object(LocalSeats, "_pause", lambda *args: 0 if sign.exists() else usual(*args))


if __name__ == "__main__":
    gc.set_threshold(50_000)  # most of a short run is imports, which leave no garbage
    from tui.cli import main

    with (
        cheap_cryptography(),
        _no_delay_once_hurried(),
        patch("netcore.client.fixed_time_bot.LEAST_TIME", 0),
        patch("netcore.room.host.COUNTDOWN", COUNTDOWN),
        patch("netcore.room.consent.COUNTDOWN", COUNTDOWN),
    ):
        main()
