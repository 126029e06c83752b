"""A new version is downloaded in the background, and takes over only between games."""

from netcore.link.words import WORDS, check_word
from tests.support.networks import RELAY_URL
from tests.support.site.online import from_more
from tests.support.site.server import BUILT
from tests.support.site.versions import (
    another_version,
    downloaded_versions,
    running_version,
    version_in,
)

INVITE = "-".join([*WORDS[:6], check_word(WORDS[:6])])


def publish(device, folder):
    """Replace the site. A host tells a browser of a change by a file's date."""
    for name in ("service_worker.js", "index.html"):
        (folder / name).touch()
    device.host.folder = folder


def wait_for_download(tab, folder):
    tab.wait_until(lambda: version_in(folder) in downloaded_versions(tab), "the new version")


def force_reload(tab):
    with tab.page.expect_navigation():
        tab.page.context.new_cdp_session(tab.page).send("Page.reload", {"ignoreCache": True})
    tab.frame = None


def wait_for_frame(tab):
    """Wait without asking the page anything, since it may be loading itself again."""
    tab.wait_until(lambda: tab.frame, "Python")


def test_a_new_version_waits_for_the_game_to_end(town, tmp_path):
    old, new = BUILT, another_version(tmp_path / "new", "// new")
    device = town.device("ada")
    tab = device.open()
    tab.play_bots("terrible", "Ada")
    tab.wait_until(lambda: tab.wanted, "a move")
    publish(device, new)
    for reload in (tab.reload, lambda: force_reload(tab)):
        reload()
        wait_for_frame(tab)
        tab.wait_for("table")
        wait_for_download(tab, new)
        assert running_version(tab) == version_in(old)

    device.quit()
    tab = device.open()
    assert {"resume", "update"} <= set(tab.wait_for("menu")["entries"])
    assert running_version(tab) == version_in(old)
    tab.tap("resume")
    tab.wait_for("table")
    tab.evaluate("(words) => { location.hash = words }", INVITE)
    tab.wait_until(lambda: "once you have left here" in tab.text)
    from_more(tab, "leave")
    tab.answer("leave")
    tab.wait_until(lambda: tab.kind == "form", "the link's invitation")
    assert "invited" in tab.shown["text"]
    assert [running_version(tab)] == downloaded_versions(tab) == [version_in(new)]
    tab.page.go_back()
    assert tab.wait_for("menu")["status"][0]["text"] == "Ada"
    tab.tap("history")
    assert len(tab.wait_for("list")["rows"]) == 1


def test_an_old_version_goes_online_with_its_files_gone_and_a_rollback_is_followed(town, tmp_path):
    old = another_version(tmp_path / "old", "// old", RELAY_URL)
    device = town.device("ada", site=old)
    tab = device.open()
    tab.wait_for("menu")
    publish(device, new := another_version(tmp_path / "new", "// new"))
    tab.host_a_room("boo", "Ada")
    tab.wait_until(lambda: "online" in [line["text"] for line in tab.shown["status"]], "the relay")
    tab.reload()
    tab.wait_for("room")
    wait_for_download(tab, new)
    publish(device, old)
    tab.reload()
    tab.wait_for("room")
    tab.wait_until(lambda: downloaded_versions(tab) == [version_in(old)], "the rollback")
    assert running_version(tab) == version_in(old)


def test_a_version_that_cannot_start_offers_the_next(town, tmp_path):
    broken = another_version(tmp_path / "broken", 'postMessage({ type: "stop", why: "stopped" });')
    device = town.device("ada", site=broken)
    tab = device.open()
    tab.page.locator("[data-kind=stopped]").wait_for()
    publish(device, new := another_version(tmp_path / "new", "// new"))
    tab.reload()
    wait_for_download(tab, new)
    tab.reload()
    tab.press(tab.page.get_by_role("button", name="Try the new version"))
    wait_for_frame(tab)
    assert running_version(tab) == version_in(new)
