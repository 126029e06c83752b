"""The duel's board on the page, fed with frames."""

from netcore.games.terrible import Kind
from tests.games.tables import DuelTable
from tests.tui.duels import duel_asking
from tests.tui.web.duel_frames import HAND, Duel, states
from tests.tui.web.looks import LOOKS, faults_of
from tests.tui.web.table_frames import USUAL, WIDE, past_states
from tui import locales
from tui.games.terrible.words import card_text
from tui.language import speaking

AUDITED = ("largest hand",)
ACTING = "[data-action=confirm], [data-action=counter], [data-action=break]"
SLOW_SECOND_TAP = 400  # milliseconds: too long for the page to take it for a double tap
_BROKEN_NAMES = """() => [...document.querySelectorAll(".duel-playing .duel-hand .card-words")]
  .filter((name) => name.offsetHeight === 0 || name.offsetHeight > 24)
  .map((name) => `${name.textContent} cannot be read`)"""
_PLACES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


def card_in(phone, zone, kind):
    return phone.page.locator(f'[data-zone="{zone}"] button:has([data-face="{kind.value}"])')


def test_every_state_fits_in_german_and_the_buttons_keep_their_places(browser, tmp_path):
    places = set()

    def broken_names(page, _size):
        places.update(page.eval_on_selector_all(ACTING, _PLACES))
        return page.evaluate(_BROKEN_NAMES)

    with speaking(locales.catalog("de")):
        frames = [*states(WIDE), *past_states(WIDE, tmp_path, "v2/terrible")]
        assert faults_of(browser, frames, AUDITED, broken_names) == []
    assert len(places) == len({size for size, _ in LOOKS})


def test_no_second_tap_plays_a_card_but_a_key_does(phone):
    table = Duel(USUAL, DuelTable.of_16(HAND).view(0))
    phone.show(table.frame())
    (card := card_in(phone, "hand:0", Kind.FIREBALL)).tap()
    phone.wait_until(lambda: phone.taps)
    phone.show(table.do(*phone.taps).frame())
    assert card_text(Kind.FIREBALL) in phone.page.inner_text('[data-zone="middle"]')
    phone.page.wait_for_timeout(SLOW_SECOND_TAP)
    card.tap()
    card.press("Enter")
    phone.page.tap('[data-action="end"]')
    phone.wait_until(lambda: "end" in phone.taps)
    assert phone.taps == [f"card:{Kind.FIREBALL.value}", f"confirm:{Kind.FIREBALL.value}", "end"]


def test_the_arrow_keys_keep_the_chosen_card_in_sight_and_in_focus(phone):
    table = Duel(USUAL, duel_asking("divine").view(), check_words="otter-lamp-pepper-violin")
    phone.show(table.choose(0).frame())
    card_in(phone, "options", Kind.TERRIBLE_MONSTER).focus()
    phone.show(table.do("previous").frame())
    last = phone.page.locator(":focus")
    assert last.inner_text() == Kind.WARD.printed
    assert last.bounding_box()["y"] + 44 <= phone.page.locator(".dock").bounding_box()["y"]


def test_any_card_tells_what_it_does(phone):
    duel = DuelTable.of_16("Ward", "Haste", monsters=("", "Mirror Wall"), chips=(1, 0))
    duel.do("end")
    duel.play("Haste")
    phone.show(Duel(USUAL, duel.view(0)).frame())
    for zone, kind in (("hand:0", Kind.WARD), ("monsters:1", Kind.MIRROR_WALL)):
        card_in(phone, zone, kind).tap()
        assert card_text(kind) in phone.page.inner_text(".note")
    assert phone.taps == []


def test_a_hand_that_the_options_cover_can_be_looked_through(phone):
    duel = DuelTable.of_16("Divination, Ward")
    duel.play("Divination")
    phone.show(Duel(USUAL, duel.view(0)).frame())
    phone.page.tap('button[data-zone="hand:0"]')
    assert card_text(Kind.WARD) in phone.page.get_by_role("dialog").inner_text()


def test_a_hit_is_acted_out_once_and_not_after_a_reload(phone):
    duel = DuelTable.of_16("Fireball, Ward", life=(1, 4), monsters=("", "Cute Beast"), plays=1)
    table = Duel(USUAL, duel.view(0))
    phone.show(table.frame())
    duel.play("Fireball")  # which ends the turn, so that their monster strikes too
    table.view = duel.view(0)
    phone.show(table.frame())
    assert phone.page.text_content('[data-key="seat:0"] .duel-damage') == "-1"
    assert phone.page.is_visible(".duel-knockout.duel-fresh")
    phone.show(Duel(USUAL, duel.view(0)).frame())
    assert phone.page.is_visible(".duel-knockout")
    assert not phone.page.locator(".duel-damage, .duel-missile, .duel-fresh").count()
