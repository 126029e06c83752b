"""The Textual app as a program: how it starts and ends."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import Console, RenderableType
from textual import events, work
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from netcore.errors import Problem
from netcore.platform.home import Home
from tui.app.internals import trimmed
from tui.app.shell import Shell
from tui.app.terminal.keys import Keyboard
from tui.app.terminal.reader import HeldKey, ReadFailed
from tui.crashes import bug_handler, crash_note
from tui.language import say
from tui.present.data import Presentation
from tui.present.keys import more_key
from tui.streams import mute

if TYPE_CHECKING:
    from netcore.client.session import StartSession

AppJob = Callable[[Shell], Awaitable[object]]

# Textual writes in a thread, which would otherwise wait 10 ms for the rest of starting up.
FIRST_WRITE_SECONDS = 0.002


class MonsterBooApp(Shell):
    """The whole app. Given a job, it runs the job and exits; otherwise it shows the menu."""

    TITLE = "monsterboo"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # the terminal's own selection copies where Textual's cannot
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self,
        home: Home,
        job: AppJob | None = None,
        *,
        guest: str | None = None,
        new_session: "StartSession | None" = None,
    ) -> None:
        super().__init__(home, guest, new_session)
        self._job = job
        self.exit_message: str | None = None  # printed after the app has given up the terminal
        self._keyboard = Keyboard(self._is_in_use, partial(self.notify, timeout=8, markup=False))
        self._crash: BaseException | None = None
        self._has_shown = False
        # Textual's report of a crash shows local variables, which may hold keys or hidden cards.
        self.error_console = Console(quiet=True)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from tui.app.terminal.windows import ConsoleDriver as SystemDriver
        else:
            from tui.app.terminal.unix import UnixDriver as SystemDriver
        return SystemDriver

    def get_default_screen(self) -> Screen[Any]:
        if self._job:
            return super().get_default_screen()
        from tui.app.menu import MenuScreen

        return MenuScreen()

    def refresh_css(self, animate: bool = True) -> None:
        """Spare the first frame a second parse of the styles, for a theme that is set at once."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        handler = bug_handler(self.warn, self.home, for_guest=bool(self.guest))
        asyncio.get_running_loop().set_exception_handler(handler)
        if not self.is_headless:
            _exit_on_signals(self)
        if self._job:
            self._do(self._job)

    def on_ready(self) -> None:
        """Collect garbage again, if that was put off for the first frame."""
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, ReadFailed):
            raise event.error
        typing = isinstance(event, events.Key | HeldKey) and self.is_typing
        if meant := self._keyboard.as_meant(event, typing=typing):
            await super().on_event(meant)

    def _is_in_use(self, key: str) -> bool:
        shown = getattr(self.screen, "shown", None)
        is_an_actions = isinstance(shown, Presentation) and shown.action_for(key.lower())
        return bool(is_an_actions) or key == more_key() or key in self.screen.active_bindings

    async def on_unmount(self) -> None:
        if self.lifecycle:
            self.exit_message = self.exit_message or self.lifecycle.interruption_note
            await self.lifecycle.close()

    @work
    async def _do(self, job: AppJob) -> None:
        try:
            await job(self)
        except Problem as problem:
            self.exit_message = say(problem)
            self.exit(return_code=1)
        else:
            self.exit()

    def finish(self) -> int:
        """Run the app until it exits, print any last message, and return the exit code."""
        self.run()
        if crash := self._crash:
            error = crash.error if isinstance(crash, WorkerFailed) else crash
            print(crash_note(error, self.home, for_guest=bool(self.guest)), file=sys.stderr)
        if self.exit_message:
            print(self.exit_message, file=sys.stderr)
        return self.return_code or 0

    # Two of Textual's private methods, for which it has no public hook

    def _handle_exception(self, error: Exception) -> None:
        self._crash = self._crash or error
        super()._handle_exception(error)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, trimmed(renderable))
        if renderable and not self._has_shown and not self.is_headless:
            self._has_shown = True
            time.sleep(FIRST_WRITE_SECONDS)


def _exit_on_signals(app: Shell) -> None:
    """Turn the signals that would kill the app into an ordinary exit."""
    if sys.platform == "win32":
        return

    loop = asyncio.get_running_loop()

    def handle(number: int, _frame: object) -> None:
        _mute_dead_terminal()  # at once, since the loop may be about to write to it
        loop.call_soon_threadsafe(partial(app.exit, return_code=128 + number))

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)


def _mute_dead_terminal() -> None:
    """Discard output to a closed terminal: it would kill Textual's writer and hang the app."""
    for descriptor in (1, 2):
        try:
            os.write(descriptor, b"")
        except OSError:
            mute(descriptor)
