"""What is to be played, in words: the game, any series, the clocks and the options."""

from collections.abc import Iterator

from netcore.catalog import GAMES
from netcore.client.scenes import Format, RoomScene, SeriesKind, SeriesScore
from netcore.table.terms import Terms
from tui.language import _, ngettext, sentences
from tui.present.times import duration
from tui.present.titles import option_words, title_with


def terms_in_words(terms: Terms) -> str:
    """Say how long a turn may take, and any unusual option that the game's title leaves out."""
    if terms.turn_clock:
        turns = _("A turn may take {time}.", time=duration(terms.turn_clock))
    else:
        turns = _("No turn clock.")
    return sentences(turns, *_unusual_options(terms))


def _unusual_options(terms: Terms) -> Iterator[str]:
    rules = GAMES.get(terms.game)
    for name, value in terms.options.items():
        if not (rules and name in rules.options):  # a newer program has chosen it
            yield f"{name}: {value}."
        elif value != rules.options[name].values[0] and not _is_in_title(terms.game, name, value):
            words = option_words(rules, name)
            yield f"{words.label}: {words.values.get(value, value)}."


def _is_in_title(game: str, option: str, value: str) -> bool:
    return title_with(game, {option: value}) != title_with(game, {})


def grace_in_words(terms: Terms) -> str:
    return _("If someone drops out, the game waits {time} for them.", time=duration(terms.grace))


def format_in_words(format_: Format) -> str:
    match format_.style:
        case SeriesKind.FIRST_TO:
            return ngettext("first to {count} win", "first to {count} wins", format_.length)
        case SeriesKind.WINNER_STAYS:
            return ngettext(
                "winner stays, {count} game", "winner stays, {count} games", format_.length
            )
    return _("round robin")


def plan_in_words(plan: RoomScene | SeriesScore) -> str:
    game = title_with(plan.terms.game, plan.terms.options)
    return f"{game}, {format_in_words(plan.format)}" if plan.format else game
