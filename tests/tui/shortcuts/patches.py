"""What spares a process the work and the waiting that most tests are not about."""

from contextlib import contextmanager
from unittest.mock import patch

from netcore.pace import PACES, USUAL_PACE, Pace
from tests.support.cheap_command import cheap_cryptography
from tests.support.made_up_language import MadeUpLanguage
from tui import locales

MOMENT = 0.05
MADE_UP = "xx"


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


class _Installed(MadeUpLanguage):
    def pgettext(self, context, message):
        return MADE_UP if context == "code of this language" else super().pgettext(context, message)


def made_up_language_installed():
    codes, catalog = locales.codes, locales.catalog
    return patch.multiple(
        locales,
        codes=lambda: (*codes(), MADE_UP),
        catalog=lambda code: _Installed() if code == MADE_UP else catalog(code),
    )
