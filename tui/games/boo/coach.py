"""A coach for a first game of Monster Boo. It sees what the player sees, and no more."""

from netcore.games.boo import moves
from netcore.games.boo.cards import NAMES, claim
from netcore.games.boo.events import Played, Shouted
from tui.games.board import Coaching
from tui.games.boo.controls import CARD_KEYS, PILE_KEYS, BooControls

TRUTH, BLUFF, SHOUT = "Play true", "Bluff", "Shout Boo!"


def coaching(board: BooControls) -> Coaching:
    view = board.table.view
    plays = [e for e in view.history if isinstance(e, Played) and e.seat == view.seat]
    truths = {play.is_true(view.faces[play.card]) for play in plays}
    shouted = any(isinstance(e, Shouted) and view.seat in e.shouters for e in view.history)
    goals = {TRUTH: True in truths, BLUFF: False in truths, SHOUT: shouted}
    return Coaching(goals, _advice(board, goals))


def _advice(board: BooControls, goals: dict[str, bool]) -> str:
    game = board.game
    match board.topic:
        case moves.PLAY:
            return _on_playing(board, goals)
        case moves.BOO if game.play:
            if not game.play.left:
                return "That is their last card. If it stands, they win, so shout: press B."
            if not goals[SHOUT]:
                return (
                    f"Is it really {claim(game.play.head, game.play.side)}? Press B to shout and "
                    "see. Whoever is wrong takes the pile."
                )
            return "Shout if you smell a lie, or press Space. A small pile is a cheap risk."
        case moves.GIFT:
            return "You caught a lie! The liar takes the pile, and a card of yours too. Pick one."
        case moves.HEAD:
            return "You were right, so you start the new pile. Pick a Monster, then press Enter."
    if game.verdict:
        return "Whoever was wrong takes the pile. Then Shape flips to Colour, or back."
    if game.play and game.play.seat == board.seat:
        return "Your card lies face down. Will they believe you?"
    return "Be the first with no cards left. You hold five, and draw from your reserve."


def _on_playing(board: BooControls, goals: dict[str, bool]) -> str:
    game = board.game
    options = [
        (game.is_true(face, pile), face, f"Press {card_key}, then {pile_key.upper()}")
        for card_key, face in zip(CARD_KEYS, board.hand.places, strict=True)
        if face is not None
        for pile, pile_key in enumerate(PILE_KEYS)
    ]
    true = next((option for option in options if option[0]), None)
    false = next((option for option in options if not option[0]), None)
    if true and not goals[TRUTH]:
        return f"Lay a card on a Monster of its {game.side}. {true[2]}: your {NAMES[true[1]]} fits."
    if false and not true:
        return f"No card has a pile's {game.side}, so you must bluff. {false[2]}, and look calm."
    if false and not goals[BLUFF]:
        return f"Cards go face down, so you may lie. {false[2]} to pass off your {NAMES[false[1]]}."
    return "True cards are safe. Keep one for last, when everyone shouts. H gives a hint."
