"""The screen with the QR code, on links and in windows that a real door cannot be made to have."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from rich.console import Console

from netcore.avatars import Avatar
from netcore.client.scenes import Countdown, Scope
from netcore.link.words import WORDS
from tests.tui.app.camera import DARK_TERMINAL, LIGHT_TERMINAL, scan
from tests.tui.app.driver import player, see, show, showing, strips, text
from tests.tui.rooms import LINK, SIXTEEN, room_of, web_door
from tui.present.qr_code import LIGHT, QUIET_ZONE

pytestmark = pytest.mark.virtual_time

LONGEST_WORDS = "-".join([max(WORDS, key=len)] * 4)
LONGEST_IPV4 = f"http://192.168.178.123:65535/#{LONGEST_WORDS}"
LONGEST_IPV6 = f"http://[2001:0db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:65535/#{LONGEST_WORDS}"
FIVE = [player(name, kept_by="Ada") for name in SIXTEEN[:5]]


@asynccontextmanager
async def phones(home, links, *guests, size=(80, 24), **settings):
    async with showing(home, room_of(*guests), size=size) as pilot:
        pilot.app.change_settings(**settings)
        pilot.app.lifecycle.web.door = web_door(links)
        await pilot.press("a")
        await pilot.pause(0.1)
        yield pilot


def scanned(app, terminal=DARK_TERMINAL):
    console = Console(color_system="truecolor", force_terminal=True)
    return scan("\n".join(strip.render(console) for strip in strips(app)), terminal, app.size)


def words_in(app):
    return "".join(c for c in text(app) if c not in " \n▀▄█")


@pytest.mark.parametrize("link", [LINK, LONGEST_IPV4, LONGEST_IPV6])
async def test_any_link_fits_80x24_with_its_quiet_zone_the_warning_and_five_guests(home, link):
    async with phones(home, {link: "wlan0"}, *FIVE) as pilot:
        screen = pilot.app.screen
        assert scanned(pilot.app) == link
        code, border = screen.shown.code, {LIGHT}
        for rows in (code, list(zip(*code, strict=True))):
            assert {m for row in (*rows[:QUIET_ZONE], *rows[-QUIET_ZONE:]) for m in row} == border
        assert screen.query_one("#code").region in screen.query_one("#page").region
        for words in (link, "knows the phones' cards", "could read them", *SIXTEEN[:5], "Esc back"):
            assert words.replace(" ", "") in words_in(pilot.app)


async def test_a_narrow_window_has_the_code_and_below_it_the_link(home):
    async with phones(home, {LONGEST_IPV4: "wlan0"}, size=(46, 22)) as pilot:
        assert scanned(pilot.app) == LONGEST_IPV4
        await see(pilot, "↓ the link")
        await pilot.press("down")
        await pilot.pause(0.1)
        assert LONGEST_IPV4 in words_in(pilot.app) and "phones'cards" in words_in(pilot.app)


@pytest.mark.parametrize(
    ("link", "size", "characters"), [(LONGEST_IPV6, (46, 22), "unicode"), (LINK, (80, 24), "ascii")]
)
async def test_a_code_that_cannot_scan_gives_way_until_the_window_grows(
    home, link, size, characters
):
    async with phones(home, {link: "wlan0"}, size=size, characters=characters) as pilot:
        await see(pilot, "Make this window larger")
        assert link in words_in(pilot.app) and scanned(pilot.app) is None
        await pilot.resize_terminal(120, 44)
        await see(pilot, "Point a phone's camera")
        assert scanned(pilot.app) == link
        assert text(pilot.app).isascii() == (characters == "ascii")


async def test_ascii_without_colour_scans_on_the_terminal_that_the_theme_names(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    how = {"size": (120, 44), "characters": "ascii", "theme": "light"}
    async with phones(home, {LINK: "wlan0"}, **how) as pilot:
        assert scanned(pilot.app, LIGHT_TERMINAL) == LINK


async def test_it_follows_the_network_the_words_and_the_arrivals_until_a_countdown(home):
    by_cable = LINK.replace("192.0.2.7", "198.51.100.7")
    async with phones(home, {LINK: "wlan0", by_cable: "eth0"}) as pilot:
        app, door = pilot.app, pilot.app.lifecycle.web.door
        await see(pilot, "Nobody has come yet")
        await pilot.press("n", "c")
        await see(pilot, "eth0")
        assert app.clipboard == by_cable
        app.clear_notifications()

        door.links = {}
        show(pilot, room_of(player("Ben", kept_by="Ada", ready=True), player("Moth", bot=True)))
        await see(pilot, "Ben ✓")
        assert scanned(app) is None and "Moth" not in text(app)
        door.links = {LONGEST_IPV4: Scope.THIS_MACHINE}
        show(pilot, room := room_of(player("Cy")))
        await see(pilot, "Phones cannot reach this")
        assert scanned(app) == LONGEST_IPV4

        show(pilot, replace(room, countdown=Countdown("ab", ("Ada", "Cy"), 10**9, True)))
        await see(pilot, "Starting in")


@pytest.mark.parametrize("size", [(80, 24), (46, 22)])
async def test_the_room_shows_the_key_and_says_who_knows_the_cards_of_five_guests(home, size):
    async with showing(home, room_of(), size=size) as pilot:
        await see(pilot, "A Add phones")
        assert size != (80, 24) or "A add phones" in text(pilot.app).splitlines()[-1]
        show(pilot, room_of(*FIVE))
        await see(pilot, "├ Everyone but Ada is a")
        await see(pilot, "cards.")
        show(pilot, room_of(*FIVE, player("Ben")))
        await see(pilot, f"├ {SIXTEEN[0]},")
        await see(pilot, "cards.")


async def test_a_name_in_the_rooms_list_takes_the_colour_that_its_guest_has_chosen(home):
    def colours():
        pieces = (piece for strip in strips(pilot.app) for piece in strip)
        return {piece.style.color for piece in pieces if piece.text.strip() == "Pia"}

    async with showing(home, room_of(player("Pia", avatar=Avatar(0, 0)))) as pilot:
        await see(pilot, "Pia")
        (first,) = colours()
        show(pilot, room_of(player("Pia", avatar=Avatar(0, 1))))
        await pilot.pause(0.1)
        assert len(colours()) == 1 and first not in colours()
