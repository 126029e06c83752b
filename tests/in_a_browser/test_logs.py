"""A log that is chosen or dropped gets the verdict of `verify`, in the same words."""

import json
import os
import time
from base64 import b64encode
from random import Random
from unittest.mock import patch

import pytest

from netcore.formats import log
from netcore.formats.framing import FORMAT_VERSION, LOG_MAGIC, MAX_FILE, frame, preamble
from netcore.formats.report import Status
from netcore.platform.log_files import load_replay, verify
from tests.support.logs import SPOILING, bots_at, fixture
from tests.support.processes import ROOT, run_here
from tests.support.site import devices
from tests.support.tables import log_bytes
from tui.web.summary import for_chat

FIXTURES = ROOT / "tests" / "fixtures"
ZONE = "Asia/Kathmandu"  # so that a date is wrong unless it is in the player's own time
DUEL = fixture("v3/terrible").read_bytes()
LONG = fixture("v3/removal")


def choose(tab, path):
    tab.choose_file("file:log", path)


def drop(tab, path):
    tab.drop_file(path)


either_way = pytest.mark.parametrize("give", [choose, drop])


@pytest.fixture(scope="module")
def open_tab(tmp_path_factory):
    with devices.town(tmp_path_factory.mktemp("town")) as town:
        rights = ["clipboard-read", "clipboard-write"]
        yield town.device("ada", timezone_id=ZONE, permissions=rights).open()


@pytest.fixture(autouse=True)
def in_the_same_zone():
    with patch.dict(os.environ, TZ=ZONE):
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def tab(open_tab):
    """It is loaded again only after a test that has not left it at the menu."""
    if open_tab.kind not in ("menu", None):
        open_tab.reload()
    open_tab.wait_for("menu")
    return open_tab


@pytest.fixture(scope="module")
def by_verify(tmp_path_factory):
    home, known = tmp_path_factory.mktemp("home"), {}

    def lines(path):
        if path not in known:
            heading, *rest = run_here(home, "verify", path).stdout.splitlines()
            known[path] = [heading.rpartition(": ")[2], *map(str.strip, rest)]
        return known[path]

    return lines


def go_back(tab, to="menu"):
    tab.tap("back")
    tab.wait_for(to)


def by_the_site(tab, give, path):
    give(tab, path)
    lines = tab.verdict()
    go_back(tab)
    return lines


def a_cheats_log():
    play = bots_at("terrible").until(lambda table: table.step.number > 5)
    twice = [play.sign(play.table.awaited()[0], [number]) for number in (0, 1)]
    return log_bytes([*play.records, log.record_of("evidence", twice)])


def with_checksums_mended():
    """A signature is changed, which only the cryptography can notice."""
    *records, (tag, [[*signed, signature], *others]) = bots_at("terrible").finish().records
    return log_bytes([*records, [tag, [[*signed, SPOILING["flipped"](signature, 40)], *others]]])


def nested(depth):
    value = 0
    for _ in range(depth):
        value = [value]
    return preamble(LOG_MAGIC) + frame(value)


# Each with what `verify` has to say of it, or the test would not show what it is meant to.
DAMAGED = {
    "cut": (lambda: DUEL[:30_000], "ends before the result"),
    "cut in its charter": (lambda: DUEL[:100], "before the end of its charter"),
    "cut at once": (lambda: DUEL[:5], "first few bytes"),
    "flipped": (lambda: SPOILING["flipped"](DUEL, 30_000), "checksum does not match, at byte 2"),
    "forged": (with_checksums_mended, "signature does not match"),
    "sent to Unix as text": (lambda: DUEL.replace(b"\r\n", b"\n"), "text-mode"),
    "sent to Windows as text": (lambda: DUEL.replace(b"\n", b"\r\n"), "text-mode"),
    "saved as UTF-8": (lambda: DUEL.decode(errors="replace").encode(), "text-mode"),
    "empty": (lambda: b"", "empty"),
    "no log": (lambda: Random(0).randbytes(5_000), "not a Monster Boo log"),
    "too new": (lambda: preamble(LOG_MAGIC, FORMAT_VERSION + 1) + DUEL[13:], "newer format"),
    "deep": (lambda: nested(500), "nested too deeply"),
    "a cheat's": (a_cheats_log, "Someone cheated"),
}
ODD_NAMES = (
    *("no suffix", ".boolog", " ", "-h", "__proto__", "constructor", "a\\b:c*?.boolog", "%2e%2e"),
    *("<img src=x onerror=alert(1)>{name}", "Zoe\u0308 \U0001f47e\u202egol.txt", "two\nlines"),
    "w" * 255,
)


@either_way
@pytest.mark.parametrize("folder", sorted(path.name for path in FIXTURES.glob("v*")))
def test_every_fixture(tab, by_verify, give, folder):
    paths = sorted((FIXTURES / folder).rglob("*.boolog"))
    assert paths
    for path in paths:
        assert by_the_site(tab, give, path) == by_verify(path), path


