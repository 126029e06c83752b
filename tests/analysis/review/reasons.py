"""Holds the reason for every legal move of seeded games against the position.

python -m tests.analysis.review.reasons GAMES [KIND ...]
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from netcore.analysis.review.judge import Advice, advise
from netcore.catalog import analyst_for, make_bot
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.terrible import TerribleMonster
from netcore.pieces import finish
from tests.analysis.review.checker import boo, duel
from tests.games.tables import NAMES, random_moves
from tests.support.removing_dealer import RemovingDealer
from tui.games.catalog import presenter_for
from tui.present.hint import hint_in_words

KINDS = {
    "boo": (MonsterBoo, {}),
    "boo-short": (MonsterBoo, {"length": "short"}),
    "boo-version1": (MonsterBooVersion1, {}),
    "duel": (TerribleMonster, {}),
}
CHECKERS = {"boo": boo, "terrible": duel}
REMOVALS = 0.01  # the chance, at each choice of every third game, that a player is removed
SEARCHED = 0.05  # of the choices, at which a hint is searched for too
MAX_SHOWN = 20


@dataclass
class Findings:
    """What the check of some games has counted, and the false reasons that it found."""

    choices: int = 0
    reasons: int = 0
    faults: list = field(default_factory=list)
    heard: set = field(default_factory=set)  # the checker's sentences that were met
    longest: str = ""


def choices(kind, seed):
    """Yield the dealer at each choice. Bots and random players sit at tables of every size."""
    (rules, options), rng = KINDS[kind], Random(f"{kind} {seed}")
    seats = rules.seat_counts[seed % len(rules.seat_counts)]
    if "flip" in rules.options:
        options = options | {"flip": rng.choice(rules.options["flip"].values)}
    dealer = RemovingDealer(rules(seats, options), rng)
    levels = [rng.choice(["normal", "normal", None]) for _ in range(seats)]
    bots = {seat: make_bot(rules, level, rng) for seat, level in enumerate(levels) if level}
    while prompt := dealer.settle():
        yield dealer
        if seats > 2 and seed % 3 == 0 and rng.random() < REMOVALS:
            dealer.remove([rng.choice(dealer.game.remaining)])
            continue
        chosen = {s: bots[s].choose(dealer.view(s)) for s in prompt.seats if s in bots}
        dealer.step(random_moves(dealer, rng) | chosen)


def label(view, move):
    return presenter_for(type(view.game)).short_label(view.game, move, view.voice(NAMES))


def reason(analyst, best, played=None):
    view, advice = analyst.view, Advice(best, analyst.findings(best, played))
    return presenter_for(type(view.game)).reason(view, view.voice(NAMES), advice, played)


def texts(view, rng):
    """Yield the text for each legal move as a hint, as the better move, and as the worse."""
    analyst, moves = analyst_for(type(view.game))(view), view.moves()
    rng.shuffle(moves)
    for move, other in zip(moves, moves[1:] + moves[:1], strict=True):
        yield hint_in_words(Advice(move, analyst.findings(move, None)), view, NAMES), move, None
        if other != move:
            yield reason(analyst, move, other), move, other
    if rng.random() < SEARCHED:
        hint = finish(advise(analyst))
        yield hint_in_words(hint, view, NAMES), hint.move, None


def check(kind, seeds):
    found = Findings()
    for seed in seeds:
        rng = Random(seed)
        for dealer in choices(kind, seed):
            for seat in dealer.game.need.seats:
                position = CHECKERS[dealer.game.key].Position(dealer, seat)
                found.choices += 1
                for text, move, played in texts(dealer.view(seat), rng):
                    found.reasons += 1
                    found.longest = max(found.longest, text, key=len)
                    if fault := position.fault(text, move, played, found.heard):
                        found.faults.append((*fault, seed, len(dealer.history), text))
    return found


def main(games, *kinds):
    faults, heard = 0, set()
    for kind in kinds or KINDS:
        found = check(kind, range(int(games)))
        faults += len(found.faults)
        heard |= found.heard
        counts = Counter(how for how, *_ in found.faults)
        print(f"{kind}: {games} games, {found.choices:,} choices, {found.reasons:,} reasons")
        print(f"  faults: {dict(counts) or 0}")
        print(f"  the longest has {len(found.longest)} letters: {found.longest}", flush=True)
        for how, sentence, seed, told, text in found.faults[:MAX_SHOWN]:
            print(f"  {how}: {sentence!r} in game {seed} after {told} events: {text}", flush=True)
    known = {claim[0] for checker in CHECKERS.values() for claim in checker.LANGUAGE.claims}
    print(f"Of the checker's {len(known)} kinds of sentence, {len(heard)} were met.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
