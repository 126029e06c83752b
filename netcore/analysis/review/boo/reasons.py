"""What speaks for a move in Monster Boo: facts of the seat's View, each in its own sentence."""

from netcore.games.base import Voice
from netcore.games.boo import MonsterBoo, moves
from netcore.games.boo.cards import FAIRY, FAIRY_COUNT, NAMES, SHAPES, Side, matches, trait
from netcore.games.boo.events import Played
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Face, Move
from netcore.games.wording import counted, in_ten

FEW_CARDS = 3  # with this many cards left or fewer, the last one is worth planning for
KIN = len(SHAPES)  # the Monsters of one shape, or of one colour, in a deck
KEEPS_A_FAIRY = "You keep a Fairy, so your last card can be true."


def on_a_claim(game: MonsterBoo, voice: Voice, play: Played, best: Move, lie: float) -> str:
    """Give the reason for a Boo or a pass.

    `lie` is the chance that the claim is a lie. It is 0 or 1 only if the seat can be sure.
    """
    if not play.left:
        return f"If nobody shouts Boo, {voice.names[play.seat]} wins with this last card."
    evidence = _on_the_evidence(game, voice, play, lie)
    if lie == 0 or (lie < 1 and best.action == moves.PASS):
        cards = counted(len(game.piles[play.pile].cards) + 1, "card")
        return f"{evidence} If it is true, a Boo makes you pick up {cards}."
    return f"{evidence} {_on_a_right_boo(game, voice, play)}"


def _on_the_evidence(game: MonsterBoo, voice: Voice, play: Played, lie: float) -> str:
    odds = {
        0.0: "The cards that you have seen show that this is true.",
        1.0: "The cards that you have seen show that this is a lie.",
    }.get(lie, f"A card like this is a lie about {in_ten(lie)}.")
    if game.decks > 1:  # nobody knows how many of a kind are in play
        return odds
    placed = [voice.faces[card] for card in game.cards() if card in voice.faces]
    known = sum(face != FAIRY and play.is_true(face) for face in placed)
    kind = trait(play.head, play.side)
    kin = f"{kind}s" if play.side is Side.SHAPE else f"{kind} cards"
    if known == KIN and placed.count(FAIRY) == FAIRY_COUNT:
        return (
            f"You know where all {KIN} {kin} and all {FAIRY_COUNT} Fairies are, so this is a lie."
        )
    if lie in (0, 1):
        return odds
    if known == KIN:
        return f"You know where all {KIN} {kin} are, so only a Fairy would be true. {odds}"
    if known == 1:
        return f"You know where only 1 of the {KIN} {kin} is. {odds}"
    return f"You know where {known} of the {KIN} {kin} are. {odds}"


def _on_a_right_boo(game: MonsterBoo, voice: Voice, play: Played) -> str:
    assert voice.you is not None
    liar, cards = voice.names[play.seat], game.count(voice.you)
    has_a_monster = any(voice.faces[card] != FAIRY for card in game.hands[voice.you])
    shed = 1 + has_a_monster  # a gift, and a Monster for the pile
    if cards <= shed:
        return "If it is a lie, a Boo lets you win the game."
    if play.left < FEW_CARDS:
        return f"After this card, {liar} has only {counted(play.left, 'card')} left."
    if cards <= HAND_SIZE:
        return f"If it is a lie, a Boo rids you of {counted(shed, 'card')}."
    taken = len(game.piles[play.pile].cards) + 2  # with its Monster, and the gift
    return f"If it is a lie, a Boo makes {liar} pick up {taken} cards."


def on_a_card(game: MonsterBoo, voice: Voice, best: Move, played: Move | None) -> str:
    """Give the reason for a play, a gift or a new Monster, against the `played` one if any."""
    assert voice.you is not None
    if best.action == moves.FAIRIES:
        assert game.play is not None
        return f"You hold only Fairies, so the {NAMES[game.play.head]} goes back on its pile."
    face = voice.faces[best.cards[0]]
    rest = [voice.faces[card] for card in game.hands[voice.you] if card not in best.cards]
    wasted = played is not None and voice.faces[played.cards[0]] == FAIRY
    saves_a_fairy = FAIRY in rest and face != FAIRY
    saves_a_fairy &= wasted or game.count(voice.you) <= FEW_CARDS
    if best.action == moves.PLAY:
        kept = KEEPS_A_FAIRY if saves_a_fairy else _on_a_true_card_kept(game, rest)
        return " ".join(filter(None, _on_a_play(game, voice, best, played, kept)))
    if not rest:
        return "It is your last card, so you win."
    if best.action == moves.GIFT and len(rest) == 1 and rest != [FAIRY]:
        return f"Then you lay the {NAMES[rest[0]]} face up, and win."
    if saves_a_fairy:
        return KEEPS_A_FAIRY
    left = f"This leaves you with {counted(game.count(voice.you) - 1, 'card')}."
    kept = _on_a_card_kept_after_a_boo(game, best, face, rest) or left
    return f"The next card must match the {game.side_after_boo}. {kept}"


def _on_a_play(
    game: MonsterBoo, voice: Voice, best: Move, played: Move | None, kept: str
) -> list[str]:
    face, is_last = voice.faces[best.cards[0]], game.count(game.turn) == 1
    card, head = NAMES[face], _head(game, best)
    if game.is_true(face, best.target):
        true = f"The {card} has the same {game.side} as the {head}."
        if face == FAIRY:
            true = f"The Fairy is true on the {head}."
        if is_last:
            return [true, "It is your last card, so you win even if someone shouts Boo."]
        if played and not game.is_true(voice.faces[played.cards[0]], played.target):
            return [true, _on_being_caught(game, played)]
        return [true, kept or f"Whoever shouts Boo at it picks up {_pile(game, best)} cards."]
    bluff = ""
    if not any(game.true_piles(voice.faces[held]) for held in game.hands[game.turn]):
        bluff = "No card in your hand is true on any pile."
    elif not game.true_piles(face):
        bluff = f"The {card} is not true on any pile."
    if is_last:
        return [bluff, "It is your last card, so you win only if nobody shouts Boo."]
    return [bluff, kept, _on_being_caught(game, best)]


def _on_being_caught(game: MonsterBoo, bluff: Move) -> str:
    cards = _pile(game, bluff) + 1  # with the gift
    return f"If a bluff on the {_head(game, bluff)} is caught, you pick up {cards} cards."


def _on_a_true_card_kept(game: MonsterBoo, rest: list[Face]) -> str:
    for face in sorted(rest):
        for head in game.monsters:
            if matches(face, head, game.side):
                return f"You keep the {NAMES[face]}, which is true on the {NAMES[head]} now."
    return ""


def _on_a_card_kept_after_a_boo(game: MonsterBoo, best: Move, laid: Face, rest: list[Face]) -> str:
    heads = game.monsters + (laid,) * (best.action == moves.HEAD)
    if best.action == moves.GIFT and len(rest) - rest.count(FAIRY) == 1:
        rest = [face for face in rest if face == FAIRY]  # the one Monster has to head the pile
    for face in sorted(rest):
        for head in heads:
            if matches(face, head, game.side_after_boo):
                return f"You can keep the {NAMES[face]}, which will be true on the {NAMES[head]}."
    return ""


def _head(game: MonsterBoo, play: Move) -> str:
    monster = game.piles[play.target].monster
    assert monster is not None
    return NAMES[monster]


def _pile(game: MonsterBoo, play: Move) -> int:
    """Count the cards that the pile would have after this play, with its Monster."""
    return len(game.piles[play.target].cards) + 2
