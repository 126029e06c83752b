"""A web guest's evening: their page, and their process, which lives on while they have none."""

import asyncio
import json
import time

from netcore.errors import Problem
from netcore.phrases import Phrase, in_turn, phrase
from netcore.rate import Bucket, Rate
from netcore.tasks import report, until_one_ends
from tui.guests.config import GuestConfig
from tui.guests.process import FAULT
from tui.web.frames import Tap
from tui.web_door.guests import WebGuest, WebGuests
from tui.web_door.page_link import PageLink
from tui.web_door.process import Launcher, WebProcess

OWNER_PING_TIME = 1.0  # seconds for a page to show that it is alive, when its token comes elsewhere
RETURNS = Rate(per_second=1, burst=30)  # of one guest's pages
STARTS = Rate(per_second=0.1, burst=8)  # of one guest's processes
NAMING_TIME = 300.0  # seconds to give a name
NAMELESS_AWAY_TIME = 20.0  # seconds for which someone who has given no name is waited for
SEATED_AWAY_TIME = 90.0  # seconds, at a table with no turn clock, until a guest counts as away
FIRST_FRAME_TIME = 30.0  # seconds for a process to answer a new page, or it counts as hung
LOOK_EVERY = 1.0  # seconds

_NEWER_PAGE = phrase("You have opened the game somewhere else, so it goes on there.")
_IN_USE = phrase("Your place is in use on another device. Close the game there, and try again.")
_TOO_OFTEN = phrase("You have come back too often just now. Try again in a minute.")
_NO_NAME = phrase("You gave no name, so your place has been freed. Try again when you are ready.")


class Visit:
    """Joins a guest's latest page to their process, and starts a process if they have none."""

    def __init__(self, guest: WebGuest, guests: WebGuests, launcher: Launcher) -> None:
        self.guest = guest
        self.is_active = False  # a process is starting, running or ending
        self._guests, self._launcher = guests, launcher
        self._process: WebProcess | None = None
        self._page: PageLink | None = None
        self._page_is_served = False  # by the current process
        self._unanswered_since: float | None = None  # when it was told of that page
        self._token = ""  # until the page has been sent it
        self._returns, self._starts = Bucket(RETURNS), Bucket(STARTS)

    async def attach(self, page: PageLink, token: str) -> None:
        """Let a page that has the guest's token take over. Raises Problem if it may not.

        From a new address it may not while the guest's page is alive, since the token may be
        stolen. The address that they first came from can always take their place back.
        """
        while (held := self._page) and page.address not in (held.address, self.guest.address):
            if await held.answers_ping(OWNER_PING_TIME):
                raise Problem(_IN_USE)
            held.end(_NEWER_PAGE)
            self.detach(held)
        if not self._returns.take(time.monotonic()):
            raise Problem(_TOO_OFTEN)
        if self._page:
            self._page.end(_NEWER_PAGE)
        self._page, self._page_is_served, self._token = page, False, token
        self.guest.gone_since, self.guest.language = None, page.language
        if self.is_active:
            self._serve_page()
        else:
            self.is_active = True
            self._guests.start_task(self._run())

    def detach(self, page: PageLink) -> None:
        if page is self._page:
            self._page, self.guest.gone_since = None, time.monotonic()

    def _serve_page(self) -> None:
        page, process = self._page, self._process
        if page and process and not process.stopping.is_set():
            page.tell("admitted", token=self._token)
            page.on_tap, self._page_is_served, self._token = self._pass_tap, True, ""
            process.send({"type": "open", "language": page.language})
            self._unanswered_since = time.monotonic()

    def _pass_tap(self, tap: Tap) -> None:
        self.guest.last_active = time.monotonic()
        if self._process:
            self._process.send({"type": "tap", **tap._asdict()})

    def _end_page(self, reason: Phrase | str, *, retry: bool = False) -> None:
        if page := self._page:
            page.end(reason, retry=retry)
            self.detach(page)

    async def _run(self) -> None:
        try:
            while self._page:  # again, for a page that came while a process was ending
                await self._run_process()
        except Problem as problem:
            self._end_page(problem.reason)
        except Exception as bug:  # it ends this guest's process alone, and the host is told
            self._end_page(FAULT)
            report(bug)
        finally:
            self.is_active, self._process = False, None
            if not self.guest.has_been_in:
                self._guests.forget(self.guest)

    async def _run_process(self) -> None:
        async with self._guests.process_for(self.guest, self._start_process) as process:
            self._process, self._unanswered_since = process, None
            self._serve_page()
            last_words = await until_one_ends(self._pass_output(process), self._watch(process))
            process.stop()
            reason: Phrase | str | None = last_words or process.stop_reason
            if last_words and process.stop_reason:
                reason = in_turn(process.stop_reason, last_words)
            if not (reason or process.has_spoken):  # so starting another would not help
                code = await process.wait()
                raise ChildProcessError(f"tui.web_guest ended as it started, with code {code}")
            if self._page_is_served:
                self._end_page(reason or FAULT, retry=not reason)

    async def _start_process(self, config: GuestConfig) -> WebProcess:
        if not self._starts.take(time.monotonic()):
            raise Problem(_TOO_OFTEN)
        return await self._launcher.start(self._guests.config_for(self.guest, config))

    async def _pass_output(self, process: WebProcess) -> str | None:
        """Pass on the process's messages until it ends. Return why it ends, if it says."""
        while line := await process.read():
            message, self._unanswered_since = json.loads(line), None
            if message["type"] == "ended":
                return str(message["text"])
            if self._page and self._page_is_served:
                self.guest.last_active = time.monotonic()
                self._page.send(message["type"], line)
        return None

    async def _watch(self, process: WebProcess) -> None:
        """Stop the process if it hangs, or its guest gives no name or leaves a table waiting."""
        guest, began = self.guest, time.monotonic()
        while True:
            await asyncio.sleep(LOOK_EVERY)
            now = time.monotonic()
            away = now - (guest.gone_since or now)
            is_hung = now - (self._unanswered_since or now) > FIRST_FRAME_TIME
            if (away > NAMELESS_AWAY_TIME or now - began > NAMING_TIME) and not guest.has_been_in:
                process.stop(_NO_NAME)
            elif is_hung or (away > SEATED_AWAY_TIME and self._has_no_turn_clock()):
                process.stop()

    def _has_no_turn_clock(self) -> bool:
        seating = self._guests.shared.seat_of(self.guest)
        return seating is not None and not seating.signed.charter.terms.turn_clock
