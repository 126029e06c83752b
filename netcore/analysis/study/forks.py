"""The choices that one seat made in a log, each with what it knew at the time."""

from collections.abc import Mapping
from dataclasses import dataclass

from netcore.analysis.review.analyst import likeness, options
from netcore.analysis.review.judge import Excuse
from netcore.analysis.study.card_keys import CardKeys
from netcore.games.base import Event, Game, View
from netcore.games.needs import Answer, Card, Choose, Manner, Move, Seat
from netcore.table.events import TimedOut
from netcore.table.play import Play
from netcore.table.table import Table


@dataclass(slots=True)
class Fork:
    """One choice with several options. It makes its View on demand, since Views are large."""

    step: int
    game: Game
    told: int  # how many events had happened
    play: Play
    seat: Seat | None = None  # None if the log does not open the chooser's cards
    move: Move | None = None
    excuse: Excuse | None = None
    key: str = ""  # the hash of the log up to the answer

    def view(self) -> View[Game]:
        faces = self.play.dealer.known.of(self.seat, self.step - 1)
        return View(self.game, self.seat, faces, tuple(self.play.history[: self.told]))

    def shown(self, seat: Seat | None) -> list[Card]:
        """Which cards a seat had seen, or (None) everyone. That much is public."""
        return self.play.dealer.known.shown(seat, self.step - 1)

    def events_until(self, later: "Fork | None") -> list[Event]:
        return self.play.history[self.told : later.told if later else None]


class ForkFinder:
    """Finds one seat's choices in a table, as a log is fed to it."""

    def __init__(self, keys: CardKeys, seat: Seat) -> None:
        self._keys, self._seat = keys, seat
        self._open: Fork | None = None
        self._answers: Mapping[Seat, Answer] = {}

    def look(self, table: Table) -> Fork | None:
        """Return the choice that the latest record answered, if that had several options."""
        play, need, answered = table.play, table.play.game.need, None
        if play.answers is not self._answers:
            self._answers = play.answers
            if self._open and self._seat in play.answers:
                answered = self._completed(self._open, table)
        mine = isinstance(need, Choose) and self._seat in need.seats
        if mine and (not self._open or self._open.game.need is not need):
            self._open = Fork(table.step.number, play.game.copy(), len(play.history), play)
        return answered

    def _completed(self, fork: Fork, table: Table) -> Fork | None:
        seat, dealer = self._seat, table.play.dealer
        fork.key = table.step.previous.hex()
        if not self._keys.open(dealer.deal, seat, table.step.number):
            return fork
        fork.seat = seat
        view, answer = fork.view(), self._answers[seat]
        made = likeness(Move(answer.action, answer.target, answer.picked), dealer.known.faces)
        moves = options(view)
        fork.move = next(move for move in moves if likeness(move, view.faces) == made)
        assert view.prompt is not None
        if TimedOut(seat) in fork.events_until(None):
            fork.excuse = Excuse.OUT_OF_TIME
        elif view.prompt.manner is Manner.RACE:
            passing = view.prompt.offers[0].action
            if answer.action == passing and {a.action for a in self._answers.values()} != {passing}:
                fork.excuse = Excuse.CUT_SHORT
        return fork if len(moves) > 1 else None
