"""One SSH session, connected to a guest's process. A slow end holds the other back."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from netcore.errors import Problem
from netcore.phrases import Phrase, phrase
from netcore.tasks import report
from tui import locales
from tui.guests.config import GuestConfig, SshGuestConfig
from tui.guests.door_guests import NOT_LET_BACK
from tui.guests.process import FAULT
from tui.ssh import languages, terminal
from tui.ssh.guests import SshGuest, SshGuests
from tui.ssh.process import SshProcess

ANSWER_TIME = 60.0
MAX_ANSWER = 64  # bytes


class GuestChannel(asyncssh.SSHServerSession[bytes]):
    """Passes keys and output between an SSH client and the guest's process.

    `finished` is called once the SSH session is over. `language` is the one, if any, that the guest
    has asked for with their user name.
    """

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self,
        guests: SshGuests,
        guest: SshGuest,
        finished: Callable[[], None],
        address: str,
        language: str | None,
    ) -> None:
        self.started = False
        self._guests, self._guest, self._finished = guests, guest, finished
        self._address, self._asked_language = address, language
        self._process: SshProcess | None = None
        self._typed: asyncio.Queue[bytes] = asyncio.Queue()  # empty bytes are the end of input
        self._writable = asyncio.Event()
        self._writable.set()
        self._lost = self._asking = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True  # which is how a client asks for whatever the server offers

    def session_started(self) -> None:
        self.started = True
        self._guests.start_task(self._serve())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._process:
            self._process.resize(terminal.bounded(width, height))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if data:
            self._channel.pause_reading()
            self._typed.put_nowait(data)

    def eof_received(self) -> bool:
        self._typed.put_nowait(b"")
        return True

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        if self._process:
            self._process.stop()
        elif self._asking:
            self._typed.put_nowait(b"\n")

    async def _serve(self) -> None:
        code = 1
        try:
            sent = self._channel.get_environment_bytes()
            if named := self._asked_language or languages.sent_in(sent):
                self._guest.language = named
            guest = self._guest = await self._as_claimed(self._guest)
            async with self._guests.process_for(guest, self._start_process) as process:
                self._process = process
                if self._lost:
                    process.stop()
                self.terminal_size_changed(*self._channel.get_terminal_size())
                code = await self._connect(guest, process)
                if process.stop_reason:
                    self._tell(process.stop_reason)
        except Problem as problem:
            self._tell(problem.reason)
        except Exception as bug:  # it ends this SSH session alone, and the host is told
            self._tell(FAULT)
            report(bug)
        finally:
            self._process = None
            self._channel.exit(code)
            self._finished()

    async def _start_process(self, shared: GuestConfig) -> SshProcess:
        guest, settings = self._guest, self._terminal()
        config = SshGuestConfig(
            **vars(shared),
            name=guest.name,
            has_key=guest.key is not None,
            rejoin_code=guest.rejoin_code,
            plain=settings.plain,
        )
        return SshProcess(config, guest.home.path, settings, self._guests.folder.lease)

    async def _as_claimed(self, guest: SshGuest) -> SshGuest:
        """Offer a new guest any waiting seat, and return the guest whom they will play as.

        The invite's words alone give nobody a seat, so the host is asked.
        """
        waiting = {} if guest in self._guests.known else self._guests.waiting()
        if not waiting:
            return guest
        for number, name in enumerate(waiting.values(), 1):
            self._tell(
                phrase(
                    "{name}'s seat is waiting. If it is yours, type {number} and then Enter.",
                    name=name,
                    number=number,
                )
            )
        self._tell(
            phrase("The host is then asked to let you back in. Otherwise, just press Enter.")
        )
        answers = {str(number): owner for number, owner in enumerate(waiting, 1)}
        if not (owner := answers.get(await self._read_line())):
            return guest
        self._tell(phrase("Asking the host..."))
        if await self._guests.shared.transfer_seat(owner, guest, waiting[owner], self._address):
            return owner
        raise Problem(NOT_LET_BACK)

    async def _read_line(self) -> str:
        """Read a short answer from the client, before the guest has a process."""
        line, self._asking = b"", True
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_TIME):
                while len(line) < MAX_ANSWER and not set(line) & set(b"\r\n\x03"):
                    if not (data := await self._typed.get()):
                        self._typed.put_nowait(data)
                        break
                    line += data
                    if self._channel.get_terminal_type() is not None:  # it does not echo by itself
                        self._send(re.sub(rb"\D", b"", data[:MAX_ANSWER]))
                    self._channel.resume_reading()
        self._asking = False
        self._tell("")
        return line.decode(errors="replace").strip()

    async def _connect(self, guest: SshGuest, process: SshProcess) -> int:
        """Pass bytes both ways until the process ends, and return its exit code."""

        async def pass_keys() -> None:
            while data := await self._typed.get():
                guest.last_active = time.monotonic()
                await process.write(data)
                self._channel.resume_reading()
            await process.end_input()

        # A process that is going down must not be stuck behind a client that has stopped reading.
        async def unblock_when_stopping() -> None:
            await process.stopping.wait()
            self._writable.set()

        screen = terminal.ScreenTracker()
        try:
            async with asyncio.TaskGroup() as group:
                helpers = [group.create_task(job) for job in (pass_keys(), unblock_when_stopping())]
                while data := await process.read():
                    guest.last_active = time.monotonic()
                    screen.watch(data)
                    self._send(data)
                    if not process.stopping.is_set():
                        await self._writable.wait()
                code = await process.wait()
                for helper in helpers:
                    helper.cancel()
        finally:
            self._send(screen.restoring())
        return code

    def _terminal(self) -> terminal.Terminal:
        channel = self._channel
        size = channel.get_terminal_size()[:2]
        return terminal.checked(channel.get_terminal_type(), size, channel.get_environment_bytes())

    def _tell(self, sentence: Phrase | str) -> None:
        text = locales.say_in(self._guests.language_for(self._guest), sentence)
        line_end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
        self._send(f"{text}{line_end}".encode())

    def _send(self, data: bytes) -> None:
        if not self._lost and not self._channel.is_closing():
            self._channel.write(data)
