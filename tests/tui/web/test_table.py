"""The page's table and Monster Boo's board, fed with frames."""

import json
from itertools import product

import pytest

from netcore.client.scenes import ChatLine, Dilemma, Pause, Presence, Stall, Taunt
from tests.support.graveyard import registered
from tests.support.phones.phone import PORTRAIT
from tests.tui.web import table_frames as tables
from tests.tui.web.fed_phone import fed_phone
from tests.tui.web.looks import LOOKS, faults_of, is_in_sight
from tests.tui.web.table_frames import NOW, USUAL, WIDE, under_way
from tui import locales
from tui.language import speaking

AUDITED = ("away", "watching")
LONG = ("Maximiliane-Luis", "Großmutter Hilde", "Johann-Sebastian", "Anna-Katharina M", *USUAL[4:])
_BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


def places(phone):
    moves = ('[data-action="boo"]', '[data-action="card:0"]', '[data-zone="pile:0"]')
    return [phone.page.locator(each).bounding_box() for each in moves]


def test_every_state_fits_in_german_with_six_wide_names(browser, tmp_path):
    places_of_boo = set()

    def note_boo(page, size):
        boxes = page.eval_on_selector_all('[data-action="boo"]', _BOXES)
        places_of_boo.update((size, *box.values()) for box in boxes)
        return []

    with speaking(locales.catalog("de")), registered():
        frames = [*tables.states(WIDE), *tables.past_states(WIDE, tmp_path)]
        frames.append(("plain", tables.plain_game(WIDE).frame()))
        assert faults_of(browser, frames, AUDITED, note_boo) == []
    assert len(places_of_boo) == len({size for size, _ in LOOKS})


@pytest.mark.parametrize("names", [USUAL, LONG], ids=["short names", "long names"])
def test_seats_stay_put_and_no_bubble_covers_a_monster(phone, names):
    table, page = under_way(names, "play"), phone.page
    phone.show(table.frame())
    monsters = page.eval_on_selector_all(".boo-far .seat .monster", _BOXES)
    frame = json.loads(table.frame())
    for seat in frame["screens"][0]["shown"]["board"]["seats"]:
        seat |= {"standing": "28", "speech": "Who wants cake? " * 9}
        seat["presence"] = {"text": "away 1:30", "tone": "bad", "speaker": ""}
    phone.show(json.dumps(frame))
    assert page.eval_on_selector_all(".boo-far .seat .monster", _BOXES) == monsters
    bubbles = page.eval_on_selector_all(".bubble > bdi", _BOXES)
    assert len(bubbles) == 6
    for one, other in product(bubbles, monsters):
        edges = (("left", "right"), ("top", "bottom"))
        assert any(one[end] <= other[start] or other[end] <= one[start] for start, end in edges)


def test_notices_are_whole_and_stay_put_away_until_there_is_a_new_one(phone):
    page = phone.page
    with speaking(locales.catalog("de")):
        phone.show((table := tables.Table(LONG, "play")).frame())
        assert [is_in_sight(each) for each in page.locator(".notice").all()] == [True, True]
        page.tap(".notices")
        phone.show(table.frame(turn_ends=NOW + 9))
        assert is_in_sight(page.locator(".seat-name").first)
        page.get_by_role("button", name="Notices").press("Enter")
        assert page.is_visible(".notices")
        page.get_by_role("button", name="Notices").press("Enter")
        phone.show(table.frame(pause=Pause(0, NOW + 9)))
    assert page.is_visible('.notices [data-action="pause"]') and phone.taps == []


def test_a_table_that_the_rules_cover_calls_the_player_back_to_shout(house):
    host = house.host("host boo --auto normal --turn-clock 0 --boo-window 60 --players 2")
    phone = house.phone(host.link, reduced_motion="reduce").join("Ben")
    phone.play(until=lambda: phone.kind == "table" and phone.shown["board"]["urgent"])
    question = phone.shown["board"]["headline"]["text"]
    phone.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }")
    phone.tap("help")
    phone.wait_for("text")
    assert question in phone.button("uncover").inner_text()
    assert phone.evaluate("window.buzzes") > 0
    phone.tap("uncover")
    phone.wait_for("table")
    phone.page.keyboard.press("m")
    phone.tap("leave")
    phone.wait_for("question")
    phone.tap("uncover")
    assert phone.wait_for("table")["board"]["urgent"]


