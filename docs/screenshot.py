"""Draws the pictures in docs/pictures/ from the app itself: `python -m docs.screenshot`.

The games are seeded or committed, and the rooms are scenes that are written out here. So no
room is hosted, and a picture changes only when its screen does.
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

from docs.phone_screenshot import draw_phones
from docs.site_screenshot import draw_site
from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client.scenes import (
    Activity,
    ChatLine,
    OpenTable,
    RoomScene,
    Scene,
    Scoreboard,
    Taunt,
    news,
)
from netcore.formats.report import Participant, Report, Status
from netcore.formats.room_summary import ListedMember, RoomSummary
from netcore.formats.standings import Rival, ScoreRow
from netcore.link.online_status import OnlineStatus, Reach
from netcore.platform.home import Home
from netcore.storage import rooms, settings
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support.logs import fixture
from tests.tui.app.driver import (
    Game,
    player,
    pretend_rich_terminal,
    see,
    showing,
    strips,
)
from tests.tui.rooms import LINK, web_door
from tui import locales
from tui.app.application import MonsterBooApp
from tui.app.screens.join import JoinScreen
from tui.app.screens.review import show_review
from tui.language import speaking

PICTURES = Path(__file__).with_name("pictures")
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


# The evening that docs/playing/first-evening.md tells of.
FRIENDS = ("Ada", "Ben", "Cy", "Dot")
ROOM_NAME = "Friday club"
WORDS = "moth-lemon-eclipse-oatmeal-koala-toffee-ogre"
FRIDAY = 1_793_966_400  # 6 November 2026, at noon UTC
SCORE = Scoreboard(
    rows=tuple(
        ScoreRow(name, f"key of {name}", played=4, won=won, lost=4 - won)
        for name, won in zip(FRIENDS, (2, 1, 1, 0), strict=True)
    ),
    rivals=tuple(
        Rival(name, f"key of {name}", games=4, won=2, lost=lost)
        for name, lost in zip(FRIENDS[1:], (1, 1, 0), strict=True)
    ),
    games=4,
)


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


async def shoot(
    name: str,
    scene: Scene,
    *keys: str,
    said: ChatLine | None = None,
    size: tuple[int, int] = (80, 24),
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with showing(Home(Path(folder)), scene, size=size) as pilot:
            await pilot.press(*keys)
            if said:
                pilot.app.screen.show(replace(scene, chat=(said,)))
            await pilot.pause()
            save(name, pilot.app)


async def shoot_qr_code(name: str) -> None:
    guests = (player(each, kept_by="Ada", ready=each == "Ben") for each in FRIENDS[1:])
    scene = replace(new_room(), players=(player("Ada", ready=True), *guests))
    with tempfile.TemporaryDirectory() as folder:
        async with showing(Home(Path(folder)), scene) as pilot:
            pilot.app.lifecycle.web.door = web_door({LINK: "wlan0"})
            await pilot.press("a")
            await see(pilot, "Here so far")
            await pilot.pause(0.1)
            save(name, pilot.app)


async def shoot_result(name: str, game: Game) -> None:
    game.names, standings = FRIENDS, []
    game.play_until(lambda view: standings.append(view.game.standing()) or view.game.outcome)
    winner = game.view().game.outcome.winner
    seats = tuple(Participant(name, f"key of {name}", False, at) for at, name in enumerate(FRIENDS))
    report = Report(Status.FINISHED, players=seats, winner_seat=winner, steps=game.steps)
    ending = game.ending(report, rematch=True)
    players = tuple(player(name, wins=int(seat == winner)) for seat, name in enumerate(FRIENDS))
    scene = game.scene(solo=False, in_room=True, players=players, ending=ending)
    with tempfile.TemporaryDirectory() as folder:
        settings.save(home := Home(Path(folder)), Settings(animation=False))
        async with showing(home, scene) as pilot:
            pilot.app.screen._game_log.standings = standings  # noqa: SLF001 (it has no log to read)
            await pilot.press("enter")
            await see(pilot, "over time")
            save(name, pilot.app)


async def shoot_review(name: str, log: Path, seat: int | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = MonsterBooApp(Home(Path(folder)), lambda app: show_review(app, log, seat))
        async with app.run_test(size=(80, 24)) as pilot:
            await see(pilot, "✓ all done")
            await pilot.pause(0.5)
            save(name, app)


async def shoot_menu_pages(patch: MonkeyPatch) -> None:
    """Draw the menu, and the pages for joining and for saved rooms, which need no session."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        settings.save(home, Settings(name="Ada", animation=False))
        members = tuple(ListedMember(name, f"key of {name}") for name in FRIENDS)
        summary = RoomSummary(ROOM_NAME, "ab" * 16, members, SCORE.rows, SCORE.rivals)
        app = MonsterBooApp(home)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press("down", "down", "down")
            await see(pilot, "give your friends the invite")
            save("menu.svg", app)

            # A loopback address stops the page from looking for tables on the network, and so
            # the picture leaves out that list.
            await app.push_screen(JoinScreen(Address("127.0.0.1", 0), "", watch=False))
            await pilot.press(*WORDS.replace("-", " "))
            await see(pilot, "players see your address")
            save("joining.svg", app, rows=9)

            saved = rooms.SavedRoom("rooms/friday.room", summary, FRIDAY)
            patch.setattr(rooms, "saved_rooms", lambda _: ([saved], []))
            await pilot.press("escape", "o")
            await see(pilot, ROOM_NAME)
            save("your-rooms.svg", app)


