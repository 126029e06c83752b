"""The entry points of line mode."""

from collections.abc import Callable
from pathlib import Path

from netcore.client.session import StartSession
from netcore.platform.home import Home
from tui.lifecycle import Lifecycle
from tui.plain import console, menu
from tui.plain.conversation import Conversation
from tui.plain.study import LogActions


def run_session(
    home: Home, name: str | None, start: Callable[[str], Lifecycle], *, guest: str | None = None
) -> int:
    """Show one session. `start` is given the player's name, on the event loop."""

    async def converse(terminal: console.Console) -> None:
        lifecycle = start(name or await menu.ask_name(terminal, home, guest))
        await Conversation(terminal, lifecycle).run()

    return console.run(converse, remote=guest is not None)


def run_menu(home: Home, new_session: StartSession) -> int:
    return console.run(lambda terminal: menu.Menu(terminal, home, new_session).run())


def run_review(home: Home, path: Path, seat: int | None) -> int:
    return console.run(lambda terminal: LogActions(terminal, home, path).review(seat))
