"""A phone keeps its seat through all that befalls phones, and its row until the next evening."""

import json
import os

from tests.support.phones.keyboard import ByShortcuts
from tests.support.phones.outcomes import assert_shows_the_winner, finished_game
from tests.support.processes import run_here
from tui.present.keys import leave_key
from tui.present.page_words import page_words
from tui.present.presenter import TOO_LATE

BOO = "host boo --option length=short --players 2 --auto normal --turn-clock 0 --boo-window 60"
SILENCE = float(os.environ.get("PHONE_SILENCE", 0))  # seconds in which no packet is even refused
NAME = "<img src=x>&lt"
CHAT = "<img src=x onerror=alert(1)></p><b>hi"
PORT = 8377


def at_its_turn(phone, *, with_a_card=False):
    """Play on until a card is to be laid, and give the step and the zones."""

    def is_there():
        is_turn = phone.kind == "table" and phone.shown["board"]["cue"]
        return is_turn and (phone.wanted.startswith("pile:") or not with_a_card)

    phone.play(until=is_there)
    phone.wait_until(lambda: phone.place_of(phone.wanted), "the table")
    return position(phone)


def position(phone):
    return phone.shown["step"], phone.shown["board"]["zones"]


def rows(phone):
    return sorted((each["name"], each["score"]) for each in phone.shown["members"])


def taps(phone):
    return [message for message in phone.sent if message["type"] == "tap"]


def test_a_game_of_boo_through_a_reload_a_double_tap_an_outage_and_a_second_tab(house):
    host = house.host(BOO)
    phone = house.phone(host.link).join("Ben")
    assert not phone.evaluate("() => isSecureContext")

    before = at_its_turn(phone, with_a_card=True)
    phone.frame = None
    phone.page.reload()
    phone.wait_for("table")
    assert position(phone) == before

    count = len(taps(phone))
    phone.touch_twice(*phone.wait_until(lambda: phone.place_of(phone.wanted)))
    phone.wait_until(lambda: position(phone) != before, "the card to be laid")
    assert len(taps(phone)) == count + 1

    before, lost = at_its_turn(phone), page_words()["link_lost"]
    phone.may_lose_link = True
    with house.cut_off(host.link, silently=bool(SILENCE)):
        phone.wait_until(lambda: lost in phone.text, "word of the outage")
        phone.check()
        phone.pause(SILENCE * 1000)
        phone.frame = None
    phone.wait_for("table")
    phone.wait_until(lambda: lost not in phone.text, "the end of the outage")
    assert position(phone) == before and len(phone.sockets) > 2

    tab = house.tab(phone.page.context, host.link)
    tab.wait_for("table")
    assert position(tab) == before
    phone.wait_until(lambda: phone.is_drawn("ended"), "the first tab to give way")
    phone.check()
    tab.play()
    report, _ = finished_game(house, host)
    assert_shows_the_winner(tab, "Ben", report)
    assert [player["name"] for player in report["players"]].count("Ben") == 1
    assert report["removed"] == []


def test_a_press_that_began_on_a_prompt_that_has_gone_does_nothing(house):
    """A pile is held down for a whole round, which is played by keys.

    The events are made up, since a real mouse gives no click if the pile has a new Monster by then.
    """
    player = house.desktop(house.host(BOO).link, ByShortcuts, reduced_motion="reduce").join("Ben")
    step, _ = at_its_turn(player, with_a_card=True)
    player.button(pile := player.wanted).dispatch_event("pointerdown")
    player.play(until=lambda: player.shown["step"] != step)
    before = at_its_turn(player, with_a_card=True)
    player.button(pile).dispatch_event("click", {"detail": 1})
    player.wait_until(lambda: str(TOO_LATE) in player.text, "the refusal")
    assert (taps(player)[-1]["action"], taps(player)[-1]["step"]) == (pile, step)
    assert position(player) == before


def test_the_next_evening_a_phone_has_its_row_and_names_and_chat_stay_text(house):
    host = house.host("host terrible --room Friday --players 2 --auto normal", port=PORT)
    phone = house.phone(host.link).join(NAME)
    phone.wait_for("table")
    phone.may_lose_link = True
    phone.page.keyboard.press(leave_key())
    phone.tap("resign")
    phone.wait_until(lambda: phone.kind != "question")
    finished_game(house, host)
    phone.page.close()
    assert host.finish() == 0

    host = house.host("room Friday --plain", port=PORT)
    phone = house.tab(phone.page.context, host.link)
    assert phone.wait_for("welcome")["name"] == NAME
    phone.tap("join")
    phone.wait_for("room")
    phone.wait_until(lambda: rows(phone) == [(NAME, "0/1"), ("Ada", "1/1")], "the score to arrive")

    host.type(f"say {CHAT}")
    phone.wait_until(lambda: CHAT in phone.text and NAME in phone.text, "the chat")
    assert phone.page.locator("img[src=x], b:text-is('hi')").count() == 0
    (room,) = map(json.loads, run_here(house.folder / "Ada", "rooms", "--json").stdout.splitlines())
    assert sorted(row["name"] for row in room["standings"]) == [NAME, "Ada"]
