"""Textual's driver for Linux and macOS, with our own reading of the terminal."""

import locale
import os
import select
import signal
from time import monotonic

from textual.drivers.linux_driver import LinuxDriver

from tui.app.terminal.incoming import Decoder
from tui.app.terminal.reader import ReadFailed, TerminalReader, safer

TICK = 0.05  # seconds
CHUNK = 4_096


class UnixDriver(LinuxDriver):
    """Reads the terminal with `TerminalReader`, and keeps it out of unsafe modes."""

    def write(self, data: str) -> None:
        super().write(safer(data))

    def run_input_thread(self) -> None:
        decoder, reader = Decoder(locale.getencoding()), TerminalReader()
        try:
            while not self.exit_event.is_set() and (data := self._next()) is not None:
                for event in reader.feed(decoder.decode(data, monotonic())):
                    self.process_message(event)
        except Exception as error:
            self.send_message(ReadFailed(error))

    def _next(self) -> bytes | None:
        """Return the next bytes: empty if none come soon, and None if the terminal has gone."""
        try:
            if not select.select([self.fileno], [], [], TICK)[0]:
                return b""
            if data := os.read(self.fileno, CHUNK):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        os.kill(os.getpid(), signal.SIGHUP)  # the system is sure to send it only to a leader
        return None
