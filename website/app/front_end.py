"""The web front end as the site has it: with settings that last, a clipboard, and files to keep."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from netcore.errors import Problem
from netcore.ports.workers import Workers
from netcore.storage import settings
from tui.language import _
from tui.log_reader import LogReader
from tui.present.log_actions import SavePage, ShareResult
from tui.present.presenter import Copy, Inform, Request, Sequel
from tui.web import past_games, replay_page
from tui.web.frames import MessageForThePage, encode
from tui.web.front_end import WebFrontEnd
from tui.web.summary import for_chat
from website.app.page import LanguageMessage, Page, PageVisit, SaveFile
from website.app.wording import speak
from website.platform.store import BrowserStore

MAX_SAVING_SECONDS = 5.0  # that a download or an update waits for the player's files to be saved


class SiteFrontEnd(WebFrontEnd):
    """Serves the requests that a guest's page cannot."""

    def __init__(self, store: BrowserStore, workers: Workers, page: Page, visit: PageVisit) -> None:
        super().__init__(store, workers, page.send)
        self.store, self.workers, self._page, self._visit = store, workers, page, visit
        self.settings = replace(settings.load(store)[0], site=visit.site)
        self._speak()

    def change_settings(self, **changes: Any) -> None:
        super().change_settings(**changes)
        settings.change(self.store, **changes)
        self._speak()

    def tell_page(self, message: MessageForThePage) -> None:
        self._page.send(encode(message))

    async def update(self, link: str = "") -> None:
        """Switch to the new version, which is to follow any `link`."""
        await self._until_saved()
        await self._page.update(link)

    def _speak(self) -> None:
        code = speak([self.settings.language or "", *self._visit.languages])
        self.tell_page(LanguageMessage(code))

    def _serve(self, request: Request) -> Sequel:
        match request:
            case Copy():
                return self._copy(request)
            case SaveFile():
                return self._download(request)
            case SavePage() | ShareResult():
                return self._share(request)
        return past_games.serve(request, self.store, self.workers, self.settings, guest=False)

    async def _copy(self, request: Copy) -> Sequel:
        is_copied = await self._page.copy(request.text)
        return Inform(_("Copied.")) if is_copied else super()._serve(request)

    async def _download(self, file: SaveFile) -> None:
        if file.may_hold_signatures:
            await self._until_saved()
        self._page.download(file.name, file.content)

    async def _share(self, request: SavePage | ShareResult) -> Sequel:
        self.note(_("Checking the game first…"))
        replay = await LogReader(self.workers).read(request.log)
        if isinstance(request, ShareResult):
            return Copy("\n".join(for_chat(replay)))
        content = await self.workers.run(
            lambda: replay_page.render(replay, Path(request.log), self.store)
        )
        return SaveFile(f"{replay_page.stem(replay)}.html", content)

    async def _until_saved(self) -> None:
        if not await self.store.saver.until_saved(MAX_SAVING_SECONDS):
            raise Problem(_("That has to wait until this browser saves your files again."))
