"""The search for the best move, and what another move loses against it.

The best is found by sequential halving (Karnin, Koren and Somekh, 2013). It is then compared with
the move that was played on fresh deals, since the deals that chose it overrate it.
All of it is in pieces of one trial.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil, sqrt
from statistics import fmean, stdev
from typing import Any

from netcore.analysis.review.analyst import Analyst, Findings, likeness
from netcore.analysis.review.odds import Chances, average, calibrate
from netcore.games.base import Game, View
from netcore.games.needs import Manner, Move
from netcore.pieces import Pieces

VERSION = 3  # raise it when anything that goes into a judgement changes, to discard cached ones

FRESH = 1_000_000  # the number of the first deal that had no part in choosing the best
BATCH = 4  # fresh trials at a time, in units of an analyst's effort
MAX_BATCHES = 4
SURE = 2.0  # standard errors that a loss must exceed
CLOSE_ENOUGH = 0.01  # a standard error at which more trials would tell nothing


class Grade(StrEnum):
    """How bad a choice was, by the chance of winning that it lost."""

    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_LOSS = {Grade.BLUNDER: 0.20, Grade.MISTAKE: 0.08, Grade.INACCURACY: 0.03}
NO_LOSS = 0.005  # the fitted odds cannot tell so small a difference


class Excuse(StrEnum):
    """Why a move was not the player's own doing."""

    OUT_OF_TIME = "out_of_time"  # a bot chose for them
    CUT_SHORT = "cut_short"  # in a race, someone else spoke first


@dataclass(frozen=True, slots=True)
class Judgement:
    """A choice beside the best move, and how much of the chance of winning it lost.

    Where the seat's cards cannot be seen, it has only a spectator's `chances`.
    """

    chances: Chances  # before the choice
    played: Move | None = None
    best: Move | None = None  # the move that was played, unless that has a loss
    loss: float = 0.0
    findings: Findings = field(default_factory=dict)  # those that speak for `best`
    excuse: Excuse | None = None
    close_call: bool = False  # the search preferred another move, but by too little to be sure

    @property
    def grade(self) -> Grade:
        shown = round(self.loss, 2)
        return next((g for g, least in LEAST_LOSS.items() if shown >= least), Grade.GOOD)


@dataclass(frozen=True, slots=True)
class Advice:
    """A hint: the best move, and the figures that speak for it."""

    move: Move
    findings: Findings = field(default_factory=dict)


def advise(analyst: Analyst[Any]) -> Pieces[Advice]:
    best = yield from _best(analyst)
    return Advice(best, analyst.findings(best, None))


def estimate(analyst: Analyst[Any]) -> Pieces[Judgement]:
    """Estimate everyone's chances from a spectator's View, and judge no move."""
    return Judgement(average((yield from _batch(analyst, None, 0))))


def judge(analyst: Analyst[Any], played: Move, excuse: Excuse | None = None) -> Pieces[Judgement]:
    """Judge a move. With an `excuse`, it was not the player's own doing, and so loses nothing."""
    view, best = analyst.view, (yield from _best(analyst))
    if excuse or _is_a_guess(view) or likeness(best, view.faces) == likeness(played, view.faces):
        chances = _chances(analyst, (yield from _batch(analyst, best, 0)))
        return Judgement(chances, played, played, 0.0, analyst.findings(played, None), excuse)
    chances, loss = yield from _compare(analyst, best, played)
    if not loss:
        findings = analyst.findings(played, None)
        return Judgement(chances, played, played, 0.0, findings, close_call=True)
    return Judgement(chances, played, best, loss, analyst.findings(best, played))


def _is_a_guess(view: View[Game]) -> bool:
    """Return whether all choose at once and in secret.

    Any difference between such moves comes only from the imagined opponent.
    """
    return view.prompt is not None and view.prompt.manner is Manner.SECRET


def _best(analyst: Analyst[Any]) -> Pieces[Move]:
    seat, moves = analyst.view.player, analyst.candidates()
    totals = dict.fromkeys(moves, 0.0)
    deals = range(analyst.effort)
    while len(moves) > 1:
        for move in moves:
            trials = yield from _trials(analyst, move, deals)
            totals[move] += sum(chances[seat] for chances in trials)
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: ceil(len(moves) / 2)]
        deals = range(deals.stop, 2 * deals.stop)
    return moves[0]


def _compare(analyst: Analyst[Any], best: Move, played: Move) -> Pieces[tuple[Chances, float]]:
    """Return the chances with the better move, and the loss, which is 0 if it could be noise."""
    seat = analyst.view.player
    with_best: list[Chances] = []
    with_played: list[Chances] = []
    for batch in range(MAX_BATCHES):
        with_best += yield from _batch(analyst, best, batch)
        with_played += yield from _batch(analyst, played, batch)
        gaps = [a[seat] - b[seat] for a, b in zip(with_best, with_played, strict=True)]
        gap, error = fmean(gaps), stdev(gaps) / sqrt(len(gaps))
        if error < CLOSE_ENOUGH or not NO_LOSS < gap < 3 * SURE * error:
            break
    chances = _chances(analyst, with_best)
    if (proven := gap - analyst.uncertainty(best, played)) > max(SURE * error, NO_LOSS):
        loss = (chances[seat] - _chances(analyst, with_played)[seat]) * proven / gap
        if loss > NO_LOSS:
            return chances, loss
    return _chances(analyst, with_best + with_played), 0.0


def _chances(analyst: Analyst[Any], trials: list[Chances]) -> Chances:
    seat = analyst.view.player
    return calibrate(average(trials), seat, analyst.kind_of_choice(), analyst.calibration)


def _batch(analyst: Analyst[Any], move: Move | None, batch: int) -> Pieces[list[Chances]]:
    size = BATCH * analyst.effort
    return _trials(analyst, move, range(FRESH + batch * size, FRESH + (batch + 1) * size))


def _trials(analyst: Analyst[Any], move: Move | None, deals: range) -> Pieces[list[Chances]]:
    trials = []
    for number in deals:
        trials.append(analyst.trial(move, number))
        yield
    return trials