def save(name: str, app: MonsterBooApp, rows: int | None = None) -> None:
    """Write the screen, or only its first `rows`, as a picture."""
    picture = svg(list(strips(app))[:rows], app.screen.styles.background.hex.lower())
    (PICTURES / name).write_text(picture, encoding="utf-8")


def new_room() -> RoomScene:
    """Return Ada's room as it is when she has just opened it online."""
    return RoomScene(
        GAMES["boo"],
        Terms(),
        players=(player("Ada", ready=True),),
        you=0,
        hosting=True,
        capacity=6,
        starts_when_full=False,
        invites={"misty-fang-lantern-moth@192.0.2.7:7373": "eth0"},
        watchers=0,
        chat=(),
        online=OnlineStatus((), Reach.ONLINE),
        online_invite=WORDS,
        name=ROOM_NAME,
        objection=news.Objection(news.Obstacle.SEATS),
    )


def full_room() -> RoomScene:
    """Return the same room once everyone has come and is ready."""
    players = (
        player("Ada", ready=True),
        player("Ben", ready=True),
        player("Cy", ready=True),
        player("Dot", ready=True),
    )
    chat = (ChatLine("Dot", "sorry I'm late!"), ChatLine("Ada", "just in time"))
    return replace(new_room(), players=players, chat=chat, next_up=FRIENDS, objection=None)


def room_with_a_duel() -> RoomScene:
    """Return the same room later on, while Ben and Cy play a duel."""
    players = (
        player("Ada", ready=True, wins=2, played=4),
        player("Ben", wins=1, played=4, activity=Activity.PLAYING),
        player("Cy", wins=1, played=4, activity=Activity.PLAYING),
        player("Dot", ready=True, played=4),
    )
    return replace(
        full_room(),
        rules=GAMES["terrible"],
        terms=Terms("terrible"),
        capacity=2,
        players=players,
        chat=(ChatLine("Ada", "you and me next"),),
        tables=(OpenTable("", ("Ben", "Cy")),),
        next_up=("Ada", "Dot"),
    )


async def main() -> None:
    pretend_rich_terminal(patch := MonkeyPatch())
    await shoot("hosting.svg", new_room())
    await shoot_qr_code("qr-code.svg")
    await shoot("room.svg", full_room())
    await shoot("room-with-a-duel.svg", room_with_a_duel())
    await shoot("score.svg", replace(full_room(), tonight=SCORE, all_time=SCORE), "p")
    boo = Game("boo", seed=404).play_until(lambda v: v.game.plays > 14 and v.prompt.topic == "play")
    boo.names = FRIENDS
    table = boo.scene(solo=False, in_room=True, players=tuple(map(player, FRIENDS)))
    doubt = ChatLine("Cy", Taunt.DOUBT)
    await shoot("board.svg", table, "2", said=doubt)
    await shoot("narrow.svg", table, "2", said=doubt, size=(46, 22))
    with speaking(locales.catalog("de")):
        await shoot("german.svg", table, "2", said=doubt)
    await shoot_result("result.svg", Game("boo", seed=5, level="normal"))
    duel = Game("terrible", seed=2, level="normal")
    await shoot("duel.svg", duel.play_until(lambda v: v.prompt.topic == "counter").scene())
    await shoot("knockout.svg", duel.play_until(lambda v: v.game.outcome).scene())
    await shoot_review("review.svg", fixture("v2/boo"), 0)
    await shoot_menu_pages(patch)


if __name__ == "__main__":
    asyncio.run(main())
    draw_phones(PICTURES / "phones.png")
    draw_site(PICTURES / "site.png")
