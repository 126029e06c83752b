"""The one place where the site's Python is given the browser that it runs in.

`browser` is a module that `website/worker/python.js` makes.
"""

import asyncio
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import browser
from pyodide.ffi import JsException, to_js

from netcore.address import RelayUrl
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.ports.platform import Platform
from tui.web.frames import Tap
from website.app.app import SiteApp
from website.app.page import PageVisit, Whereabouts
from website.platform.clock import BrowserClock
from website.platform.network import BrowserNetwork, BrowserTransport
from website.platform.saver import Saver, StorageFault, StoredFile
from website.platform.store import BrowserStore
from website.platform.workers import LoopWorkers

HOME = Path("/monsterboo")  # in memory


class _IndexedDb:
    async def commit(
        self, changes: Mapping[str, StoredFile | None], *, afresh: bool
    ) -> StorageFault | None:
        written = to_js([[name, *file] for name, file in changes.items() if file])
        deleted = to_js([name for name, file in changes.items() if not file])
        fault = await browser.commit(written, deleted, afresh)
        return StorageFault(fault) if fault else None


class _Page:
    def send(self, line: str) -> None:
        browser.send(line)

    def download(self, name: str, content: bytes) -> None:
        browser.download(name, to_js(content))

    async def copy(self, text: str) -> bool:
        return bool(await browser.copy(text))

    async def has_update(self) -> bool:
        return bool(await browser.hasUpdate())

    async def update(self, link: str) -> None:
        await browser.update(link)


async def main(start: str, files: Any) -> None:
    """Run until the page stops this worker. `files` are what the database holds."""
    given = json.loads(start)
    _restore(files)
    saver = Saver(HOME, _IndexedDb())

    async def load_online() -> BrowserTransport:
        try:
            iroh = await browser.loadIroh()
        except JsException as error:
            why = phrase("The part for playing online cannot be loaded; check your connection.")
            raise Problem(why) from error
        # Their names end in a dot, for which Safari is said to refuse their certificates.
        public = tuple(RelayUrl.parse(url.rstrip("./")) for url in iroh.public_relays())
        return BrowserTransport(saver, public, browser.relayAnswers)

    store, workers = BrowserStore(HOME, saver, given["relays"]), LoopWorkers(_argon2id)
    platform = Platform(store, BrowserNetwork(load_online), workers, BrowserClock())
    whereabouts = Whereabouts(**given["whereabouts"])
    visit = PageVisit(given["site"], given["link"], tuple(given["languages"]), whereabouts)
    app = SiteApp(platform, _Page(), visit)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(saver.run())
        tasks.create_task(app.run())
        while True:
            _obey(app, saver, json.loads(await browser.receive()))


def _restore(files: Any) -> None:
    for name, content, modified in files:
        (path := HOME / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.to_bytes())
        os.utime(path, (modified, modified))
    files.splice(0)  # or JavaScript would keep a second copy


def _obey(app: SiteApp, saver: Saver, message: dict[str, Any]) -> None:
    match message.pop("type"):
        case "tap":
            app.front_end.tap(Tap(**message))
        case "link":
            app.follow_link(message["link"])
        case "save_afresh":
            saver.save_afresh()


async def _argon2id(data: bytes, salt: bytes, passes: int, memory: int) -> bytes:
    try:
        hashed: bytes = (
            await browser.slowHash(to_js(data), to_js(salt), passes, memory)
        ).to_bytes()
    except JsException as error:
        why = phrase("This browser is short of memory; close some tabs, and try again.")
        raise Problem(why) from error
    return hashed
