"""The main menu. To appear quickly, it imports what an entry needs only once that is chosen."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual import events, work
from textual.containers import Center, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList, Static

from netcore.catalog import GAMES
from netcore.errors import Problem
from netcore.games.base import Game
from tui.app.screens.page import Page, key
from tui.app.widgets.picker import Picker
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint, Run
from tui.drawing.cards import draw_sprite, sheet, spread
from tui.drawing.monsters import INKS, draw_monster

LARGE = Size(140, 32)  # a window in which the monsters are drawn twice the size

(LOGO,) = sheet("""
    ##...##..####..##..##..####..######.#####.#####.....#####...####...####..##
    ###.###.##..##.###.##.##.......##...##....##..##....##..##.##..##.##..##.##
    #######.##..##.######..####....##...####..##..##....#####..##..##.##..##.##
    ##.#.##.##..##.##.###.....##...##...##....#####.....##..##.##..##.##..##...
    ##...##..####..##..##.#####....##...#####.##..##....#####...####...####..##
    ...........................................................................
""")


@dataclass(frozen=True, slots=True)
class _Entry:
    """One line of the menu, with its key, its description and what it does."""

    key: str
    label: str
    about: str
    act: Callable[[], Awaitable[object]]


class MenuScreen(Page[None]):
    """The first screen: the logo above a list of things to do."""

    heading = "monsterboo"
    AUTO_FOCUS = "#entries"
    BINDINGS: ClassVar = [key("tab", "next")]

    def __init__(self) -> None:
        super().__init__()
        self._resumable: str | None = None
        self._busy = False
        self._browsing = False  # the player has moved the arrow, so it must not jump to Resume
        self._marked = 0  # the entry whose line has the arrow
        self._list = Picker(*self._lines(), id="entries")

    def body(self) -> Iterable[Widget]:
        with Vertical(id="menu"):
            yield Picture(self._draw_logo, id="logo")
            yield Center(self._list)
            yield Static(Content(self.entries()[0].about), id="about-entry")

    def on_mount(self) -> None:
        self.call_after_refresh(self._find_resumable)

    async def on_resize(self, event: events.Resize) -> None:
        columns, rows = event.size
        self.set_class(columns >= LARGE.width and rows >= LARGE.height, "large")

    @work
    async def _find_resumable(self) -> None:
        """Offer a saved game, if there is one, and load the rest of the app in the background."""

        def find() -> str | None:
            import_module("tui.app.actions")
            from netcore.client.flows import resumable

            return resumable(self.app.home)

        resumable = await asyncio.to_thread(find)
        if resumable != self._resumable:
            chosen, self._resumable = self._chosen().key, resumable
            chosen = "r" if resumable and not (self._browsing or self._busy) else chosen
            keys = [entry.key for entry in self.entries()]
            self._mark(keys.index(chosen) if chosen in keys else 0)
        self.redraw()

    def entries(self) -> list[_Entry]:
        games = [
            _Entry(str(number), f"Play {rules.title}", rules.blurb, partial(self._play, rules))
            for number, rules in enumerate(GAMES.values(), 1)
        ]
        seat = [_Entry("r", "Resume", self._resumable, self._resume)] if self._resumable else []
        return [
            *games,
            *seat,
            _Entry("l", "Learn to play", "A short game with a coach at your elbow.", self._learn),
            _Entry(
                "h", "Host a table", "Open a room, and give your friends the invite.", self._host
            ),
            _Entry(
                "j", "Join a table", "By seven words, or from those on this network.", self._join
            ),
            _Entry("o", "Your rooms", "Meet the same friends again, with no invite.", self._reopen),
            _Entry("p", "Past games", "Replay or review a game, or share it.", self._history),
            _Entry("y", "Your record", "Wins, streaks, and everyone's habits.", self._record),
            _Entry("?", "Rules", "How each game goes, and its keys.", self._rules),
            _Entry("s", "Settings", "Your name, the theme, the bell, relays.", self._settings),
            _Entry("q", "Quit", "The monsters will wait.", self.app.action_quit),
        ]

    def status(self) -> list[Run]:
        return [(self.app.settings.name or "", "muted")]

    def key_hints(self) -> list[KeyHint]:
        return [
            KeyHint("↑ ↓", "choose"),
            KeyHint("Enter", "go", "enter"),
            KeyHint("Q", "quit", "q"),
        ]

    def _draw_logo(self, canvas: Canvas) -> None:
        whole, large = canvas.region, self.has_class("large")
        if canvas.plain:
            canvas.centre(whole, 1, "M O N S T E R   B O O !", "bold accent")
        else:
            draw_sprite(canvas, whole, LOGO, "accent")
        places = spread(whole.translate((0, 3)), len(INKS), Size(18, 8) if large else Size(9, 4), 2)
        for shape, (place, ink) in enumerate(zip(places, INKS, strict=True)):
            draw_monster(canvas, place, shape, ink, large)

    def _chosen(self) -> _Entry:
        return self.entries()[self._list.highlighted or 0]

    def _lines(self) -> list[Content]:
        return [_line(entry, index == self._marked) for index, entry in enumerate(self.entries())]

    def _mark(self, index: int) -> None:
        self._marked = index
        self._list.set_options(self._lines()).highlighted = index
        self.query_one("#about-entry", Static).update(Content(self._chosen().about), layout=False)

    def on_option_list_option_highlighted(self) -> None:
        if (index := self._list.highlighted or 0) != self._marked:
            self._browsing = not self._busy
            self._mark(index)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.press(self.entries()[event.option_index].key, event.time)

    def action_next(self) -> None:
        self._list.action_cursor_down()

    async def on_key(self, event: events.Key) -> None:
        if event.key != "enter" or not self._list.has_focus:  # the list takes its own Enter
            await self.press("?" if event.character == "?" else event.key, event.time)

    async def press(self, name: str, at: float) -> None:
        name = self._chosen().key if name in ("enter", "space") else name
        for index, entry in enumerate(self.entries()):
            if entry.key == name and not self._busy:
                self._busy, self._list.highlighted = True, index
                self._run(entry)

    @work
    async def _run(self, entry: _Entry) -> None:
        from tui.app.screens.dialogs import Question

        try:
            await entry.act()
        except Problem as problem:
            await self.app.push_screen_wait(Question(entry.label, str(problem), {"OK": True}))
        self._busy = self._browsing = False
        self._find_resumable()

    async def _which_game(self, heading: str, among: Iterable[type[Game]]) -> type[Game] | None:
        from tui.app.screens.dialogs import Question

        games = {rules.title: rules for rules in among}
        return await self.app.push_screen_wait(Question(heading, "Which game?", games))

    async def _play(self, rules: type[Game]) -> None:
        from tui.app.actions import play

        await play(self.app, rules)

    async def _resume(self) -> None:
        from tui.app.actions import resume

        await resume(self.app)

    async def _learn(self) -> None:
        from tui.app.actions import learn
        from tui.games.catalog import LESSONS

        if rules := await self._which_game("Learn to play", LESSONS):
            await learn(self.app, rules)

    async def _host(self) -> None:
        from tui.app.actions import host

        if rules := await self._which_game("Host a table", GAMES.values()):
            await host(self.app, rules)

    async def _join(self) -> None:
        from tui.app.actions import join

        await join(self.app)

    async def _reopen(self) -> None:
        from tui.app.actions import reopen

        await reopen(self.app)

    async def _history(self) -> None:
        from tui.app.screens.history import HistoryScreen

        await self.app.push_screen_wait(HistoryScreen())

    async def _record(self) -> None:
        from tui.app.screens.record import RecordScreen

        await self.app.push_screen_wait(RecordScreen())

    async def _rules(self) -> None:
        from tui.app.screens.help import HelpScreen

        if rules := await self._which_game("Rules", GAMES.values()):
            await self.app.push_screen_wait(HelpScreen(rules))

    async def _settings(self) -> None:
        from tui.app.screens.settings import SettingsForm

        await self.app.push_screen_wait(SettingsForm())


def _line(entry: _Entry, chosen: bool) -> Content:
    key = (entry.key.upper(), "bold $accent")
    kept = [("  your seat is kept", "$success")] * (entry.key == "r" and not chosen)
    return Content.assemble(" ► " if chosen else "   ", key, f"  {entry.label}", *kept)
