"""What the site costs: its download, its speed beside the terminal's, and a tab's memory.

Chromium, the site's host, the relay and a terminal all share this machine, with no delay between
them. A time runs from a touch, or from opening a link, to the painted page.
"""

import gzip
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from unittest.mock import patch

from netcore.crypto import parallel
from netcore.pieces import finish
from netcore.platform.log_files import read_log_in_pieces, verify
from tests.benchmarks.protocol import line
from tests.support.browser import why_no_browser
from tests.support.logs import fixture
from tests.support.networks import why_no_internet
from tests.support.processes import SHORT
from tests.support.site import devices
from tests.support.site.online import visit
from tests.support.site.server import BUILT

LOG = fixture("v3/boo")
ROUNDS, VERIFYINGS = 3, 9
QUIET = 0.5  # seconds

# Notes when the player last did something, and when each thing that is measured was last painted.
_STOPWATCH = """{
  Object.assign(window, { acted: 0, painted: {} });
  for (const name of ["pointerup", "drop", "submit"]) {
    addEventListener(name, (event) => (acted = event.timeStamp), true);
  }
  let before = [];
  new MutationObserver(() => {
    const parts = [...document.querySelectorAll("[data-kind], .verdict")];
    const now = parts.map((part) => part.dataset.kind ?? "verdict");
    for (const name of now.filter((each) => !before.includes(each))) {
      requestAnimationFrame(() => setTimeout(() => (painted[name] = performance.now())));
    }
    before = now;
  }).observe(document, { childList: true, subtree: true, attributeFilter: ["data-kind"] });
}"""
_SINCE_ACTING = """(name) => new Promise(function look(resolve) {
  if (painted[name] > acted) resolve(painted[name] - acted);
  else if (performance.now() > acted + 60000) resolve(null);
  else setTimeout(look, 50, resolve);
})"""
# In the worker: the longest that a timer has had to wait.
_WATCH_FOR_BLOCKS = """() => {
  let last = performance.now();
  self.longest = 0;
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 5);
}"""


def opened(device, link=None):
    """The browser has started before the clock does."""
    tab = visit(device, "about:blank")
    tab.page.add_init_script(_STOPWATCH)
    time.sleep(2 * QUIET)
    tab.page.goto(link or device.host.url, wait_until="commit")
    return tab


def until_painted(tab, name):
    """Seconds from the last act, or else from opening the link. The page does the waiting."""
    milliseconds = tab.evaluate(_SINCE_ACTING, name)
    assert milliseconds, f"no {name} came; the page says:\n{tab.text}"
    return milliseconds / 1000


def peak_memory(device):
    """The most that the tab's process has had resident, and that less the files that it maps.

    Those are the browser's own program, which all its tabs share.
    """

    def of(pid):
        rows = dict(
            row.split(":", 1) for row in Path(f"/proc/{pid}/status").read_text().splitlines()
        )
        peak, files = (int(rows[name].split()[0]) * 1024 / 1e6 for name in ("VmHWM", "RssFile"))
        return peak, peak - files

    return max(map(of, device.renderers()))


def download(device):
    """Megabytes of all that has been asked for, with each file gzip'd."""
    names = (path.removeprefix("/boo/") or "index.html" for path in device.host.asked)
    return sum(len(gzip.compress((BUILT / name).read_bytes(), 6)) for name in names) / 1e6


def come_in(town, device, visit_name, figures):
    """Follow a new terminal's link. The time leaves out the player's typing and thinking."""
    how = ("--online", "--players", 6, "--bots", 3, "--turn-clock", 0, *SHORT)
    host = town.terminal(f"{device.name}{visit_name}", "host", *how)
    tab = opened(device, host.event("invite")["site"])
    seconds = until_painted(tab, "form")
    figures["page", visit_name].append(tab.evaluate("() => painted.loading") / 1000)
    figures["python", visit_name].append(seconds)
    tab.fill(way="play", **({"name": "Bo"} if visit_name == "first" else {}))
    seconds += until_painted(tab, "question")
    tab.answer("yes")
    figures["room", visit_name].append(seconds + until_painted(tab, "room"))
    figures["memory", "in a room"].append(peak_memory(device))
    return tab, host


