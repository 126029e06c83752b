"""What counts toward winning Monster Boo, as a turn begins."""

from collections.abc import Mapping
from math import log

from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import FAIRY, matches
from netcore.games.needs import Card, Face, Seat
from netcore.review.odds import Prospects


def prospects(
    game: MonsterBoo, faces: Mapping[Card, Face], viewer: Seat | None
) -> dict[Seat, Prospects]:
    """Only the viewer's hand is looked at. The others' are whatever such hands usually are."""
    order = [game.turn, *game.clockwise(game.turn)]
    counts = [game.count(seat) for seat in order]
    smallest_pile = min(len(pile.cards) for pile in game.piles)
    found = {}
    for wait, (seat, cards) in enumerate(zip(order, counts, strict=True)):
        assets = {
            "a seat": 1.0,
            "share of the table": 1 / len(order),
            "wait": wait / len(order),
            "to play": wait == 0,
            "a rival nearly out": 1 / min(counts[:wait] + counts[wait + 1 :]),
            "no small pile": log(1 + smallest_pile),
        }
        if seat == viewer:
            assets |= _in_hand(game, [faces[card] for card in game.hands[seat]], wait == 0)
        found[seat] = Prospects((1.0, log(cards), 1 / cards, cards == 1), assets)
    return found


def _in_hand(game: MonsterBoo, hand: list[Face], to_play: bool) -> dict[str, float]:
    fairies, heads = hand.count(FAIRY), game.monsters
    monsters = [face for face in hand if face != FAIRY]
    true, after_a_flip = (
        sum(any(matches(face, head, side) for head in heads) for face in monsters)
        for side in (game.side, game.side if game.flip == "never" else game.side.other)
    )
    return {
        "a known hand": 1.0,
        "a Fairy": fairies > 0,
        "more Fairies": max(fairies - 1, 0),
        "true cards": true,
        "a true card and no Fairy": true > 0 and not fairies,
        "true after a flip": after_a_flip,
        "a safe play now": to_play and true + fairies > 0,
    }
