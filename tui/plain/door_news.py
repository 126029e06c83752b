"""What line mode tells a host of their doors: how to come in by each, and the QR code."""

import sys

from netcore.errors import Problem
from netcore.storage import settings
from tui.language import _
from tui.lifecycle import Lifecycle
from tui.plain.room_vocabulary import typed_word
from tui.plain.vocabulary import word_for
from tui.present.door_words import NO_INVITE_YET
from tui.present.qr_code import in_blocks, modules_of
from tui.present.room.doors import ssh_lines
from tui.present.room.phones import link_lines


class DoorNews:
    """Remembers what was last said of each door, so that only a new way in is told unasked."""

    def __init__(self, lifecycle: Lifecycle) -> None:
        self._lifecycle = lifecycle
        self._ssh: list[str] = []
        self._web: list[str] = []
        self._is_swapped = False

    def changes(self) -> list[str]:
        told = (self._web, self._ssh)
        return [line for lines in (self.web(), self.ssh()) if lines not in told for line in lines]

    def ssh(self) -> list[str]:
        """Return how to join by SSH, if that can be done, and take it as told."""
        self._ssh = [line.text for line in ssh_lines(self._lifecycle.ssh.door)]
        return self._ssh

    def web(self) -> list[str]:
        """Return how to join by phone, if that can be done, and take it as told."""
        lines = [line.text for line in link_lines(self._lifecycle.web.door)]
        to_draw = _("Type {command} to draw a code to scan.", command=_code_command())
        self._web = [*lines, to_draw] if lines else []
        return self._web

    def code(self) -> list[str]:
        """Draw the web door's likeliest link."""
        door = self._lifecycle.web.door
        if not (door and door.links):
            raise Problem(NO_INVITE_YET)
        return self.drawn(next(iter(door.links)), _code_command())

    def drawn(self, link: str, command: str) -> list[str]:
        """Draw a link, with no colour. Each time `command` comes, dark and light change places."""
        chosen = settings.load(self._lifecycle.home)[0]
        if chosen.characters == "ascii" or b"?" in "█▀▄".encode(sys.stdout.encoding, "replace"):
            raise Problem(_("This terminal cannot draw the code. Use the link."))
        on_light = (chosen.theme == "light") != self._is_swapped
        rows = in_blocks(modules_of(link), on_light=on_light)
        self._is_swapped = not self._is_swapped
        again = _("If it does not scan, type {command} again.", command=command)
        return [*rows, again]


def _code_command() -> str:
    return f"{word_for('web')} {typed_word('qr')}"
