"""The replay on a phone, in a saved page and in a guest's."""

from random import Random

import pytest

from netcore.avatars import by_name
from netcore.platform.home import Home
from netcore.platform.log_files import load_replay
from tests.support.browser import opened
from tests.support.fast_group import fast_group
from tests.support.logs import bots_at, fixture, written
from tests.support.phones.page_checks import check, layout_faults
from tests.support.phones.phone import DESKTOP, LANDSCAPE, PORTRAIT
from tests.tui.web.fed_phone import fed_phone
from tests.tui.web.saved_page import after
from tui import locales
from tui.present.replay_page import SavedReplayPresenter
from tui.web.frames import ScreensMessage, Tap, encode
from tui.web.past_games import WebReplay
from tui.web.replay_page import render
from tui.wiring import new_workers

NAMES = ("Ada", "Benedikt", "Grandma Josefine", "Maximiliane", "Dot", "Christopher Robb")
TOUCH = {"has_touch": True, "reduced_motion": "reduce"}

# Steps through the game, and gives what is wrong at any stop.
STOP_BY_STOP = """() => {
  const one = (selector) => document.querySelector(selector), faults = new Set();
  const places = () => [...one(".controls").children].map((each) => each.getBoundingClientRect());
  const atFirst = JSON.stringify(places());
  for (let at = 0; at <= Number(one(".timeline input").max); at++) {
    if (JSON.stringify(places()) !== atFirst) faults.add(`the controls have moved at ${at}`);
    for (const part of [one(".caption"), one(".board-area")]) {
      const over = part.scrollHeight - part.clientHeight;
      if (over > 1) faults.add(`${part.className} hides ${over} pixels at ${at}`);
    }
    for (const each of one(".replay").querySelectorAll(":not(svg, svg *)")) {
      const hasText = [...each.childNodes].some((node) => node.nodeValue?.trim());
      if (hasText && each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 12) {
        faults.add(`${each.className} has small text`);
      }
    }
    one("[data-action=next]").click();
  }
  return [...faults];
}"""
STATE = """[".status", ".to-hurry", ".to-play", ".caption"]
  .map((selector) => document.querySelector(selector))
  .map((each) => each.title || each.textContent)"""


@pytest.fixture(scope="module")
def browser(network_and_browser):
    return network_and_browser[1]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """A log and its replay, by the game's key."""
    duel = fixture("v3/terrible")
    with fast_group():
        six = written(tmp_path_factory.mktemp("six"), bots_at("boo", 6, 1, names=NAMES).finish())
        found = {"boo": (six, load_replay(six))}
    return found | {"terrible": (duel, load_replay(duel))}


@pytest.fixture(scope="module")
def saved(games, tmp_path_factory):
    """Gives the path of a game's page, in a language."""
    folder = tmp_path_factory.mktemp("pages")

    def page_of(game, language="en"):
        if not (path := folder / f"{game}-{language}.html").exists():
            log, loaded = games[game]
            locales.choose(language)
            try:
                path.write_bytes(render(loaded, log, Home(folder)))
            finally:
                locales.choose("en")
        return path

    return page_of


@pytest.mark.parametrize("game", ["boo", "terrible"])
def test_all_fits_at_every_stop_and_the_controls_never_move(browser, saved, game):
    with opened(browser, saved(game, "de"), *PORTRAIT, **TOUCH) as page:
        for (width, height), viewpoint, scheme in (
            (PORTRAIT, 0, "dark"),
            ((390, 720), 1, "light"),
            (LANDSCAPE, 0, "light"),
        ):
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            page.evaluate(f"location.hash = '0-{viewpoint}'")
            page.wait_for_selector(".caption-goal")
            assert page.evaluate(STOP_BY_STOP) == []
            assert "gewinn" in page.inner_text(".caption")
            check(page)
        page.set_viewport_size(dict(zip(("width", "height"), DESKTOP, strict=True)))
        assert layout_faults(page) == []


def test_touch_and_a_key_jump_to_each_bluff_and_to_nothing_else(browser, saved, games):
    lies = [event["step"] for event in games["boo"][1].events() if event.get("bluff")]
    with opened(browser, saved("boo"), *PORTRAIT, **TOUCH) as page:
        for number, step in enumerate(lies):
            page.tap("[data-action=later_bluff]") if number % 2 else page.keyboard.press("b")
            assert "a bluff!" in page.inner_text(".caption")
            assert 0 <= int(page.get_attribute("body", "data-step")) - step <= 1
        assert after(page) == after(page, "b")
        assert page.inner_text(".note") == "No bluff is known after this moment."
        after(page, "Home")
        page.tap("[data-action=later]")
        assert "shouts BOO!" in page.inner_text(".caption")


