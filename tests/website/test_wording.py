"""The site's own sentences replace real ones, and leave no command for a player to type."""

import pytest

from tests.catalogs.source import extracted
from tests.messages import ROOT, places_in
from tui import language, locales
from tui.present.waiting import online_notice
from website.app.wording import ON_THE_SITE, speak

# The terminal's words of a command that a browser never comes to say.
NEVER_ON_THE_SITE = {
    "You have no saved room called {name}; `monsterboo rooms` lists yours.",
    "there is no such file or game; `monsterboo history` lists your logs",
    "Friends put this after `monsterboo join` ({where}):",
}
SHARED = ("netcore/client", "netcore/link", "netcore/storage", "netcore/platform/log_files.py")
SHARED += ("tui/present", "tui/web", "tui/crashes.py")


@pytest.fixture(scope="module")
def messages():
    found = extracted(ROOT, ("netcore", "tui"))
    return {each.id for each in found if each.file.startswith(SHARED)}


def test_each_sentence_replaces_one_that_can_fill_its_places(messages):
    assert ON_THE_SITE.keys() <= messages
    assert all(places_in(own.message) <= places_in(old) for old, own in ON_THE_SITE.items())


def test_no_command_is_left(messages):
    commands = {message for message in messages if "`monsterboo " in str(message)}
    assert commands - ON_THE_SITE.keys() == NEVER_ON_THE_SITE


@pytest.mark.parametrize(("wanted", "code"), [(["", "fr", "de-AT"], "de"), (["fr"], "en")])
def test_the_site_says_its_own_sentence_in_the_first_language_that_it_has(wanted, code):
    with language.speaking(locales.catalog(code)):
        terminals = online_notice(())
    try:
        assert speak(wanted) == locales.current_code() == code
        assert online_notice(()) != terminals
    finally:
        language.use(None)
