"""A browser's ports with no browser: the database and the streams are in memory."""

import asyncio
from contextlib import asynccontextmanager

from website.platform.saver import Saver, StorageFault
from website.platform.store import BrowserStore

COMMIT_TIME = 0.05  # seconds


class MemoryDatabase:
    """Each commit takes a while, and fails for as long as there is a `fault`."""

    def __init__(self):
        self.files, self.fault, self.quota = {}, None, float("inf")

    async def commit(self, changes, *, afresh):
        await asyncio.sleep(COMMIT_TIME)
        if self.fault is StorageFault.CLEARED and afresh:
            self.fault = None
        written = sum(len(file.content) for file in changes.values() if file)
        if written and written + sum(map(len, self.files.values())) > self.quota:
            return StorageFault.FULL
        if not self.fault:
            merged = self.files | {name: file and file.content for name, file in changes.items()}
            self.files = {name: content for name, content in merged.items() if content is not None}
        return self.fault


@asynccontextmanager
async def browser_store(folder, database, relays=""):
    saver = Saver(folder, database)
    saving = asyncio.create_task(saver.run())
    try:
        yield BrowserStore(folder, saver, relays)
    finally:
        saving.cancel()
