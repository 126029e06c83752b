"""What a room shows of being online."""

from dataclasses import replace

import pytest

from netcore.client import flows
from netcore.client.scenes import (
    OnlineStatus,
    Quality,
    Reach,
    RoomScene,
)
from netcore.phrases import phrase
from netcore.table.terms import Terms
from tests.support.sessions import scene
from tests.tui.app.driver import (
    click,
    player,
    seated,
    see,
    show,
    showing,
    text,
)
from tests.tui.rooms import NEAR, SEVEN, room_of

GOING = OnlineStatus(())
NO_IROH = "Online play needs iroh"  # how going online ends on a network in memory
OFFLINE = replace(GOING, reach=Reach.OFFLINE, trouble=phrase("No relay answers."))


pytestmark = pytest.mark.virtual_time


async def test_a_room_goes_online_only_after_a_yes(home, evening):
    ada = evening.start("Ada", flows.host(Terms(), flows.Hosting()))
    await scene(ada, RoomScene, lambda room: room.can_go_online)
    async with seated(home, ada) as pilot:
        await pilot.press("g", "g")
        await see(pilot, "Uses iroh")
        assert not ada.scene.notice, "a held key agrees to nothing"
        await pilot.press("y")
        await see(pilot, NO_IROH)


async def test_the_room_leads_with_whichever_invite_works(home):
    async with showing(home, room_of(online=GOING, online_invite=SEVEN)) as pilot:
        for shown in ("going online", f"monsterboo join {SEVEN}", "see your address"):
            await see(pilot, shown)
        show(pilot, room_of(online=OFFLINE, online_invite=SEVEN))
        for shown in ("offline", NEAR, "No relay answers."):
            await see(pilot, shown)


async def test_links_keys_and_relays_are_shown_only_under_more(home):
    ben, details = player("Ben", link=Quality(False, 120)), ("relayed 120 ms", "of Ben", "relays")
    async with showing(home, room_of(ben, online=GOING, online_invite=SEVEN)) as pilot:
        await see(pilot, "Ben")
        assert not [each for each in details if each in text(pilot.app)]
        await pilot.press("m")
        await click(pilot, "Details")
        for shown in details:
            await see(pilot, shown)
