"""What speaks for a move in Monster Boo: facts of the seat's View, each in its own sentence."""

from netcore.analysis.review.boo.analyst import CHANCE_OF_A_LIE
from netcore.analysis.review.judge import Advice
from netcore.games.base import View, Voice
from netcore.games.boo import MonsterBoo, moves
from netcore.games.boo.cards import (
    FAIRY,
    FAIRY_COUNT,
    SHAPES,
    Side,
    colour_of,
    matches,
    name_of,
    shape_of,
)
from netcore.games.boo.events import Played
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Face, Move
from netcore.phrases import Phrase, phrase, phrase_in
from tui.language import _, ngettext, say, sentences

FEW_CARDS = 3  # with this many cards left or fewer, the last one is worth planning for
KIN = len(SHAPES)  # the Monsters of one shape, or of one colour, in a deck

_KEEPS_A_FAIRY = phrase("You keep a Fairy, so your last card can be true.")
_OF_A_SHAPE = (
    phrase_in("after: all 7, 2 of the 7", "Ghosts"),
    phrase_in("after: all 7, 2 of the 7", "Bats"),
    phrase_in("after: all 7, 2 of the 7", "Blobs"),
    phrase_in("after: all 7, 2 of the 7", "Spikes"),
    phrase_in("after: all 7, 2 of the 7", "Worms"),
    phrase_in("after: all 7, 2 of the 7", "Trolls"),
    phrase_in("after: all 7, 2 of the 7", "Squids"),
)
_OF_A_COLOUR = (
    phrase_in("after: all 7, 2 of the 7", "Red cards"),
    phrase_in("after: all 7, 2 of the 7", "Gold cards"),
    phrase_in("after: all 7, 2 of the 7", "Lime cards"),
    phrase_in("after: all 7, 2 of the 7", "Teal cards"),
    phrase_in("after: all 7, 2 of the 7", "Blue cards"),
    phrase_in("after: all 7, 2 of the 7", "Pink cards"),
    phrase_in("after: all 7, 2 of the 7", "Grey cards"),
)


def reason_for(view: View[MonsterBoo], voice: Voice, advice: Advice, played: Move | None) -> str:
    """Give the reason for the advised move, against the `played` one if any."""
    game = view.game
    if (lie := advice.findings.get(CHANCE_OF_A_LIE)) is None:
        return _on_a_card(game, voice, advice.move, played)
    assert game.play is not None
    return _on_a_claim(game, voice, game.play, advice.move, lie)


def _on_a_claim(game: MonsterBoo, voice: Voice, play: Played, best: Move, lie: float) -> str:
    """Give the reason for a Boo or a pass. `lie` is the chance that the claim is a lie."""
    if not play.left:
        name = voice.names[play.seat]
        return _("If nobody shouts Boo, {name} wins with this last card.", name=name)
    if lie == 0 or (lie < 1 and best.action == moves.PASS):
        stake = ngettext(
            "If it is true, a Boo makes you pick up {count} card.",
            "If it is true, a Boo makes you pick up {count} cards.",
            len(game.piles[play.pile].cards) + 1,
        )
    else:
        stake = _on_a_right_boo(game, voice, play)
    return sentences(_on_the_evidence(game, voice, play, lie), stake)


def _on_the_evidence(game: MonsterBoo, voice: Voice, play: Played, lie: float) -> str:
    odds = _on_the_odds(lie)
    if game.decks > 1:  # nobody knows how many of a kind are in play
        return odds
    placed = [voice.faces[card] for card in game.cards() if card in voice.faces]
    known, kin = sum(face != FAIRY and play.is_true(face) for face in placed), _kin(play)
    if known == KIN and placed.count(FAIRY) == FAIRY_COUNT:
        return _(
            "You know where all {total} {cards} and all {fairies} Fairies are, so this is a lie.",
            total=KIN,
            cards=kin,
            fairies=FAIRY_COUNT,
        )
    if lie in (0, 1):
        return odds
    if known == KIN:
        seen = _(
            "You know where all {total} {cards} are, so only a Fairy would be true.",
            total=KIN,
            cards=kin,
        )
    else:
        seen = ngettext(
            "You know where only {count} of the {total} {cards} is.",
            "You know where {count} of the {total} {cards} are.",
            known,
            total=KIN,
            cards=kin,
        )
    return sentences(seen, odds)


def _on_the_odds(lie: float) -> str:
    if lie == 0:
        return _("The cards that you have seen show that this is true.")
    if lie == 1:
        return _("The cards that you have seen show that this is a lie.")
    return ngettext(
        "A card like this is a lie about {count} time in 10.",
        "A card like this is a lie about {count} times in 10.",
        min(max(round(10 * lie), 1), 9),  # 0 or 10 would sound certain
    )


def _kin(play: Played) -> Phrase:
    """Name the Monsters that would make a claim true."""
    if play.side is Side.SHAPE:
        return _OF_A_SHAPE[shape_of(play.head)]
    return _OF_A_COLOUR[colour_of(play.head)]


