"""The forms that set up a game: against bots, in a new room, or next in a room."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from netcore.client import flows
from netcore.client.scenes import Format, SeriesKind
from netcore.games.base import Game
from netcore.pace import PACES
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tui.games.catalog import presenter_for
from tui.language import _, pgettext, sentences
from tui.present import hosting
from tui.present.choices import (
    ChangeSettings,
    level_choices,
    number_choices,
    pace_choices,
    pace_note,
    time_choices,
)
from tui.present.form import Field, FormPresenter
from tui.present.hosting import FriendsLocation
from tui.present.presenter import Close, Effect, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.text import TextPresenter, TextShown
from tui.present.titles import blurb_of, option_words, title_of, title_with

OPTION = "option-"  # a prefix that keeps a game's option names apart from the form's own
ONE_GAME = "one"  # in place of a kind of series
TURN_CLOCKS = (30.0, Terms().turn_clock, 180.0, 0.0)
WINDOWS = (2.0, Terms().window, 5.0, 10.0)
SERIES_LENGTHS = (1, 2, 3, 4, 5, 7, 10)
USUAL_LENGTH = 3


def which_game(
    title: str, among: Iterable[type[Game]], then: Callable[[type[Game]], Sequel] = Close
) -> Question:
    """Ask for a game. Each answer's id is the game's key."""
    answers = (AnswerOption(game.key, title_of(game.key), partial(then, game)) for game in among)
    return Question(title, _("Which game?"), answers)


class GameChoice(NamedTuple):
    """A game, perhaps with the options of a variant, for a list that has room to describe each."""

    label: str
    rules: type[Game]
    values: Mapping[str, str]  # to send with the form that sets it up


def game_choices(among: Iterable[type[Game]], *, variants: bool = False) -> list[GameChoice]:
    """List the games, and after them any variants, since scripts choose by number."""
    games = [GameChoice(f"{title_of(g.key)}: {blurb_of(g)}", g, {}) for g in among]
    for rules in [game.rules for game in games if variants]:
        for options in rules.variants():
            notes = sentences(*(option_words(rules, name).note for name in options))
            values = {OPTION + name: value for name, value in options.items()}
            games.append(GameChoice(f"{title_with(rules.key, options)}. {notes}", rules, values))
    return games


def rules_of(rules: type[Game]) -> TextPresenter:
    title = _("{game} · rules", game=title_of(rules.key))
    keys = tuple(presenter_for(rules).key_help())
    return TextPresenter(TextShown(title=title, keys=keys, rules=rules.key))


def after_the_lesson(rules: type[Game], play: Effect = lambda: Close(True)) -> Question:
    """Offer a game against bots. By default the result is whether the player wants one."""
    answers = [
        AnswerOption("play", _("Play against bots"), play),
        AnswerOption("back", _("Back to the menu")),
    ]
    return Question(title_of(rules.key), _("Ready for a real game?"), answers)


class PlayForm(FormPresenter):
    """Sets up a game against bots. Its result is the flow that starts the game."""

    def __init__(
        self, rules: type[Game], settings: Settings, remember: ChangeSettings | None = None
    ) -> None:
        """`remember` is given the level and the pace for next time, if they are new."""
        super().__init__(title_of(rules.key), pgettext("button", "Play"), blurb_of(rules))
        self._rules, self._settings, self._remember = rules, settings, remember

    def fields(self) -> Iterable[Field]:
        rules, settings = self._rules, self._settings
        yield Field(
            "level", _("Level"), settings.level, _("How good should the bots be?"), level_choices()
        )
        if len(rules.seat_counts) > 1:
            bots = number_choices(seats - 1 for seats in rules.seat_counts)
            yield Field(
                "bots", _("Bots"), str(rules.usual_seats - 1), _("Against how many bots?"), bots
            )
        yield Field("pace", _("Pace"), settings.pace, pace_note(), pace_choices())
        yield from _option_fields(rules, {})

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        level, pace, rules = values["level"], values["pace"], self._rules
        if self._remember and (level, pace) != (self._settings.level, self._settings.pace):
            self._remember(level=level, pace=pace)
        terms = Terms(rules.key, _options(rules, values), PACES[pace].window, turn_clock=0.0)
        return Close(flows.play(terms, int(values.get("bots", rules.usual_seats - 1)), level))


class HostForm(FormPresenter):
    """Sets up a new room. Its result is the flow that opens the room."""

    def __init__(
        self, rules: type[Game], settings: Settings, remember: ChangeSettings | None = None
    ) -> None:
        """`remember` is told whether the room is online, if that is new."""
        super().__init__(title_of(rules.key), _("Open the room"), blurb_of(rules))
        self._rules, self._settings, self._remember = rules, settings, remember

    def fields(self) -> Iterable[Field]:
        settings = self._settings
        if len(places := hosting.offered(settings)) > 1:
            where = FriendsLocation(self.entered.get("where", hosting.usual(settings)))
            choices = tuple((place.value, hosting.location_in_words(place)) for place in places)
            note = hosting.meaning_of(where, settings)
            yield Field("where", _("Friends are"), where.value, note, choices)
        yield from _fields_for_friends(self._rules, Terms(self._rules.key))

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        settings = self._settings
        how = hosting.hosting(settings, FriendsLocation(values.get("where", FriendsLocation.NEAR)))
        if self._remember and not settings.is_confined and how.online != settings.online:
            self._remember(online=how.online)
        return Close(flows.host(_terms(self._rules, Terms(), values), how))


class NextGameForm(FormPresenter):
    """Sets up a room's next game or series, starting from the last, and gives it to `then`."""

    def __init__(
        self,
        rules: type[Game],
        old: Terms,
        format_: Format | None,
        then: Callable[[Terms, Format | None], Sequel],
    ) -> None:
        super().__init__(title_of(rules.key), _("Set it up"), blurb_of(rules))
        self._rules, self._old, self._format, self._then = rules, old, format_, then

    def fields(self) -> Iterable[Field]:
        kinds = _kinds_of_series()
        kind = self.entered.get("series", self._format.style.value if self._format else ONE_GAME)
        choices = tuple((str(each), label) for each, (label, _note) in kinds.items())
        yield Field(
            "series", pgettext("one game or a series", "Play"), kind, kinds[kind][1], choices
        )
        length = (self._format.length if self._format else 0) or USUAL_LENGTH
        lengths = number_choices((*SERIES_LENGTHS, length))
        if kind == SeriesKind.FIRST_TO:
            note = _("How many games somebody has to win.")
            yield Field("length", pgettext("in a series", "Wins"), str(length), note, lengths)
        elif kind == SeriesKind.WINNER_STAYS:
            note = _("How many games are played in all.")
            yield Field("length", pgettext("in a series", "Games"), str(length), note, lengths)
        yield from _fields_for_friends(self._rules, self._old)

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        kind, length = values["series"], int(values.get("length", 0))
        format_ = None if kind == ONE_GAME else Format(SeriesKind(kind), length)
        return self._then(_terms(self._rules, self._old, values), format_)


