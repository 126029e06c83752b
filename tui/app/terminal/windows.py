"""Textual's driver for Windows, with our own reading of the console."""

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from tui.app.terminal.reader import TerminalReader, safer

RETRY = 0.05  # seconds


class _Monitor(win32.EventMonitor):
    def run(self) -> None:
        """Restart Textual's monitor, which stops for good at half of a surrogate pair."""
        super().run()
        while not self.exit_event.wait(RETRY):
            super().run()


class ConsoleDriver(WindowsDriver):
    """Reads the console with `TerminalReader`, and keeps it out of unsafe modes."""

    def write(self, data: str) -> None:
        super().write(safer(data))

    def start_application_mode(self) -> None:
        vars(win32).update(EventMonitor=_Monitor, XTermParser=lambda debug: TerminalReader())
        super().start_application_mode()
