"""A log played through once, so that any moment of it can be looked at from any seat."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from netcore.formats.verify import AfterRecord, Reading, report_on
from netcore.games.base import Event, Game, View, Voice
from netcore.games.needs import Card, Face
from netcore.pieces import Pieces
from netcore.table.deal import KnownCards
from netcore.table.table import Table


@dataclass(frozen=True, slots=True)
class Moment:
    """The table just after a step in which something happened."""

    step: int
    game: Game
    events: tuple[Event, ...]  # what happened in this step


class Viewpoint(NamedTuple):
    """Whose cards a replay shows."""

    seat: int | None = None
    open_cards: bool = False


SPECTATOR = Viewpoint()
CARDS_A_PIECE = 16  # that are opened with the published keys


class Replay:
    """The moments of one game. A damaged log gives the valid ones, and `report` says why."""

    def __init__(self, reading: Reading, moments: list[Moment], *, has_keys: bool = False) -> None:
        table = reading.table
        self.report = reading.report
        self.moments = moments
        self.names = table.charter.names if table else ()  # by seat, made unique
        self.options = dict(table.charter.terms.options) if table else {}
        self.has_keys = has_keys  # whether hidden cards can be shown
        self._known = table.play.dealer.known.copy() if table else KnownCards(0)

    def view(self, index: int, seat: int | None = None, *, open_cards: bool = False) -> View[Game]:
        """Moment `index` as `seat` saw it (None: a spectator), or with every known card open."""
        moment = self.moments[index]
        upto = self.moments[: range(len(self.moments))[index] + 1]
        faces = self._known.faces if open_cards else self._known.of(seat, moment.step)
        return View(moment.game, seat, faces, [event for m in upto for event in m.events])

    @property
    def standings(self) -> list[tuple[int, ...]]:
        standings = (moment.game.standing() for moment in self.moments)
        return list(filter(any, standings))  # nobody has anything during a deal

    def viewpoints(self) -> list[Viewpoint]:
        with_keys = [Viewpoint(open_cards=True), *map(Viewpoint, range(len(self.names)))]
        return [*(with_keys if self.has_keys else []), SPECTATOR]

    def faces_by_moment(self, viewpoint: Viewpoint) -> Iterator[dict[Card, Face]]:
        """The faces of each moment's `view`, in one dictionary that grows."""
        known, fresh = self._known.faces, defaultdict(list)
        for viewer in (None, viewpoint.seat):
            for card, step in self._known.steps(viewer).items():
                fresh[step].append(card)
        faces, done = dict(known) if viewpoint.open_cards else {}, -1
        for moment in self.moments:
            cards = (card for step in range(done + 1, moment.step + 1) for card in fresh[step])
            faces |= {card: known[card] for card in cards if card in known}
            done = moment.step
            yield faces

    def events(self) -> Iterator[dict[str, object]]:
        """Everything that happened, as JSON objects, with every face that the log reveals."""
        voice = Voice(self.names, None, self._known.faces)
        for moment in self.moments:
            yield from ({**event.facts(voice), "step": moment.step} for event in moment.events)

    def transcript(self) -> Iterator[str]:
        """The same, as English sentences."""
        voice = Voice(self.names, None, self._known.faces)
        told = (event.tell(voice) for moment in self.moments for event in moment.events)
        return map(str, filter(None, told))


# Told after each record the fraction read. It can ask for a replay of that much, to keep,
# in which no hidden card is open yet.
OnProgress = Callable[[float, Callable[[], Replay]], None]


def read_replay(
    read: Callable[[AfterRecord], Pieces[Reading]], on_progress: OnProgress
) -> Pieces[Replay]:
    """Keep the moments of the log that `read` verifies."""
    moments: list[Moment] = []
    told = 0

    def watch(table: Table, fraction: float) -> None:
        nonlocal told
        if events := tuple(table.play.history[told:]):
            moments.append(Moment(table.step.number - 1, table.play.game.copy(), events))
            told += len(events)
        on_progress(fraction, lambda: Replay(Reading(report_on(table), table), moments.copy()))

    reading = yield from read(watch)
    has_keys = False
    for deal in reading.table.play.dealer.deals if reading.table else ():
        cards = list(deal.copies)
        for at in range(0, len(cards), CARDS_A_PIECE):
            has_keys |= bool(deal.unlock(cards[at : at + CARDS_A_PIECE], deal.secrets.keys()))
            yield
    return Replay(reading, moments, has_keys=has_keys)