@either_way
@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_log(tab, by_verify, give, damage, tmp_path):
    make, cause = DAMAGED[damage]
    (path := tmp_path / "game.boolog").write_bytes(make())
    assert cause in " ".join(by_verify(path))
    assert by_the_site(tab, give, path) == by_verify(path)


@either_way
@pytest.mark.parametrize(
    ("start", "size"),
    [(DUEL, MAX_FILE + 1), (DUEL, 2**31), (b"", 2**32 + 9)],
    ids=["over the limit", "2 GB", "4 GB of nothing"],
)
def test_a_huge_file(tab, by_verify, give, start, size, tmp_path):
    (path := tmp_path / "huge.boolog").write_bytes(start)
    os.truncate(path, size)
    assert by_verify(path)[0] == Status.CORRUPT.value
    assert by_the_site(tab, give, path) == by_verify(path)


@either_way
def test_a_files_name_changes_nothing_and_stays_text(tab, by_verify, give, tmp_path):
    for name in ODD_NAMES:
        (path := tmp_path / name).write_bytes(DUEL[:10_000])
        assert by_the_site(tab, give, path) == by_verify(path), name
        assert not tab.page.locator("img[src=x]").count()


def test_a_folder_is_refused_and_the_next_file_is_read(tab, by_verify):
    drop(tab, FIXTURES / "v3")
    tab.wait_until(lambda: "not a folder" in tab.text)
    path = fixture("v3/terrible")
    assert by_the_site(tab, drop, path) == by_verify(path)


def test_a_file_that_is_dropped_on_a_log_leaves_that_as_it_is(tab, by_verify):
    drop(tab, path := fixture("v3/terrible"))
    tab.verdict()
    drop(tab, LONG)
    tab.wait_until(lambda: "drop it on the menu" in tab.text)
    assert tab.verdict() == by_verify(path)
    go_back(tab)


def test_the_second_of_two_quick_drops_does_not_take_the_place_of_the_first(tab):
    """Both are sent before the page has left the menu."""
    tab.evaluate(_DROP_EACH, [b64encode(each).decode() for each in (DUEL, LONG.read_bytes())])
    first = verify(fixture("v3/terrible"))
    assert first.final_hash in tab.verdict()[-1]
    tab.tap("share")
    tab.wait_until(lambda: "Copied." in tab.text)
    assert "Terrible" in tab.evaluate("() => navigator.clipboard.readText()")
    go_back(tab)


_DROP_EACH = """(contents) => contents.forEach((content) => {
  const dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], "game.boolog"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
})"""


def test_back_works_while_a_log_is_being_checked(tab, by_verify):
    """The page itself taps, at the first progress, so that a busy test cannot be too late."""
    tab.evaluate(_BACK_AT_FIRST_PROGRESS)
    since = len(tab.received)
    drop(tab, LONG)

    def shown():
        frames = (each for each in tab.received[since:] if each["type"] == "frame")
        return [frame["screens"][-1]["shown"] for frame in frames]

    tab.wait_until(lambda: shown() and tab.kind == "menu")
    *checking, _menu = shown()
    assert 0 < checking[-1]["progress"]["share"] < 1
    assert by_the_site(tab, drop, LONG) == by_verify(LONG)


_BACK_AT_FIRST_PROGRESS = """() => {
  const tell = window.tellTheTest;
  window.tellTheTest = (line) => {
    tell(line);
    if (!JSON.parse(line).screens?.at(-1).shown.progress?.share) return;
    window.tellTheTest = tell;
    document.querySelector("[data-action=back]").click();
  };
}"""


def test_a_dropped_log_is_replayed_reviewed_saved_as_a_page_and_copied(tab, tmp_path):
    report = verify(path := fixture("v3/terrible"))
    drop(tab, path)
    tab.verdict()

    tab.tap("replay")
    tab.wait_until(lambda: tab.kind == "replay" and not tab.shown["checking"])
    tab.page.keyboard.press("End")
    tab.wait_until(lambda: tab.shown["at"] == len(tab.shown["stops"]) - 1 > 0)
    assert f"{report.winner} win" in tab.text
    go_back(tab, "list")

    tab.tap("review")
    *decisions, _summary = run_here(tmp_path, "review", "--json", path).stdout.splitlines()
    losses = [json.loads(line)["loss"] for line in decisions]
    tab.wait_for("review")
    tab.wait_until(
        lambda: sum(bool(each["played"]) for each in tab.shown["choices"]) == len(losses)
    )
    assert [each["loss"] for each in tab.shown["choices"]] == pytest.approx(losses, abs=1e-3)
    go_back(tab, "list")

    page = tab.download("page", tmp_path).read_text(encoding="utf-8")
    assert b64encode(DUEL).decode() in page and report.final_hash in page

    tab.tap("share")
    tab.wait_until(lambda: "Copied." in tab.text)
    copied = tab.evaluate("() => navigator.clipboard.readText()")
    assert copied == "\n".join(for_chat(load_replay(path)))
    go_back(tab)
