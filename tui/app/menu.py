"""The main menu. To appear quickly, it imports what its entries need only after that."""

import asyncio
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.widget import Widget

from tui import locales
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint, Run, fit, width, wrap
from tui.drawing.cards import draw_sprite, spread
from tui.drawing.monsters import INKS, draw_monster
from tui.language import _, pgettext
from tui.present.art import sheet
from tui.present.data import Action
from tui.present.keys import key_name, leave_key
from tui.present.menu import MenuFacts, MenuItem, MenuPresenter, MenuShown, OpenItem
from tui.present.presenter import Presenter, Request

USUAL = Size(80, 24)  # a smaller window has the logo in plain letters
LARGE = Size(140, 32)  # a window in which the monsters are drawn twice the size
MONSTER, LARGE_MONSTER = Size(9, 4), Size(18, 8)
LIST_WIDTH = 32  # at least
CHOSEN = "[chosen]"  # stands for the id of the entry at the arrow, in a click
MARKED = "bold reverse accent"
STEPS = {"up": -1, "down": 1, "tab": 1}
ENDS = {"home": 0, "pageup": 0, "end": -1, "pagedown": -1}

SPELLED_LOGO = "M O N S T E R   B O O !"
(LOGO,) = sheet("""
    ##...##..####..##..##..####..######.#####.#####.....#####...####...####..##
    ###.###.##..##.###.##.##.......##...##....##..##....##..##.##..##.##..##.##
    #######.##..##.######..####....##...####..##..##....#####..##..##.##..##.##
    ##.#.##.##..##.##.###.....##...##...##....#####.....##..##.##..##.##..##...
    ##...##..####..##..##.#####....##...#####.##..##....#####...####...####..##
    ...........................................................................
""")


