"""The main menu. To appear quickly, it imports what its entries need only after that."""

import asyncio
from collections.abc import Iterable
from importlib import import_module
from typing import Any, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList

from tui import locales
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.picker import Picker
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint, width, wrap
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
    """The first screen: the logo above a list of things to do."""

    DEFAULT_CSS = """
    #menu { align-vertical: middle; }
    #logo { height: 1fr; max-height: 8; }
    MenuScreen.large #logo { max-height: 12; }
    MenuScreen.small #logo { max-height: 5; }
    #entries { max-width: 100%; }
    #about-entry { height: 2; }
    MenuScreen.small #about-entry { height: 3; }
    """
    AUTO_FOCUS = "#entries"
    BINDINGS: ClassVar = [Binding("tab", "next", show=False), Binding("space", "go", show=False)]
    presenter: MenuPresenter

    def __init__(self) -> None:
        super().__init__(MenuPresenter())
        self._busy = False  # an entry is running
        self._browsing = False  # the player has moved the arrow, so it must not jump to Resume
        self._marked = self.shown.suggested  # the entry whose line has the arrow
        self._list = Picker(id="entries")
        self._about = Picture(self._draw_about, id="about-entry")

    def body(self) -> Iterable[Widget]:
        with Vertical(id="menu"):
            yield Picture(self._draw_logo, id="logo")
            yield Center(self._list)
            yield self._about

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _settings: self.update())
        self.call_after_refresh(self._load_the_rest)

    def compose(self) -> ComposeResult:
        self._fit(self.app.size)
        self.update()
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
        by_id = {action.id: action for action in self.shown.actions}
        entries = [by_id[id] for id in self.shown.entries]
        self._marked = self._marked if self._marked in self.shown.entries else entries[0].id
        widest = max(width(self._line(entry, False).plain) for entry in entries)
        self._list.styles.width = max(widest + 1, LIST_WIDTH)
        self._list.show({e.id: self._line(e, e.id == self._marked) for e in entries}, self._marked)
        self._about.redraw()

    def _line(self, entry: Action, marked: bool) -> Content:
        key = (key_name(entry.keys[0]), "bold $accent")
        is_tagged = entry.id == MenuItem.RESUME and not marked
        tag = (f"  {self.shown.seat_tag}" if is_tagged else "", "$success")
        return Content.assemble(" ► " if marked else "   ", key, f"  {entry.label}", tag)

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

    def on_option_list_option_highlighted(self) -> None:
        if (id := self._list.chosen) and id != self._marked:
            self._browsing, self._marked = not self._busy, id
            self.lay_out()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose(str(event.option_id), event.time)

    def action_next(self) -> None:
        self._list.action_cursor_down()

    def action_go(self) -> None:
        self._list.action_select()

    def choose(self, id: str, at: float) -> None:
        if not self._busy:
            self._marked = id = (self._list.chosen or self._marked) if id == CHOSEN else id
            super().choose(id, at)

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
