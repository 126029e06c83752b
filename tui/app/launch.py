"""The app's entry points. Each imports only the screens that it needs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from netcore.address import Address
from netcore.platform.home import Home
from tui.app.application import MonsterBooApp

if TYPE_CHECKING:
    from netcore.client.session import StartSession
    from tui.lifecycle import Lifecycle


def run_menu(home: Home, new_session: "StartSession") -> int:
    return MonsterBooApp(home, new_session=new_session).finish()


def run_session(
    home: Home,
    name: str | None,
    start: "Callable[[str], Lifecycle]",
    *,
    guest: str | None = None,
    new_session: "StartSession | None" = None,
) -> int:
    """Show one session. `start` is called on the event loop, with the player's name.

    With `new_session`, a failure can lead on to a saved room.
    """
    from tui.app.session_flow import show_session

    return MonsterBooApp(
        home, partial(show_session, start=start, name=name), guest=guest, new_session=new_session
    ).finish()


def run_join(
    home: Home,
    new_session: "StartSession",
    name: str | None,
    *,
    listen: Address | None,
    watch: bool,
) -> int:
    from tui.app.actions import join

    job = partial(join, name=name, listen=listen, watch=watch)
    return MonsterBooApp(home, job, new_session=new_session).finish()


def run_replay(home: Home, path: Path) -> int:
    from tui.app.screens.log_requests import watch

    return MonsterBooApp(home, lambda app: watch(app, path)).finish()


def run_history(home: Home) -> int:
    from tui.app.screens.history import HistoryScreen

    return MonsterBooApp(home, lambda app: app.push_screen_wait(HistoryScreen())).finish()


def run_review(home: Home, path: Path, seat: int | None) -> int:
    from tui.app.screens.review import show_review

    return MonsterBooApp(home, lambda app: show_review(app, path, seat)).finish()


def run_record(home: Home) -> int:
    from tui.app.screens.record import RecordScreen

    return MonsterBooApp(home, lambda app: app.push_screen_wait(RecordScreen())).finish()
