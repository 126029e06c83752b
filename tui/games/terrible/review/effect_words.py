"""The sentences on what a card of a duel would do, each for "you" and for "them".

"Would" is what a card does if nobody counters it, and "could" is the same for one of its targets.
"""

from netcore.games.terrible import Kind
from tui.language import _, ngettext


def no_use(card: Kind, yours: bool) -> str:
    """Say why a card has nothing to work on."""
    match card:
        case Kind.TERRIBLE_MONSTER if yours:
            return _("You hold no Summons to put Terrible Monster in play.")
        case Kind.TERRIBLE_MONSTER:
            return _("They hold no Summons to put Terrible Monster in play.")
        case Kind.SUMMONS if yours:
            return _("Summons would do nothing, because you hold no monster.")
        case Kind.SUMMONS:
            return _("Summons would do nothing, because they hold no monster.")
        case Kind.REVIVE:
            return _("Revive would do nothing, because no monster is in the discard pile.")
        case Kind.BANISH:
            return _("Banish would do nothing, because no monster is in play.")
        case Kind.QUICK_STUDY | Kind.DEEP_STUDY:
            return _("{card} would find no card to draw.", card=card.title)
        case Kind.SALVAGE:
            return _("Salvage would do nothing, because the discard pile is empty.")
        case Kind.SEEK:
            return _("Seek would do nothing, because the deck is empty.")
        case Kind.SABOTAGE | Kind.DIVINATION if yours:
            return _("{card} would do nothing, because their hand is empty.", card=card.title)
        case Kind.SABOTAGE | Kind.DIVINATION:
            return _("{card} would do nothing, because your hand is empty.", card=card.title)
        case Kind.HASTE if yours:
            return _("Haste would do nothing, because you have no other card to play.")
        case Kind.HASTE:
            return _("Haste would do nothing, because they have no other card to play.")
        case Kind.WARD:
            return _("Ward would do nothing, because no chip is left to take.")
    assert card is Kind.TRANSFORM
    return _("Transform would change nothing in play.")


def entering(monster: Kind, yours: bool) -> str:
    if yours:
        return _("{monster} would come into play on your side.", monster=monster.title)
    return _("{monster} would come into play on their side.", monster=monster.title)


def bringing(spell: Kind, monster: Kind, yours: bool) -> str:
    cards = {"spell": spell.title, "monster": monster.title}
    if yours:
        return _("{spell} could put {monster} in play on your side.", **cards)
    return _("{spell} could put {monster} in play on their side.", **cards)


def summons_if_they_hold(monster: Kind) -> str:
    return _(
        "If they hold {monster}, Summons could put it in play on their side.", monster=monster.title
    )


def banish(monster: Kind, among_others: bool, your_monster: bool) -> str:
    if among_others and your_monster:
        return _("Banish could discard your {monster}.", monster=monster.title)
    if among_others:
        return _("Banish could discard their {monster}.", monster=monster.title)
    if your_monster:
        return _("Banish would discard your {monster}.", monster=monster.title)
    return _("Banish would discard their {monster}.", monster=monster.title)


def transform(old: Kind, new: Kind, your_monster: bool) -> str:
    if your_monster:
        return _("Transform would turn your {old} into {new}.", old=old.title, new=new.title)
    return _("Transform would turn their {old} into {new}.", old=old.title, new=new.title)


def transform_in_your_hand(old: Kind, new: Kind) -> str:
    return _(
        "Transform would turn the {old} in your hand into {new}.", old=old.title, new=new.title
    )


def transform_in_the_discard_pile(old: Kind, new: Kind) -> str:
    return _(
        "Transform would turn the {old} in the discard pile into {new}.",
        old=old.title,
        new=new.title,
    )


def fireball(bounces: bool, life_left: int, hits_you: bool) -> str:
    if bounces and hits_you:
        return _("Fireball would bounce off their Mirror Wall and hit you.")
    if bounces:
        return _("Fireball would bounce off your Mirror Wall and hit them.")
    if life_left <= 0 and hits_you:
        return _("Fireball would take your last life.")
    if life_left <= 0:
        return _("Fireball would take their last life.")
    if hits_you:
        return ngettext(
            "Fireball would leave you with {count} life.",
            "Fireball would leave you with {count} life.",
            life_left,
        )
    return ngettext(
        "Fireball would leave them with {count} life.",
        "Fireball would leave them with {count} life.",
        life_left,
    )


