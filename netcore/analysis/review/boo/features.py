"""What counts toward winning Monster Boo as a turn begins, and toward a claim being a lie."""

from math import log, prod

from netcore.analysis.review.odds import Features, log_odds
from netcore.bots.boo.memory import Memory
from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import FAIRY, count_true
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Face, Faces, Seat


def win_features(game: MonsterBoo, faces: Faces, viewer: Seat | None) -> dict[Seat, Features]:
    """Return each seat's features. Only the viewer's hand is read; the others count as average."""
    order = [game.turn, *game.clockwise(game.turn)]
    counts = [game.count(seat) for seat in order]
    smallest_pile = min(len(pile.cards) for pile in game.piles)
    found = {}
    for wait, (seat, cards) in enumerate(zip(order, counts, strict=True)):
        values = {
            "a_seat": 1.0,
            "share_of_the_table": 1 / len(order),
            "wait": wait / len(order),
            "to_play": wait == 0,
            "a_rival_nearly_out": 1 / min(counts[:wait] + counts[wait + 1 :]),
            "no_small_pile": log(1 + smallest_pile),
        }
        if seat == viewer:
            values |= _in_hand(game, [faces[card] for card in game.hands[seat]], wait == 0)
        found[seat] = Features((1.0, log(cards), 1 / cards, cards == 1), values)
    return found


def lie_features(game: MonsterBoo, memory: Memory) -> Features:
    """Return the signs that the card just played is a lie.

    Lies go on small piles, and to tables that seldom shout.
    """
    claim = game.play
    assert claim is not None
    pile = len(game.piles[claim.pile].cards) - 1  # as its player found it
    others = [len(each.cards) for at, each in enumerate(game.piles) if at != claim.pile]
    quiet = prod(1 - memory.shouting(seat, claim.left) for seat in game.clockwise(claim.seat))
    signs = {
        "a_claim": 1.0,
        "the_hard_bot_odds": log_odds(min(max(memory.chance_of_lie(claim), 0.01), 0.99)),
        "a_known_liar": log_odds(memory.lying(claim.seat)),
        "a_quiet_table": log_odds(quiet),
        "few_rivals": 1 / len(game.remaining),
        "pile": log(1 + pile),
        "the_smallest_pile": pile <= min(others),
        "the_largest_pile": pile > max(others),
    }
    return Features((1.0, claim.left == 0, claim.left == 1, claim.left < HAND_SIZE), signs)


def _in_hand(game: MonsterBoo, hand: list[Face], to_play: bool) -> dict[str, float]:
    fairies, heads = hand.count(FAIRY), game.monsters
    monsters = [face for face in hand if face != FAIRY]
    true = count_true(monsters, heads, game.side)
    after_a_flip = true if game.flip == "never" else count_true(monsters, heads, game.side.other)
    return {
        "a_known_hand": 1.0,
        "a_fairy": fairies > 0,
        "more_fairies": max(fairies - 1, 0),
        "true_cards": true,
        "a_true_card_and_no_fairy": true > 0 and not fairies,
        "true_after_a_flip": after_a_flip,
        "a_safe_play_now": to_play and true + fairies > 0,
    }
