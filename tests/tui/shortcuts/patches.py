"""What spares a process the work and the waiting that most tests are not about."""

from contextlib import contextmanager
from unittest.mock import patch

from netcore.pace import PACES, USUAL_PACE, Pace
from tests.support.cheap_command import cheap_cryptography

MOMENT = 0.05


@contextmanager
def shortcuts():
    """A cheap group and hash, a short countdown, and bots that hardly pause."""
    brisk = Pace(PACES[USUAL_PACE].window, (0, MOMENT), 0, 0, MOMENT)
    with (
        cheap_cryptography(),
        patch("netcore.room.host.COUNTDOWN", MOMENT),
        patch("netcore.room.consent.COUNTDOWN", MOMENT),
        patch.dict(PACES, {USUAL_PACE: brisk}),
    ):
        yield
