"""The web page of a game, in the real Chromium with no network."""

from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner

from netcore.platform import log_files
from netcore.platform.home import Home
from tests.support.browser import chromium, opened, why_no_browser
from tests.support.logs import bots_at, fixture, spoilt, written
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tests.tui.walks.checks import check_text
from tests.tui.web.saved_page import after, downloaded_log, events_of, exported, walk, watch
from tui.cli import cli
from tui.web import replay_page as web_page

# All that is shown or read out, but for the commands to type.
WORDS = """() => {
  const copy = document.documentElement.cloneNode(true), words = [];
  for (const each of copy.querySelectorAll("script, style, code")) each.remove();
  for (const each of copy.querySelectorAll("*")) {
    words.push(...["aria-label", "aria-valuetext", "title"].map((name) => each.getAttribute(name)));
    words.push(...[...each.childNodes].map((node) => node.nodeValue));
  }
  return words.filter(Boolean).join(" ");
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """No test in this file may be async: Playwright's loop cannot share a thread with asyncio's."""
    if reason := why_no_browser():
        pytest.skip(reason)
    with chromium(tmp_path_factory.mktemp("browser")) as launched:
        yield launched


@pytest.fixture(autouse=True)
def each_log_is_verified_once(monkeypatch):
    once = cache(log_files.load_replay)
    monkeypatch.setattr(log_files, "load_replay", lambda path, _progress=None: once(path))


def test_monster_boo_stepped_to_the_end_agrees_with_the_json(browser, tmp_path):
    loaded = log_files.load_replay(log := fixture("v2/boo"))
    with opened(browser, exported(tmp_path, log)) as page:
        after(page, "End")
        story = page.locator(".board-side p").all_inner_texts()
        page.set_viewport_size({"width": 390, "height": 720})
        stops = walk(page)
        page.keyboard.press("l")
        whole_story = page.locator(".lines p").all_inner_texts()
        page.keyboard.press("Escape")
        watch(page, f"As {loaded.names[2]}")
        as_third = walk(page)
        watch(page, "As a spectator")
        as_spectator = walk(page)
        page.click("[data-action=result]")
        verdict, footer = page.inner_text("#verdict"), page.inner_text("footer")
        copy = downloaded_log(page, tmp_path)

    events = events_of(log)
    for stop in stops:
        hands, heads, counts = {}, list(events[0]["heads"]), list(map(len, events[0]["reserves"]))
        for event in (event for event in events if event["step"] <= stop["step"]):
            hand = hands.setdefault(event.get("seat"), Counter())
            if event["event"] == "draw":
                hand.update(event["cards"])
            elif event["event"] in ("play", "gift", "head"):
                hand[event["card"]] -= 1
                counts[event["seat"]] -= 1
            if event["event"] == "take":
                heads[event["pile"]] = None
                counts[event["seat"]] += len(event["cards"])
            elif event["event"] == "gift":
                counts[event["to"]] += 1
            elif event["event"] == "head":
                heads[event["pile"]] = event["card"]
        zones, seats = stop["zones"], range(len(counts))
        piles = [None if taken else zones[f"pile:{n}"][0] for n, taken in enumerate(stop["taken"])]
        assert piles == heads
        assert [Counter(zones[f"seat:{n}"]) for n in seats] == [+hands[n] for n in seats]
        assert [int(figures.split()[0]) for figures in stop["figures"]] == counts

    def bluffs(walked):
        return sum(stop["bluff"] and not any(stop["taken"]) for stop in walked[:-1])

    lies = [event["seat"] for event in events if event.get("bluff")]
    assert (bluffs(stops), bluffs(as_third), bluffs(as_spectator)) == (len(lies), lies.count(2), 0)
    assert 0 < lies.count(2) < len(lies)
    assert all(None not in stop["zones"]["hand"] for stop in as_third)
    assert as_third[0]["zones"]["hand"] and "seat:0" not in as_third[0]["zones"]
    assert set(as_spectator[0]["zones"]["seat:0"]) == {None}
    assert stops[-1]["step"] == events[-1]["step"]
    told = [line for stop in stops for line in stop["told"]]
    assert told == story == whole_story == list(loaded.transcript()) and len(told) > 60

    assert copy.read_bytes() == log.read_bytes()
    assert verdict.startswith(f"{loaded.report.winner} won.")
    for words in ("proves nothing", f"monsterboo verify {copy.name}", loaded.report.final_hash):
        assert words in footer


def test_a_duel_of_format_1_by_keyboard_and_on_a_phone(browser, tmp_path):
    log = fixture("v1/terrible")
    events, target = events_of(log), exported(tmp_path, log)
    with opened(browser, target, 390, 760) as page:
        stops = walk(page, with_stacks=True)
        assert [sorted(stops[0]["zones"][f"hand:{seat}"]) for seat in (0, 1)] == [
            sorted(hand) for hand in events[0]["hands"]
        ]
        for stop in stops:
            life = {0: 4, 1: 4}
            past = (event for event in events if event["step"] <= stop["step"])
            life |= {event["seat"]: event["life"] for event in past if event["event"] == "damage"}
            assert all(f"{life[seat]} life" in stop["figures"][seat] for seat in life)
            cards = {card for zone in stop["zones"].values() for card in zone}
            assert len(cards - {"rock", "paper", "scissors"}) == 16

        assert after(page, "Home", "ArrowRight", "ArrowRight", "ArrowLeft") == 1
        assert 1 < after(page, "n") <= after(page, "End") == len(stops) - 1
        assert after(page, "v", "Home") == 0
        assert page.locator('[data-zone="hand:1"] .face-down').count() == 5
        page.click("[data-zone=deck]")
        assert page.locator(".sheet .face-down").count() == 6
        after(page, "Escape")
        page.clock.install()
        after(page, " ")
        page.clock.run_for(1500 * len(stops))
        assert after(page) == len(stops) - 1
        assert page.get_attribute("[data-action=play]", "aria-label") == "Play"
        page.fill(".timeline input", "3")
        assert page.get_attribute("body", "data-step") == str(stops[3]["step"])
        assert page.inner_text(".duel-turn").startswith("Turn 1 · ")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    with opened(browser, target, java_script_enabled=False) as page:
        assert page.is_visible("#no-replay") and page.is_visible("#verdict")


def test_names_stay_text(browser, tmp_path, fast):
    names = ("</script><b>$x", "<img src=x>&lt'\"")
    log = written(tmp_path, bots_at("terrible", names=names).finish())
    with opened(browser, exported(tmp_path, log), 390, 760) as page:
        page.keyboard.press("End")
        assert page.locator("img").count() == 0 and page.locator("script").count() == 3
        assert set(page.locator(".seat-name").all_inner_texts()) == set(names)
        assert any(f"{name} wins" in page.inner_text(".caption") for name in names)
        page.click(".to-look")
        viewpoints = page.locator(".viewpoints button").all_text_contents()
        assert viewpoints[1:3] == [f"As {name}" for name in names]
        after(page, "Escape")
        page.keyboard.press("r")
        assert page.locator("img, #verdict *, #big-moments li *, bdi *").count() == 0
        assert tuple(page.locator("th bdi").all_inner_texts()) == names
        assert set(page.locator("#players bdi").all_inner_texts()) == set(names)
        assert page.inner_text("#verdict").startswith(names)


def test_every_word_of_the_page_is_in_the_players_language(browser, tmp_path):
    log = fixture("v2/terrible")
    with made_up_language_installed():
        arguments = ["--language", MADE_UP, "replay", str(log), "--html", str(tmp_path / "a.html")]
        assert CliRunner().invoke(cli, arguments).exit_code == 0
    with opened(browser, tmp_path / "a.html") as page:
        assert page.get_attribute("html", "lang") == MADE_UP
        for keys in (["v"], ["n", " "], ["End"], ["m"], ["Escape", "r"]):
            for key in keys:
                page.keyboard.press(key)
            check_text(page.evaluate(WORDS))


def test_a_spoilt_log_shows_what_there_is_and_says_what_is_missing(browser, tmp_path):
    for how, code, words in [("cut", 0, "ends before the game"), ("flipped", 1, "is damaged")]:
        log = spoilt(tmp_path, "v2/terrible", how)
        with opened(browser, exported(tmp_path, log, code), 390, 720) as page:
            assert walk(page)[-1]["step"] == events_of(log, code)[-1]["step"]
            page.keyboard.press("v")
            assert page.inner_text(".status").startswith("As a spectator")
            assert "lacks the keys" in page.inner_text(".note")
            page.keyboard.press("r")
            assert words in page.inner_text("#notes")
            assert "lacks the keys" in page.inner_text("#notes")


def test_a_game_too_large_for_the_page_loses_its_log_and_then_its_end(monkeypatch, tmp_path):
    log = fixture("v2/removal")
    loaded = log_files.load_replay(log)
    monkeypatch.setattr(web_page, "MAX_LOG", log.stat().st_size - 1)
    whole = web_page.render(loaded, log, Home(tmp_path))
    assert b"too large for the page" in whole and b"download=" not in whole
    monkeypatch.setattr(web_page, "MAX_PAGE", len(whole))
    part = web_page.render(loaded, log, Home(tmp_path))
    assert b"too long for one page" in part and len(part) < len(whole)


def test_a_log_that_crowds_the_page_is_packed_and_comes_out_whole(browser, monkeypatch, tmp_path):
    log = fixture("v1/removal")
    monkeypatch.setattr(web_page, "MAX_PAGE", exported(tmp_path, log).stat().st_size)
    target = exported(tmp_path, log)
    assert target.stat().st_size < web_page.MAX_PAGE and b"too long" not in target.read_bytes()
    with opened(browser, target) as page:
        page.keyboard.press("r")
        copy = downloaded_log(page, tmp_path)
    assert (copy.suffix, copy.read_bytes()) == (".boolog", log.read_bytes())
