"""The page's screens that have no board."""

import pytest

from netcore.avatars import Avatar
from tests.support.phones.page_checks import axe_faults, layout_faults
from tests.support.phones.phone import LANDSCAPE, PORTRAIT
from tests.tui.rooms import as_guest, room_of
from tests.tui.web.fed_phone import fed_phone
from tests.tui.web.screen_frames import frame, people, review, room, states, welcome
from tests.tui.web.table_frames import USUAL, WIDE
from tui import locales
from tui.language import speaking
from tui.present.data import Line
from tui.present.game_pages import story_page
from tui.web.screens import WebText

WITH_A_KEYBOARD_OPEN = (360, 330)
_REFUSE_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error(); } })"


@pytest.fixture
def browser(network_and_browser):
    return network_and_browser[1]


def is_in_sight(locator):
    """Whether a finger would touch it, at its top and at its bottom."""
    return locator.evaluate("""(element) => {
      const { left, top, bottom } = element.getClientRects()[0];
      const isAt = (y) => element.contains(document.elementFromPoint(left + 9, y));
      return isAt(top + 4) && isAt(bottom - 4);
    }""")


def test_every_screen_fits_a_phone_in_german_with_wide_names(browser, tmp_path):
    faults = []
    with (
        speaking(locales.catalog("de")),
        fed_phone(browser, PORTRAIT, reduced_motion="reduce") as phone,
    ):
        for name, shown in states(WIDE, tmp_path):
            phone.show(shown)
            for width, height in (LANDSCAPE, PORTRAIT):
                phone.page.set_viewport_size({"width": width, "height": height})
                faults += [(name, width, fault) for fault in layout_faults(phone.page)]
            faults += [(name, fault) for fault in axe_faults(phone.page)]
    assert faults == []


def test_the_caution_is_in_sight_at_the_door_and_in_the_room(browser):
    with fed_phone(browser, PORTRAIT) as phone:
        phone.show(frame(welcome(USUAL)))
        assert is_in_sight(phone.page.get_by_text("which holds your cards"))
        phone.show(frame(room(as_guest(room_of(players=people(USUAL))))))
        assert is_in_sight(phone.page.locator(".chat-log").get_by_text("which knows their cards"))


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


def test_rules_open_at_the_goal_and_a_story_at_its_end(browser):
    with fed_phone(browser, PORTRAIT) as phone:
        phone.show(frame(room(as_guest(room_of(players=people(USUAL)))), "help"))
        assert is_in_sight(phone.page.get_by_text("Get rid of your cards"))
        assert not phone.page.get_by_text("What the keys do").is_visible()
        phone.show(frame(WebText(story_page(Line(f"<b>Turn {n}</b>") for n in range(99)))))
        assert is_in_sight(phone.page.get_by_text("<b>Turn 98</b>"))


def test_a_tap_on_a_turning_point_of_the_graph_goes_to_its_choice(browser, tmp_path):
    screen = review(USUAL, tmp_path)
    with fed_phone(browser, PORTRAIT) as phone:
        phone.show(frame(screen))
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
