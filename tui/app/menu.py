"""The main menu. To appear quickly, it imports what its entries need only after that."""

import asyncio
from collections.abc import Iterable
from importlib import import_module
from typing import ClassVar, NamedTuple

from textual import events, work
from textual.containers import Center, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList, Static

from netcore.catalog import GAMES
from netcore.errors import Problem
from tui.app.screens.page import Page, key
from tui.app.widgets.picker import Picker
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint, Run
from tui.drawing.cards import draw_sprite, sheet, spread
from tui.drawing.monsters import INKS, draw_monster
from tui.present.titles import title_with

LARGE = Size(140, 32)  # a window in which the monsters are drawn twice the size

(LOGO,) = sheet("""
    ##...##..####..##..##..####..######.#####.#####.....#####...####...####..##
    ###.###.##..##.###.##.##.......##...##....##..##....##..##.##..##.##..##.##
    #######.##..##.######..####....##...####..##..##....#####..##..##.##..##.##
    ##.#.##.##..##.##.###.....##...##...##....#####.....##..##.##..##.##..##...
    ##...##..####..##..##.#####....##...#####.##..##....#####...####...####..##
    ...........................................................................
""")


class _Entry(NamedTuple):
    """One line of the menu, with its key and its description."""

    key: str
    label: str
    about: str


_OTHER_ENTRIES = [
    _Entry("l", "Learn to play", "A short game with a coach at your elbow."),
    _Entry("h", "Host a table", "Open a room, and give your friends the invite."),
    _Entry("j", "Join a table", "By seven words, or from those on this network."),
    _Entry("o", "Your rooms", "Meet the same friends again, with no invite."),
    _Entry("p", "Past games", "Replay or review a game, or share it."),
    _Entry("y", "Your record", "Wins, streaks, and everyone's habits."),
    _Entry("?", "Rules", "How each game goes, and its keys."),
    _Entry("s", "Settings", "Your name, the theme, the bell, relays."),
    _Entry("q", "Quit", "The monsters will wait."),
]


class MenuScreen(Page[None]):
    """The first screen: the logo above a list of things to do."""

    heading = "monsterboo"
    AUTO_FOCUS = "#entries"
    BINDINGS: ClassVar = [key("tab", "next")]

    def __init__(self) -> None:
        super().__init__()
        self._resumable: str | None = None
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

            seat = resumable(self.app.home)
            return title_with(seat.terms.game, seat.terms.options) if seat else None

        resumable = await asyncio.to_thread(find)
        if resumable != self._resumable:
            chosen, self._resumable = self._chosen().key, resumable
            chosen = "r" if resumable and not (self._browsing or self._busy) else chosen
            keys = [entry.key for entry in self.entries()]
            self._mark(keys.index(chosen) if chosen in keys else 0)
        self.redraw()

    def entries(self) -> list[_Entry]:
        games = [
            _Entry(str(number), f"Play {rules.title}", rules.blurb)
            for number, rules in enumerate(GAMES.values(), 1)
        ]
        seat = [_Entry("r", "Resume", self._resumable)] if self._resumable else []
        return [*games, *seat, *_OTHER_ENTRIES]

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
            await self._act(entry.key)
        except Problem as problem:
            await self.app.push_screen_wait(Question(entry.label, str(problem), {"OK": True}))
        self._busy = self._browsing = False
        self._find_resumable()

    async def _act(self, key: str) -> None:
        app = self.app
        if key == "q":
            await app.action_quit()
            return
        from tui.app import actions

        match key:
            case "r":
                await actions.resume(app)
            case "l":
                await actions.learn(app)
            case "h":
                await actions.host(app)
            case "j":
                await actions.join(app)
            case "o":
                await actions.reopen(app)
            case "p":
                from tui.app.screens.history import HistoryScreen

                await app.push_screen_wait(HistoryScreen())
            case "y":
                from tui.app.screens.record import RecordScreen

                await app.push_screen_wait(RecordScreen())
            case "?":
                await actions.read_rules(app)
            case "s":
                from tui.app.screens.settings import SettingsForm

                await app.push_screen_wait(SettingsForm())
            case number:
                await actions.play(app, list(GAMES.values())[int(number) - 1])


def _line(entry: _Entry, chosen: bool) -> Content:
    key = (entry.key.upper(), "bold $accent")
    kept = [("  your seat is kept", "$success")] * (entry.key == "r" and not chosen)
    return Content.assemble(" ► " if chosen else "   ", key, f"  {entry.label}", *kept)
