"""The forms that set up a game, against bots or for friends."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from textual.widget import Widget

from netcore.bots.base import LEVELS
from netcore.games.base import Game
from netcore.record.settings import Settings
from netcore.table.terms import Terms
from tui.app.screens.dialogs import Form
from tui.app.widgets.form import Row, Selector
from tui.whereabouts import Where, offered, usual

OPTION = "option-"  # before the name of a game's own field, which may be that of one of ours

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class PlayPlan:
    terms: Terms
    bots: int
    level: str


@dataclass(frozen=True, slots=True)
class HostPlan:
    terms: Terms
    where: Where


class _Setup(Form[T], Generic[T]):
    def __init__(self, rules: type[Game], settings: Settings) -> None:
        super().__init__(rules.title, rules.blurb)
        self.rules = rules
        self.settings = settings

    def game_rows(self) -> Iterable[Widget]:
        if self.rules.races:
            windows = {seconds: f"{seconds:g} s" for seconds in (2.0, Terms().window, 5.0, 10.0)}
            note = "How long everyone has to shout after a play."
            yield Row("Time to shout", Selector("window", windows, Terms().window), note)
        for name, option in self.rules.options.items():
            values = {value: value for value in option.values}
            yield Row(
                name.capitalize(), Selector(OPTION + name, values, option.values[0]), option.note
            )

    def chosen(self, name: str, otherwise: Any = None) -> Any:
        return next((c.value for c in self.query(Selector) if c.name == name), otherwise)

    def terms(self) -> Terms:
        options = {name: self.chosen(OPTION + name) for name in self.rules.options}
        window = self.chosen("window", Terms().window)
        return Terms(self.rules.key, options, window, self.chosen("clock", 0.0))


class PlayForm(_Setup[PlayPlan]):
    submit_label = "Play"

    def rows(self) -> Iterable[Widget]:
        levels = Selector("level", {level: level for level in LEVELS}, self.settings.level)
        yield Row("Level", levels, "Arrow keys choose. Enter deals the cards.")
        if len(self.rules.seat_counts) > 1:
            bots = {seats - 1: str(seats - 1) for seats in self.rules.seat_counts}
            yield Row("Bots", Selector("bots", bots, self.rules.usual_seats - 1))
        yield from self.game_rows()

    def action_submit(self) -> None:
        bots = self.chosen("bots", self.rules.usual_seats - 1)
        self.answer(PlayPlan(self.terms(), bots, self.chosen("level")))


class HostForm(_Setup[HostPlan]):
    submit_label = "Open the lobby"

    def rows(self) -> Iterable[Widget]:
        if len(ways := offered(self.settings)) > 1:
            where = Selector("where", {way: way.value for way in ways}, usual(self.settings))
            yield Row("Friends are", where, ways[where.value])
        clocks = {30.0: "30 s", Terms().turn_clock: "1 min", 180.0: "3 min", 0.0: "none"}
        note = "When a player's time runs out, a move is made for them."
        yield Row("Turn clock", Selector("clock", clocks, Terms().turn_clock), note)
        yield from self.game_rows()

    def on_selector_changed(self, event: Selector.Changed) -> None:
        if isinstance(event.value, Where):
            self.explain(offered(self.settings)[event.value])

    def action_submit(self) -> None:
        self.answer(HostPlan(self.terms(), self.chosen("where", Where.NEAR)))
