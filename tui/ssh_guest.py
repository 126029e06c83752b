"""The program that an SSH guest's process runs: one member of one room, and nothing else."""

import fcntl
import os
import shutil
import signal
import sys
import termios
import textwrap
import threading
import time
from typing import BinaryIO

from netcore.client import flows
from netcore.client.scenes import TableScene
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.platform.disk import forbid_core_files
from netcore.platform.home import Home
from netcore.storage.settings import SPOKEN_WINDOW
from netcore.text import NAME
from tui import locales
from tui.crashes import crash_note
from tui.guests.config import Purpose, SshGuestConfig
from tui.guests.joining import flow_for
from tui.guests.process import STOPPING_TIME
from tui.language import _, pgettext, say
from tui.lifecycle import Lifecycle
from tui.present.table.farewell import on_the_outcome
from tui.session_keeper import without_home
from tui.streams import allow_any_text
from tui.wiring import new_session

NO_KEY = phrase(
    "You came with no SSH key, so your score starts afresh each evening. "
    "To keep your row, run ssh-keygen once before you next connect."
)

_stopped_by_door = threading.Event()  # the door then tells the guest why


def main() -> int:
    forbid_core_files()
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that resizing and Ctrl+C reach us
    allow_any_text()
    control_pipe = os.fdopen(int(sys.argv[1]), "rb", buffering=0)
    config = SshGuestConfig.read(control_pipe.readline())
    locales.choose(config.language)
    threading.Thread(target=_exit_when_closed, args=[control_pipe], daemon=True).start()
    _tell(_rejoin_note(config), config)  # outside the app, so it stays in the scrollback
    if not (config.has_key or config.plain):  # line mode says it in the room
        _tell(say(NO_KEY), config)
    return _run_session(config, Home.default())


def _run_session(config: SshGuestConfig, home: Home) -> int:
    started: Session | None = None

    def start(name: str) -> Lifecycle:
        nonlocal started
        window = SPOKEN_WINDOW if config.plain else None
        me = flows.Me(name, window=window, door_pass=config.door_pass)
        try:
            started = new_session(home, me, flow_for(config))
        except Problem as problem:
            raise Problem(without_home(say(problem), home)) from problem
        greeting = None if config.has_key or config.purpose is not Purpose.JOIN else say(NO_KEY)
        return Lifecycle(started, home, guest=True, banner=_rejoin_note(config), greeting=greeting)

    # A user name without a capital is most likely just a login. With no terminal, a script may be
    # typing, whose first line is meant for the game.
    chosen = NAME.clean(config.name) if config.name[:1].isupper() else config.known_as
    offered = (
        chosen or NAME.clean(config.name) or pgettext("a name for someone who gave none", "Guest")
    )
    asks = config.purpose is Purpose.JOIN and os.isatty(0) and not chosen
    name = None if asks else offered
    if config.purpose is Purpose.JOIN and name:
        _tell(_who_you_are(name, config), config)
        if name == NAME.clean(config.name):
            name = config.name  # as it was given, so that they are told if it is too long
    if config.plain:
        from tui.plain.launch import run_session

        code = run_session(home, name, start, guest=offered)
    else:
        from tui.app.launch import run_session as run_app

        code = run_app(home, name, start, guest=offered)
    if started and isinstance(started.scene, TableScene):
        _say_goodbye(started.scene, config, home)
    return code


def _rejoin_note(config: SshGuestConfig) -> str:
    return _(
        "Your rejoin code is {code}: the password if you are cut off.", code=config.rejoin_code
    )


def _who_you_are(name: str, config: SshGuestConfig) -> str:
    if not config.plain:
        return _("You are {name} here.", name=name)
    return _(
        "You are {name} here. To be called something else, type: {command} Robin",
        name=name,
        command=pgettext("command", "name"),
    )


def _say_goodbye(scene: TableScene, config: SshGuestConfig, home: Home) -> None:
    if scene.ending and not config.plain:  # the app's screen has gone, and this should stay
        _tell(on_the_outcome(scene), config)
    elif not scene.ending and flows.resumable(home) and not _stopped_by_door.is_set():
        kept = _("Your seat is kept for as long as the others wait. Connect again to take it.")
        _tell(kept, config)


def _tell(text: str, config: SshGuestConfig) -> None:
    """Print outside the app. A phone's narrow terminal would break a line within a word."""
    columns = shutil.get_terminal_size().columns
    print(
        text if config.plain else textwrap.fill(text, columns, break_on_hyphens=False), flush=True
    )


def _exit_when_closed(control_pipe: BinaryIO) -> None:
    """Wait until the door closes the control pipe, and then end this process."""
    control_pipe.read(1)
    _stopped_by_door.set()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOPPING_TIME)
    os._exit(1)  # the host may be dead, and then nobody else will see to it


def _exit_status() -> int | str:
    try:
        return main()
    except Problem as problem:
        return say(problem)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:  # a traceback would show the host's paths
        return crash_note(error, Home.default(), for_guest=True)


if __name__ == "__main__":
    sys.exit(_exit_status())
