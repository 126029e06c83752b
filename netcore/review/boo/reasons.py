"""Why a move in Monster Boo is good, from what lies on the table."""

from collections.abc import Collection

from netcore.games.base import Voice
from netcore.games.boo import MonsterBoo, moves
from netcore.games.boo.cards import (
    COLOURS,
    FAIRY,
    FAIRY_COUNT,
    NAMES,
    SHAPES,
    Side,
    colour_of,
    matches,
    shape_of,
)
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Face, Move
from netcore.games.wording import counted, does, in_ten, listed, whose

FEW_CARDS = 3  # left to be rid of, at which the last one is worth planning for
_NUMBERS = ("None", "One", "Two", "Three", "Four", "Five", "Six", "Seven")


def on_a_claim(
    game: MonsterBoo, voice: Voice, best: Move, truths: Collection[Face], lie: float
) -> str:
    """`truths` are the cards that it could be, if it is true."""
    play = game.play
    assert play is not None
    shouts, pile = best.action == moves.BOO, len(game.piles[play.pile].cards)
    by_shape = play.side is Side.SHAPE
    kin = f"{SHAPES[shape_of(play.head)] if by_shape else COLOURS[colour_of(play.head)]}s"
    if not truths:
        placed = f"All seven {kin} and all {_NUMBERS[FAIRY_COUNT].lower()} Fairies"
        return f"{placed} are accounted for, so the claim cannot be true."
    if not play.left:
        return f"It is {whose(voice, play.seat)} last card: unless it is challenged, it wins."
    placed_count = len(SHAPES) - len(set(truths) - {FAIRY})
    are = "is" if placed_count < 2 else "are"
    evidence = f"{_NUMBERS[placed_count]} of the seven {kin} {are} accounted for"
    if placed_count == len(SHAPES):
        evidence = f"With all seven {kin} accounted for, only a Fairy would be true"
    odds = f"it is a lie about {in_ten(lie)}"
    if shouts and play.left < FEW_CARDS:
        left = counted(play.left, "card")
        return f"{evidence}, {odds}, and {does(voice, play.seat, 'have')} only {left} left."
    if shouts and voice.you is not None and game.count(voice.you) <= HAND_SIZE:
        return f"{evidence}, {odds}, and a right Boo rids you of two of your last cards."
    if shouts and pile > 1:
        return f"{evidence}, {odds}, and a liar would take {pile + 2} cards."
    if shouts:
        return f"{evidence}, {odds}, and the pile holds only one card."
    return f"{evidence}, {odds}, and a wrong Boo would cost you {counted(pile + 1, 'card')}."


def on_a_card(game: MonsterBoo, voice: Voice, best: Move, instead_of: Move | None) -> str:
    if best.action == moves.FAIRIES:
        return "You hold only Fairies, so the old Monster comes back."
    assert voice.you is not None
    face = voice.faces[best.cards[0]]
    rest = [voice.faces[card] for card in game.hands[voice.you] if card not in best.cards]
    wasted = instead_of and voice.faces[instead_of.cards[0]] == FAIRY != face
    planning = 1 < game.count(voice.you) <= FEW_CARDS and FAIRY in rest and face != FAIRY
    if wasted or planning:
        return "A Fairy is true anywhere, so it is best kept for your last card, when all shout."
    if best.action == moves.PLAY:
        return _on_a_play(game, voice, best, instead_of, rest)
    side = game.side_after_boo
    heads = game.monsters + (face,) * (best.action == moves.HEAD)
    true = [kept for kept in rest if any(matches(kept, head, side) for head in heads)]
    if not rest:
        return "It is your last card."
    if not true:
        return f"Next you match the {side}, and the {NAMES[face]} is the card you can best spare."
    return f"Next you match the {side}, and that leaves you {_named(true)} to play true."


def _on_a_play(
    game: MonsterBoo, voice: Voice, best: Move, instead_of: Move | None, rest: list[Face]
) -> str:
    face, left = voice.faces[best.cards[0]], game.count(game.turn) - 1
    card, kept = f"The {NAMES[face]}", [each for each in rest if game.true_piles(each)]
    cost = _cost(game, best)
    other = instead_of and game.is_true(voice.faces[instead_of.cards[0]], instead_of.target)
    if game.is_true(face, best.target):
        if not left:
            return f"{card} is true there, and everyone shouts at a last card."
        if instead_of and not other:
            risk = _cost(game, instead_of) + 1
            return f"{card} is true there, while the bluff, if caught, costs you {risk} cards."
        if kept and instead_of and _cost(game, instead_of) >= cost:
            return f"{card} is true there, and you keep {_named(kept)} to play true later."
        return f"{card} is true there, and a wrong Boo would cost the shouter {cost} cards."
    caught = f"being caught there costs you {'only ' * (cost == 2)}{cost + 1} cards"
    if not kept and not game.true_piles(face):
        return f"No card of yours has the {game.side} of a pile, and {caught}."
    if kept and left < FEW_CARDS:
        return f"A bluff now keeps {_named(kept)} for your last card, when all shout."
    if not game.true_piles(face):
        return f"{card} is true nowhere, so it has to go as a bluff some time, and {caught}."
    return f"{card} is the card that you can best spare, and {caught}."


def _cost(game: MonsterBoo, play: Move) -> int:
    """What the pile would be with this card on it, and its Monster. A liar gets a gift too."""
    return len(game.piles[play.target].cards) + 2


def _named(faces: list[Face]) -> str:
    if len(faces) > 2:
        return f"{len(faces)} cards"
    if faces == [FAIRY, FAIRY]:
        return "two Fairies"
    return listed("a Fairy" if face == FAIRY else f"the {NAMES[face]}" for face in faces)
