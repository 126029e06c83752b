"""What the web door costs: the page's size, its speed, and the memory of each guest.

Five pages of one Chromium, their guests and the host all share this machine, with no network
between them. The cryptography is real.
"""

import gzip
import io
import subprocess
import tarfile
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median

from tests.benchmarks.protocol import line
from tests.benchmarks.screens import first_frame
from tests.support.phones.house import house, why_no_phones
from tests.support.phones.player import play_together
from tests.support.processes import LOOPBACK, ROOT
from tui import locales
from tui.language import speaking
from tui.web.document import live_page

NAMES = ("Ben", "Cy", "Dot", "Eve", "Fay")
HOST = "host boo --players 6 --auto normal --turn-clock 0 --boo-window 60 --option length=short"
BEFORE_THE_DOOR = "2b8e78e"
BETWEEN_GUESTS, QUIET, REVIEWING = 2.0, 0.5, 5.0  # seconds
STARTS = 15

# Notes when each tap lands, and when each message arrives and has been painted. While `held` is a
# list, the page draws nothing.
_STOPWATCH = """{
  const now = () => performance.timeOrigin + performance.now();
  Object.assign(window, { tapped: 0, times: [], held: null });
  addEventListener("pointerup", (e) => (tapped = performance.timeOrigin + e.timeStamp), true);
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
    set.call(this, hear && ((event) => {
      const time = { arrived: now() };
      const draw = () => {
        time.begun = now();
        hear(event);
        requestAnimationFrame(() => setTimeout(() => (time.painted = now())));
      };
      times.push(time);
      held ? held.push(draw) : draw();
    }));
  } });
}"""
_HOLD = "() => { held = []; }"
_RELEASE = "() => { for (const draw of held.splice(0)) draw(); held = null; }"


def sizes():
    for code in locales.codes():
        with speaking(locales.catalog(code)):
            page = live_page().html.encode()
        figure = f"{len(page) / 1e3:.0f} KB, {len(gzip.compress(page)) / 1e3:.0f} KB gzip'd"
        line(f"The page, {code}", figure, "150 KB")


def come_in(home, link, name):
    """Give a phone in the room, and its seconds from the link to there, less those of typing."""
    phone = home.phone("about:blank")
    phone.link = link
    phone.page.add_init_script(_STOPWATCH)
    time.sleep(BETWEEN_GUESTS)
    phone.page.goto(link)
    phone.wait_for("welcome")
    opened = phone.evaluate("() => performance.timeOrigin")
    welcome = painted(phone, 0, lambda screen: screen["kind"] == "welcome") - opened
    phone.join(name)
    room = painted(phone, 0, lambda screen: screen["kind"] in ("room", "table"))
    return phone, (welcome + room - phone.evaluate("() => tapped")) / 1000


def painted(phone, since, condition):
    """When it painted the first frame of that sort from message `since` on, less any holding."""

    def first():
        messages = enumerate(phone.received[since:], since)
        frames = ((at, each["screens"][0]) for at, each in messages if each["type"] == "frame")
        return next((at for at, screen in frames if condition(screen)), None)

    at = phone.wait_until(first)  # never 0, which is its admission
    times = phone.wait_until(lambda: phone.evaluate("(at) => times[at]?.painted && times[at]", at))
    return times["arrived"] + times["painted"] - times["begun"]


def timed_tap(phone, action, others=(), *, in_turn=False):
    """Milliseconds from a tap until the phone, and then each other, shows a change to its zones.

    `in_turn`, the others draw afterwards, one at a time, as if each had a processor of its own.
    """
    phone.pause(QUIET * 1000)
    marks = [(each, len(each.received), zones(each.screen)) for each in (phone, *others)]
    for other in others * in_turn:
        other.evaluate(_HOLD)
    phone.tap(action)
    time.sleep(QUIET)  # or asking would slow them
    for other in others * in_turn:
        other.evaluate(_RELEASE)
        time.sleep(QUIET / len(others))
    began = phone.evaluate("() => tapped")
    return [
        painted(each, since, lambda screen, old=old: zones(screen) != old) - began
        for each, since, old in marks
    ]


def zones(screen):
    return screen["shown"]["board"]["zones"]


