"""The menu and what it opens before a game: forms, settings, joining and the saved rooms."""

import pytest

from netcore.link.invite import read_invite
from netcore.link.words import WORDS
from netcore.storage import settings
from netcore.storage.names import ROOMS
from netcore.storage.rooms import saved_rooms
from netcore.storage.settings import Settings
from tests.support.made_up_language import english, has_marks, marked
from tests.support.sessions import ANY_PORT
from tests.support.waiting import until
from tests.tui.app.driver import app_of, click, see, text
from tests.tui.app.menus import back_at_the_menu, pretend_a_room_nearby, save_a_room
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tui.app.application import MonsterBooApp
from tui.app.screens.join import JoinScreen
from tui.app.terminal.reader import TerminalReader

SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
NO_IROH = "Online play needs iroh"  # how going online ends on a network in memory

pytestmark = pytest.mark.virtual_time


async def test_the_menu_answers_arrows_tab_and_space_wherever_was_clicked(home):
    (home.path / "settings.toml").write_text("them = 1")
    async with MonsterBooApp(home).run_test(notifications=True) as pilot:
        await see(pilot, "theme.")  # one word, since the warning wraps
        await pilot.click(offset=(3, 5))
        await pilot.press("up")
        await see(pilot, "► Q  Quit")
        await pilot.press("tab", "down")
        await see(pilot, "► 2  Play Terrible Monster")
        await pilot.press("space")
        await see(pilot, "Level")
        await pilot.press("escape", "down", "enter")
        await see(pilot, "Which game?")


async def test_enter_straight_after_an_arrow_opens_the_entry_that_it_led_to(home):
    async with MonsterBooApp(home).run_test() as pilot:
        await see(pilot, "Quit")
        for key in TerminalReader().feed("\x1b[B\x1b[B\r"):
            pilot.app.post_message(key)
        await see(pilot, "─ Learn to play ─")


async def test_settings_apply_at_once_and_a_bad_address_is_refused(home, evening):
    async with app_of(evening).run_test() as pilot:
        await pilot.press("s")
        await click(pilot, "light")
        assert "relay" not in text(pilot.app)
        await click(pilot, "More…")
        await see(pilot, "Choose ASCII")
        await pilot.press("left")
        assert pilot.app.theme == "light"
        await click(pilot, "none")
        await pilot.press("!", "enter")
        await see(pilot, "address")
        assert settings.load(home)[0].relay is None
        await pilot.press("backspace", *"relay", "enter")
        await back_at_the_menu(pilot)
        await see(pilot, "^ v choose")
    stored, warnings = settings.load(home)
    assert (stored.theme, stored.characters, str(stored.relay)) == ("light", "ascii", "relay:4001")
    assert warnings == []


async def test_a_language_takes_effect_at_once_and_is_said_to_be_a_models(home):
    with made_up_language_installed():
        async with MonsterBooApp(home).run_test() as pilot:
            await pilot.press("s")
            await see(pilot, "Language")
            await pilot.press(*"Ada", "down")
            await see(pilot, "translated by a")
            await pilot.press("left")
            for words in ("Settings", "Save", "translated by a model"):  # the last is the menu's
                await see(pilot, marked(words))
            assert settings.load(home)[0].language == MADE_UP
            await pilot.press("enter")
            await back_at_the_menu(pilot)
            assert "Host a room" in english(text(pilot.app)) and has_marks(text(pilot.app))
    assert settings.load(home)[0].name == "Ada"


async def test_a_choice_that_does_not_fit_is_turned_by_its_arrows(home):
    async with MonsterBooApp(home).run_test(size=(46, 22)) as pilot:
        await click(pilot, "Settings")
        await see(pilot, "◄ usual ►")
        await click(pilot, "usual ►")
        await see(pilot, "◄ 5 sec ►")
        await click(pilot, "◄ 5 sec")
        await click(pilot, "◄ usual")
        await until(lambda: settings.load(home)[0].boo_window == 20)


async def test_the_menu_goes_online_only_when_told_to_and_remembers(home, evening):
    settings.save(home, Settings(name="Ada"))
    async with app_of(evening).run_test() as pilot:
        for keys, online in (((), False), (("right",), True), ((), True), (("left",), False)):
            await pilot.press("h")
            await click(pilot, "Monster Boo  ")
            await see(pilot, "Friends are")
            await pilot.press(*keys, "enter")
            await see(pilot, NO_IROH if online else "monsterboo join")
            assert settings.load(home)[0].online == online
            await pilot.press(*(["enter"] if online else ["q", "l"]))
            await back_at_the_menu(pilot)


async def test_the_menu_opens_a_saved_room_and_forgets_it(home, evening):
    settings.save(home, Settings(name="Ada", listen=ANY_PORT))
    await save_a_room(evening, "[b]Friday")
    (home.path / ROOMS / "bad.room").write_text("hello")
    async with app_of(evening).run_test() as pilot:
        await pilot.press("o")
        for shown in ("[b]Friday", "with Addy"):
            await see(pilot, shown)
        # Where that sentence wraps depends on the length of the path in it.
        assert "cannot be read" in " ".join(text(pilot.app).split())
        await pilot.press("enter")
        await see(pilot, "monsterboo join")
        await pilot.press("q", "l")
        await back_at_the_menu(pilot)
        await pilot.press("o")
        await see(pilot, "with Addy")
        await pilot.press("f", "y")
        await see(pilot, "No room is saved")
    assert not saved_rooms(home)[0] and (home.path / ROOMS / "bad.room").exists()


async def test_typing_finishes_words_and_points_at_an_unknown_one(home):
    async with MonsterBooApp(home).run_test() as pilot:
        answers = []
        await pilot.app.push_screen(JoinScreen(ANY_PORT, "", False), answers.append)
        await pilot.press(*"moth lemn ")
        await see(pilot, "'lemn' is not an invite word; did you mean 'lemon'?")
        await pilot.press(*["backspace"] * 2, "space", *"ecl-oat", "tab", *"koa tof ogr")
        await see(pilot, "players see your address")
        await pilot.press("enter")
        await until(lambda: answers)
    assert answers == [(read_invite(SEVEN), "moth lemon eclipse-oatmeal koala toffee ogre", False)]


async def test_a_room_on_the_network_still_needs_its_words(home, monkeypatch):
    async def job(app):
        chosen.append(await app.push_screen_wait(JoinScreen(None, "", watch=False)))

    pretend_a_room_nearby(monkeypatch, "[/")
    chosen, words = [], " ".join(WORDS[:4])
    async with MonsterBooApp(home, job).run_test() as pilot:
        await click(pilot, "[/: Monster Boo, 2 seats free")
        await see(pilot, "Secret words")
        await pilot.press("enter")
        assert not chosen
        await pilot.press(*words, "enter")
        await until(lambda: chosen)
    invite = read_invite(f"{words}@127.0.0.1:7400")
    assert chosen == [(invite, str(invite), False)]
