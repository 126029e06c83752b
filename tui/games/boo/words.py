"""Monster Boo in sentences: the table, its questions and moves, and the keys."""

from collections.abc import Iterable

from netcore.games.base import Voice
from netcore.games.boo import MonsterBoo, Pile, moves
from netcore.games.boo.cards import FAIRY, NAMES, Side, claim, name_of
from netcore.games.boo.events import PILE_NAMES, Played
from netcore.games.events import Removed
from netcore.games.needs import Choose, Face, Move, Seat
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.keys import key_name


def shout_key() -> str:
    return pgettext("key on boo: shout Boo", "b")


def count_key() -> str:
    return pgettext("key on boo: count the cards", "c")


def shout_words() -> tuple[str, ...]:
    """Return what can be typed to shout. They answer a Boo window and nothing else."""
    own = pgettext("command", "boo")
    return ("b", "boo", "boo!", shout_key(), own, f"{own}!")


def key_help() -> tuple[tuple[str, str], ...]:
    return (
        ("1-5 ← →", _("Choose a card. You can do this while you wait.")),
        ("A S D", _("Lay it face down on the left, middle or right pile.")),
        (key_name(shout_key()), _("Shout Boo! at the card that was just laid.")),
        (key_name("space"), _("Let that card pass.")),
        (key_name("enter"), _("After a Boo: give the chosen card away, or lay it face up.")),
        (key_name(count_key()), _("Count the cards seen, held and claimed, and who was caught.")),
    )


def tip() -> str:
    return _("When you may shout Boo, {key} shouts and Enter alone passes.", key=shout_key())


def in_order(faces: Iterable[Face]) -> list[Face]:
    """Sort cards by their English names, so that their numbers are alike in every language."""
    return sorted(faces, key=NAMES.__getitem__)


def describe(game: MonsterBoo, voice: Voice) -> list[str]:
    if game.dealing:
        return [_("The cards are being dealt.")]
    return [
        _("Match the shape.") if game.side is Side.SHAPE else _("Match the colour."),
        *(_describe_pile(pile, index) for index, pile in enumerate(game.piles)),
        *(_describe_seat(game, seat, voice) for seat in range(game.seats)),
    ]


def _describe_pile(pile: Pile, index: int) -> str:
    if pile.monster is None:
        return _("The {pile} pile is empty.", pile=PILE_NAMES[index])
    return ngettext(
        "The {pile} pile: {monster}, with {count} card on it.",
        "The {pile} pile: {monster}, with {count} cards on it.",
        len(pile.cards),
        pile=PILE_NAMES[index],
        monster=name_of(pile.monster),
    )


def _describe_seat(game: MonsterBoo, seat: Seat, voice: Voice) -> str:
    if seat in game.out:
        return say(Removed(seat).tell(voice))
    hand, name, count = game.hands[seat], voice.names[seat], game.count(seat)
    if hand and all(card in voice.faces for card in hand):
        held = tuple(map(name_of, in_order(voice.faces[card] for card in hand)))
        rest = len(game.reserves[seat])
        if seat == voice.you:
            return _("You hold {cards}, with {rest} in reserve.", cards=held, rest=rest)
        return _("{name} holds {cards}, with {rest} in reserve.", name=name, cards=held, rest=rest)
    if seat == voice.you:
        return ngettext("You have {count} card.", "You have {count} cards.", count)
    return ngettext("{name} has {count} card.", "{name} has {count} cards.", count, name=name)


def question(game: MonsterBoo, voice: Voice) -> str:
    topic, play = game.need.topic if isinstance(game.need, Choose) else None, game.play
    if topic == moves.PLAY and game.side is Side.SHAPE:
        return _("Lay a card on a pile: match the shape, or bluff.")
    if topic == moves.PLAY:
        return _("Lay a card on a pile: match the colour, or bluff.")
    if play is None:
        return ""
    match topic:
        case moves.BOO:
            return sentences(_claim_of(play, voice.names[play.seat]), _("Shout Boo?"))
        case moves.GIFT if play.seat in game.out:
            return _("Choose a card to be rid of.")
        case moves.GIFT:
            return _("Choose a card to give to {name}.", name=voice.names[play.seat])
        case moves.HEAD:
            is_shape = game.side_after_boo is Side.SHAPE
            return sentences(
                _("Pick the {pile} pile's Monster.", pile=PILE_NAMES[play.pile]),
                _("Next, match the shape.") if is_shape else _("Next, match the colour."),
            )
    return ""


def _claim_of(play: Played, name: str) -> str:
    said = claim(play.head, play.side)
    if play.left:
        return _("{name} says it is {claim}.", name=name, claim=said)
    return _("{name} says the last card is {claim}.", name=name, claim=said)


def label(game: MonsterBoo, move: Move, voice: Voice) -> str:
    faces = [voice.faces[card] for card in move.cards]
    match move.action:
        case moves.PLAY:
            monster = game.piles[move.target].monster
            assert monster is not None
            both = {"card": name_of(faces[0]), "monster": name_of(monster)}
            if game.is_true(faces[0], move.target):
                return _("{card} on the {monster} (true)", **both)
            return _("{card} on the {monster} (bluff)", **both)
        case moves.GIFT:
            return _("Give {card}", card=name_of(faces[0]))
        case moves.HEAD:
            return _("Lay {card} face up", card=name_of(faces[0]))
        case moves.FAIRIES:
            return _("Show that you hold only Fairies")
    return _("Shout Boo!") if move.action == moves.BOO else _("Let it pass")


def where_true(game: MonsterBoo, face: Face) -> str:
    """Name a card of the hand, and say on which piles it would be true."""
    card = name_of(face)
    if face == FAIRY:
        return _("{card}: true anywhere", card=card)
    heads = (game.piles[pile].monster for pile in game.true_piles(face))
    # Translators: fills {monsters} in "{card}: true on {monsters}".
    named = tuple(_("the {monster}", monster=name_of(head)) for head in heads if head is not None)
    if named:
        return _("{card}: true on {monsters}", card=card, monsters=named)
    return _("{card}: a bluff anywhere", card=card)
