"""The Textual app and the ways into it. Whatever the menu does not need is imported late."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import RenderableType
from textual import work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from netcore.address import Address
from netcore.errors import Problem
from netcore.record import settings
from netcore.record.home import Home
from netcore.record.settings import Settings
from tui.app import internals as thrift
from tui.app import look, shutdown

if TYPE_CHECKING:
    from netcore.session.session import Session
    from tui.app.following import Visit

Errand = Callable[["MonsterBoo"], Awaitable[object]]


class MonsterBoo(App[None]):
    """With an errand, the app runs it and exits. Without one, it shows the menu."""

    TITLE = "monsterboo"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # Shift gives the terminal's own selection, which works everywhere
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", "quit", show=False, priority=True, id="quit"),
    ]

    def __init__(self, home: Home, errand: Errand | None = None, *, guest: bool = False) -> None:
        look.distrust_screen()
        colourless = look.wants_no_colour()
        super().__init__(ansi_color=True if colourless else None)
        self.home = home
        self.guest = guest
        self.errand = errand
        self.visit: Visit | None = None
        self.parting: str | None = None  # said once the terminal is ours no longer
        self.settings, self._warnings = (Settings(), []) if guest else settings.load(home)
        self._few_colours = colourless or self.console.color_system in (None, "standard")
        self._ascii = look.AsciiFilter()
        self.animation_level = "none"  # the boards have their own, and scrolling should not lag
        for theme in look.THEMES:
            self.register_theme(theme)
        self._dress()

    def get_default_screen(self) -> Screen[Any]:
        if self.errand:
            return super().get_default_screen()
        from tui.app.menu import MenuScreen

        return MenuScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if self._ascii.enabled else [])]

    def on_mount(self) -> None:
        for warning in self._warnings:
            self.warn(warning)
        if not self.is_headless:
            shutdown.exit_on_signals(self)
        if self.errand:
            self._run_errand(self.errand)

    async def on_unmount(self) -> None:
        if self.visit:
            await self.visit.close()

    def warn(self, text: str) -> None:
        self.notify(text, severity="warning", timeout=10, markup=False)

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    def change_settings(self, **changes: Any) -> None:
        """Apply the changes and store them, on top of any edit made by hand in the meantime."""
        self.settings = replace(self.settings, **changes)
        self._dress()
        try:
            if not self.guest:
                settings.save(self.home, replace(settings.load(self.home)[0], **changes))
        except Problem as problem:
            self.warn(str(problem))

    def _dress(self) -> None:
        self.theme = "terminal" if self._few_colours else self.settings.theme
        characters = self.settings.characters
        plain = look.lacks_unicode() if characters == "auto" else characters == "ascii"
        if plain != self._ascii.enabled:
            self._ascii.enabled = plain
            if self.is_running:
                self.refresh_css()

    @work
    async def _run_errand(self, errand: Errand) -> None:
        try:
            await errand(self)
        except Problem as problem:
            self.parting = str(problem)
            self.exit(return_code=1)
        else:
            self.exit()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, thrift.trimmed(renderable))

    # Textual's own crash reports print local variables, which may be keys or cards.

    def panic(self, *renderables: RenderableType) -> None:
        self._return_code = 1
        super().panic()

    def _fatal_error(self) -> None:
        self.panic()

    def finish(self) -> int:
        """Run to the end, and give the exit code."""
        self.run()
        if self._exception:
            print(
                shutdown.crash_note(self._exception, None if self.guest else self.home),
                file=sys.stderr,
            )
        if self.parting:
            print(self.parting, file=sys.stderr)
        return self.return_code or 0


def run_menu(home: Home) -> int:
    return MonsterBoo(home).finish()


def run_session(
    home: Home,
    name: str | None,
    start: "Callable[[str], Session]",
    *,
    listen: Address | None = None,
    ssh_port: int | None = None,
    guest: bool = False,
    banner: str | None = None,
) -> int:
    """Show one session. `start` is given the player's name, on the app's event loop."""
    from tui.app.following import sit_down

    async def errand(app: MonsterBoo) -> None:
        await sit_down(app, start, name=name, listen=listen, ssh_port=ssh_port, banner=banner)

    return MonsterBoo(home, errand, guest=guest).finish()


def run_join(home: Home, name: str | None, *, listen: Address | None, watch: bool) -> int:
    from tui.app.actions import join

    return MonsterBoo(home, lambda app: join(app, name=name, listen=listen, watch=watch)).finish()


def run_replay(home: Home, path: Path) -> int:
    from tui.app.screens.replay import watch

    return MonsterBoo(home, lambda app: watch(app, path)).finish()


def run_history(home: Home) -> int:
    from tui.app.screens.history import HistoryScreen

    return MonsterBoo(home, lambda app: app.push_screen_wait(HistoryScreen())).finish()
