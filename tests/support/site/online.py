"""What the site's tests do again and again in an online room."""

from functools import partial

from tests.support.networks import RELAY_URL
from tests.support.processes import verify

PATIENT = ("--turn-clock", 0, "--grace", 600)  # so that a slow machine loses nobody the game

_STORED = """() => new Promise((resolve) => {
  indexedDB.open(new URL(".", location).href).onsuccess = ({ target }) => {
    const names = target.result.transaction("files").objectStore("files").getAllKeys();
    names.onsuccess = () => resolve(names.result);
    target.result.close();
  };
})"""


def visit(device, link=None):
    """Open a tab whose connections may fail, which Chromium tells the console of."""
    tab = device.open(link)
    tab.may_lose_link = True
    return tab


def until_stored(tab, start, count=1):
    """Wait until the browser has saved so many files whose names start so."""
    names = partial(tab.evaluate, _STORED)
    tab.wait_until(lambda: sum(name.startswith(start) for name in names()) >= count, start)


def settle_in(tab, name, relay=RELAY_URL):
    """Give a name and a relay of one's own, in the settings."""
    tab.wait_for("menu")
    tab.tap("settings")
    tab.wait_for("form")
    tab.press(tab.page.get_by_text("More…"))
    tab.fill(name=name, online_relays=relay)
    until_stored(tab, "settings")
    tab.wait_for("menu")
    return tab


def type_invite(tab, words, way="play"):
    tab.wait_for("menu")
    tab.tap("join")
    tab.fill(invite=words, way=way)


def words_in(link):
    """The seven words of a link, as a person would type them."""
    words = link.partition("#")[2].partition("@")[0].split("-")
    assert len(words) == 7
    return " ".join(words)


def change_link(tab, link):
    """Follow a link to the site in the tab that has it open, which loads nothing."""
    tab.evaluate("(link) => { location.href = link }", link)


def from_more(tab, action):
    """Tap an action, which may be in the sheet under "More"."""
    tab.wait_until(lambda: tab.offers(action), action)
    if not tab.place_of(action):
        tab.press(tab.page.locator('[data-shortcut="m"]'))
    tab.tap(action)


def start_a_game(host, *guests):
    for guest in guests:
        guest.wait_for("room")
        guest.tap("ready")

    def are_ready():
        people = (each for each in host.shown["members"][1:] if each["here"])
        return host.offers("start") and all(each["ready"] for each in people)

    host.wait_until(are_ready, "all to be ready")
    host.tap("start")


def back_to_the_room(*tabs):
    for tab in tabs:
        tab.wait_for("result")
        tab.tap("room")
        tab.wait_for("room")


def leave(tab):
    """Go from a room or a result to the menu."""
    if tab.kind == "result" and tab.offers("room"):
        back_to_the_room(tab)
    from_more(tab, "leave")
    tab.wait_until(lambda: tab.kind in ("question", "menu"), "a way out")
    if tab.kind == "question":
        tab.answer("yes" if tab.offers("yes") else "leave")
    tab.wait_for("menu")


def saved_logs(tab, folder, count=1):
    """Save the newest logs with the site's own button, from the menu. The oldest comes first."""
    tab.tap("history")
    paths = []
    for at in reversed(range(count)):
        tab.wait_for("list")
        tab.tap(f"game:{at}")
        tab.wait_until(lambda: tab.offers("replay"), "the log to be checked")
        paths.append(tab.download("save", folder))
        tab.tap("back")
        tab.wait_until(lambda: tab.offers("game:0"), "the past games")
    tab.tap("back")
    tab.wait_for("menu")
    return paths


def one_fair_game(town, *logs, removed=()):
    """Give the report that the terminal's `verify` has for each of these logs of one game."""
    assert len(set(map(str, logs))) == len(logs)
    code, reports = verify(town.folder / "verifier", *logs)
    report = reports[0]
    assert (code, report["status"], report["cheats"]) == (0, "finished", []), reports
    assert [each["final_hash"] for each in reports] == [report["final_hash"]] * len(logs)
    assert [report["players"][each["seat"]]["name"] for each in report["removed"]] == [*removed]
    return report