def test_a_notice_moves_nothing_and_brings_its_button(phone):
    table = under_way(USUAL, "play")
    phone.show(table.frame())
    before = places(phone)
    phone.show(table.frame(players=table.changed(1, presence=Presence.AWAY, waited_until=NOW + 9)))
    assert places(phone) == before and phone.page.is_visible('[data-action="wait"]')
    phone.show(table.frame(pause=Pause(0, NOW + 9)))
    assert places(phone) == before
    phone.page.get_by_role("button", name="play on").tap()
    phone.wait_until(lambda: phone.taps == ["pause"])


def test_the_caution_and_the_check_words_stay_until_the_first_turn(phone):
    table = tables.Table(USUAL, "boo").do("pass")
    phone.show(table.frame())
    notices = phone.page.inner_text(".notices")
    assert "knows their cards" in notices and "otter lamp pepper violin" in notices
    phone.show(under_way(USUAL, "boo").frame())
    assert not phone.page.locator(".notices").count()


def test_a_stand_in_is_sent_away_by_a_button(phone):
    table = under_way(USUAL, "play")
    phone.show(table.frame(players=table.changed(0, stand_in=True), ask=None))
    assert "Tap “Play on yourself”" in phone.page.inner_text(".notices")
    assert phone.page.inner_text(".headline") == "A bot plays for you."
    assert "a key" not in table.frame(players=table.changed(0, stand_in=True))
    phone.page.get_by_role("button", name="play on yourself").tap()
    phone.wait_until(lambda: phone.taps == ["play_on"])


def test_a_dilemma_is_put_at_once_and_taken_back(phone):
    table = under_way(USUAL, "play")
    phone.show(table.frame(dilemma=Dilemma(Stall.OWED, USUAL[1:2])))
    assert "no word from Grandma" in phone.page.get_by_role("dialog").inner_text()
    phone.show(table.frame())
    assert not phone.page.get_by_role("dialog").count()


def test_typed_chat_is_unread_until_opened_and_boo_is_in_its_sheet(phone):
    table, markup = under_way(USUAL, "boo"), "<b>Kim</b> (lies"
    phone.show(table.frame())
    phone.show(table.frame(chat=(ChatLine("Kim", Taunt.THREAT), ChatLine("Papa", markup))))
    assert phone.page.locator(".bubble").all_inner_texts() == ["Fear me!", markup]
    assert phone.page.get_attribute("[data-unread]", "data-unread") == "1"
    phone.page.tap("[data-unread]")
    sheet = phone.page.get_by_role("dialog")
    assert f"Papa: {markup}" in sheet.inner_text()
    sheet.locator('[data-action="boo"]').tap()
    phone.wait_until(lambda: phone.taps == ["boo"])
    phone.page.keyboard.press("Escape")
    assert not phone.page.locator("[data-unread]").count()


def test_a_verdict_is_acted_out_once_and_keeps_its_secret_until_the_card_turns(browser):
    before, after = tables.before_and_at_a_verdict(USUAL)
    with fed_phone(browser, PORTRAIT, reduced_motion="reduce") as phone:
        page, reveal = phone.page, phone.page.locator(".boo-reveal")
        phone.show(after)  # as after a reload
        assert not reveal.count() and "LIE!" in page.inner_text(".board")
        page.clock.install(time=0)
        page.clock.pause_at(60)
        phone.show(before)
        phone.show(after)
        assert reveal.is_visible() and "LIE!" not in page.inner_text(".board")
        page.tap('[data-action="card:0"]')
        phone.wait_until(lambda: phone.taps == ["card:0"])
        page.clock.run_for(1000)
        assert "LIE!" in reveal.inner_text() and "takes the pile" in reveal.inner_text()
        reveal.tap()
        page.clock.run_for(10)
        assert not reveal.count()


def test_space_passes_after_a_click_on_boo(phone):
    phone.show(under_way(USUAL, "boo").frame())
    phone.page.click('[data-action="boo"]', position={"x": 9, "y": 9})
    phone.page.keyboard.press("Space")
    phone.wait_until(lambda: len(phone.taps) == 2)
    assert phone.taps == ["boo", "pass"]


def test_a_screen_readers_click_needs_no_press(phone):
    phone.show(under_way(USUAL, "boo").frame())
    phone.page.dispatch_event('[data-action="boo"]', "click", {"detail": 1})
    phone.wait_until(lambda: phone.taps == ["boo"])


def test_a_pile_that_takes_no_card_tells_what_it_is(phone):
    phone.show(under_way(USUAL, "boo").frame())
    pile = phone.page.locator('[data-zone="pile:1"]')
    pile.tap()
    name = pile.get_by_role("img").first.get_attribute("aria-label")
    assert name in phone.page.inner_text(".note") and phone.taps == []