def _on_a_right_boo(game: MonsterBoo, voice: Voice, play: Played) -> str:
    assert voice.you is not None
    liar, cards = voice.names[play.seat], game.count(voice.you)
    has_a_monster = any(voice.faces[card] != FAIRY for card in game.hands[voice.you])
    shed = 1 + has_a_monster  # a gift, and a Monster for the pile
    if cards <= shed:
        return _("If it is a lie, a Boo lets you win the game.")
    if play.left < FEW_CARDS:
        return ngettext(
            "After this card, {name} has only {count} card left.",
            "After this card, {name} has only {count} cards left.",
            play.left,
            name=liar,
        )
    if cards <= HAND_SIZE:
        return ngettext(
            "If it is a lie, a Boo rids you of {count} card.",
            "If it is a lie, a Boo rids you of {count} cards.",
            shed,
        )
    return ngettext(
        "If it is a lie, a Boo makes {name} pick up {count} card.",
        "If it is a lie, a Boo makes {name} pick up {count} cards.",
        len(game.piles[play.pile].cards) + 2,  # with its Monster, and the gift
        name=liar,
    )


def _on_a_card(game: MonsterBoo, voice: Voice, best: Move, played: Move | None) -> str:
    """Give the reason for a play, a gift or a new Monster."""
    assert voice.you is not None
    if best.action == moves.FAIRIES:
        assert game.play is not None
        head = name_of(game.play.head)
        return _("You hold only Fairies, so the {monster} goes back on its pile.", monster=head)
    face = voice.faces[best.cards[0]]
    rest = [voice.faces[card] for card in game.hands[voice.you] if card not in best.cards]
    wasted = played is not None and voice.faces[played.cards[0]] == FAIRY
    saves_a_fairy = FAIRY in rest and face != FAIRY
    saves_a_fairy &= wasted or game.count(voice.you) <= FEW_CARDS
    if best.action == moves.PLAY:
        kept = say(_KEEPS_A_FAIRY) if saves_a_fairy else _on_a_true_card_kept(game, rest)
        if game.is_true(face, best.target):
            return _on_a_true_play(game, voice, best, played, kept)
        return _on_a_bluff(game, voice, best, kept)
    if not rest:
        return _("It is your last card, so you win.")
    if best.action == moves.GIFT and len(rest) == 1 and rest != [FAIRY]:
        return _("Then you lay the {card} face up, and win.", card=name_of(rest[0]))
    if saves_a_fairy:
        return say(_KEEPS_A_FAIRY)
    kept = _on_a_card_kept_after_a_boo(game, best, face, rest) or ngettext(
        "This leaves you with {count} card.",
        "This leaves you with {count} cards.",
        game.count(voice.you) - 1,
    )
    if game.side_after_boo is Side.SHAPE:
        return sentences(_("The next card must match the shape."), kept)
    return sentences(_("The next card must match the colour."), kept)


def _on_a_true_play(
    game: MonsterBoo, voice: Voice, best: Move, played: Move | None, kept: str
) -> str:
    face, head = voice.faces[best.cards[0]], _head(game, best)
    card = name_of(face)
    if face == FAIRY:
        true = _("The Fairy is true on the {monster}.", monster=head)
    elif game.side is Side.SHAPE:
        true = _("The {card} has the same shape as the {monster}.", card=card, monster=head)
    else:
        true = _("The {card} has the same colour as the {monster}.", card=card, monster=head)
    if game.count(game.turn) == 1:
        return sentences(true, _("It is your last card, so you win even if someone shouts Boo."))
    if played and not game.is_true(voice.faces[played.cards[0]], played.target):
        return sentences(true, _on_being_caught(game, played))
    trap = ngettext(
        "Whoever shouts Boo at it picks up {count} card.",
        "Whoever shouts Boo at it picks up {count} cards.",
        _pile(game, best),
    )
    return sentences(true, kept or trap)


def _on_a_bluff(game: MonsterBoo, voice: Voice, best: Move, kept: str) -> str:
    face, need = voice.faces[best.cards[0]], ""
    if not any(game.true_piles(voice.faces[held]) for held in game.hands[game.turn]):
        need = _("No card in your hand is true on any pile.")
    elif not game.true_piles(face):
        need = _("The {card} is not true on any pile.", card=name_of(face))
    if game.count(game.turn) == 1:
        return sentences(need, _("It is your last card, so you win only if nobody shouts Boo."))
    return sentences(need, kept, _on_being_caught(game, best))


def _on_being_caught(game: MonsterBoo, bluff: Move) -> str:
    return ngettext(
        "If a bluff on the {monster} is caught, you pick up {count} card.",
        "If a bluff on the {monster} is caught, you pick up {count} cards.",
        _pile(game, bluff) + 1,  # with the gift
        monster=_head(game, bluff),
    )


def _on_a_true_card_kept(game: MonsterBoo, rest: list[Face]) -> str:
    for face in sorted(rest):
        for head in game.monsters:
            if matches(face, head, game.side):
                return _(
                    "You keep the {card}, which is true on the {monster} now.",
                    card=name_of(face),
                    monster=name_of(head),
                )
    return ""


def _on_a_card_kept_after_a_boo(game: MonsterBoo, best: Move, laid: Face, rest: list[Face]) -> str:
    heads = game.monsters + (laid,) * (best.action == moves.HEAD)
    if best.action == moves.GIFT and len(rest) - rest.count(FAIRY) == 1:
        rest = [face for face in rest if face == FAIRY]  # the one Monster has to head the pile
    for face in sorted(rest):
        for head in heads:
            if matches(face, head, game.side_after_boo):
                return _(
                    "You can keep the {card}, which will be true on the {monster}.",
                    card=name_of(face),
                    monster=name_of(head),
                )
    return ""


def _head(game: MonsterBoo, play: Move) -> Phrase:
    monster = game.piles[play.target].monster
    assert monster is not None
    return name_of(monster)


def _pile(game: MonsterBoo, play: Move) -> int:
    """Count the cards that the pile would have after this play, with its Monster."""
    return len(game.piles[play.target].cards) + 2
