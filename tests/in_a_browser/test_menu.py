"""All that the menu leads to, as a newcomer with a phone would try it."""

import re
import zipfile

from netcore.link.invite import MAX_INVITE
from netcore.platform.home import Home
from netcore.storage import identity
from tests.support.networks import RELAY_URL
from tests.support.processes import ROOT, verify
from tests.support.site.online import from_more, leave, start_a_game
from tests.support.site.versions import another_version
from website.app.history import GAMES_AT_ONCE

ELSEWHERE = re.compile(r"`|/monsterboo|Ctrl|SSH|\bdoor\b|\b[Pp]ress\b|\bEsc\b|\bEnter\b|--\w")
STORE_LOGS = """async ([names, content]) => {
  const opening = indexedDB.open(new URL(".", location.href).href);
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const writing = opening.result.transaction("files", "readwrite");
  const files = writing.objectStore("files");
  for (const name of names) files.put([name, new Uint8Array(content), 1e9], name);
  await new Promise((resolve) => { writing.oncomplete = resolve; });
  opening.result.close();
}"""


def look(tab, kind):
    """Wait for a screen, and fail if it is laid out badly or says what only a terminal should."""
    shown = tab.wait_for(kind)
    tab.check()
    assert not ELSEWHERE.search(tab.text)
    return shown


def visit(tab, action, kind):
    """Open a screen, and leave it by the phone's own button."""
    before = tab.kind
    from_more(tab, action)
    look(tab, kind)
    tab.page.go_back()
    tab.wait_for(before)


def wait_for_note(tab, text):
    tab.page.locator(".note", has_text=text).wait_for()


def test_settings_work_at_once_and_last_and_a_keyboard_is_enough(town):
    desktop = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
    tab = town.device("ada", color_scheme="dark", **desktop).open()
    keyboard = tab.page.keyboard
    look(tab, "menu")
    keyboard.press("?")
    look(tab, "question")
    keyboard.press("Tab")
    keyboard.press("Tab")
    keyboard.press("Enter")
    tab.wait_for("text")
    keyboard.press("Escape")
    tab.wait_for("menu")
    keyboard.press("s")
    look(tab, "form")
    keyboard.type("Ada")
    tab.page.get_by_text("More…").press("Enter")
    tab.fill(online_relays="relay example")
    wait_for_note(tab, "URL")
    tab.page.locator("[name=online_relays]").fill("")
    tab.page.locator("[name=language]").select_option("de")
    tab.page.get_by_role("heading", name="Einstellungen").wait_for()
    tab.page.locator("[name=name]").press("Enter")
    menu = tab.wait_for("menu")
    assert menu["status"][-1]["text"] == "Ada" and "Einstellungen" in tab.text
    tab.button("identity").press("Enter")
    look(tab, "list")
    keyboard.press("Escape")
    tab.reload()
    assert tab.wait_for("menu") == menu
    assert tab.evaluate("() => document.documentElement.lang") == "de"


def test_a_game_is_kept_for_later_and_its_log_opens_in_a_terminal(town):
    tab = town.device("ada").open()
    tab.play_bots("boo", "Ada", bots="1")
    tab.wait_until(lambda: tab.wanted, "a move")
    for action in ("help", "story", "details"):
        visit(tab, action, "text")
    tab.page.go_back()
    look(tab, "question")
    tab.answer("keep")
    assert look(tab, "menu")["entries"][0] == "resume"
    tab.tap("resume")
    tab.wait_until(lambda: tab.wanted, "a move")
    from_more(tab, "resign")
    tab.answer("resign")
    look(tab, "result")
    visit(tab, "details", "text")
    leave(tab)
    tab.tap("history")
    tab.tap("game:0")
    tab.wait_until(lambda: tab.offers("replay"), "the log to be checked")
    look(tab, "list")
    code, [report] = verify(town.folder / "terminal", log := tab.download("save", town.folder))
    assert (code, report["status"], report["players"][0]["name"]) == (3, "abandoned", "Ada")

    names = [f"logs/20260101-1200{n:02}-boo-{n:016x}-seat0.boolog" for n in range(GAMES_AT_ONCE)]
    tab.evaluate(STORE_LOGS, [names, list(log.read_bytes())])
    tab.reload()
    tab.tap("history")
    assert len(look(tab, "list")["rows"]) == GAMES_AT_ONCE + 1
    tab.tap("older")
    tab.wait_until(lambda: tab.offers(f"game:{GAMES_AT_ONCE}") and not tab.offers("older"))
    with zipfile.ZipFile(tab.download("save", town.folder)) as saved:
        assert {name: saved.read(name) for name in saved.namelist()} == dict.fromkeys(
            [*names, f"logs/{log.name}"], log.read_bytes()
        )


