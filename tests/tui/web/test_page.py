"""The web page of a game, in the real Chromium with no network."""

import json
from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner

from netcore.errors import Problem
from netcore.platform import log_files
from netcore.platform.home import Home
from tests.support.browser import chromium, opened, why_no_browser
from tests.support.logs import bots_at, fixture, spoilt, written
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tests.tui.walks.checks import check_text
from tui.cli import cli
from tui.web import replay_page as web_page

# Steps to the end with the button, and notes what is on screen at each stop.
WALK = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const stops = [], scrub = document.getElementById("scrub");
  document.getElementById("first").click();
  for (let at = 0; at <= Number(scrub.max); at++) {
    stops.push({
      step: Number(document.getElementById("board").dataset.step),
      told: all("#now span").map((line) => line.textContent.trim()),
      bluff: all(".stamp.bluff").length > 0,
      zones: all(".zone").map((zone) => ({
        note: zone.querySelector(".note").textContent,
        cards: all(".card", zone).map((card) => card.querySelector(".name")?.textContent ?? null),
      })),
    });
    document.getElementById("forward").click();
  }
  return stops;
}"""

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


def replay(log, *flags, code=0):
    done = CliRunner().invoke(cli, ["replay", *map(str, (log, *flags))])
    assert done.exit_code == code and isinstance(done.exception, Problem | None), done.exception
    return done.stdout


def exported(folder, log, code=0):
    target = folder / "game.html"
    assert str(target) in replay(log, "--html", target, "--force", code=code)
    assert target.stat().st_size < 1_000_000
    return target


def events_of(log, code=0):
    lines = replay(log, "--json", code=code).splitlines()
    return [event for event in map(json.loads, lines) if "step" in event]


def test_monster_boo_stepped_to_the_end_agrees_with_the_json(browser, tmp_path):
    log = fixture("v2/boo")
    with opened(browser, exported(tmp_path, log)) as page:
        stops = page.evaluate(WALK)
        verdict = page.inner_text("#verdict")
        with page.expect_download() as download:
            page.click("#log")
        download.value.save_as(copy := tmp_path / download.value.suggested_filename)
        footer = page.inner_text("footer")
        page.select_option("#viewpoint", index=3)
        as_third = page.evaluate(WALK)
        page.select_option("#viewpoint", label="As a spectator")
        as_spectator = page.evaluate(WALK)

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
        piles, seats = stop["zones"][:3], stop["zones"][3:]
        assert [None if p["note"] == "taken" else p["cards"][0] for p in piles] == heads
        assert [Counter(s["cards"]) for s in seats] == [+hands[n] for n in range(len(seats))]
        assert [int(seat["note"].split()[0]) for seat in seats] == counts

    def bluffs(walk):
        return sum(s["bluff"] and "taken" not in [z["note"] for z in s["zones"]] for s in walk[:-1])

    lies = [event["seat"] for event in events if event.get("bluff")]
    assert (bluffs(stops), bluffs(as_third), bluffs(as_spectator)) == (len(lies), lies.count(2), 0)
    assert 0 < lies.count(2) < len(lies)
    assert all(None not in stop["zones"][5]["cards"] for stop in as_third)
    assert set(as_third[0]["zones"][3]["cards"]) == {None}
    assert stops[-1]["step"] == events[-1]["step"]
    loaded = log_files.load_replay(log)
    assert [line for stop in stops for line in stop["told"]] == list(loaded.transcript())

    assert copy.read_bytes() == log.read_bytes()
    assert verdict.startswith(f"{loaded.report.winner} won.")
    for words in ("proves nothing", f"monsterboo verify {copy.name}", loaded.report.final_hash):
        assert words in footer


def test_a_duel_of_format_1_by_keyboard_and_on_a_phone(browser, tmp_path):
    log = fixture("v1/terrible")
    events, target = events_of(log), exported(tmp_path, log)
    with opened(browser, target, 390, 760) as page:
        stops = page.evaluate(WALK)
        assert [sorted(zone["cards"]) for zone in stops[0]["zones"][:2]] == [
            sorted(hand) for hand in events[0]["hands"]
        ]
        for stop in stops:
            life = {0: 4, 1: 4}
            past = (event for event in events if event["step"] <= stop["step"])
            life |= {event["seat"]: event["life"] for event in past if event["event"] == "damage"}
            assert all(f"{life[seat]} life" in stop["zones"][seat]["note"] for seat in life)
            cards = {card for zone in stop["zones"] for card in zone["cards"]}
            assert len(cards - {"rock", "paper", "scissors"}) == 16

        def after(*keys):
            for key in keys:
                page.keyboard.press(key)
            return int(page.input_value("#scrub"))

        assert after("Home", "ArrowRight", "ArrowRight", "ArrowLeft") == 1
        assert 1 < after("n") <= after("End") == len(stops) - 1
        assert after("v", "Home") == 0
        assert page.locator(".card.back").count() == 5 + 6
        page.clock.install()
        after(" ")
        page.clock.run_for(1500 * len(stops))
        assert (after(), page.inner_text("#play")) == (len(stops) - 1, "Play")
        page.fill("#scrub", "3")
        assert page.get_attribute("#board", "data-step") == str(stops[3]["step"])
        assert page.inner_text(".banner").startswith("Turn 1 · ")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    with opened(browser, target, java_script_enabled=False) as page:
        assert page.is_visible("#no-replay") and page.is_visible("#verdict")


def test_names_stay_text(browser, tmp_path, fast):
    names = ("</script><b>$x", "<img src=x>&lt'\"")
    log = written(tmp_path, bots_at("terrible", names=names).finish())
    with opened(browser, exported(tmp_path, log), 390, 760) as page:
        page.keyboard.press("End")
        assert page.locator("img, #board b, header b, #result b").count() == 0
        for place in ("header bdi", "th bdi", ".seats bdi"):
            assert tuple(page.locator(place).all_inner_texts()) == names
        assert page.locator("option").all_text_contents()[1:3] == [f"As {name}" for name in names]
        assert page.inner_text("#verdict").startswith(names)


def test_every_word_of_the_page_is_in_the_players_language(browser, tmp_path):
    log = fixture("v2/terrible")
    with made_up_language_installed():
        arguments = ["--language", MADE_UP, "replay", str(log), "--html", str(tmp_path / "a.html")]
        assert CliRunner().invoke(cli, arguments).exit_code == 0
    with opened(browser, tmp_path / "a.html") as page:
        assert page.get_attribute("html", "lang") == MADE_UP
        for keys in (["v"], ["n", " "], ["End"]):
            for key in keys:
                page.keyboard.press(key)
            check_text(page.evaluate(WORDS))


def test_a_spoilt_log_shows_what_there_is_and_says_what_is_missing(browser, tmp_path):
    for how, code, words in [("cut", 0, "ends before the game"), ("flipped", 1, "is damaged")]:
        log = spoilt(tmp_path, "v2/terrible", how)
        with opened(browser, exported(tmp_path, log, code)) as page:
            assert page.evaluate(WALK)[-1]["step"] == events_of(log, code)[-1]["step"]
            assert page.locator("option").all_text_contents() == ["As a spectator"]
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
