"""A game's saved page in a browser: making one, and reading what it shows."""

import json

from click.testing import CliRunner

from netcore.errors import Problem
from tui.cli import cli

# Steps to the end with the button, and notes what is on screen at each stop. If asked to, it reads
# the cards of a stack from the sheet that lists them.
_WALK = """(withStacks) => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const names = (root) => all(".card", root).map((card) =>
    card.matches(".face-down") ? null : card.getAttribute("aria-label").split(". ")[0]);
  const cardsOf = (zone) => {
    if (!withStacks || !zone.matches(".duel-stack:enabled")) return names(zone);
    zone.click();
    const listed = names(one(".sheet"));
    one(".sheet-top button").click();
    return listed;
  };
  const stops = [];
  while (!one("[data-action=speed]").textContent.includes("2")) one("[data-action=speed]").click();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Home", bubbles: true }));
  for (let at = 0; at <= Number(one(".timeline input").max); at++) {
    const seats = all(".seat").sort((a, b) => a.dataset.key.localeCompare(b.dataset.key));
    const zones = all("[data-zone]").map((zone) => [zone.dataset.zone, cardsOf(zone)]);
    stops.push({
      step: Number(document.body.dataset.step),
      told: all(".caption .told").map((line) => line.textContent),
      bluff: all(".boo-pile").some((pile) => pile.textContent.includes("BLUFF!")),
      taken: all(".boo-head").map((head) => !head.querySelector(".card:not(:has(.stamp))")),
      figures: seats.map((seat) => seat.querySelector(".seat-figures").textContent),
      zones: Object.fromEntries(zones),
    });
    one("[data-action=next]").click();
  }
  return stops;
}"""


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


def walk(page, *, with_stacks=False):
    return page.evaluate(_WALK, with_stacks)


def after(page, *keys):
    """Press these keys, and give the place on the timeline."""
    for key in keys:
        page.keyboard.press(key)
    return int(page.input_value(".timeline input"))


def watch(page, viewpoint):
    page.locator(".to-look").press("Enter")
    page.get_by_role("button", name=viewpoint, exact=True).press("Enter")


def downloaded_log(page, folder):
    with page.expect_download() as download:
        page.click("#log")
    download.value.save_as(copy := folder / download.value.suggested_filename)
    return copy