def test_an_identity_moves_between_a_browser_and_a_terminal_and_none_is_lost(town):
    tab = town.device("ada").open()
    tab.tap("identity")
    look(tab, "list")
    (home := town.folder / "home").mkdir()
    first = tab.download("save", home).read_bytes()
    fingerprint = identity.own_fingerprint(Home(home))
    tab.wait_until(lambda: f"fingerprint is {fingerprint}" in tab.text)

    tab.choose_file("file:identity", ROOT / "README.md")
    wait_for_note(tab, "holds no identity")
    terminals = identity.replace_identity(Home(home), None)
    by_notepad = b"\xef\xbb\xbf" + (home / "identity.key").read_bytes().replace(b"\n", b" \r\n")
    (copy := town.folder / "identity (1).key.txt").write_bytes(by_notepad)
    tab.choose_file("file:identity", copy)
    assert fingerprint in look(tab, "question")["text"]
    tab.answer("yes")
    tab.wait_until(lambda: f"fingerprint is {terminals}" in tab.text)
    assert tab.download("save", town.folder).read_bytes() == (home / "identity.key").read_bytes()
    look(tab, "list")

    tab.reload()
    tab.tap("identity")
    tab.tap(f"earlier:{fingerprint}")
    tab.answer("yes")
    assert [row["action"] for row in tab.wait_for("list")["rows"]] == [f"earlier:{terminals}"]
    assert tab.download("save", town.folder).read_bytes() == first


def test_a_room_is_hosted_joined_by_a_pasted_message_and_forgotten(town, tmp_path):
    site = another_version(tmp_path / "site", "", RELAY_URL)
    ada = town.device("ada", site=site).open()
    ada.tap("settings")
    assert "online_relays" not in [field["id"] for field in ada.wait_for("form")["fields"]]
    assert not ada.offers("more")
    ada.fill(name="Ada")
    link = ada.host_a_room("terrible")
    look(ada, "room")
    visit(ada, "link", "invite_link")
    visit(ada, "help", "text")

    bo = town.device("bo", site=site).open(link)
    invitation = look(bo, "form")
    assert "invited" in invitation["text"] and invitation["fields"][0]["id"] == "name"
    bo.page.go_back()
    bo.tap("join")
    bo.name_myself("Bo")
    invite = bo.page.locator("[name=invite]")
    assert [invite.get_attribute(a) for a in ("autocapitalize", "autocorrect")] == ["none", "off"]
    invite.focus()
    message = f"{'Hello! Are you coming? ' * 30}\n{link}\nSee you"
    assert 600 < len(message) < MAX_INVITE
    bo.page.keyboard.insert_text(message)
    bo.page.keyboard.press("Enter")
    look(bo, "room")
    start_a_game(ada, bo)
    bo.wait_until(lambda: bo.kind == "table" and bo.offers("resign"), "the deal")
    from_more(bo, "resign")
    bo.answer("resign")
    look(bo, "result")
    bo.page.go_back()
    bo.wait_for("room")
    leave(bo)
    bo.tap("rooms")
    assert len(look(bo, "rooms")["rooms"]) == 1
    bo.tap("forget")
    bo.answer("yes")
    assert look(bo, "rooms")["rooms"] == []
