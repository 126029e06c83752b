"""What to tap next in either game, from nothing but the table that a page was sent."""

from random import Random

SHOUTS = 0.1  # of the chances to
_CHANCE = Random(0)


def next_action(table):
    """Mostly honest in Monster Boo, and quick to play a card in the duel, so that a game ends."""
    board = table["board"]
    offered = {action["id"] for action in table["actions"] if not action["refusal"]}
    if "result" in offered:
        return "result"
    if board["urgent"]:
        return "boo" if Random(table["step"]).random() < SHOUTS else "pass"
    cards = [card for zone in board["zones"] for card in zone["cards"] if card["action"]]
    if any(zone["id"].startswith("pile") for zone in board["zones"]):
        return _in_monster_boo(board, cards, offered)
    return _in_a_duel(board, cards, offered)


def _in_monster_boo(board, cards, offered):
    if "confirm" in board["buttons"]:
        others = [card["action"] for card in cards if not card["chosen"]]
        return "confirm" if "confirm" in offered else _CHANCE.choice(others)
    if not board["cue"]:
        return None
    if not any(card["chosen"] for card in cards):
        return max(cards, key=lambda card: bool(card["tag"]))["action"]
    piles = [zone for zone in board["zones"] if zone["action"] in offered]
    return max(piles, key=_is_true_there)["action"]


def _is_true_there(pile):
    return any(card["tag"] and card["tag"]["tone"] == "good" for card in pile["cards"])


def _in_a_duel(board, cards, offered):
    if not (buttons := board["buttons"]):
        return None
    if "confirm" in offered:
        return "confirm"
    others = [card["action"] for card in cards if not card["chosen"]] or [
        card["action"] for card in cards
    ]
    declining = [id for id in buttons if id != "confirm"]
    has_tried = any(card["chosen"] for card in cards)
    if "confirm" in buttons and others and not (has_tried and declining):
        return _CHANCE.choice(others)
    return _CHANCE.choice(declining)
