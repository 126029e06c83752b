"""Where one seat knows each card of a duel to be, from all that it has seen."""

from enum import Enum, auto

from netcore.games.base import View
from netcore.games.terrible.cards import Kind
from netcore.games.terrible.rules import TerribleMonster
from netcore.games.terrible.state import SEATS
from netcore.games.terrible.unseen import FacesMissing, UnseenCards


class Location(Enum):
    """Where a card is."""

    YOURS = auto()
    THEIRS = auto()
    IN_PLAY = auto()
    DISCARDED = auto()
    DECK = auto()


def places(view: View[TerribleMonster]) -> dict[Kind, Location]:
    """Return where each card is. One that may be in their hand or in the deck is left out."""
    game = view.game
    found = {laid.kind: Location.IN_PLAY for laid in game.face_up()}
    found |= {laid.kind: Location.DISCARDED for laid in game.discard}
    for seat in SEATS:
        own = Location.YOURS if seat == view.seat else Location.THEIRS
        found |= dict.fromkeys(game.hand(seat, view.faces), own)
    if view.seat is None or len(game.hand(view.seat, view.faces)) < len(game.hands[view.seat]):
        return found
    if not (game.deck or any(game.hands)):  # nothing is dealt yet
        return found
    try:
        unseen = UnseenCards(game, view.seat, view.faces, view.history)
    except FacesMissing:
        return found
    hidden = set(Kind) - found.keys()
    theirs, deck = hidden - unseen.in_deck, hidden - unseen.in_hand
    if len(deck) == len(game.deck):
        theirs = hidden - deck
    elif len(hidden - theirs) == len(game.deck):
        deck = hidden - theirs
    return found | dict.fromkeys(theirs, Location.THEIRS) | dict.fromkeys(deck, Location.DECK)