def study(card: Kind, drawn: int, lost: int, yours: bool) -> str:
    if yours:
        return ngettext(
            "{card} would let you draw {count} card and then discard {lost}.",
            "{card} would let you draw {count} cards and then discard {lost}.",
            drawn,
            card=card.title,
            lost=lost,
        )
    return ngettext(
        "{card} would let them draw {count} card and then discard {lost}.",
        "{card} would let them draw {count} cards and then discard {lost}.",
        drawn,
        card=card.title,
        lost=lost,
    )


def salvage(card: Kind, yours: bool) -> str:
    if yours:
        return _("Salvage could give you {card} from the discard pile.", card=card.title)
    return _("Salvage could give them {card} from the discard pile.", card=card.title)


def seek(deck: int, yours: bool) -> str:
    if deck == 1 and yours:
        return _("Seek would give you the last card in the deck.")
    if deck == 1:
        return _("Seek would give them the last card in the deck.")
    if yours:
        return ngettext(
            "Seek would let you pick the {count} card in the deck.",
            "Seek would let you pick one of the {count} cards in the deck.",
            deck,
        )
    return ngettext(
        "Seek would let them pick the {count} card in the deck.",
        "Seek would let them pick one of the {count} cards in the deck.",
        deck,
    )


def sabotage(cards: int, yours: bool) -> str:
    if cards == 1 and yours:
        return _("Sabotage would make them discard their only card.")
    if cards == 1:
        return _("Sabotage would make you discard your only card.")
    if yours:
        return ngettext(
            "Sabotage would let you see their {count} card and pick one to discard.",
            "Sabotage would let you see their {count} cards and pick one to discard.",
            cards,
        )
    return ngettext(
        "Sabotage would let them see your {count} card and pick one to discard.",
        "Sabotage would let them see your {count} cards and pick one to discard.",
        cards,
    )


def divination(known: Kind | None, yours: bool) -> str:
    """`known` is a card that you know them to hold."""
    if known is not None:
        return _("Divination could take {card} from their hand.", card=known.title)
    if yours:
        return _("Divination would let you take a card from their hand by guessing it.")
    return _("Divination would let them take a card from your hand by guessing it.")


def haste(yours: bool) -> str:
    if yours:
        return _("Haste would give you 2 more plays.")
    return _("Haste would give them 2 more plays.")


def ward(chips: int, yours: bool) -> str:
    if yours:
        return ngettext(
            "Ward would bring you up to {count} chip.",
            "Ward would bring you up to {count} chips.",
            chips,
        )
    return ngettext(
        "Ward would bring them up to {count} chip.",
        "Ward would bring them up to {count} chips.",
        chips,
    )


def bite(bounces: bool, hits_you: bool) -> str:
    if bounces and hits_you:
        return _("If nothing else changes, their Mirror Wall would turn Cute Beast's bite on you.")
    if bounces:
        return _("If nothing else changes, your Mirror Wall would turn Cute Beast's bite on them.")
    if hits_you:
        return _("If nothing else changes, Cute Beast would then take 1 life from you.")
    return _("If nothing else changes, Cute Beast would then take 1 life from them.")


def end_that_is_coming(card: Kind, hits_you: bool) -> str:
    if hits_you:
        return _("If nothing changes, {card} will take your last life.", card=card.title)
    return _("If nothing changes, {card} will take their last life.", card=card.title)


def end_that_follows(card: Kind, hits_you: bool) -> str:
    if hits_you:
        return _("If nothing else changes, {card} would then take your last life.", card=card.title)
    return _("If nothing else changes, {card} would then take their last life.", card=card.title)


def end_that_is_stopped(card: Kind, hits_you: bool) -> str:
    if hits_you:
        return _("That would stop {card} from taking your last life.", card=card.title)
    return _("That would stop {card} from taking their last life.", card=card.title)
