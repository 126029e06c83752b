"""The Textual app as a program: how it starts and ends."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from textual import work
from textual.binding import Binding
from textual.screen import Screen
from textual.worker import WorkerFailed

from netcore.errors import Problem
from netcore.platform.home import Home
from tui.app import shutdown
from tui.app.shell import Shell
from tui.crashes import bug_handler, crash_note

Job = Callable[[Shell], Awaitable[object]]


class MonsterBooApp(Shell):
    """With a job, the app does it and exits. Without one, it shows the menu."""

    TITLE = "monsterboo"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # the terminal's own selection copies where Textual's cannot
    BINDINGS: ClassVar = [
        Binding("ctrl+c", "quit", "quit", show=False, priority=True, id="quit"),
    ]

    def __init__(self, home: Home, job: Job | None = None, *, guest: str | None = None) -> None:
        super().__init__(home, guest=guest)
        self._job = job
        self.parting: str | None = None  # said once the terminal is ours no longer

    def get_default_screen(self) -> Screen[Any]:
        if self._job:
            return super().get_default_screen()
        from tui.app.menu import MenuScreen

        return MenuScreen()

    def on_mount(self) -> None:
        handler = bug_handler(self.warn, self.home, for_guest=bool(self.guest))
        asyncio.get_running_loop().set_exception_handler(handler)
        if not self.is_headless:
            shutdown.exit_on_signals(self)
        if self._job:
            self._do(self._job)

    async def on_unmount(self) -> None:
        if self.lifecycle:
            self.parting = self.parting or self.lifecycle.farewell
            await self.lifecycle.close()

    @work
    async def _do(self, job: Job) -> None:
        try:
            await job(self)
        except Problem as problem:
            self.parting = str(problem)
            self.exit(return_code=1)
        else:
            self.exit()

    def finish(self) -> int:
        """Run to the end, and give the exit code."""
        self.run()
        if crash := self.crash:
            error = crash.error if isinstance(crash, WorkerFailed) else crash
            print(crash_note(error, self.home, for_guest=bool(self.guest)), file=sys.stderr)
        if self.parting:
            print(self.parting, file=sys.stderr)
        return self.return_code or 0
