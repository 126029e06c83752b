"""Every way that the hidden cards of a duel can lie, going by all that one seat has seen."""

from itertools import combinations

from netcore.games.terrible import Kind, events

_SWAP = {Kind.TERRIBLE_MONSTER: Kind.CUTE_BEAST, Kind.CUTE_BEAST: Kind.TERRIBLE_MONSTER}


def swapped(kinds):
    return frozenset(_SWAP.get(kind, kind) for kind in kinds)


def possible_hands(view):
    """Each hand that the opponent can have. The deck has the rest of the hidden cards."""
    me, hands, hidden, new_deck = view.seat, set(), frozenset(), frozenset()

    def seen(cards):
        kinds = frozenset(Kind(view.faces[card]) for card in cards.cards)
        return swapped(kinds) if cards.swapped else kinds

    def after_showing(kinds):
        return {hand - set(kinds) for hand in hands if hand >= set(kinds)}, hidden - set(kinds)

    for event in view.history:
        match event:
            case events.Deal(dealt):
                hidden = frozenset(Kind) - seen(dealt[me])
                hands = set(map(frozenset, combinations(hidden, len(dealt[1 - me].cards))))
            case events.Shuffled(_, discards):
                new_deck = frozenset(discards)
            case events.Drew(seat, drawn) if seat == me:
                mine = seen(drawn)
                hands = {hand for hand in hands if not hand & mine}
                hidden, new_deck = (hidden | new_deck) - mine, frozenset()
            case events.Drew(_, drawn) if new_deck:  # the old deck is used up first
                more = len(drawn.cards) - len(hidden - next(iter(hands)))
                hands = {hidden.union(cards) for cards in combinations(new_deck, more)}
                hidden, new_deck = hidden | new_deck, frozenset()
            case events.Sought(seat, deck, taken) if seat == me:
                hands, hidden = {hidden - seen(deck)}, hidden - seen(taken)
            case events.Drew(_, drawn) | events.Sought(_, _, drawn):
                count = len(drawn.cards)
                hands = {h.union(more) for h in hands for more in combinations(hidden - h, count)}
            case events.Peeked(seat, hand) if seat == me:
                hands = {seen(hand)}
            case events.Played(seat, kind) | events.Entered(seat, kind, "summoned") if seat != me:
                hands, hidden = after_showing([kind])
            case events.Discarded(seat, kinds) if seat != me:
                hands, hidden = after_showing(kinds)
            case events.Sabotaged(seat, kind) | events.Divined(seat, kind, True) if seat == me:
                hands, hidden = after_showing([kind])
            case events.Divined(seat, kind, False) if seat == me:
                hands = {hand for hand in hands if kind not in hand}
            case events.Salvaged(seat, kind) | events.Divined(seat, kind, True) if seat != me:
                hands, hidden = {hand | {kind} for hand in hands}, hidden | {kind}
            case events.Transformed():
                hands, hidden = set(map(swapped, hands)), swapped(hidden)
    game = view.game
    elsewhere = {game.kind(view.faces[card]) for card in game.deck if card in view.faces}
    elsewhere |= {laid.kind for laid in game.face_up()}
    return sorted((hand for hand in hands if not hand & elsewhere), key=sorted)
