"""The choices that the settings and the forms for a game have in common."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from netcore.bots.levels import LEVELS
from netcore.pace import PACES
from tui.language import _, pgettext
from tui.present.times import MINUTE
from tui.present.titles import level_word

FieldChoices: TypeAlias = tuple[tuple[str, str], ...]  # each a value and its label
# Applies and saves the settings that it is given by name.
ChangeSettings: TypeAlias = Callable[..., None]


def level_choices() -> FieldChoices:
    return tuple((level, level_word(level)) for level in LEVELS)


def pace_choices() -> FieldChoices:
    words = {
        "slow": pgettext("pace", "slow"),
        "normal": pgettext("pace", "normal"),
        "fast": pgettext("pace", "fast"),
    }
    return tuple((pace, words[pace]) for pace in PACES)


def pace_note() -> str:
    return _("How quickly bots move, and how long you have to shout at them.")


def number_choices(numbers: Iterable[int]) -> FieldChoices:
    return tuple((str(number), str(number)) for number in sorted(set(numbers)))


def time_choices(times: Iterable[float], zero: str = "") -> FieldChoices:
    """Offer some times in seconds, and 0 last, with the label `zero`."""
    in_order = sorted(set(times), key=lambda seconds: (not seconds, seconds))
    return tuple((f"{seconds:g}", _briefly(seconds) if seconds else zero) for seconds in in_order)


def _briefly(seconds: float) -> str:
    if seconds % MINUTE:
        return pgettext("a time, in brief", "{seconds} sec", seconds=f"{seconds:g}")
    return pgettext("a time, in brief", "{minutes} min", minutes=int(seconds // MINUTE))
