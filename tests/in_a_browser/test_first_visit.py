"""The site is an app: it shows its download, keeps it, and says what a browser lacks."""

import shutil
import time

import pytest

from tests.support.site.server import BUILT
from tests.support.site.versions import another_version, downloaded_versions, version_in

PIECE, PAUSE = 2**19, 0.05  # bytes and seconds, of a slow link
WATCH_PROGRESS = """window.shares = new Set();
new MutationObserver(() => {
  const bar = document.querySelector("[data-kind=loading] [role=progressbar]");
  if (bar) shares.add(Number(bar.ariaValueNow));
}).observe(document, { subtree: true, childList: true, attributes: true })"""


def slowly(_path, content):
    for at in range(0, len(content), PIECE):
        time.sleep(PAUSE)
        yield content[at : at + PIECE]


def wait_for_splash(tab, why):
    tab.page.locator(f'[data-kind="{why}"]').wait_for()
    tab.check()


def open_with(device, script):
    """Open the site in a browser that runs this before each page."""
    device.open("about:blank").page.context.add_init_script(script)
    return device.open()


def test_it_shows_its_download_can_be_installed_and_then_needs_no_server(town):
    device = town.device("ada")
    device.host.pieces = slowly
    tab = open_with(device, WATCH_PROGRESS)
    tab.wait_for("menu")
    shares = tab.evaluate("() => [...shares]")
    assert shares == sorted(shares) and len(shares) > 10 and shares[0] < 10 < 90 < shares[-1]
    files = [path for path in device.host.asked if version_in(BUILT) in path]
    assert len(files) == len(set(files)), "a file was fetched twice"
    tab.check()
    chromium = device.context.new_cdp_session(tab.page)
    assert chromium.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert chromium.send("Page.getAppManifest")["errors"] == []

    device.quit()
    device.host.go_away()
    tab = device.open(f"{device.host.url}index.html?from=a-chat")
    tab.play_bots("terrible", "Ada")
    tab.play(until=lambda: tab.kind == "result" or len(tab.shown["board"]["story"]) > 6)


def test_a_download_that_is_cut_off_or_altered_is_not_run_and_goes_on_from_there(town):
    device = town.device("ada")
    device.host.pieces = lambda path, content: [content[:9] if "stdlib" in path else content]
    tab = device.open()
    wait_for_splash(tab, "cannot_load")
    device.host.pieces = lambda path, content: [content.swapcase() if "_bg" in path else content]
    tab.press(tab.page.get_by_role("button", name="Try again"))
    wait_for_splash(tab, "altered")
    assert downloaded_versions(tab) == [] and tab.received == []
    device.host.pieces = lambda _path, content: [content]
    tab.press(tab.page.get_by_role("button", name="Try again"))
    tab.wait_for("menu")
    assert downloaded_versions(tab) == [version_in(BUILT)]
    assert sum(path.endswith("pyodide.asm.wasm") for path in device.host.asked) == 1


def test_it_runs_with_no_service_worker_and_no_caches(town, tmp_path):
    device = town.device("ada", site=another_version(tmp_path / "site", NO_CACHES))
    tab = open_with(device, f"delete Navigator.prototype.serviceWorker; {NO_CACHES}")
    tab.wait_for("menu")
    assert not any("service_worker" in path for path in device.host.asked)


NO_CACHES = "Object.defineProperty(self, 'caches', { value: undefined });"


def test_a_site_below_another_keeps_its_own_files_and_its_own_player(town, tmp_path):
    upper = shutil.copytree(BUILT, tmp_path / "site")
    lower = another_version(upper / "beta", "// beta")
    device = town.device("ada", site=upper)
    first = device.open()
    first.wait_for("menu")
    first.tap("settings")
    first.fill(name="Ada")
    first.wait_until(lambda: first.kind == "menu" and "Ada" in first.text)
    second = device.open(f"{device.host.url}beta/")
    assert second.wait_for("menu")["status"] == []
    assert downloaded_versions(second) == [version_in(lower)]
    assert downloaded_versions(first) == [version_in(BUILT)] and first.is_drawn("menu")


LACKS = {
    "WebAssembly": "delete window.WebAssembly",
    "Web Locks": "delete Navigator.prototype.locks",
    "IndexedDB": "delete window.IDBFactory",
    "BroadcastChannel": "delete window.BroadcastChannel",
    "Web Workers (type: module)": "window.Worker = class { terminate() {} }",
}


def test_a_browser_is_told_what_it_lacks(town):
    device = town.device("ada")
    device.open("about:blank")
    for name, script in LACKS.items():
        with device.context.new_page() as page:
            page.add_init_script(script)
            page.goto(device.host.url)
            assert page.locator("[data-kind=lacks] code").all_inner_texts() == [name]
    assert set(device.host.asked) <= {"/boo/", "/boo/icon-192.png", "/boo/manifest.json"}


@pytest.mark.parametrize(
    ("options", "told"),
    [({"java_script_enabled": False}, "with scripts allowed"), ({}, "only over https")],
)
def test_a_page_with_no_scripts_or_no_https_says_so(town, options, told):
    device = town.device("ada", **options)
    device.open("about:blank")
    with device.context.new_page() as page:
        page.route("http://boo.test/", lambda route: route.fulfill(path=BUILT / "index.html"))
        page.goto("http://boo.test/")
        page.get_by_text(told).first.wait_for()
