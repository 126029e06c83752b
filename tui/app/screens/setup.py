"""The forms that set up a game, against bots or for friends."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from textual.widget import Widget

from netcore.bots.base import LEVELS
from netcore.client import flows
from netcore.client.scenes import Format, SeriesKind
from netcore.games.base import Game
from netcore.pace import PACES
from netcore.table.terms import Terms
from tui.app.screens.dialogs import Form
from tui.app.screens.page import T
from tui.app.widgets.form import FormRow, Selector, word_selector
from tui.hosting_choice import FriendsLocation, offered, usual
from tui.present.words import PACE_NOTE

OPTION = "option-"  # a prefix that keeps a game's option names apart from the form's own

_SERIES = {
    None: ("one game", "Whoever has sat out longest gets a seat first."),
    SeriesKind.FIRST_TO: ("first to", "Everyone at one table, until somebody has so many wins."),
    SeriesKind.ROUND_ROBIN: ("round robin", "Each pair plays once, at tables side by side."),
    SeriesKind.WINNER_STAYS: ("winner stays", "So many games for two. The loser joins the queue."),
}


class _Setup(Form[T]):
    """A form with rows for a game's terms."""

    def __init__(self, rules: type[Game]) -> None:
        super().__init__(rules.title, rules.blurb)
        self.rules = rules
        self.old = Terms(rules.key)  # what the fields start from

    def rows_for_friends(self) -> Iterable[Widget]:
        """Yield the rows of the clocks, and then those of the options."""
        clocks = {30.0: "30 s", Terms().turn_clock: "1 min", 180.0: "3 min", 0.0: "none"}
        clocks.setdefault(old := self.old.turn_clock, f"{old:g} s")
        note = "When a player's time runs out, a move is made for them."
        yield FormRow("Turn clock", Selector("clock", clocks, old), note)
        if self.rules.races:
            usual = sorted({2.0, Terms().window, 5.0, 10.0, self.old.window})
            windows = {seconds: f"{seconds:g} s" for seconds in usual}
            note = "How long everyone has to shout after a play."
            yield FormRow("Time to shout", Selector("window", windows, self.old.window), note)
        yield from self.option_rows()

    def option_rows(self) -> Iterable[Widget]:
        for name, option in self.rules.options.items():
            old = self.old.options.get(name)
            value = old if old in option.values else option.values[0]
            selector = word_selector(OPTION + name, option.values, value)
            yield FormRow(name.capitalize(), selector, option.note)

    def chosen(self, name: str, otherwise: Any = None) -> Any:
        """Return the value of the named selector, or `otherwise` if the form has none."""
        return next((c.value for c in self.query(Selector) if c.name == name), otherwise)

    def terms(self) -> Terms:
        options = {name: self.chosen(OPTION + name) for name in self.rules.options}
        window = self.chosen("window", self.old.window)
        return Terms(self.rules.key, options, window, self.chosen("clock", 0.0), self.old.grace)


class PlayForm(_Setup[flows.Flow]):
    """Sets up a game against bots, and remembers the level and the pace for next time."""

    submit_label = "Play"

    def rows(self) -> Iterable[Widget]:
        levels = word_selector("level", LEVELS, self.app.settings.level)
        yield FormRow("Level", levels, "Arrow keys choose. Enter deals the cards.")
        if len(self.rules.seat_counts) > 1:
            bots = {seats - 1: str(seats - 1) for seats in self.rules.seat_counts}
            yield FormRow("Bots", Selector("bots", bots, self.rules.usual_seats - 1))
        yield FormRow("Pace", word_selector("pace", PACES, self.app.settings.pace), PACE_NOTE)
        yield from self.option_rows()

    def submitted(self) -> flows.Flow:
        level, pace = self.chosen("level"), self.chosen("pace")
        if (level, pace) != (self.app.settings.level, self.app.settings.pace):
            self.app.change_settings(level=level, pace=pace)
        terms = replace(self.terms(), window=PACES[pace].window)
        return flows.play(terms, self.chosen("bots", self.rules.usual_seats - 1), level)


class HostForm(_Setup[tuple[Terms, FriendsLocation]]):
    """Sets up a new room."""

    submit_label = "Open the room"

    def rows(self) -> Iterable[Widget]:
        if len(places := offered(self.app.settings)) > 1:
            labels = {place: place.value for place in places}
            where = Selector("where", labels, usual(self.app.settings))
            yield FormRow("Friends are", where, places[where.value])
        yield from self.rows_for_friends()

    def on_selector_changed(self, event: Selector.Changed) -> None:
        if isinstance(event.value, FriendsLocation):
            self.explain(offered(self.app.settings)[event.value])

    def submitted(self) -> tuple[Terms, FriendsLocation]:
        return self.terms(), self.chosen("where", FriendsLocation.NEAR)


class NextGameForm(_Setup[tuple[Terms, Format | None]]):
    """Sets up a room's next game or series."""

    submit_label = "Set it up"

    def __init__(self, rules: type[Game], old: Terms, format_: Format | None) -> None:
        super().__init__(rules)
        self.old, self._format = old, format_

    def rows(self) -> Iterable[Widget]:
        style = self._format.style if self._format else None
        styles = {each: label for each, (label, _) in _SERIES.items()}
        yield FormRow("Play", Selector("series", styles, style), _SERIES[style][1])
        length = (self._format.length if self._format else 0) or 3
        lengths = {number: str(number) for number in sorted({1, 2, 3, 4, 5, 7, 10, length})}
        note = "The wins in first to, or the games in winner stays."
        yield FormRow("How many", Selector("length", lengths, length), note)
        yield from self.rows_for_friends()

    def on_mount(self) -> None:
        self._show_length()

    def on_selector_changed(self, event: Selector.Changed) -> None:
        if event.name == "series":
            self.explain(_SERIES[self.chosen("series")][1])
            self._show_length()

    def _show_length(self) -> None:
        row = self.query_one("#length").parent
        assert isinstance(row, FormRow)
        row.display = self.chosen("series") not in (None, SeriesKind.ROUND_ROBIN)

    def submitted(self) -> tuple[Terms, Format | None]:
        style = self.chosen("series")
        length = "" if style is SeriesKind.ROUND_ROBIN else f":{self.chosen('length')}"
        return self.terms(), Format.parse(f"{style}{length}") if style else None
