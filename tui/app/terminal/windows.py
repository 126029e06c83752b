"""Textual's driver for Windows, with our own reading of the console."""

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from tui.app.terminal.reader import Reader, safer

RETRY = 0.05  # seconds


class _Monitor(win32.EventMonitor):
    def run(self) -> None:
        """Textual's gives up for good at half of a surrogate pair."""
        super().run()
        while not self.exit_event.wait(RETRY):
            super().run()


class ConsoleDriver(WindowsDriver):
    def write(self, data: str) -> None:
        super().write(safer(data))

    def start_application_mode(self) -> None:
        vars(win32).update(EventMonitor=_Monitor, XTermParser=lambda debug: Reader())
        super().start_application_mode()
