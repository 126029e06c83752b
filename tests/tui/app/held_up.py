"""A log whose checking waits half-way, so that a test can look at the screen meanwhile."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

from netcore.formats import log
from tui import log_reader

HELD_AT = 40  # steps


@contextmanager
def held_up():
    """Make verifying pause after some steps, until the event that this yields is set."""
    go_on, really = threading.Event(), log.apply

    def apply(table, *record):
        if table.step.number >= HELD_AT:
            assert go_on.wait(60)
        really(table, *record)

    with patch.object(log, "apply", apply), patch.object(log_reader, "SHOW_EVERY", 0):
        try:
            yield go_on
        finally:
            go_on.set()