def _kinds_of_series() -> dict[str, tuple[str, str]]:
    """Return each kind's label and what it means."""
    return {
        ONE_GAME: (
            pgettext("kind of series", "one game"),
            _("Whoever has sat out longest gets a seat first."),
        ),
        SeriesKind.FIRST_TO: (
            pgettext("kind of series", "first to"),
            _("Everyone plays at one table, until somebody has enough wins."),
        ),
        SeriesKind.ROUND_ROBIN: (
            pgettext("kind of series", "round robin"),
            _("Everyone plays everyone else once, two at a table."),
        ),
        SeriesKind.WINNER_STAYS: (
            pgettext("kind of series", "winner stays"),
            _("Two play at a time. The loser goes to the back of the queue."),
        ),
    }


def _fields_for_friends(rules: type[Game], old: Terms) -> Iterator[Field]:
    clocks = time_choices((*TURN_CLOCKS, old.turn_clock), _("no limit"))
    note = _("When a player's time runs out, a move is made for them.")
    yield Field("clock", _("Time for a turn"), f"{old.turn_clock:g}", note, clocks)
    yield from _option_fields(rules, old.options)
    if rules.races:
        windows = time_choices((*WINDOWS, old.window))
        note = _("How long everyone has to shout after a card is played.")
        yield Field("window", _("Time to shout"), f"{old.window:g}", note, windows, more=True)


def _option_fields(rules: type[Game], old: Mapping[str, str]) -> Iterator[Field]:
    """Yield a row for each of the game's options, with those that few people need last."""
    words = {name: option_words(rules, name) for name in rules.options}
    for name, option in sorted(words.items(), key=lambda each: each[1].more):
        value = old[name] if old.get(name) in option.values else next(iter(option.values))
        choices = tuple(option.values.items())
        yield Field(OPTION + name, option.label, value, option.note, choices, more=option.more)


def _options(rules: type[Game], values: Mapping[str, str]) -> dict[str, str]:
    return {name: values[OPTION + name] for name in rules.options}


def _terms(rules: type[Game], old: Terms, values: Mapping[str, str]) -> Terms:
    window, clock = float(values.get("window", old.window)), float(values["clock"])
    options = _options(rules, values)
    return replace(old, game=rules.key, options=options, window=window, turn_clock=clock)
