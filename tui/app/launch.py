"""The app's entry points. Each imports only the screens that it needs."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from netcore.address import Address
from netcore.platform.home import Home

if TYPE_CHECKING:
    from netcore.client.session import StartSession
    from tui.app.application import AppJob
    from tui.lifecycle import Lifecycle


def run_menu(home: Home, new_session: "StartSession") -> int:
    return _run(home, None, new_session)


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

    return _run(home, partial(show_session, start=start, name=name), new_session, guest)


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
    return _run(home, job, new_session)


def run_replay(home: Home, path: Path) -> int:
    from tui.app.screens.log_requests import watch

    return _run(home, lambda app: watch(app, path))


def run_history(home: Home) -> int:
    from tui.app.screens.history import HistoryScreen

    return _run(home, lambda app: app.push_screen_wait(HistoryScreen()))


def run_review(home: Home, path: Path, seat: int | None) -> int:
    from tui.app.screens.review import show_review

    return _run(home, lambda app: show_review(app, path, seat))


def run_record(home: Home) -> int:
    from tui.app.screens.record import RecordScreen

    return _run(home, lambda app: app.push_screen_wait(RecordScreen()))


def _run(
    home: Home,
    job: "AppJob | None",
    new_session: "StartSession | None" = None,
    guest: str | None = None,
) -> int:
    gc.disable()  # until the first frame, since nearly all that is made by then is there to stay
    from tui.app.application import MonsterBooApp

    return MonsterBooApp(home, job, guest=guest, new_session=new_session).finish()
