"""Dates in the player's own time zone, with the catalog's order and names."""

import time
from enum import Enum, auto

from netcore.phrases import phrase_in
from tui.language import pgettext

LATEST_SHOWN = 32 * 10**9  # seconds since 1970; Windows knows no year much after 3000

_MONTHS = (
    (phrase_in("month", "January"), phrase_in("short month", "Jan")),
    (phrase_in("month", "February"), phrase_in("short month", "Feb")),
    (phrase_in("month", "March"), phrase_in("short month", "Mar")),
    (phrase_in("month", "April"), phrase_in("short month", "Apr")),
    (phrase_in("month", "May"), phrase_in("short month", "May")),
    (phrase_in("month", "June"), phrase_in("short month", "Jun")),
    (phrase_in("month", "July"), phrase_in("short month", "Jul")),
    (phrase_in("month", "August"), phrase_in("short month", "Aug")),
    (phrase_in("month", "September"), phrase_in("short month", "Sep")),
    (phrase_in("month", "October"), phrase_in("short month", "Oct")),
    (phrase_in("month", "November"), phrase_in("short month", "Nov")),
    (phrase_in("month", "December"), phrase_in("short month", "Dec")),
)
_WEEKDAYS = (
    phrase_in("short weekday", "Mon"),
    phrase_in("short weekday", "Tue"),
    phrase_in("short weekday", "Wed"),
    phrase_in("short weekday", "Thu"),
    phrase_in("short weekday", "Fri"),
    phrase_in("short weekday", "Sat"),
    phrase_in("short weekday", "Sun"),
)


class DateForm(Enum):
    """How much of a date is written."""

    DAY = auto()  # 5 March 2026
    WEEKDAY = auto()  # Thu 5 Mar 2026
    MINUTE = auto()  # 2026-03-05 14:07


def date_in_words(seconds: float | None, form: DateForm) -> str:
    """Write any time that a host may have claimed, given in seconds since 1970."""
    if seconds is None:
        return ""
    year, month, day, hour, minute, _second, weekday, *_rest = time.localtime(
        min(seconds, LATEST_SHOWN)
    )
    name, short_name = _MONTHS[month - 1]
    match form:
        case DateForm.DAY:
            return pgettext("date", "{day} {month} {year}", day=day, month=name, year=year)
        case DateForm.WEEKDAY:
            places = {"weekday": _WEEKDAYS[weekday], "month": short_name}
            return pgettext("date", "{weekday} {day} {month} {year}", day=day, year=year, **places)
        case DateForm.MINUTE:
            numbers = {"year": year, "month": month, "day": day, "hour": hour, "minute": minute}
            # Translators: every place is a number, and ":02" writes it with two digits.
            return pgettext("date", "{year}-{month:02}-{day:02} {hour:02}:{minute:02}", **numbers)
