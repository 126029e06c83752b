"""The page's screens that have no board."""

from dataclasses import replace
from time import monotonic

import pytest

from netcore.avatars import Avatar
from netcore.client.scenes import ChatLine, Countdown
from tests.support.phones.phone import DESKTOP
from tests.tui.rooms import as_guest, room_of
from tests.tui.web.fed_phone import fed_phone
from tests.tui.web.looks import UNDER_BARS, faults_of, is_in_sight
from tests.tui.web.screen_frames import frame, people, result, review, room, states, welcome
from tests.tui.web.table_frames import USUAL, WIDE, under_way
from tui import locales
from tui.language import speaking
from tui.present.data import Line
from tui.present.game_pages import story_page
from tui.web.screens import WebText

AUDITED = ("welcome", "six", "result", "review", "member")
WITH_A_KEYBOARD_OPEN = (360, 330)
_REFUSE_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error(); } })"


def guests_room(players, **changes):
    return as_guest(room_of(players=players, **changes))


def next_frame(screen, scene):
    screen.presenter.show(scene)
    screen.update(on_top=True)
    return frame(screen)


def test_every_screen_fits_in_german_with_wide_names(browser, tmp_path):
    with speaking(locales.catalog("de")):
        assert faults_of(browser, [*states(WIDE, tmp_path)], AUDITED) == []


def test_the_caution_is_in_sight_on_arrival_and_whenever_a_guest_changes_it(phone):
    phone.show(frame(welcome(USUAL)))
    assert is_in_sight(phone.page.get_by_text("which holds your cards"))
    players, chat = people(USUAL), (ChatLine(USUAL[0], "Who wants cake?"),)
    screen = room(guests_room(players[:2], chat=chat * 9))
    for here in range(2, 6):
        phone.show(next_frame(screen, guests_room(players[:here], chat=chat * 9 * (here - 1))))
        assert is_in_sight(phone.page.locator(".chat-log").get_by_text("which knows their cards"))


def test_a_countdown_leaves_the_line_for_chat_over_an_open_keyboard(browser):
    countdown = Countdown("game", WIDE, monotonic() + 3, True)
    with speaking(locales.catalog("de")), fed_phone(browser, WITH_A_KEYBOARD_OPEN) as phone:
        phone.show(frame(room(replace(guests_room(people(WIDE)), countdown=countdown))))
        line, told = (phone.page.locator(each).bounding_box() for each in ("input", ".next-step"))
        assert line["y"] + line["height"] <= told["y"]
        assert told["y"] + told["height"] <= WITH_A_KEYBOARD_OPEN[1]


@pytest.mark.parametrize("size", [UNDER_BARS, DESKTOP])
def test_chat_that_is_being_typed_never_becomes_commands(browser, size):
    with fed_phone(browser, size) as phone:
        page, screen = phone.page, room(guests_room(people(USUAL)[:2]))
        phone.show(frame(screen))
        page.keyboard.type("tI ")
        phone.show(next_frame(screen, guests_room(people(USUAL))))
        page.keyboard.type("am ")
        phone.show((table := under_way(USUAL, "boo")).frame())
        page.keyboard.type("b")
        phone.lose_link()
        page.keyboard.type("ack")
        assert page.input_value("input") == "I am back"
        phone.show(frame(screen, "score"))  # which has no chat
        page.keyboard.type(" q\n")
        phone.show(table.frame())
        page.keyboard.type("bt\n")
        phone.wait_until(lambda: "say" in phone.taps)
        assert (phone.taps, phone.values) == (["boo", "say"], {"text": "I am back"})


def test_the_focus_stays_as_frames_come_or_else_nearby(phone):
    page, players = phone.page, people(USUAL)
    phone.show(frame(screen := room(guests_room(players))))
    page.focus(member := '[data-action="member:' + (players[-1].handle or USUAL[-1]) + '"]')
    players = (*players[:2], players[-1], *players[2:-1])
    phone.show(next_frame(screen, guests_room(players)))
    assert page.is_visible(f"{member}:focus")
    page.focus('[data-action="ready"]')
    ready = (players[0], replace(players[1], ready=True), *players[2:])
    for here in (ready, ready[:-1]):
        phone.show(next_frame(screen, guests_room(here)))
    page.keyboard.press("Tab")
    assert page.is_visible('[data-action="unready"]:focus')

    talked = (screen := result(USUAL, "boo")).shown
    screen.shown = replace(talked, chat=(), next_game="")
    phone.show(frame(screen))
    page.focus('[data-action="review"]')
    screen.shown = talked
    phone.show(frame(screen))
    assert page.is_visible('[data-action="review"]:focus')