class MenuScreen(PresenterScreen[MenuShown]):
    """The first screen: the logo above a list of things to do.

    The list is a picture, since an OptionList would delay the first frame by a twentieth.
    """

    DEFAULT_CSS = """
    #menu { align-vertical: middle; }
    #logo { height: 1fr; max-height: 8; }
    MenuScreen.large #logo { max-height: 12; }
    MenuScreen.small #logo { max-height: 5; }
    #entries { max-height: 100%; }
    #about-entry { height: 2; }
    MenuScreen.small #about-entry { height: 3; }
    """
    presenter: MenuPresenter

    def __init__(self) -> None:
        super().__init__(MenuPresenter())
        self._busy = False  # an entry is running
        self._browsing = False  # the player has moved the arrow, so it must not jump to Resume
        self._marked = self.shown.suggested  # the entry whose line has the arrow
        self._list = Picture(self._draw_entries, id="entries")

    def body(self) -> Iterable[Widget]:
        logo = Picture(self._draw_logo, id="logo")
        yield Vertical(logo, self._list, Picture(self._draw_about, id="about-entry"), id="menu")

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _settings: self.update())
        self.call_after_refresh(self._load_the_rest)

    def compose(self) -> ComposeResult:
        self._fit(self.app.size)
        self.update()
        self.lay_out()
        return super().compose()

    async def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)

    def _fit(self, window: Size) -> None:
        columns, rows = window
        self.set_class(columns >= LARGE.width and rows >= LARGE.height, "large")
        self.set_class(columns < USUAL.width or rows < USUAL.height, "small")

    def update(self) -> None:
        self.presenter.name = self.app.settings.name
        self.presenter.is_translated = locales.current_code() != locales.ENGLISH
        super().update()

    def lay_out(self) -> None:
        entries = self.shown.entries
        self._marked = self._marked if self._marked in entries else entries[0]
        self._list.styles.height = len(entries)

    def _draw_entries(self, canvas: Canvas) -> None:
        ids, (columns, rows) = self.shown.entries, canvas.region.size
        entries = list(filter(None, map(self.shown.action, ids)))
        widest = max(width(self._line(entry, columns)) for entry in entries)
        cells = min(max(widest + 1, LIST_WIDTH), columns)
        x, top = (columns - cells) // 2, min(rows - 1 - ids.index(self._marked), 0)
        for y, entry in enumerate(entries, top):
            area, line = Region(x, y, cells, 1), self._line(entry, cells)
            if entry.id == self._marked:
                _gap, (key, _ink), (label, _ink), _tag = line
                canvas.fill(area, MARKED)
                line = [(f" ► {key}{label}", MARKED)]
            canvas.write(x, y, line)
            canvas.clickable(area, entry.id)

    def _line(self, entry: Action, cells: int) -> list[Run]:
        """Return a gap for the arrow, the key, the label, and any tag."""
        start = [("   ", ""), (key_name(entry.keys[0]), "bold accent")]
        label = fit(f"  {entry.label}", cells - width(start))
        tag = f"  {self.shown.seat_tag}" * (entry.id == MenuItem.RESUME)
        return [*start, (label, ""), (fit(tag, cells - width(start) - width(label)), "good")]

    def key_hints(self) -> list[KeyHint]:
        return [
            KeyHint("↑ ↓", _("choose")),
            KeyHint(key_name("enter"), pgettext("menu", "go"), CHOSEN),
            KeyHint(key_name(leave_key()), pgettext("menu", "quit"), MenuItem.QUIT),
        ]

    def _draw_about(self, canvas: Canvas) -> None:
        text = entry.about if (entry := self.shown.action(self._marked)) else ""
        area = canvas.region.shrink((0, 1, 0, 1))
        spare = max(area.height - len(wrap(text, area.width)), 0)
        canvas.paragraph(area.shrink((spare, 0, 0, 0)), text, "muted", centred=True)

    def _draw_logo(self, canvas: Canvas) -> None:
        whole, large, small = canvas.region, self.has_class("large"), self.has_class("small")
        size = LARGE_MONSTER if large else MONSTER
        top = 1 if small else len(LOGO) // 2  # the rows for the logo
        if canvas.plain or small:
            canvas.centre(whole, top // 2, SPELLED_LOGO, "bold accent")
        else:
            draw_sprite(canvas, whole, LOGO, "accent")
        count = min(len(INKS), whole.width // (size.width + 1))
        for shape, place in enumerate(spread(whole.translate((0, top)), count, size, 2)):
            draw_monster(canvas, place, shape, INKS[shape], large)

    # From a key to an entry

    def press(self, key: str, at: float) -> bool:
        entries = self.shown.entries
        if key in STEPS or key in ENDS:
            to = ENDS[key] if key in ENDS else entries.index(self._marked) + STEPS[key]
            self._browsing, self._marked = not self._busy, entries[to % len(entries)]
            self.redraw()
        elif key in ("enter", "space"):
            self.choose(CHOSEN, at)
        else:
            return super().press(key, at)
        return True

    def choose(self, id: str, at: float) -> None:
        if not self._busy:
            self._marked = id if id in self.shown.entries else self._marked
            super().choose(self._marked if id == CHOSEN else id, at)

    def serve(self, request: Request | Presenter[Any]) -> None:
        assert isinstance(request, OpenItem)
        self._busy = True
        self._open(request)

    @work
    async def _open(self, request: OpenItem) -> None:
        if request.item is MenuItem.QUIT:
            await self.app.action_quit()
            return
        from tui.app.actions import open_item

        entry = self.shown.action(self._marked)
        await open_item(self.app, request, entry.label if entry else self.shown.title)
        self._busy = self._browsing = False
        self._load_the_rest()

    @work
    async def _load_the_rest(self) -> None:
        """Load the rest of the app in the background, and offer any saved game."""

        def find() -> MenuFacts:
            import_module("tui.app.actions")
            from tui.present.menu_facts import menu_facts

            return menu_facts(self.app.home)

        if (facts := await asyncio.to_thread(find)) != self.presenter.facts:
            self.presenter.facts = facts
            if facts.resumable and not (self._browsing or self._busy):
                self._marked = self.presenter.present().suggested
            self.update()
