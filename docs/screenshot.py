"""Makes the pictures in docs/ from the app itself: `python -m docs.screenshot`.

The games are seeded or committed, so the pictures change only when the boards do.
"""

import asyncio
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from pathlib import Path

from pytest import MonkeyPatch
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import MONOKAI

from netcore.catalog import GAMES
from netcore.client.scenes import Activity, ChatLine, OpenTable, Quality, RoomScene, Scene
from netcore.formats.report import Report, Status
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support.logs import fixture
from tests.tui.app.driver import (
    FakeSession,
    Game,
    player,
    pretend_rich_terminal,
    seated,
    see,
    strips,
)
from tui.app.application import MonsterBooApp
from tui.app.screens.review import look_back
from tui.talk.taunts import TAUNTS

WIDE, HIGH, MARGIN = 10, 20, 12  # pixels
FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace"

# Blocks and lines are drawn as shapes, because fonts leave gaps between them.
# A block is its top and height in eighths of a cell, and its opacity.
BLOCKS = {
    **{block: (7 - n, n + 1, 1.0) for n, block in enumerate("▁▂▃▄▅▆▇█")},
    "▀": (0, 4, 1.0),
    "▒": (0, 8, 0.45),
    "░": (0, 8, 0.3),
}
PATHS = ("m5 20v-5q0-5 5-5", "m0 10q5 0 5 5v5", "m5 0v5q0 5 5 5", "m0 10q5 0 5-5v-5")
LINES = {
    line: (path, weight)
    for lines, weight in (("╭╮╰╯─│", 1.2), ("┏┓┗┛━┃", 3), ("╔╗╚╝═║", 4))
    for line, path in zip(lines, (*PATHS, "m0 10h10", "m5 0v20"), strict=True)
} | {"├": ("m5 0v20m0-10h5", 1.2)}


def colours(style: Style) -> tuple[str, str]:
    ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
    paper = (
        style.bgcolor.get_truecolor(MONOKAI, False) if style.bgcolor else MONOKAI.background_color
    )
    return (paper.hex, ink.hex) if style.reverse else (ink.hex, paper.hex)


def shapes(segment: Segment, x: int, y: int, backdrop: str) -> Iterator[str]:
    style = segment.style or Style()
    ink, paper = colours(style)
    if paper != backdrop:
        size = f'width="{segment.cell_length * WIDE}" height="{HIGH}"'
        yield f'<rect x="{x}" y="{y}" {size} fill="{paper}"/>'
    weight = ' font-weight="bold"' if style.bold else ""
    for character in segment.text:
        if character in BLOCKS:
            top, height, opacity = BLOCKS[character]
            size = f'width="{WIDE}" height="{height * HIGH / 8:g}" opacity="{opacity:g}"'
            yield f'<rect x="{x}" y="{y + top * HIGH / 8:g}" {size} fill="{ink}"/>'
        elif character in LINES:
            path, stroke = LINES[character]
            yield f'<path d="M{x} {y}{path}" stroke="{ink}" stroke-width="{stroke}"/>'
        elif character != " ":
            yield f'<text x="{x}" y="{y + 15}" fill="{ink}"{weight}>{escape(character)}</text>'
        x += cell_len(character) * WIDE


def svg(lines: list[Iterable[Segment]], backdrop: str) -> str:
    parts, right = [], 0
    for row, line in enumerate(lines):
        x = MARGIN
        for segment in line:
            parts += shapes(segment, x, MARGIN + row * HIGH, backdrop)
            x += segment.cell_length * WIDE
        right = max(right, x)
    width, height = right + MARGIN, len(lines) * HIGH + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}" font-size="16" fill="none">\n'
        "<style>rect{shape-rendering:crispEdges}</style>\n"
        f'<rect width="{width}" height="{height}" rx="8" fill="{backdrop}"/>\n'
        f"{''.join(parts)}\n</svg>\n"
    )


async def shoot(name: str, scene: Scene, *keys: str, said: ChatLine | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with seated(Home(Path(folder)), lambda _: FakeSession(scene)) as pilot:
            await pilot.press(*keys)
            if said:
                pilot.app.screen.show(replace(scene, chat=(said,)))
            await pilot.pause()
            save(name, pilot.app)


async def shoot_result(name: str, game: Game) -> None:
    standings = []
    game.play_until(lambda view: standings.append(view.game.standing()) or view.game.outcome)
    winner = game.view().game.outcome.winner
    report = Report(Status.FINISHED, winner_seat=winner, steps=game.steps)
    ending = game.ending(f"{game.names[winner]} wins.", "No cards left.", report, rematch=True)
    scene = game.scene(ending=ending)
    with tempfile.TemporaryDirectory() as folder:
        settings.save(home := Home(Path(folder)), Settings(animation=False))
        async with seated(home, lambda _: FakeSession(scene)) as pilot:
            pilot.app.screen._recap.standings = standings  # noqa: SLF001 (it has no log to read)
            await pilot.press("enter")
            await see(pilot, "over time")
            save(name, pilot.app)


async def shoot_review(name: str, log: Path, seat: int | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = MonsterBooApp(Home(Path(folder)), lambda app: look_back(app, log, seat))
        async with app.run_test(size=(80, 24)) as pilot:
            await see(pilot, "✓ verified")
            await pilot.pause(0.5)
            save(name, app)


def save(name: str, app: MonsterBooApp) -> None:
    picture = svg(list(strips(app)), app.screen.styles.background.hex.lower())
    Path(__file__).with_name(name).write_text(picture, encoding="utf-8")


def room() -> RoomScene:
    playing = {"doing": Activity.PLAYING, "link": Quality(True, 24)}
    players = (
        player("Ada", ready=True, wins=2, played=3),
        player("Ben", wins=1, played=3, **playing),
        player("Cy", played=2, **playing),
        player("Dot", ready=True, link=Quality(False, 110)),
    )
    chat = (ChatLine("Dot", "sorry I'm late!"), ChatLine("Ada", "you and me next"))
    invite = {"misty-fang-lantern-moth@192.0.2.7:7373": "eth0"}
    duel = (GAMES["terrible"], Terms("terrible"))
    scene = RoomScene(*duel, players, 0, True, 2, False, invite, 0, chat, name="Friday club")
    return replace(scene, tables=(OpenTable("", ("Ben", "Cy")),), next_up=("Ada", "Dot"))


async def main() -> None:
    pretend_rich_terminal(MonkeyPatch())
    boo = Game("boo", seed=404).play_until(lambda v: v.game.plays > 14 and v.prompt.topic == "play")
    await shoot(
        "board.svg",
        boo.scene(solo=False, players=tuple(map(player, boo.names))),
        "2",
        said=ChatLine("Newt", TAUNTS["u"][0]),
    )
    await shoot_result("result.svg", Game("boo", seed=5, level="normal"))
    duel = Game("terrible", seed=2, level="normal")
    await shoot("duel.svg", duel.play_until(lambda v: v.prompt.topic == "counter").scene())
    await shoot("knockout.svg", duel.play_until(lambda v: v.game.outcome).scene())
    await shoot("room.svg", room())
    await shoot_review("review.svg", fixture("v2/boo"), 0)


if __name__ == "__main__":
    asyncio.run(main())
