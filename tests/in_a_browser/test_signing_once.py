"""A browser never signs twice, whatever ends its page and whatever its storage does."""

import json
import os
import signal
from contextlib import contextmanager
from random import Random
from urllib.parse import urlsplit

import pytest

from tests.support.processes import SHORT, verify
from tests.support.site.online import (
    PATIENT,
    leave,
    one_fair_game,
    saved_logs,
    settle_in,
    until_stored,
    visit,
)

pytestmark = pytest.mark.timeout(900)

SEEDS = range(int(os.environ.get("BROWSER_SEEDS", 1)))
INTERRUPTIONS = 20
SILENCE = 3  # seconds in which a move that had left would have been answered
QUOTA = 64 << 20  # bytes

_OVERFILL = """(size) => new Promise((resolve) => {
  const opening = indexedDB.open("filler");
  opening.onupgradeneeded = () => opening.result.createObjectStore("filler");
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("filler", "readwrite");
    transaction.objectStore("filler").put(new Blob([new Uint8Array(size)]), 0);
    transaction.onabort = transaction.oncomplete = () => resolve(transaction.error?.name);
  };
  opening.onerror = () => resolve(opening.error.name);
})"""


class Storage:
    """What Chromium keeps for the site. It has to be made before the site is first opened."""

    def __init__(self, device):
        page = device.open("about:blank").page
        self._session = page.context.new_cdp_session(page)
        self._origin = f"http://{urlsplit(device.host.url).netloc}"
        self.free()

    def fill(self, tab):
        """Chromium looks at the quota again only for a write that the last one has no room for."""
        self._send("overrideQuotaForOrigin", quotaSize=1)
        assert tab.evaluate(_OVERFILL, QUOTA) == "QuotaExceededError"

    def free(self):
        self._send("overrideQuotaForOrigin", quotaSize=QUOTA)

    def clear(self):
        self._send("clearDataForOrigin", storageTypes="indexeddb")

    def _send(self, command, **parameters):
        self._session.send(f"Storage.{command}", {"origin": self._origin, **parameters})


class Game:
    """Monster Boo between a terminal that hosts, Ada, and a browser, Bo."""

    def __init__(self, town, *options):
        self.town, self.device = town, town.device("bo")
        self.storage = Storage(self.device)
        self.ada = town.terminal("Ada", "host", "--online", "--players", 2, *PATIENT, *options)
        self.tab = visit(self.device, self.ada.event("invite")["site"])
        self.tab.fill(name="Bo", way="play")
        self.tab.answer("yes")

    @property
    def step(self):
        """The number of the step in which the browser's player is asked."""
        return int(self.tab.shown["step"].partition(":")[2])

    def until_my_turn(self):
        """Play until a card is wanted."""
        tab = self.tab
        tab.play(lambda: tab.kind == "result" or (tab.wanted and not tab.shown["board"]["urgent"]))
        assert tab.kind == "table"

    def take_a_turn(self):
        """Return right after the tap that plays a card."""
        self.until_my_turn()
        while True:
            action = self.tab.wanted
            if self.tab.move() and (action == "confirm" or action.startswith("pile")):
                return
            self.tab.pause()

    def play_on(self):
        """Play a card, and see that the terminal has taken it."""
        self.until_my_turn()
        size = self.ada.log_size()
        self.take_a_turn()
        self.tab.wait_until(lambda: self.ada.log_size() > size, "the terminal to hear")

    def steps_at_the_terminal(self):
        """How many it has closed, which is the number of the one that is open."""
        _code, [report] = verify(self.ada.home, *self.ada.home.glob("logs/*.boolog"))
        return report["steps"]

    def open_again(self):
        self.tab = visit(self.device)
        self.resume()

    def resume(self):
        self.tab.wait_for("menu")
        self.tab.tap("resume")

    def finish(self):
        self.tab.play()
        theirs = self.ada.result()["log"]
        leave(self.tab)
        return one_fair_game(self.town, theirs, *saved_logs(self.tab, self.device.folder))


def idle(tab, seconds):
    tab.pause(1000 * seconds)


def reload(game):
    """A tab that was still on its way from the menu may start at the menu again."""
    tab = game.tab
    was_on_its_way = tab.kind in (None, "menu", "waiting")
    tab.reload()
    if was_on_its_way and tab.wait_until(lambda: tab.kind) == "menu":
        game.resume()


