"""The menu. It is the first frame, so it imports what an entry needs only once that is chosen."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual import events, work
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.widget import Widget

from netcore.catalog import GAMES
from netcore.errors import Problem
from netcore.games.base import Game
from tui.app.screens.page import Page, key
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Hint, Run
from tui.drawing.cards import draw_sprite, sheet, spread
from tui.games.boo import art

(LOGO,) = sheet("""
    ##...##..####..##..##..####..######.#####.#####.....#####...####...####..##
    ###.###.##..##.###.##.##.......##...##....##..##....##..##.##..##.##..##.##
    #######.##..##.######..####....##...####..##..##....#####..##..##.##..##.##
    ##.#.##.##..##.##.###.....##...##...##....#####.....##..##.##..##.##..##...
    ##...##..####..##..##.#####....##...#####.##..##....#####...####...####..##
    ...........................................................................
""")


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    label: str
    about: str
    act: Callable[[], Awaitable[object]]


class MenuScreen(Page[None]):
    heading = "monsterboo"
    BINDINGS: ClassVar[list[BindingType]] = [key("up", "move(-1)"), key("down,tab", "move(1)")]

    def __init__(self) -> None:
        super().__init__()
        self._resumable: str | None = None
        self._chosen = "1"
        self._busy = False

    def body(self) -> Iterable[Widget]:
        yield Picture(self._draw, id="board")

    def on_mount(self) -> None:
        self.call_after_refresh(self._look_for_a_seat)

    @work
    async def _look_for_a_seat(self) -> None:
        """This also loads the rest of the app, while the player reads the menu."""

        def look() -> str | None:
            import_module("tui.app.actions")
            from netcore.session.session import resumable

            return resumable(self.app.home)

        self._resumable = await asyncio.to_thread(look)
        self.redraw()

    def entries(self) -> list[Entry]:
        games = [
            Entry(str(number), f"Play {rules.title}", rules.blurb, partial(self._play, rules))
            for number, rules in enumerate(GAMES.values(), 1)
        ]
        seat = [Entry("r", "Resume", self._resumable, self._resume)] if self._resumable else []
        return [
            *games,
            *seat,
            Entry("l", "Learn to play", "A short game with a coach at your elbow.", self._learn),
            Entry(
                "h", "Host a table", "Open a lobby, and give your friends the invite.", self._host
            ),
            Entry("j", "Join a table", "By invite, or from those on this network.", self._join),
            Entry("p", "Past games", "Replays, and the score against each friend.", self._history),
            Entry("?", "Rules", "How each game goes, and its keys.", self._rules),
            Entry("s", "Settings", "Your name, the theme, the bell, a relay.", self._settings),
            Entry("q", "Quit", "The monsters will wait.", self.app.action_quit),
        ]

    def status(self) -> list[Run]:
        return [(self.app.settings.name or "", "muted")]

    def hints(self) -> list[Hint]:
        return [Hint("↑ ↓", "choose"), Hint("Enter", "go", "enter"), Hint("Q", "quit", "q")]

    def _draw(self, canvas: Canvas) -> None:
        entries, whole = self.entries(), canvas.region
        large = whole.width >= 140 and whole.height >= 30
        parade = Size(18, 8) if large else Size(9, 4)
        top = max((whole.height - parade.height - len(entries) - 6) // 2, 0)
        if canvas.plain:
            canvas.centre(whole, top + 1, "M O N S T E R   B O O !", "bold accent")
        else:
            draw_sprite(canvas, whole.translate((0, top)), LOGO, "accent")
        places = spread(whole.translate((0, top + 3)), len(art.PARADE), parade, 2)
        for shape, (place, ink) in enumerate(zip(places, art.PARADE, strict=True)):
            art.draw_monster(canvas, place, shape, ink, large)
        top += parade.height + 4
        for y, entry in enumerate(entries, top):
            row = Region((whole.width - 32) // 2, y, 32, 1)
            canvas.spot(row, entry.key)
            if entry.key == self._chosen:
                canvas.write(
                    row.x, y, f" ► {entry.key.upper()}  {entry.label:<26}", "bold reverse accent"
                )
                canvas.centre(whole, top + len(entries) + 1, entry.about, "muted")
            else:
                canvas.write(
                    row.x + 3, y, [(entry.key.upper(), "bold accent"), (f"  {entry.label}", "")]
                )
                if entry.key == "r":
                    canvas.write(row.x + 14, y, "your seat is kept", "good")

    def action_move(self, by: int) -> None:
        keys = [entry.key for entry in self.entries()]
        self._chosen = keys[(keys.index(self._chosen) + by) % len(keys)]
        self.redraw()

    async def on_key(self, event: events.Key) -> None:
        await self.press("?" if event.character == "?" else event.key, event.time)

    async def press(self, name: str, at: float) -> None:
        name = self._chosen if name in ("enter", "space") else name
        for entry in self.entries():
            if entry.key == name and not self._busy:
                self._busy, self._chosen = True, name
                self._run(entry)

    @work
    async def _run(self, entry: Entry) -> None:
        from tui.app.screens.dialogs import Question

        try:
            await entry.act()
        except Problem as problem:
            await self.app.push_screen_wait(Question(entry.label, str(problem), {"OK": True}))
        self._busy = False
        if entry.key == "r":
            self._chosen = "1"
        self._look_for_a_seat()

    async def _which_game(self, heading: str) -> type[Game] | None:
        from tui.app.screens.dialogs import Question

        games = {rules.title: rules for rules in GAMES.values()}
        return await self.app.push_screen_wait(Question(heading, "Which game?", games))

    async def _play(self, rules: type[Game]) -> None:
        from tui.app.actions import play

        await play(self.app, rules)

    async def _resume(self) -> None:
        from tui.app.actions import resume

        await resume(self.app)

    async def _learn(self) -> None:
        from tui.app.actions import learn

        if rules := await self._which_game("Learn to play"):
            await learn(self.app, rules)

    async def _host(self) -> None:
        from tui.app.actions import host

        if rules := await self._which_game("Host a table"):
            await host(self.app, rules)

    async def _join(self) -> None:
        from tui.app.actions import join

        await join(self.app)

    async def _history(self) -> None:
        from tui.app.screens.history import HistoryScreen

        await self.app.push_screen_wait(HistoryScreen())

    async def _rules(self) -> None:
        from tui.app.screens.help import HelpScreen

        if rules := await self._which_game("Rules"):
            await self.app.push_screen_wait(HelpScreen(rules.key))

    async def _settings(self) -> None:
        from tui.app.screens.settings import SettingsForm

        await self.app.push_screen_wait(SettingsForm(self.app.settings, self.app.change_settings))
