"""The player's record: results by opposition, their own habits, and each friend's."""

from collections.abc import Iterator
from dataclasses import dataclass

from netcore.analysis.study.career import Career, Opposition, PlayerHabits, WinRecord
from netcore.catalog import GAMES
from netcore.formats.standings import Rival
from netcore.games.base import Frequency
from netcore.phrases import phrase_in
from tui.games.catalog import presenter_for
from tui.language import _, pgettext, say
from tui.present.data import Presentation
from tui.present.history import games_counted
from tui.present.keys import back_keys
from tui.present.presenter import ActionList, Close, Presenter
from tui.present.score import told_apart
from tui.present.titles import title_of

_OPPOSITIONS = {
    # Translators: these six follow the word "against".
    Opposition.FRIENDS: phrase_in("played against", "friends"),
    Opposition.EASY: phrase_in("played against", "easy bots"),
    Opposition.NORMAL: phrase_in("played against", "normal bots"),
    Opposition.HARD: phrase_in("played against", "hard bots"),
    Opposition.MIXED: phrase_in("played against", "mixed bots"),
    Opposition.BOTS: phrase_in("played against", "bots"),
}


@dataclass(frozen=True, slots=True)
class ResultRow:
    """The wins in one game against one kind of opposition, both in cells and as a `sentence`."""

    game: str
    against: str
    figures: tuple[str, ...]
    sentence: str


@dataclass(frozen=True, slots=True)
class HabitRow:
    """How often a player does something."""

    name: str
    share: float
    figure: str  # the share and the counts, in words


@dataclass(frozen=True, slots=True)
class HabitGroup:
    """One player's habits at one game."""

    title: str
    rows: tuple[HabitRow, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordShown(Presentation):
    """The record, or if there is none yet, a `text` that says so."""

    text: str
    headings: tuple[str, ...]  # of a result's `against` and `figures`
    results: tuple[ResultRow, ...]
    habits: tuple[HabitGroup, ...]


class RecordPresenter(Presenter[RecordShown]):
    """Presents the player's record, which may fill in as their logs are studied."""

    def __init__(self, career: Career | None = None) -> None:
        self._career, self._unstudied = career, 0

    def show(self, career: Career, unstudied: int) -> None:
        self._career, self._unstudied = career, unstudied

    def build(self, actions: ActionList) -> RecordShown:
        actions.add("back", _("back"), Close, *back_keys(), "enter")
        career = self._career
        results = career.results if career else []
        games = sum(each.games for each in results) if career else None
        none_yet = _("No finished games yet. Each one that you play to a result is counted here.")
        return RecordShown(
            title=_("Your record"),
            status=games_counted(games, self._unstudied),
            text=none_yet if games == 0 and not self._unstudied else "",
            headings=(
                pgettext("column of the record", "Against"),
                pgettext("column of the record", "Games"),
                pgettext("column of the record", "Won"),
                "",
                # Translators: wins in a row, up to the latest game.
                pgettext("column of the record", "In a row"),
                # Translators: the most wins in a row that there have been.
                pgettext("column of the record", "Best"),
            ),
            results=tuple(map(_result_row, results)),
            habits=tuple(_habit_groups(career)) if career else (),
        )


def record_in_sentences(career: Career) -> list[str]:
    """Return the record for line mode."""
    shown = RecordPresenter(career).present()
    lines = [row.sentence for row in shown.results] or [shown.text]
    for group in shown.habits:
        lines += [f"{group.title}:", *(f"  {row.name}: {row.figure}." for row in group.rows)]
    return lines


def _result_row(each: WinRecord) -> ResultRow:
    game, against = title_of(each.game), say(_OPPOSITIONS[each.against])
    share = _("{share:.0%}", share=each.won / each.games)
    sentence = _(
        "{game} against {them}: won {won} of {games}; {streak} in a row now, and {best} at best.",
        game=game,
        them=against,
        won=each.won,
        games=each.games,
        streak=each.streak,
        best=each.best_streak,
    )
    figures = (each.games, each.won, share, each.streak, each.best_streak)
    return ResultRow(game, against, tuple(map(str, figures)), sentence)


def _habit_groups(career: Career) -> Iterator[HabitGroup]:
    for game, rows in _habits_of(career.own):
        yield HabitGroup(_("You, at {game}", game=game), rows)
    named = told_apart([Rival(friend.name, friend.fingerprint) for friend in career.friends])
    for friend, rival in zip(career.friends, named, strict=True):
        for game, rows in _habits_of(friend):
            yield HabitGroup(_("{name} against you, at {game}", name=rival.name, game=game), rows)


def _habits_of(player: PlayerHabits) -> Iterator[tuple[str, tuple[HabitRow, ...]]]:
    """Yield each game's title and its habits, except those that never had a chance."""
    for key, habits in sorted(player.habits.items()):
        if rows := tuple(_habit_row(key, *each) for each in habits.items() if each[1].chances):
            yield title_of(key), rows


def _habit_row(game: str, habit: str, rate: Frequency) -> HabitRow:
    times, chances = rate
    share = times / chances
    figure = _("{share:.0%} ({times:,} of {chances:,})", share=share, times=times, chances=chances)
    return HabitRow(presenter_for(GAMES[game]).habit_name(habit), share, figure)
