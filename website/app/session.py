"""A session in a browser, which has no doors."""

from typing import NoReturn

from netcore.errors import Problem
from tui.language import _
from tui.session_keeper import SessionKeeper


class _NoDoor:
    door, is_wanted = None, False

    async def open(self, port: int | None = None) -> NoReturn:
        raise Problem(_("A browser has no doors."))

    async def shut(self) -> None:
        pass


class BrowserSession(SessionKeeper):
    """The `SessionOwner` of the site."""

    can_open_doors = has_door = shows_phones_first = False
    ssh = web = _NoDoor()
