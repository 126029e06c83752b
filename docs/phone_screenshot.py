"""Draws docs/pictures/phones.png from the web door's page, in the real Chromium.

The page is given its frames by the presenters, with no door behind it and no route out.
"""

import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from netcore.client.scenes import ChatLine, Taunt
from tests.support.browser import launched
from tests.support.phones.house import no_route_out
from tests.support.phones.phone import PORTRAIT
from tests.tui.duels import duel_asking
from tests.tui.rooms import as_guest, room_of
from tests.tui.web.duel_frames import Duel
from tests.tui.web.fed_phone import fed_phone
from tests.tui.web.screen_frames import frame, people, room, welcome
from tests.tui.web.table_frames import under_way

NAMES = ("Ada", "Ben", "Cy", "Dot", "Eve")
GAP, CORNER = 18, 14  # pixels
BACKDROP = "#55506b"


def screens() -> Iterator[tuple[str, str]]:
    """Yield each phone's colour scheme and frame."""
    ada, ben, *others = NAMES
    yield "light", frame(welcome(NAMES))
    chat = (ChatLine("Dot", "I'm in!"), ChatLine(ada, "Monster Boo first"))
    yield "dark", frame(room(as_guest(replace(room_of(), players=people(NAMES), chat=chat))))
    table = under_way((ben, ada, *others), "boo")
    yield "dark", table.frame(chat=(ChatLine("Cy", Taunt.DOUBT),))
    yield "light", Duel((ben, ada), duel_asking("counter").view()).frame()


def photographs() -> Iterator[Image.Image]:
    with no_route_out(), launched() as browser:
        for scheme, shown in screens():
            how = {"color_scheme": scheme, "is_mobile": True, "reduced_motion": "reduce"}
            with fed_phone(browser, PORTRAIT, **how) as phone:
                phone.show(shown)
                yield Image.open(io.BytesIO(phone.page.screenshot()))


def draw_phones(path: Path) -> None:
    side_by_side(list(photographs()), path)


def side_by_side(shots: list[Image.Image], path: Path) -> None:
    width, height = PORTRAIT
    size = (len(shots) * (width + GAP) + GAP, height + 2 * GAP)
    picture, glass = Image.new("RGB", size, BACKDROP), Image.new("1", PORTRAIT)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, width - 1, height - 1), CORNER, fill=1)
    for at, shot in enumerate(shots):
        picture.paste(shot, (GAP + at * (width + GAP), GAP), glass)
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
