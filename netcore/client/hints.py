"""What a player is advised to do in a game against bots."""

from netcore import catalog
from netcore.analysis.review.judge import Advice, advise
from netcore.client.fixed_time_bot import FixedTimeBot
from netcore.client.scenes import TableScene
from netcore.pieces import Pieces
from netcore.ports.clock import Clock

HINT_LEVEL = "hard"  # for a game with no analyst


def advice_for(scene: TableScene, clock: Clock) -> Pieces[Advice]:
    view, rules = scene.view, type(scene.view.game)
    if analyst := catalog.analyst_for(rules):
        return (yield from advise(analyst(view)))
    return Advice(FixedTimeBot(clock, rules, HINT_LEVEL).choose(view))
