"""Putting each state of a screen through the checks, in the looks that a page can have."""

import os
from itertools import product

from tests.support.phones.page_checks import axe_faults, layout_faults
from tests.support.phones.phone import DESKTOP, LANDSCAPE, PORTRAIT
from tests.tui.web.fed_phone import fed_phone

EVERY_LOOK = bool(os.environ.get("EVERY_LOOK"))  # as in `make soak`
UNDER_BARS = (360, 560)  # what a browser's bars leave of a small phone
LOOKS = [(UNDER_BARS, "light"), (LANDSCAPE, "dark")]
if EVERY_LOOK:
    LOOKS = [*product((UNDER_BARS, PORTRAIT, (390, 844), LANDSCAPE, DESKTOP), ("light", "dark"))]

_SCROLLING_BOARD = """() => [...document.querySelectorAll(".board-area")]
  .filter((area) => area.scrollHeight > area.clientHeight + 1).map(() => "the board scrolls")"""


def faults_of(browser, states, audited, more=lambda _page, _size: []):
    """Axe is slow, so unless every look is wanted it sees only the `audited` states, by day."""
    faults = []
    for size, scheme in LOOKS:
        with fed_phone(browser, size, color_scheme=scheme, reduced_motion="reduce") as phone:
            page = phone.page
            for name, frame in states:
                phone.show(frame)
                found = layout_faults(page) + page.evaluate(_SCROLLING_BOARD) + more(page, size)
                if EVERY_LOOK or (name in audited and scheme == "light"):
                    found += axe_faults(page)
                faults += (f"{name} at {size}, {scheme}: {fault}" for fault in found)
    return faults


def is_in_sight(locator):
    """Whether a finger would touch it, on its first line and on its last."""
    return locator.evaluate("""(element) => {
      const lines = [...element.getClientRects()];
      const isAt = (x, y) => element.contains(document.elementFromPoint(x + 3, y));
      const [first, last] = [lines[0], lines.at(-1)];
      return isAt(first.left, first.top + 4) && isAt(last.left, last.bottom - 4);
    }""")
