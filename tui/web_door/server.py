"""The web door's server: it takes connections, and has each page that knocks admitted."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager, suppress
from http import HTTPStatus

from netcore.address import Address
from netcore.errors import Problem
from netcore.link.pending import PendingConnections
from netcore.platform.tcp import accept_callers
from netcore.tasks import Tasks, finishes_within, until_one_ends
from tui import locales
from tui.web_door.admission import PageAdmitter
from tui.web_door.connection import WebConnection
from tui.web_door.guests import WebGuests
from tui.web_door.page_link import PageLink
from tui.web_door.process import Launcher
from tui.web_door.site import Site, language_of, refusal

MAX_PENDING_AT_ONE_ADDRESS = 32  # connections that are no guest's; one more drops the oldest
GOODBYE_TIME = 2.0  # seconds for the last messages to reach the pages
_POLL = 0.02


@asynccontextmanager
async def serving(
    listener: socket.socket, guests: WebGuests, places: Iterable[Address], public_url: str | None
) -> AsyncIterator[None]:
    """Run the web server for the length of the block, and then send its guests away."""
    launcher, accepting = Launcher(guests.folder), Tasks()
    server = _WebServer(Site(places, public_url), PageAdmitter(guests, launcher))
    accepting.spawn_contained(accept_callers(listener, server.serve, server.tasks))
    try:
        yield
    finally:
        try:
            await accepting.close()
            await asyncio.gather(guests.stop_all(), launcher.close())
            for page in server.pages:
                page.end(guests.stop_reason)
            await finishes_within(GOODBYE_TIME, server.until_pages_have_gone())
        finally:
            await server.tasks.close()


class _WebServer:
    """Serves each connection from its first byte to its last.

    When there are too many that are no guest's, the busiest address loses its oldest. So a flood
    never takes up the room that a guest needs in order to come back.
    """

    def __init__(self, site: Site, admitter: PageAdmitter) -> None:
        self.tasks = Tasks()
        self.pages: set[PageLink] = set()
        self._site, self._admitter = site, admitter
        self._pending = PendingConnections(MAX_PENDING_AT_ONE_ADDRESS)

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = WebConnection(reader, writer)
        try:
            with suppress(OSError), ExitStack() as pending:
                pending.enter_context(self._as_pending(connection))
                await self._answer(connection, pending)
                await connection.close()
        finally:
            connection.abort()

    async def until_pages_have_gone(self) -> None:
        while self.pages:
            await asyncio.sleep(_POLL)

    def _as_pending(self, connection: WebConnection) -> AbstractContextManager[None]:
        return self._pending.holding(connection.address, connection.abort)

    async def _answer(self, connection: WebConnection, pending: ExitStack) -> None:
        request = await connection.request()
        if isinstance(request, HTTPStatus):
            connection.respond(refusal(request, locales.current_code()))
        elif response := self._site.answer(request):
            connection.respond(response)
        elif connection.upgrade(request):
            address = self._site.address_of(request, connection.address)
            self.pages.add(page := PageLink(connection, address, language_of(request)))
            try:
                await until_one_ends(page.run(), self._attend(page, connection, pending))
            finally:
                self.pages.remove(page)

    async def _attend(self, page: PageLink, connection: WebConnection, pending: ExitStack) -> None:
        """Admit or refuse a page, and wait to be cancelled when its link is over."""
        try:
            visit = await self._admitter.admit(page)
        except Problem as problem:
            page.end(problem.reason)
            await asyncio.Future()
        pending.close()
        try:
            await asyncio.Future()
        finally:
            visit.detach(page)
            pending.enter_context(self._as_pending(connection))  # while it closes
