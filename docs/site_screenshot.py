"""Draws docs/pictures/site.png from the built site, in a network with no route out."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from docs.phone_screenshot import side_by_side
from tests.support.logs import fixture
from tests.support.networks import RELAY_URL
from tests.support.site.devices import town
from tests.support.site.tab import Tab

SETTLING = 400  # milliseconds


def photograph(tab: Tab, kind: str, scheme: str) -> Image.Image:
    tab.wait_for(kind)
    tab.page.emulate_media(color_scheme=scheme)
    tab.pause(SETTLING)
    return Image.open(io.BytesIO(tab.page.screenshot()))


def photographs() -> Iterator[Image.Image]:
    with tempfile.TemporaryDirectory() as folder, town(Path(folder)) as made:
        tab = made.device("ada", reduced_motion="reduce").open()
        yield photograph(tab, "menu", "light")
        tab.drop_file(fixture("v3/boo"))
        tab.verdict()
        checked = photograph(tab, "list", "light")
        tab.tap("back")
        tab.tap("settings")
        tab.press(tab.page.get_by_text("More…"))
        tab.fill(name="Ada", online_relays=RELAY_URL)
        tab.host_a_room("boo")
        yield photograph(tab, "room", "dark")
        tab.tap("link")
        yield photograph(tab, "invite_link", "dark")
        yield checked


def draw_site(path: Path) -> None:
    side_by_side(list(photographs()), path)
