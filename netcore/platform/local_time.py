"""Dates as the player's own time zone has them."""

import time

LATEST_SHOWN = 32 * 10**9  # seconds since 1970; Windows knows no year much after 3000


def local_time(seconds: float | None, form: str) -> str:
    """Write any time that a host may have claimed. `form` is as for `strftime`."""
    if seconds is None:
        return ""
    return time.strftime(form, time.localtime(min(seconds, LATEST_SHOWN)))
