"""The hard bot: it remembers cards and habits, and bluffs and shouts by expected gain."""

from collections.abc import Sequence

from netcore.bots.base import Bot
from netcore.bots.boo.memory import Memory
from netcore.games.base import View
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.cards import FAIRY, Side, count_true
from netcore.games.boo.moves import BOO, PASS
from netcore.games.needs import Face, Move, Seat

# Gains are counted in cards.
FAIRY_WORTH = 1.5
TRUE_WORTH = 0.5  # the gain in keeping a card that is true somewhere
FINISH_WORTH = 6.0  # the gain in being sure that one's last card will be true
STAYS_TRUE = 0.7  # the chance that a true card is still true a round later
RIVALS_SHARE = 0.3  # how much a card given to one opponent is worth to us
NOISE = 0.1  # added at random, so that close choices cannot be read

# A seat's chance of winning is taken to go as (cards + HANDICAP) ** -STEEPNESS.
HANDICAP = 6.0
STEEPNESS = 5.0
EDGE = 1.0  # cards by which the bot expects to outplay the others


class Hard(Bot[MonsterBoo]):
    """Takes the move with the best expected gain, going by its `Memory` of the game.

    It shouts at every last card, and whenever that raises its chance to win. It follows known cards
    into other hands, and expects lies on the smallest pile. It does not search.
    """

    def choose(self, view: View[MonsterBoo]) -> Move:
        memory = Memory(view)
        if view.game.phase is Phase.WINDOW:
            return Move(BOO if _shout_pays(view, memory) else PASS)
        return max(view.moves(), key=lambda m: _gain(view, memory, m) + NOISE * self.rng.random())


def _gain(view: View[MonsterBoo], memory: Memory, move: Move) -> float:
    """Return what a play, a gift or a new Monster is expected to gain, in cards."""
    game, seat = view.game, view.player
    face = view.faces[move.cards[0]]
    rest = [view.faces[card] for card in game.hands[seat] if card not in move.cards]
    heads = game.monsters
    left = game.count(seat) - 1
    if game.phase is Phase.PLAY:
        stake = len(game.piles[move.target].cards) + 2
        honest = game.is_true(face, move.target)
        if_shouted = 1 + RIVALS_SHARE * stake if honest else -stake - 1 - 2 * RIVALS_SHARE
        return memory.chance_of_shout(left) * if_shouted + _worth(rest, left, heads, game.side)
    if game.phase is Phase.HEAD:
        return _worth(rest, left, [*heads, face], game.side_after_boo)
    # A gift is judged together with the Monster that would follow it.
    outlooks = [
        _worth([f for f in rest if f != head], left - 1, [*heads, head], game.side_after_boo)
        for head in rest
        if head != FAIRY
    ]
    return max(outlooks, default=_worth(rest, left, heads, game.side_after_boo))


def _worth(hand: Sequence[Face], left: int, heads: Sequence[Face], side: Side) -> float:
    """Return the worth of keeping `hand`, with `left` cards to get rid of in all."""
    if not left:
        return float("inf")
    fairies = hand.count(FAIRY)
    true = count_true(hand, heads, side) - fairies
    finish = 1.0 if fairies else 1 - (1 - STAYS_TRUE**left) ** true
    return FAIRY_WORTH * fairies + TRUE_WORTH * true + FINISH_WORTH * finish


def _shout_pays(view: View[MonsterBoo], memory: Memory) -> bool:
    game, me, play = view.game, view.player, view.game.play
    assert play is not None
    if not play.left:
        return True  # if it is true, the game is lost either way
    stake = len(game.piles[play.pile].cards) + 1
    quiet = _chance_of_winning(game, me, play.seat, {})
    right = _chance_of_winning(game, me, me, {me: -2, play.seat: stake + 1})
    wrong = _chance_of_winning(game, me, play.seat, {me: stake, play.seat: -1})
    lie = memory.chance_of_lie(play)
    return lie * right + (1 - lie) * wrong > quiet


def _chance_of_winning(game: MonsterBoo, me: Seat, last: Seat, change: dict[Seat, int]) -> float:
    """Estimate our chance once the counts have had this `change`, and `last` has had its turn."""
    order = [*game.clockwise(last), last]
    strengths = {}
    for wait, seat in enumerate(order):
        cards = game.count(seat) + change.get(seat, 0)
        if cards <= 0:
            return float(seat == me)
        behind = cards + wait / len(order) - EDGE * (seat == me)
        strengths[seat] = (behind + HANDICAP) ** -STEEPNESS
    return float(strengths[me] / sum(strengths.values()))