@pytest.mark.parametrize("has_storage", [True, False])
def test_the_welcome_remembers_a_monster_if_it_may_and_gives_no_taken_one(browser, has_storage):
    screen = welcome(USUAL)
    shown = screen.shown
    shape = max(at for at, look in enumerate(shown.shapes) if look.free)
    taken = next(look for look in shown.colours if not look.free)
    assert shape != shown.avatar.shape
    with fed_phone(browser, WITH_A_KEYBOARD_OPEN) as phone:
        page = phone.page
        if not has_storage:
            page.evaluate(_REFUSE_STORAGE)
        phone.show(frame(screen))
        page.get_by_label(shown.shapes[shape].label).press("Enter")
        page.get_by_label(taken.label).press("Enter")
        page.get_by_text("Someone in the room has that one.").wait_for()
        page.get_by_role("textbox").fill("Kim")
        page.get_by_role("button", name="Let's play!").tap()
        phone.wait_until(lambda: phone.taps == ["join"])
        newcomer = screen.presenter.act("", "join", phone.values).result
        assert newcomer == ("Kim", Avatar(shape, shown.avatar.colour))

        phone.show(frame(welcome(USUAL)))
        picked = page.get_by_label(shown.shapes[shape].label).get_attribute("aria-pressed")
        remembered = (page.get_by_role("textbox").input_value(), picked)
        assert remembered == (("Kim", "true") if has_storage else ("", "false"))


def test_rules_open_at_the_goal_and_a_story_at_its_end_and_both_show_that_there_is_more(phone):
    page = phone.page
    phone.show(rules := frame(room(guests_room(people(USUAL))), "help"))
    assert is_in_sight(page.get_by_text("Get rid of your cards"))
    assert not page.get_by_text("What the keys do").is_visible()
    assert "bottom bar" not in rules and "Choose a name" not in rules
    page.wait_for_selector(".more-below")
    page.keyboard.press("End")
    page.wait_for_selector(".more-below", state="detached")
    phone.show(frame(WebText(story_page(Line(f"<b>Turn {n}</b>") for n in range(99)))))
    assert is_in_sight(page.get_by_text("<b>Turn 98</b>"))
    page.wait_for_selector(".page[data-above]:not([data-below])")


def test_a_tap_on_a_turning_point_of_the_graph_goes_to_its_choice(phone, tmp_path):
    phone.show(frame(screen := review(USUAL, tmp_path)))
    phone.page.locator(".graph").get_by_text("2").tap()
    phone.wait_until(lambda: phone.taps == ["choice"])
    screen.presenter.act("", "choice", phone.values)
    assert screen.presenter.chosen == screen.shown.turning_points[1]


def test_two_guests_who_pick_one_monster_get_in_and_one_changes_their_name(house):
    host = house.host("host boo --plain")
    robin, kim = house.phone(host.link), house.phone(host.link)
    robin.wait_for("welcome")
    name = robin.page.get_by_role("textbox")
    for typed, problem in ((" ", "A name needs a letter"), ("x" * 17, "That is too long")):
        name.fill(typed)
        robin.tap("join")
        robin.page.get_by_text(problem).wait_for()
        assert name.input_value() == typed
    kim.wait_for("welcome")
    robin.join("Robin")
    kim.join("Kim").page.get_by_text("you have the nearest free one").wait_for()

    kim.tap(next(each["action"] for each in kim.shown["members"] if each["name"] == "Kim"))
    kim.tap("name")
    kim.wait_for("form")
    kim.page.get_by_role("textbox").last.fill("<i>Kit</i>")
    kim.page.keyboard.press("Enter")
    robin.page.locator(".member", has_text="<i>Kit</i>").wait_for()
