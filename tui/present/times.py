"""Lengths of time, on a clock and in words. Both round up."""

import math

from tui.language import ngettext

MINUTE = 60  # seconds


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(math.ceil(seconds), 0), MINUTE)
    return f"{minutes}:{rest:02}"


def duration(seconds: float) -> str:
    """Return whole minutes as minutes, and any other time as seconds."""
    whole = math.ceil(seconds)
    if whole > MINUTE and not whole % MINUTE:
        return ngettext("{count} minute", "{count} minutes", whole // MINUTE)
    return ngettext("{count} second", "{count} seconds", whole)
