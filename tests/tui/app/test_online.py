"""What the app shows of being online, and the typing of seven words."""

from dataclasses import replace

import pytest

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client import session
from netcore.client.scenes import Failed, OnlineStatus, Presence, Quality, Reach, RoomScene
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.tui.app.driver import (
    FakeSession,
    Game,
    click,
    player,
    pretend_rich_terminal,
    seated,
    see,
    text,
    until,
)
from tui import spelling
from tui.app.application import MonsterBooApp
from tui.app.screens.join import JoinScreen

SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
NEAR = "misty-fang-lantern-moth@192.0.2.7:7373"
GOING = OnlineStatus("Who is contacted.")
OFFLINE = replace(GOING, reach=Reach.OFFLINE, trouble="No relay answers.")


@pytest.fixture
def home(tmp_path, monkeypatch):
    pretend_rich_terminal(monkeypatch)
    settings.save(Home(tmp_path), Settings(name="Ada"))
    return Home(tmp_path)


def lobby(**changes):
    players = (player("Ada"), player("Ben", link=Quality(False, 120)))
    scene = RoomScene(GAMES["boo"], Terms(), players, 0, True, 6, False, {NEAR: "eth0"}, 0, ())
    return replace(scene, name="Friday", **changes)


async def test_the_lobby_leads_with_whichever_invite_works(home):
    fake = FakeSession(lobby(can_go_online=True))
    async with seated(home, lambda name: fake) as pilot:
        await see(pilot, "relayed 120 ms")
        await pilot.press("g", "g")
        await see(pilot, "Uses iroh")
        assert fake.calls == [], "a held key agrees to nothing"
        await pilot.press("y")
        await until(lambda: fake.calls == [("go_online",)])
        fake.show(lobby(online=GOING, online_invite=SEVEN))
        for shown in ("going online", f"monsterboo join {SEVEN}", GOING.notice):
            await see(pilot, shown)
        fake.show(lobby(online=OFFLINE, online_invite=SEVEN))
        for shown in ("offline", NEAR, OFFLINE.trouble):
            await see(pilot, shown)


async def test_the_table_shows_each_link_and_blames_the_relay_only_if_someone_is_away(home):
    scene = Game("boo").scene(online=OFFLINE)
    links = (None, Quality(True, 8), Quality(False, 120), None)
    players = tuple(player(name, link=link) for name, link in zip(scene.names, links, strict=True))
    fake = FakeSession(replace(scene, players=players))
    async with seated(home, lambda name: fake) as pilot:
        for shown in ("direct 8 ms", "relayed 120 ms", "via others"):
            await see(pilot, shown)
        assert OFFLINE.trouble not in text(pilot.app)
        away = (*players[:3], player("Wisp", presence=Presence.AWAY))
        fake.show(replace(scene, players=away))
        await see(pilot, OFFLINE.trouble)


async def test_typing_finishes_words_and_points_at_a_stray(home):
    async with MonsterBooApp(home).run_test() as pilot:
        answers = []
        await pilot.app.push_screen(JoinScreen(Address("127.0.0.1", 0), "", False), answers.append)
        await pilot.press(*"moth lemn ")
        await see(pilot, "'lemn' is not an invite word; did you mean 'lemon'?")
        await pilot.press(*["backspace"] * 2, "space", *"ecl-oat", "tab", *"koa tof ogr")
        await see(pilot, "players see your address")
        await pilot.press("enter")
        await until(lambda: answers)
    assert answers == [("moth lemon eclipse-oatmeal koala toffee ogre", False)]


@pytest.mark.parametrize(
    ("typed", "whole", "unknown_words"),
    [
        ("moth LEM", "moth LEMon", []),
        (f"Come on in: {SEVEN} Rob", f"Come on in: {SEVEN} Rob", []),
        ("moth ca", "moth ca", []),
        ("ca moth xy", "ca moth xy", ["ca", "xy"]),
        ("monsterboo join --watch mus", "monsterboo join --watch mushroom", []),
        ("owl-owl-owl-owl@att", "owl-owl-owl-owl@att", []),
        ("owl-owl-owl-owl@join.example.org", "owl-owl-owl-owl@join.example.org", []),
    ],
)
def test_only_the_words_of_an_invite_are_finished_or_pointed_at(typed, whole, unknown_words):
    assert spelling.completed(typed) == whole
    assert [word[0] for word in spelling.unknown_words(typed)] == unknown_words


async def test_the_menu_goes_online_only_when_told_to_and_remembers(home, monkeypatch):
    asked = []

    def host(me, terms, how):
        asked.append(how.online)
        return FakeSession(Failed("That will do."))

    monkeypatch.setattr(session, "host", host)
    async with MonsterBooApp(home).run_test() as pilot:
        for keys in ((), ("left",), (), ("right",)):
            await until(lambda: not pilot.app.screen._busy)
            await pilot.press("h")
            await click(pilot, "Monster Boo  ")
            await see(pilot, "Friends are")
            await pilot.press(*keys, "enter")
            await see(pilot, "That will do.")
            assert settings.load(home)[0].online == asked[-1]
            await pilot.press("enter")
            await until(lambda: len(pilot.app.screen_stack) <= 2)
    assert asked == [False, True, True, False]
