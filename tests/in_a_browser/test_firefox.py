"""The site works in Firefox too."""

from tests.support.logs import fixture, spoilt
from tests.support.processes import run_here
from tests.support.site.firefox import in_firefox


def test_firefox_verifies_a_log_and_plays_a_bot(town, tmp_path):
    with in_firefox(town, "ada") as tab:
        for path in (fixture("v3/boo"), spoilt(tmp_path, "v3/terrible", "flipped")):
            tab.wait_for("menu")
            tab.choose_file("file:log", path)
            status, *lines = tab.verdict()
            heading, *printed = run_here(tmp_path, "verify", path).stdout.splitlines()
            assert (f"{path}: {status}", lines) == (heading, [*map(str.strip, printed)])
            tab.tap("back")

        tab.play_bots("terrible", "Ada")
        tab.play()
        tab.wait_until(lambda: "Every move was checked, and nobody cheated." in tab.text)