def play(phones, sample):
    """Play to the result, and give the times of each sort of tap."""
    times, ways = defaultdict(list), cycle((False, True))

    def at_turn():
        tables = (each for each in phones if each.kind == "table")
        return next((each for each in tables if each.shown["board"]["cue"]), None)

    while True:
        play_together(phones, lambda: at_turn() or all(each.kind == "result" for each in phones))
        if not (phone := at_turn()):
            return times
        if (action := phone.wanted).startswith("card:"):
            times["Choosing a card shows"] += timed_tap(phone, action)
            continue
        others, in_turn = [each for each in phones if each is not phone], next(ways)
        own, *theirs = timed_tap(phone, action, others, in_turn=in_turn)
        times["Laying it shows"].append(own)
        how = "each drawing alone" if in_turn else "all drawing here at once"
        times[f"  on all four others, {how}"].append(max(theirs))
        sample("in a game")


def family(pid):
    """The processes that one has started, and theirs."""
    listed = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    children = [int(child) for text in listed for child in text.split()]
    return [each for child in children for each in (child, *family(child))]


def megabytes(pid):
    """Its resident memory, its share of that, and the most that was ever resident."""
    text = "".join(Path(f"/proc/{pid}/{name}").read_text() for name in ("smaps_rollup", "status"))
    rows = dict(row.split(":", 1) for row in text.splitlines()[1:])
    return [int(rows[name].split()[0]) * 1024 / 1e6 for name in ("Rss", "Pss", "VmHWM")]


def evening(folder):
    with house(folder, shortcuts=False) as home:
        host, memory = home.host(HOST), {}

        def sample(when):
            memory.setdefault(when, []).extend(map(megabytes, family(host.process.pid)))

        arrivals = [come_in(home, host.link, name) for name in NAMES[:-1]]
        sample("in the room")
        phones, seconds = zip(*arrivals, strict=True)
        # The last is not timed: it starts six shuffles, on the cores that its page is drawn by.
        phones += come_in(home, host.link, NAMES[-1])[:1]
        figure = f"{median(seconds):.2f} s, at most {max(seconds):.2f}"
        line("From opening the link to the room, without typing", figure, "1.5 s")
        for what, times in play(phones, sample).items():
            line(what, f"{median(times):.0f} ms, at most {max(times):.0f}", "100 ms")
        time.sleep(BETWEEN_GUESTS)
        sample("at the result")
        phones[0].tap("review")
        phones[0].wait_for("review")
        time.sleep(REVIEWING)
        reviewing = max(map(megabytes, family(host.process.pid)))
    for when, readings in memory.items():
        resident, share, peak = map(max, zip(*readings, strict=True))
        line(f"The largest guest {when}", f"{resident:.0f} MB, PSS {share:.0f}", "60 MB")
    line("  at its peak until then", f"{peak:.0f} MB", "60 MB")
    line("A guest in a review", "{:.0f} MB, PSS {:.0f}".format(*reviewing), "")


def first_frames(folder):
    command = ["git", "archive", BEFORE_THE_DOOR, "netcore", "tui"]
    packed = subprocess.run(command, cwd=ROOT, capture_output=True, check=True, timeout=60)
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(old := folder / "old", filter="data")
    (folder / "settings.toml").write_text('listen = "127.0.0.1:0"\n')
    for what, arguments, words in (
        ("the menu", [], "Quit"),
        ("a new room", ["host", "--name", "Ada", *LOOPBACK], "monsterboo join"),
    ):
        program = f"sys.argv += {arguments}; from tui.cli import main; main()"
        both = [f"import sys; sys.path[0] = {str(root)!r}\n{program}" for root in (old, ROOT)]
        starts = [[first_frame(each, words, folder) for each in both] for _ in range(STARTS)]
        before, now = map(median, zip(*starts, strict=True))
        figure = f"{now / before:.2f} ({now * 1e3:.0f} to {before * 1e3:.0f} ms)"
        line(f"The terminal's first frame of {what}, to {BEFORE_THE_DOOR}'s", figure, "1")


def run():
    print("Five phones and a terminal")
    sizes()
    with tempfile.TemporaryDirectory() as folder:
        if reason := why_no_phones():
            print(f"  No phones: {reason}")
        else:
            evening(Path(folder))
        first_frames(Path(folder))
