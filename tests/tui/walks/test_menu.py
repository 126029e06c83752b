"""Every screen and dialog of the menu, in the made-up language and in the smallest window."""

import asyncio

import pytest

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.client.scenes import TableScene
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.storage import settings
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from netcore.text import TITLE
from tests.support.made_up_language import english, marked
from tests.support.sessions import ANY_PORT, DUEL, scene
from tests.tui.app.driver import app_of, text
from tests.tui.app.menus import back_at_the_menu, pretend_a_room_nearby, save_a_room
from tests.tui.plain.in_process import InProcess
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tests.tui.walks.checks import check_screen, check_text, visit
from tui import locales
from tui.app.dialogs import dialog_for
from tui.app.screens.join import JoinScreen
from tui.language import _
from tui.present.join import EXAMPLE_WORDS
from tui.present.names import NameForm, RenameForm
from tui.present.presenter import Close
from tui.present.question import AnswerOption, Question
from tui.present.setup import NextGameForm, after_the_lesson

SEVEN = "moth lemon eclipse oatmeal koala toffee ogre"
BOTH_AT_ONCE = pytest.param((MADE_UP, (46, 22)), marks=pytest.mark.slow)
OWN_WORDS = ("Addy", "Friday", "relay", "lemn", "lemon", "none", EXAMPLE_WORDS)


@pytest.fixture(params=[(MADE_UP, (80, 24)), ("en", (46, 22)), BOTH_AT_ONCE], ids=str)
async def pilot(request, home, evening):
    language, size = request.param
    settings.save(home, Settings(name="Ada", relay=Address("relay", 4001), animation=False))
    with made_up_language_installed():
        locales.choose(language)
        async with app_of(evening).run_test(size=size) as pilot:
            yield pilot


def allowed():
    return (*OWN_WORDS, *locales.installed().values())


async def press(pilot, *keys):
    """Quicker than the pilot's own, which waits for every widget after every key."""
    for key in keys:
        pilot.app.simulate_key(key)
        await asyncio.sleep(0.1)


async def look(pilot, words, *keys):
    await press(pilot, *keys)
    await visit(pilot, words, allowed())


async def press_and_check(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        check_screen(pilot.app, allowed())


async def go_through_the_form(pilot, words):
    """Look at every row's note, with those under More, and close the form."""
    await look(pilot, words)
    if pilot.app.screen.shown.offers("more"):
        await press(pilot, "down", "m", "down")
    await press_and_check(pilot, *["down"] * (len(pilot.app.screen.shown.fields) + 1))
    await press(pilot, "escape")


@pytest.mark.virtual_time
async def test_the_menu_and_its_forms(pilot, evening):
    saved = evening.start("Ada", flows.play(DUEL, 1, "easy"))
    await scene(saved, TableScene, lambda table: table.ask)
    await saved.close()
    for keys, words in (("1", "Level"), ("s", "Language")):
        await press(pilot, keys)
        await go_through_the_form(pilot, words)
        await back_at_the_menu(pilot)
    await look(pilot, "Resume")
    await press_and_check(pilot, *["down"] * len(pilot.app.screen.shown.entries))

    await look(pilot, "Which game?", "question_mark")
    await look(pilot, "rules", "enter")
    await press(pilot, "escape")
    await back_at_the_menu(pilot)
    await look(pilot, "Which game?", "h")
    await look(pilot, "Friends", "enter")
    await press_and_check(pilot, "right", "right")
    await go_through_the_form(pilot, "Friends")
    await back_at_the_menu(pilot)

    await pilot.app.push_screen(dialog_for(NextGameForm(GAMES["boo"], Terms(), None, Close)))
    await press_and_check(pilot, *["right"] * 3)
    await go_through_the_form(pilot, "Games")
    long = _("Friends who open it too will find you, with no invite.")
    for dialog, words in (
        (NameForm(), "Welcome"),
        (NameForm("Ben"), "Enter alone"),
        (RenameForm(_("Your name"), "Friday", TITLE, Close), "Name"),
        (after_the_lesson(GAMES["boo"]), "Ready"),
        (Question(long, long, [AnswerOption(id, f"{long} {long}") for id in "ab"]), "Friends"),
    ):
        await pilot.app.push_screen(dialog_for(dialog))
        await look(pilot, words)
        await press(pilot, "escape")


@pytest.mark.virtual_time
async def test_joining_and_the_saved_rooms(pilot, evening, monkeypatch):
    await look(pilot, "No room is saved", "o")
    await press(pilot, "escape")
    await back_at_the_menu(pilot)
    await save_a_room(evening, "Friday")
    await look(pilot, "with Addy", "o")
    await look(pilot, "Forget this room?", "f")
    await press(pilot, "escape", "escape")
    await back_at_the_menu(pilot)

    await pilot.app.push_screen(JoinScreen(ANY_PORT, "", False))
    await look(pilot, "Not looking")
    await look(pilot, "Word 1 of 7", *"moth")
    await press_and_check(pilot, "enter")
    for typed, words in (("moth lemn ", "lemn"), (SEVEN, "router")):
        pilot.app.screen.query_one("Input").value = typed
        await look(pilot, words)
    await press(pilot, "escape")

    async def fail_slowly(listen):
        yield ()
        await asyncio.sleep(60)
        raise Problem(phrase("No route to host"))

    monkeypatch.setattr("netcore.platform.discovery.browse", fail_slowly)
    await pilot.app.push_screen(JoinScreen(None, "", False))
    for words in ("Looking", "No route"):
        await look(pilot, words)
    await press(pilot, "escape")

    pretend_a_room_nearby(monkeypatch, "Ben")
    await pilot.app.push_screen(JoinScreen(None, "", False))
    await look(pilot, "Ben: Monster Boo")
    await look(pilot, "Secret words", "up", "enter")
    await press_and_check(pilot, "enter")
    assert "Secret words" in english(text(pilot.app))


def test_line_mode(tmp_path):
    with made_up_language_installed(), InProcess(tmp_path) as programs:
        programs.settings = 'relay = "relay:4001"\n'
        player = programs.monsterboo("Ada", "", terminal=True)
        settings_rows = (answer for row in range(1, 13) for answer in (row, 0))
        player.type(14, 13, len(locales.codes()) + 1)
        player.type(*settings_rows, 0, "what", 1, 1, 1, 0, 2, 3, 0, 5, 9, 13, 0, 3)
        for line in ("moth lemn", "", 8):
            programs.sleep(1)
            player.type(line)
        assert player.finish() == 0
        shown = player.text[player.text.index(marked("Saved.")) :]
        check_text(shown, allowed())
    for words in ("Saved.", "How good", "Where are your friends?", "No room is", "Type it again"):
        assert words in english(shown)
