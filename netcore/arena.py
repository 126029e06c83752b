"""The arena: bots play each other under the open dealer, to measure their strength."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from netcore.bots.base import Bot
from netcore.catalog import GAMES, make_bot
from netcore.games.base import Outcome
from netcore.games.open_dealer import OpenDealer


@dataclass(frozen=True, slots=True)
class ArenaResult:
    """The wins, the draws and the mean figures of a run of games."""

    games: int
    wins: tuple[int, ...]  # in the order of the levels
    draws: int
    means: Mapping[str, float]


def run_arena(
    game_key: str,
    levels: Sequence[str],
    games: int,
    seed: int,
    options: Mapping[str, str] | None = None,
) -> ArenaResult:
    """Play `games` games with one bot of each of `levels`. The rules choose who starts."""
    rules = GAMES[game_key]
    winners: Counter[int | None] = Counter()
    totals: Counter[str] = Counter()
    for number in range(games):
        # Separate streams, so that a change to one bot leaves the deals as they were.
        stream = f"{seed}/{number}"
        dealer = OpenDealer(rules(len(levels), options or {}), Random(stream))
        bots = [make_bot(rules, lv, Random(f"{stream}/{n}")) for n, lv in enumerate(levels)]
        winners[play_out(dealer, bots).winner] += 1
        tally = rules.tally(len(levels), dealer.history, dealer.faces)
        for column, name in enumerate(tally.columns):
            totals[name] += sum(row[column] for row in tally.rows)
    wins = tuple(winners[seat] for seat in range(len(levels)))
    means = {f"mean_{'_'.join(n.lower().split())}": totals[n] / games for n in rules.averaged}
    return ArenaResult(games, wins, winners[None], means)


def play_out(dealer: OpenDealer[Any], bots: Sequence[Bot[Any]]) -> Outcome:
    """Let a bot play each seat, to the end of the game."""
    while prompt := dealer.settle():
        dealer.step({seat: bots[seat].choose(dealer.view(seat)) for seat in prompt.seats})
    outcome: Outcome = dealer.game.outcome
    return outcome
