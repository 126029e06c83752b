"""The part of the app that screens use. It imports no screen, so any screen can import it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.filter import LineFilter
from textual.signal import Signal
from textual.widgets import Input

from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.storage.settings import Settings
from tui import locales
from tui.app import appearance
from tui.language import say

if TYPE_CHECKING:
    from netcore.client.session import StartSession
    from tui.lifecycle import Lifecycle


class Shell(App[None]):
    """An app that holds the player's home, settings and session, and can warn and ring."""

    def __init__(self, home: Home, guest: str | None, new_session: "StartSession | None") -> None:
        """`guest` is the user name of an SSH guest, or None for a local player.

        An app that only shows logs needs no `new_session`.
        """
        appearance.limit_gnu_screen_colours()
        colourless = appearance.wants_no_colour()
        super().__init__(ansi_color=True if colourless else None)
        self.is_colourless = colourless or self.console.color_system is None
        self.home = home
        self.guest, self.new_session = guest, new_session
        self.lifecycle: Lifecycle | None = None  # that of the session on screen, if any
        self.draft: str | None = None  # the chat input's text, or None while it is closed
        loaded = (Settings(), []) if guest else settings.load(home, locales.is_installed)
        self.settings, self._warnings = loaded
        self.settings_changed: Signal[Settings] = Signal(self, "settings")
        self._few_colours = self.is_colourless or self.console.color_system == "standard"
        self._ascii = appearance.AsciiFilter()
        self.animation_level = "none"  # boards animate themselves, and scrolling should not lag
        for theme in appearance.THEMES:
            self.register_theme(theme)
        self._apply_appearance()

    @property
    def is_typing(self) -> bool:
        """Whether keys are being typed as text just now, and not as commands."""
        return self.draft is not None or isinstance(self.focused, Input)

    @property
    def is_ascii(self) -> bool:
        """Whether the terminal gets ASCII in place of blocks and lines."""
        return self._ascii.enabled

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if self._ascii.enabled else [])]

    def on_mount(self) -> None:
        for warning in self._warnings:
            self.warn(say(warning))

    def warn(self, text: str) -> None:
        self.notify(text, severity="warning", timeout=10, markup=False)

    @contextmanager
    def showing_problems(self) -> Iterator[None]:
        """Show a Problem that the block raises as a warning, and carry on after the block."""
        try:
            yield
        except Problem as problem:
            self.warn(say(problem))

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    def change_settings(self, **changes: Any) -> None:
        """Apply the changes and store them, on top of any edit made by hand in the meantime."""
        self.settings = replace(self.settings, **changes)
        self._apply_appearance()
        if "language" in changes:
            locales.choose(self.settings.language)
        self.settings_changed.publish(self.settings)
        if not self.guest:
            with self.showing_problems():
                settings.change(self.home, **changes)

    def check_settings(self) -> None:
        """Raise Problem if the settings still keep the player off the network."""
        if self.settings.fault:
            self.settings = settings.for_the_network(self.home)

    def _apply_appearance(self) -> None:
        self.theme = "terminal" if self._few_colours else self.settings.theme
        characters = self.settings.characters
        plain = appearance.lacks_unicode() if characters == "auto" else characters == "ascii"
        if plain != self._ascii.enabled:
            self._ascii.enabled = plain
            if self.is_running:
                self.refresh_css()
