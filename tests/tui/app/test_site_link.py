"""An online room's link to the site, in the app and in line mode."""

from dataclasses import replace

import pytest

from netcore.address import RelayUrl
from netcore.client.scenes import OnlineStatus, Reach
from netcore.errors import Problem
from netcore.link.words import WORDS, check_word
from netcore.storage import settings
from tests.tui.app.camera import DARK_TERMINAL, LIGHT_TERMINAL, scan
from tests.tui.app.driver import player, see, show, showing, text
from tests.tui.app.test_phones import FIVE, scanned, words_in
from tests.tui.rooms import ONLINE, SEVEN, SITE, as_guest, online_room, room_of
from tui.lifecycle import Lifecycle
from tui.plain.room_conversation import RoomConversation

pytestmark = pytest.mark.virtual_time

LINK = f"{SITE}#{SEVEN}"
OTHER_SEVEN = "-".join([*WORDS[:6], check_word(WORDS[:6])])


def by(relays):
    return OnlineStatus(RelayUrl.parse_list(relays), Reach.ONLINE)


def with_site(home, room, site=SITE):
    settings.change(home, site=site)
    return showing(home, room)


@pytest.mark.parametrize("length", [106, 107, 134])
async def test_a_link_of_up_to_134_characters_scans_at_80x24(home, length):
    tail = f"/#{SEVEN}@https://relay.example.org"
    link = "https://example.org/".ljust(length - len(tail), "x") + tail
    room = online_room(*FIVE, online=by("https://relay.example.org"))
    async with with_site(home, room, link.partition("#")[0]) as pilot:
        await pilot.press("l", "c")
        await pilot.pause(0.1)
        pilot.app.clear_notifications()
        await pilot.pause(0.1)
        assert scanned(pilot.app) == scanned(pilot.app, LIGHT_TERMINAL) == link
        assert pilot.app.clipboard == link and link in words_in(pilot.app)


async def test_the_room_shows_the_link_and_its_code_follows_the_words(home):
    async with with_site(home, online_room()) as pilot:
        for shown in (f"monsterboo join {SEVEN}", LINK, "L Invite by link"):
            await see(pilot, shown)
        await pilot.press("l")
        show(pilot, online_room(player("Ben"), online_invite=OTHER_SEVEN))
        await see(pilot, "Ben")
        assert scanned(pilot.app) == f"{SITE}#{OTHER_SEVEN}"
        show(pilot, as_guest(online_room(player("Ben"))))
        await see(pilot, "no invite yet")
        assert scanned(pilot.app) is None


async def test_the_host_is_told_of_a_relay_that_browsers_refuse_while_that_is_so(home):
    async with with_site(home, room := online_room(online=by("http://192.0.2.7:3340"))) as pilot:
        await see(pilot, "Browsers cannot join")
        await pilot.press("l")
        await see(pilot, "Let friends scan")
        assert "http://192.0.2.7:3340isnothttps" in words_in(pilot.app)
        await pilot.press("escape")
        show(pilot, replace(room, online=ONLINE))
        await pilot.pause(0.1)
        assert "Browsers cannot join" not in text(pilot.app)


@pytest.mark.parametrize(
    ("room", "site", "why"),
    [
        (online_room(), None, "no site to link to"),
        (room_of(), SITE, "Go online first"),
        (as_guest(online_room(player("Ben"))), SITE, "Only the host"),
    ],
)
async def test_there_is_no_link_without_a_site_or_the_seven_words(home, room, site, why):
    async with with_site(home, room, site) as pilot:
        assert "example.org" not in text(pilot.app) and "by link" not in text(pilot.app)
        assert why in pilot.app.screen.shown.action("link").refusal


async def test_line_mode_prints_the_link_and_draws_its_code_either_way_round(home, evening):
    settings.change(home, site=SITE)
    said, lifecycle = [], Lifecycle(await evening.host(), home)
    lifecycle.session._client.feed.show(online_room())
    room = RoomConversation(lambda *lines: said.extend(lines), lifecycle)
    room.follow(room_of())
    news = room.follow(online_room())
    assert LINK in news and "Type link to draw a code to scan." in news
    for terminal in (DARK_TERMINAL, LIGHT_TERMINAL):
        said.clear()
        await room.execute("link", "", bool)
        assert LINK in said and scan("\n".join(said[-24:]), terminal) == LINK
    settings.change(home, site=None)
    with pytest.raises(Problem, match="no site to link to"):
        await room.execute("link", "", bool)
