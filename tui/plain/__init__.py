"""Line mode: sentences and numbered choices, for screen readers, dumb terminals and scripts."""

from collections.abc import Callable

from netcore.address import Address
from netcore.record.home import Home
from netcore.session.session import Session
from tui.plain import console, menu
from tui.plain.conversation import Sitting


def run_session(
    home: Home,
    name: str | None,
    start: Callable[[str], Session],
    *,
    listen: Address | None = None,
    ssh_port: int | None = None,
    guest: bool = False,
    banner: str | None = None,
) -> int:
    """Show one session. `start` is given the player's name, on the event loop."""

    async def sit(terminal: console.Console) -> None:
        session = start(name or await menu.ask_name(terminal, home))
        await Sitting(terminal, session, home, listen, guest=guest, banner=banner).run(ssh_port)

    return console.run(sit, remote=guest)


def run_menu(home: Home) -> int:
    return console.run(lambda terminal: menu.Menu(terminal, home).run())
