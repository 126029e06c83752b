"""What the app shows of being online, and the typing of seven words."""

from dataclasses import replace

import pytest

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.client.scenes import (
    OnlineStatus,
    Presence,
    Quality,
    Reach,
    RoomScene,
)
from netcore.link.invite import read_invite
from netcore.storage import settings
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support.sessions import scene
from tests.tui.app.driver import (
    Game,
    app_of,
    click,
    player,
    seated,
    see,
    show,
    showing,
    text,
    until,
)
from tui import spelling
from tui.app.application import MonsterBooApp
from tui.app.screens.join import JoinScreen

SEVEN = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
NEAR = "misty-fang-lantern-moth@192.0.2.7:7373"
GOING = OnlineStatus("Who is contacted.")
NO_IROH = "Online play needs iroh"  # how going online ends on a network in memory
OFFLINE = replace(GOING, reach=Reach.OFFLINE, trouble="No relay answers.")


pytestmark = pytest.mark.virtual_time


def lobby(**changes):
    players = (player("Ada"), player("Ben", link=Quality(False, 120)))
    room = RoomScene(GAMES["boo"], Terms(), players, 0, True, 6, False, {NEAR: "eth0"}, 0, ())
    return replace(room, name="Friday", **changes)


async def test_a_room_goes_online_only_after_a_yes(home, evening):
    ada = evening.start("Ada", flows.host(Terms(), flows.Hosting()))
    await scene(ada, RoomScene, lambda room: room.can_go_online)
    async with seated(home, ada) as pilot:
        await pilot.press("g", "g")
        await see(pilot, "Uses iroh")
        assert not ada.scene.notice, "a held key agrees to nothing"
        await pilot.press("y")
        await see(pilot, NO_IROH)


async def test_the_lobby_leads_with_whichever_invite_works(home):
    async with showing(home, lobby()) as pilot:
        await see(pilot, "relayed 120 ms")
        show(pilot, lobby(online=GOING, online_invite=SEVEN))
        for shown in ("going online", f"monsterboo join {SEVEN}", GOING.notice):
            await see(pilot, shown)
        show(pilot, lobby(online=OFFLINE, online_invite=SEVEN))
        for shown in ("offline", NEAR, OFFLINE.trouble):
            await see(pilot, shown)


async def test_the_table_shows_each_link_and_blames_the_relay_only_if_someone_is_away(home):
    table = Game("boo").scene(online=OFFLINE)
    links = (None, Quality(True, 8), Quality(False, 120), None)
    players = tuple(player(name, link=link) for name, link in zip(table.names, links, strict=True))
    async with showing(home, replace(table, players=players)) as pilot:
        for shown in ("direct 8 ms", "relayed 120 ms", "via others"):
            await see(pilot, shown)
        assert OFFLINE.trouble not in text(pilot.app)
        away = (*players[:3], player("Wisp", presence=Presence.AWAY))
        show(pilot, replace(table, players=away))
        await see(pilot, OFFLINE.trouble)


async def test_typing_finishes_words_and_points_at_an_unknown_one(home):
    async with MonsterBooApp(home).run_test() as pilot:
        answers = []
        await pilot.app.push_screen(JoinScreen(Address("127.0.0.1", 0), "", False), answers.append)
        await pilot.press(*"moth lemn ")
        await see(pilot, "'lemn' is not an invite word; did you mean 'lemon'?")
        await pilot.press(*["backspace"] * 2, "space", *"ecl-oat", "tab", *"koa tof ogr")
        await see(pilot, "players see your address")
        await pilot.press("enter")
        await until(lambda: answers)
    assert answers == [(read_invite(SEVEN), "moth lemon eclipse-oatmeal koala toffee ogre", False)]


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


async def test_the_menu_goes_online_only_when_told_to_and_remembers(home, evening):
    settings.save(home, Settings(name="Ada"))
    async with app_of(evening).run_test() as pilot:
        for keys, online in (((), False), (("left",), True), ((), True), (("right",), False)):
            await until(lambda: not pilot.app.screen._busy)
            await pilot.press("h")
            await click(pilot, "Monster Boo  ")
            await see(pilot, "Friends are")
            await pilot.press(*keys, "enter")
            await see(pilot, NO_IROH if online else "Who is here")
            assert settings.load(home)[0].online == online
            await pilot.press(*(["enter"] if online else ["q", "l"]))
            await until(lambda: len(pilot.app.screen_stack) == 1)
