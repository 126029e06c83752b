"""Runs the rules against the encrypted dealer, one round at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from netcore.crypto.hashing import digest
from netcore.games.base import Event, Game, View
from netcore.games.needs import Answer, Answered, Card, Choose, Manner, Seat
from netcore.table.charter import Charter
from netcore.table.dealer import Dealer, Notes, Operation
from netcore.table.events import DealStage, Removal, TimedOut
from netcore.table.rounds import Round


class Play:
    """A game in progress: its rules, its dealer, its events so far, and the open round."""

    dealer_class = Dealer

    def __init__(self, charter: Charter, rules: type[Game], notes: Notes) -> None:
        self.game = rules(len(charter.places), charter.terms.options)
        self.dealer = self.dealer_class(charter.seats, len(rules.faces), notes)
        self.history: list[Event] = []
        self.check: bytes | None = None  # what the check words are made from
        self.round: Round[Any] | None = None  # None once the game has an outcome
        self.answers: Mapping[Seat, Answer] = {}  # to the latest prompt
        self._game_id = charter.game_id
        self._restart()

    @property
    def prompt(self) -> Choose | None:
        """The choice that the open round asks for, unless it only handles the cards."""
        return self.round.prompt if self.round else None

    @property
    def is_racing(self) -> bool:
        return self.prompt is not None and self.prompt.manner is Manner.RACE

    def advance(self, step: int, said: Mapping[Seat, Any]) -> None:
        """Go on from a round in which all spoke. Raises Violation if together they show a lie."""
        self.dealer.last_step = step
        try:
            self.round = self._operation.send(said)
        except StopIteration:
            self.round = None

    def remove(self, removals: Sequence[Removal], said: Mapping[Seat, Any]) -> None:
        """Go on without some seats. `said` has the valid moves of the step that removes them."""
        gone = {removal.seat for removal in removals}
        heard = said.items() if self.is_racing else ()
        staying = ((seat, each.offer) for seat, each in heard if seat not in gone)
        answers = {seat: Answer(offer.action, offer.target) for seat, offer in staying}
        if self.prompt and answers:
            self._close_race(self.prompt, answers)
        self.history += [*removals, *self._tell_rules(gone, self.dealer.remove(gone), answers)]
        self._restart()

    def view(self, seat: Seat | None, step: int) -> View[Game]:
        return View(self.game.copy(), seat, self.dealer.known.of(seat, step), tuple(self.history))

    def _close_race(self, race: Choose, answers: Mapping[Seat, Answer]) -> None:
        """Settle a race in which someone who stays has spoken up. Those who go count as passing."""
        passing = Answer(race.offers[0].action, race.offers[0].target)
        if any(answer != passing for answer in answers.values()):
            self.answers = {seat: answers.get(seat, passing) for seat in race.seats}
            self.history += self.game.advance(Answered(self.answers))

    def _tell_rules(
        self, gone: set[Seat], lost: frozenset[Card], answers: Mapping[Seat, Answer]
    ) -> list[Event]:
        return self.game.remove(gone, lost) if self.game.need else []

    def _restart(self) -> None:
        self._operation = self._run()
        self.round = next(self._operation, None)

    def _run(self) -> Operation[None]:
        if self.game.need is None:
            return
        self.dealer.progress = (DealStage.SEATING, 0.0)
        if self.check is None:
            # From the game id alone, a host could grind two charters until their words matched.
            self.check = digest("check words", self._game_id, (yield from self.dealer.coin()))
        yield from self.dealer.prepare()
        while self.game.need is not None:
            result = yield from self.dealer.serve(self.game.need)
            if isinstance(result, Answered):
                self.answers = result.answers
            self.history += [*map(TimedOut, self.dealer.timed_out), *self.game.advance(result)]
            self.dealer.timed_out.clear()
