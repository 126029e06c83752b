"""A newcomer follows each lesson to its end, by touching what the coach points at."""

import re

import pytest

from tests.support.phones import page_checks
from tests.support.phones.phone import LANDSCAPE, PORTRAIT

NAMES_A_KEY = re.compile(r"\b([Pp]ress|Enter|Space|Esc|then \w\.)")
# Whether the coach's words and the whole board can be seen with no scrolling.
FITS = """() => [...document.querySelectorAll(".coach, .board-area")]
  .every((part) => part.scrollHeight <= part.clientHeight + 1)"""


def take_a_step(tab):
    """Do as the coach says, once the board has stopped moving."""
    before = tab.shown
    if before["pause"] is None:
        assert not NAMES_A_KEY.search(tab.text)
        if pointed_at := before["pointed_at"]:
            marked = tab.page.locator("[data-pointed-at]")
            assert marked.get_attribute("data-action") == pointed_at
        for width, height in (LANDSCAPE, PORTRAIT):
            tab.page.set_viewport_size({"width": width, "height": height})
            assert page_checks.layout_faults(tab.page) == []
            assert tab.evaluate(FITS), (width, before["coach"])
        tab.tap("go_on" if tab.offers("go_on") else pointed_at)
    tab.wait_until(lambda: tab.shown != before, "the next step")


@pytest.mark.parametrize("game", ["boo", "terrible"])
def test_a_lesson_by_touch_leads_to_a_real_game(town, game):
    tab = town.device("ada", reduced_motion="reduce").open()
    tab.wait_for("menu")
    tab.tap("learn")
    tab.answer(game)
    tab.wait_for("lesson")
    tab.check()
    while tab.kind == "lesson":
        take_a_step(tab)
    assert tab.wait_for("question")["text"] == "Ready for a real game?"
    tab.answer("play")
    tab.name_myself("Ada")
    tab.fill(pace="fast")
    assert "Ada" in [seat["name"] for seat in tab.wait_for("table")["board"]["seats"]]