def verifying(tab, figures):
    """Each time on the site lies between two native ones."""

    def native(job):
        began = time.perf_counter()
        job()
        return time.perf_counter() - began

    def on_one_core():
        with patch.object(parallel, "run_jobs", lambda job, items: list(map(job, items))):
            finish(read_log_in_pieces(LOG))

    verify(LOG)
    for _ in range(VERIFYINGS):
        tab.wait_for("menu")
        time.sleep(QUIET)
        figures["verify", "shipped"].append(native(lambda: verify(LOG)))
        tab.drop_file(LOG)
        figures["verify", "site"].append(until_painted(tab, "verdict"))
        time.sleep(QUIET)
        figures["verify", "one core"].append(native(on_one_core))
        tab.tap("back")


def dealing(tab, figures):
    """All six seats shuffle in this one tab. "More" opens in the page, and "details" in Python."""
    tab.wait_for("menu")
    worker = next(each for each in tab.page.workers if each.url.endswith("/worker.js"))
    worker.evaluate(_WATCH_FOR_BLOCKS)
    tab.play_bots("boo", bots="5")
    began = time.monotonic()
    while tab.wait_for("table")["board"]["progress"]:
        tab.page.locator('[data-shortcut="m"]').tap()
        figures["tap", "page"].append(until_painted(tab, "sheet"))
        tab.tap("details")
        figures["tap", "python"].append(until_painted(tab, "text"))
        tab.page.keyboard.press("Escape")
    figures["deal", "whole"].append(time.monotonic() - began)
    figures["deal", "block"].append(worker.evaluate("() => longest") / 1000)


def one_round(town, name, figures, *, is_last):
    with town.device(name) as device:
        visit(device, "about:blank")
        figures["memory", "empty"].append(peak_memory(device))
        for visit_name in ("first", "later"):
            tab, host = come_in(town, device, visit_name, figures)
            if visit_name == "first":
                figures["download", "first"].append(download(device))
            elif is_last:
                town.terminal("Cy", "join", host.said("invite")["site"])
                tab.play()
                figures["memory", "after a game online"].append(peak_memory(device))
                tab.tap("review")
                tab.wait_until(lambda tab=tab: "all done" in tab.text)
                figures["memory", "in its review"].append(peak_memory(device))
            host.kill()
            device.quit()
        tab = opened(device)
        if is_last:
            verifying(tab, figures)
        dealing(tab, figures)
        figures["memory", "against five bots"].append(peak_memory(device))


def show(figures):
    def seconds(what, key, target=""):
        line(what, f"{median(figures[key]):.2f} s, at most {max(figures[key]):.2f}", target)

    def milliseconds(what, key):
        times = [each * 1000 for each in figures[key]]
        line(what, f"{median(times):.0f} ms, at most {max(times):.0f}", f"({len(times)} taps)")

    line(
        "The first visit's download, gzip'd", f"{max(figures['download', 'first']):.2f} MB", "9 MB"
    )
    for name in ("first", "later"):
        seconds(f"On a {name} visit, the first page", ("page", name), "1 s")
        seconds("  Python's first screen", ("python", name))
        seconds("  the room, without typing", ("room", name))
    site = figures["verify", "site"]
    line(f"Verifying {LOG.name}", f"{median(site):.2f} s, at first {site[0]:.2f}", "")
    for name, what in (("shipped", "as shipped, on every core"), ("one core", "on one core")):
        native = figures["verify", name]
        ratio = median(ours / theirs for ours, theirs in zip(site, native, strict=True))
        line(f"  to native {what}", f"{ratio:.2f} (to {median(native):.2f} s)", "2.5")
    seconds("A deal for six seats, all in one tab", ("deal", "whole"))
    milliseconds("  a tap that the page answers", ("tap", "page"))
    milliseconds("  a tap that Python answers", ("tap", "python"))
    seconds("  the worker's longest block", ("deal", "block"))
    for (kind, when), readings in figures.items():
        if kind == "memory":
            figure = "{:.0f} MB, its own {:.0f}".format(*max(readings))
            line(f"A tab's peak memory, {when}", figure, "300 MB")


def run():
    print("The site")
    unbuilt = None if BUILT.exists() else "it is not built; run: make site"
    if reason := unbuilt or why_no_browser() or why_no_internet():
        print(f"  No site: {reason}")
        return
    figures = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, devices.town(Path(folder)) as town:
        for number in range(1, ROUNDS + 1):
            one_round(town, f"bo{number}", figures, is_last=number == ROUNDS)
    show(figures)