def test_the_page_does_what_the_presenter_does(browser, saved, games):
    loaded, rng = games["boo"][1], Random(1)
    presenter = SavedReplayPresenter(loaded, by_name(loaded.names))
    keys = {"ArrowLeft": "left", "ArrowRight": "right", "Home": "home", "End": "end", " ": "space"}
    keys |= {"+": "plus", "-": "minus"} | {key: key for key in "npbv138"}
    with opened(browser, saved("boo"), *PORTRAIT) as page:
        page.clock.install(time=0)
        page.clock.pause_at(60)
        for key in [key for _round in range(3) for key in rng.sample(sorted(keys), len(keys))]:
            presenter.act("", presenter.present().action_for(keys[key]).id)
            shown = presenter.present()
            assert after(page, key) == shown.at
            assert page.evaluate(STATE) == [
                shown.viewpoints[shown.viewpoint].label,
                f"Speed{shown.speed}",
                "Pause" if shown.seconds else "Play",
                shown.goal * (shown.at == 0) + "".join(line.text for line in shown.caption),
            ]


def test_space_plays_wherever_the_focus_is_and_a_reload_keeps_the_place(browser, saved):
    with opened(browser, saved("boo"), *PORTRAIT, **TOUCH) as page:
        for focused in ("[data-action=previous]", ".timeline input", ".caption", ".boo-pile"):
            at = after(page)
            page.locator(focused).first.focus()
            assert after(page, " ") > at
            assert page.get_attribute("[data-action=play]", "aria-label") == "Pause"
            after(page, " ")
            assert page.get_attribute("[data-action=play]", "aria-label") == "Play"
        at, caption = after(page, "v", "v", "5"), page.inner_text(".caption")
        page.reload()
        assert (after(page), page.inner_text(".caption")) == (at, caption)
        assert page.inner_text(".status") == f"As {NAMES[1]}"
        page.tap("[data-action=result]")
        check(page)
        page.go_back()
        assert after(page) == at


def test_a_touch_tells_what_a_card_does_and_the_goal_and_rules_are_there(browser, saved, games):
    with opened(browser, saved("terrible"), *PORTRAIT, **TOUCH) as page:
        assert "last life" in page.inner_text(".caption-goal")
        card = page.locator('[data-zone="hand:0"] button').first
        name, text = card.locator(".card").get_attribute("aria-label").split(". ", 1)
        card.tap()
        assert page.text_content(".note") == f"{name}\n{text}"
        page.tap("[data-action=help]")
        assert "Setting up" in page.inner_text(".prose")


def test_without_scripts_the_page_tells_the_game_on_a_phone(browser, saved, games):
    loaded = games["boo"][1]
    with opened(browser, saved("boo"), *PORTRAIT, java_script_enabled=False) as page:
        assert page.inner_text("h1") == "Monster Boo"
        assert "get rid of your cards" in page.inner_text("header")
        assert page.inner_text("#players .winner bdi") == loaded.report.winner
        assert page.locator("#players .monster:visible").count() == len(NAMES)
        assert page.locator("#figures tr").count() == 8
        assert page.locator("#figures").bounding_box()["width"] <= PORTRAIT[0]
        assert "no cards left" in page.inner_text("#big-moments")
        page.click("summary")
        assert page.locator("details p:visible").all_inner_texts() == list(loaded.transcript())
        assert "monsterboo verify" in page.inner_text("footer") and page.is_visible("#log")


def test_a_guest_has_the_same_replay(browser, games, tmp_path):
    log, loaded = games["boo"]
    screen = WebReplay(str(log), Home(tmp_path), new_workers(), guest=True)
    with fed_phone(browser, PORTRAIT, reduced_motion="reduce") as phone:

        def show():
            screen.shown = screen.presenter.present()
            phone.show(encode(ScreensMessage((screen.for_the_page(),))))

        def tap(selector):
            phone.taps.clear()
            phone.page.tap(selector)
            phone.wait_until(lambda: phone.taps)
            screen.act(Tap(screen.id, "", phone.taps[0], {}))
            show()

        show()
        assert phone.page.is_visible("[role=progressbar]")
        screen.presenter.show_whole(loaded)
        show()
        tap("[data-action=later_bluff]")
        assert "a bluff!" in phone.page.inner_text(".caption")
        phone.page.tap(".to-look")
        tap("[data-action='view:1']")
        assert phone.page.inner_text("h1") == "As Ada"
        check(phone.page)