def kill_the_browser(game):
    game.device.kill()
    game.open_again()


def kill_the_renderer(game):
    game.device.signal_renderers(signal.SIGKILL)
    game.tab.page.close()
    game.open_again()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_browser_is_reloaded_or_killed_at_twenty_moments_of_a_game(town, seed):
    rng, game = Random(seed), Game(town)
    ways = [reload] * 10 + [kill_the_browser, kill_the_renderer] * 5
    rng.shuffle(ways)

    def at_the_start():
        game.tab.wait_until(lambda: game.ada.said("started"), "the start")

    def in_the_deal():
        game.tab.wait_for("table")
        game.tab.wait_until(lambda: game.ada.log_size() > size or game.tab.wanted, "the deal")

    def while_coming_back():
        game.tab.wait_until(lambda: game.tab.kind in ("waiting", "table"), "the seat")
        idle(game.tab, rng.random())

    def in_the_others_turn():
        game.play_on()
        idle(game.tab, rng.random())

    later = [game.take_a_turn] * 8 + [in_the_others_turn] * 2  # too few turns to end the game
    later += [while_coming_back] * 5 + [game.until_my_turn] * 2
    rng.shuffle(later)
    moments = [at_the_start, in_the_deal, in_the_deal, *later]
    assert len(moments) == INTERRUPTIONS
    for moment, interrupt in zip(moments, ways, strict=True):
        size = game.ada.log_size()
        moment()
        idle(game.tab, rng.choice([0, 0.02, 0.05, 0.1, 0.2]))
        assert not game.ada.said("result")
        interrupt(game)
    game.finish()


def says_another_tab_plays(tab):
    tab.wait_until(lambda: tab.is_drawn("other_tab"), "word of the other tab")
    assert "open in another tab" in tab.text
    tab.frame = None


def play_here_instead(tab):
    says_another_tab_plays(tab)
    tab.press(tab.page.get_by_role("button", name="Play here instead"))


@contextmanager
def halted(tab, *, with_its_worker=False):
    """The tab hears nothing, as if frozen. Chromium freezes none that Playwright drives."""
    session, paused = tab.page.context.new_cdp_session(tab.page), []
    session.on("Debugger.paused", paused.append)
    if with_its_worker:
        attached, heard = [], []
        session.on("Target.attachedToTarget", attached.append)
        session.on("Target.receivedMessageFromTarget", lambda said: heard.append(said["message"]))
        how = {"autoAttach": True, "waitForDebuggerOnStart": False, "filter": [{"type": "worker"}]}
        session.send("Target.setAutoAttach", how)
        [worker] = tab.wait_until(lambda: attached, "the worker")
        for number, method in enumerate(("Debugger.enable", "Debugger.pause")):
            message = json.dumps({"id": number, "method": method})
            to_it = {"sessionId": worker["sessionId"], "message": message}
            session.send("Target.sendMessageToTarget", to_it)
        tab.wait_until(lambda: any('"Debugger.paused"' in each for each in heard), "it to halt")
    session.send("Debugger.enable")
    session.send("Runtime.evaluate", {"expression": "setTimeout(() => { debugger })"})
    tab.wait_until(lambda: paused, "the page to halt")
    yield
    session.detach()


def test_of_two_tabs_only_one_plays(town):
    game = Game(town)
    game.until_my_turn()
    first, second = game.tab, visit(game.device)
    says_another_tab_plays(second)
    game.play_on()
    assert not second.received

    game.take_a_turn()
    play_here_instead(second)
    says_another_tab_plays(first)
    game.tab = second
    game.resume()
    game.play_on()

    play_here_instead(first)  # which goes straight back to its seat
    says_another_tab_plays(second)
    game.tab = first
    game.play_on()

    game.take_a_turn()
    with halted(first):  # its worker runs on
        play_here_instead(second)
        game.tab = second
        game.play_on()
    says_another_tab_plays(first)

    game.until_my_turn()
    until_stored(second, "seats/")  # which waits for any write that is under way
    with halted(second, with_its_worker=True):
        play_here_instead(first)
        game.tab = first
        game.play_on()
    says_another_tab_plays(second)

    third = visit(game.device)
    says_another_tab_plays(third)
    first.page.close()
    game.tab = third
    game.resume()
    game.finish()


