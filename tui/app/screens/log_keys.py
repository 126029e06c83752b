"""The keys of a screen that has a log: review it, save it as a web page, or copy its result."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from netcore.formats.replay import Replay
from tui.app.clipboard import copy
from tui.app.log_reader import LogReader
from tui.app.screens.dialogs import Question
from tui.app.screens.page import Page, T, key
from tui.app.screens.review import show_review
from tui.web import saving
from tui.web.summary import for_chat

REVIEW_KEY = key("a", "review", "review")
LOG_KEYS = (REVIEW_KEY, key("w", "save_page", "web page"), key("c", "copy_result", "copy"))


class LogKeys(Page[T]):
    """A page with a chosen log, which can be reviewed, saved as a web page or copied."""

    def chosen_log(self) -> Path | None:
        raise NotImplementedError

    def chosen_seat(self) -> int | None:
        """Return the seat to review, or None for the player's own."""
        return None

    def allows(self, action: str) -> bool:
        if action == "save_page" and self.app.guest:  # it would be saved on the host's disk
            return False
        return all(action != k.action for k in LOG_KEYS) or self.chosen_log() is not None

    def action_review(self) -> None:
        self._start_on_log(lambda log: show_review(self.app, log, self.chosen_seat()))

    def action_save_page(self) -> None:
        self._start_on_log(self._save_page)

    def action_copy_result(self) -> None:
        self._start_on_log(self._copy_result)

    def _start_on_log(self, job: Callable[[Path], Awaitable[None]]) -> None:
        if log := self.chosen_log():
            self.start(partial(job, log))

    async def _save_page(self, log: Path) -> None:
        replay = await self._checked(log)
        target = await asyncio.to_thread(saving.save_beside_others, replay, log, self.app.home)
        text = "\n\n".join(saving.on_saving(replay, log, target))
        if await self._tell(Question("Web page", text, {"OK": False, "Copy its path": True})):
            self.notify(copy(self.app, str(target)), timeout=10)

    async def _copy_result(self, log: Path) -> None:
        text = "\n".join(for_chat(await self._checked(log)))
        await self._tell(Question("Copied", f"{text}\n\n{copy(self.app, text)}", {"OK": False}))

    async def _checked(self, log: Path) -> Replay:
        self.notify("Checking the log first…", timeout=2)
        return await LogReader().read(log)

    async def _tell(self, news: Question[bool]) -> bool | None:
        self.app.clear_notifications()
        return await self.app.push_screen_wait(news)