_BECOME_THE_OWNER = """(name) => new Promise((resolve) => {
  indexedDB.open(name).onsuccess = ({ target }) => {
    const transaction = target.result.transaction("owner", "readwrite");
    transaction.objectStore("owner").put("another tab", "owner");
    transaction.oncomplete = () => resolve();
  };
})"""


def test_a_tab_that_has_the_lock_but_not_the_files_saves_nothing(town):
    """A tab that was frozen as it started may open the files after the one that replaced it."""
    device = town.device("bo")
    tab = settle_in(visit(device), "Bo")
    tab.evaluate(_BECOME_THE_OWNER, device.host.url)
    tab.tap("settings")
    tab.fill(name="Cy")
    play_here_instead(tab)
    tab.wait_for("menu")
    assert ("Bo" in tab.text.split("\n"), "Cy" in tab.text) == (True, False)


@contextmanager
def full(game):
    game.storage.fill(game.tab)
    yield "storage is full"
    game.storage.free()


@contextmanager
def refused(game):
    """Chromium cannot be told to refuse in mid-game, so its error is made up."""
    [worker] = game.tab.page.workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("No", "UnknownError") };
    }""")
    yield "refuses to save"
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put }")


@contextmanager
def cleared(game):
    game.storage.clear()
    yield "has cleared"
    game.tab.press(game.tab.page.get_by_role("button", name="Save it all again"))


def test_nothing_leaves_while_saving_fails_and_then_the_game_goes_on(town):
    game = Game(town, *SHORT)
    tab = game.tab
    for fault in (full, refused, cleared):
        game.until_my_turn()
        step = game.step
        with fault(game) as message:
            game.take_a_turn()
            tab.wait_until(lambda message=message: message in tab.text, message)
            idle(tab, SILENCE)
            tab.check()
            assert game.steps_at_the_terminal() <= step
        tab.wait_until(lambda step=step: game.steps_at_the_terminal() > step, "the move to arrive")
        assert message not in tab.text
    kill_the_browser(game)  # all that was cleared has been saved again
    game.finish()


def test_a_move_that_was_never_saved_can_be_made_differently(town):
    """Had the first move left, the terminal would now hold two for one step."""
    game = Game(town, *SHORT)

    def play_a_card(pile):
        game.until_my_turn()
        game.tab.tap(game.tab.wanted)
        game.tab.wait_until(lambda: game.tab.wanted.startswith("pile"), "the card to be chosen")
        game.tab.tap(f"pile:{pile}")
        idle(game.tab, SILENCE)

    game.until_my_turn()
    game.tab.wait_until(lambda: game.steps_at_the_terminal() == game.step, "all to be saved")
    idle(game.tab, 1)
    game.storage.fill(game.tab)
    play_a_card(0)
    game.tab.wait_until(lambda: "storage is full" in game.tab.text, "word of the storage")
    with game.device.cut_off():  # so that nobody could remind it of that move
        kill_the_browser(game)
        play_a_card(1)
    game.finish()


def test_a_browser_that_blocks_site_data_is_told_so(town):
    device = town.device("bo")
    (profile := device.folder / "profile" / "Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Preferences").write_text(json.dumps(blocked))
    tab = visit(device)
    tab.wait_until(lambda: tab.is_drawn("storage_refused"), "word of the storage")
    idle(tab, 1.5)  # longer than the page waits for another tab
    assert "Allow cookies and site data" in tab.text


def test_storage_that_is_full_from_the_start_loses_nothing(town):
    storage = Storage(device := town.device("bo"))
    tab = settle_in(visit(device), "Bo")
    storage.fill(tab)
    tab.reload()
    tab.page.get_by_text("storage is full. All that was saved is still there").wait_for()
    assert tab.trouble.pop() == "error: QuotaExceededError"
    storage.free()
    tab.press(tab.page.get_by_role("button", name="Try again"))
    tab.wait_for("menu")
    assert "Bo" in tab.text


def test_a_reload_goes_back_to_the_bots_though_a_seat_online_is_kept(town):
    game = Game(town)
    game.until_my_turn()
    game.tab.page.close()
    tab = visit(game.device)
    title = tab.play_bots("terrible")["title"]
    until_stored(tab, "seats/", 2)
    tab.reload()
    assert tab.wait_for("table")["title"] == title
    assert not tab.sockets
