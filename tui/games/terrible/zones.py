"""The duel's zones that everybody sees, and the lists of cards that a player can look through."""

from collections.abc import Iterable, Mapping
from functools import partial

from netcore.games.base import View, Voice
from netcore.games.needs import Card, Seat
from netcore.games.terrible import FaceUp, Kind, TerribleMonster, moves
from netcore.games.terrible.events import Broke, Countered, Hurt, Played, Threw
from netcore.games.terrible.state import LIFE
from netcore.games.terrible.tracker import Location, places
from netcore.phrases import phrase_in
from tui.games.terrible import art, words
from tui.language import _, pgettext, say
from tui.present.board import CardShown, HitShown, TokensShown, ZoneShown
from tui.present.data import Line, Tone

# The zones' ids. A seat's number follows the first two.
HAND, MONSTERS = "hand:", "monsters:"
MIDDLE, THROWS, DECK, DISCARDS, STOCK = "middle", "throws", "deck", "discards", "stock"
OPTIONS = "options"  # the cards on offer, when they are not those of the hand
SIGNS = "signs"  # the three throws, while the player is asked for one
LIST = "list"  # it covers the table while it is open
HANDS_ROW, MIDDLE_ROW, STACKS_ROW, OPTIONS_ROW = range(4)

_WHERE = {
    # Translators: where a card of the duel is, in at most 14 letters.
    Location.YOURS: (phrase_in("where a card is", "Your hand"), Tone.STRONG),
    Location.THEIRS: (phrase_in("where a card is", "Their hand"), Tone.NOTABLE),
    Location.IN_PLAY: (phrase_in("where a card is", "In play"), Tone.PLAIN),
    Location.DISCARDED: (phrase_in("where a card is", "Discarded"), Tone.PLAIN),
    Location.DECK: (phrase_in("where a card is", "The deck"), Tone.GOOD),
    None: (phrase_in("where a card is", "Unknown"), Tone.QUIET),
}


def card(
    game: TerribleMonster,
    kind: Kind,
    tag: Line | None = None,
    *,
    stamp: Line | None = None,
    chosen: bool = False,
    action: str = "",
) -> CardShown:
    name, text = say(kind.title), words.card_text(kind)
    return CardShown(game.face(kind), name, text, (), tag, stamp, chosen, action)


def where(known: Mapping[Kind, Location], kind: Kind) -> Line:
    place, tone = _WHERE[known.get(kind)]
    return Line(say(place), tone)


def count(view: View[TerribleMonster], voice: Voice) -> list[str]:
    """Say where the player knows each card to be."""
    known = places(view)
    return [
        _("{place}: {cards}.", place=place, cards=cards)
        for location, (place, _tone) in _WHERE.items()
        if (cards := tuple(kind.title for kind in Kind if known.get(kind) is location))
    ]


def hand(view: View[TerribleMonster], seat: Seat, name: str) -> ZoneShown:
    game = view.game
    life, cards = game.life[seat], _hidden(view, game.hands[seat])
    tokens = TokensShown("life", say(words.life(life)), life, LIFE - life), _chips(game.chips[seat])
    note = f"{'♥' * life} {', '.join(each.words for each in tokens)}".strip()
    return ZoneShown(f"{HAND}{seat}", name, note, cards, seat, tokens=tokens)


def monsters(game: TerribleMonster, seat: Seat, name: str) -> ZoneShown:
    cards = _open(game, game.monsters[seat])
    note = pgettext("a duel's monsters", "in play") if cards else _("no monsters")
    return ZoneShown(f"{MONSTERS}{seat}", name, note, cards, row=MIDDLE_ROW)


def stacks(view: View[TerribleMonster], discards_action: str) -> tuple[ZoneShown, ...]:
    game = view.game
    deck, discards = _hidden(view, game.deck), _open(game, game.discard)
    stack, stock = partial(ZoneShown, row=STACKS_ROW, small=True), _chips(game.stock)
    title = pgettext("in a duel", "Discards")
    return (
        stack(DECK, pgettext("in a duel", "Deck"), str(len(deck)), deck),
        stack(DISCARDS, title, str(len(discards)), discards, action=discards_action),
        stack(STOCK, pgettext("in a duel", "Stock"), stock.words, tokens=(stock,)),
    )


def middle(*cards: CardShown) -> ZoneShown:
    return ZoneShown(MIDDLE, "", cards=cards, row=MIDDLE_ROW)


def latest_card(
    game: TerribleMonster, event: Played | Countered | Broke | Hurt, voice: Voice
) -> CardShown:
    """Return the card that was last played or that last struck, with what came of it."""
    if isinstance(event, Hurt):
        hits = (
            _("Hits you for {damage}!", damage=event.amount)
            if event.seat == voice.you
            else _("Hits {name} for {damage}!", name=voice.names[event.seat], damage=event.amount)
        )
        return card(game, event.source, stamp=Line(hits, Tone.BAD))
    player, stamp = event.seat, None
    if isinstance(event, Countered):
        player, stamp = 1 - event.seat, Line(_("COUNTERED!"), Tone.BAD)
    elif isinstance(event, Broke):
        stamp = Line(_("BROKE THROUGH!"), Tone.GOOD)
    whose = _("your card") if player == voice.you else voice.names[player]
    return card(game, event.kind, Line(whose), stamp=stamp)


def hit(game: TerribleMonster, blow: Hurt) -> HitShown:
    source = art.card_art(game, game.face(blow.source))
    return HitShown(blow.seat, blow.amount, source, () if blow.life else art.KNOCKOUT)


def throws(threw: Threw | None, near: Seat, *, is_asked: bool) -> ZoneShown:
    """Return the last two throws, or all three that there are."""
    shown = (threw.throws[near], threw.throws[1 - near]) if threw else range(len(moves.THROWS))
    cards = tuple(_sign(throw, is_asked=is_asked) for throw in shown)
    note = _("A tie. Again!") if len(set(shown)) == 1 else ""
    return ZoneShown(THROWS, "", note, cards, row=MIDDLE_ROW, small=True)


def signs() -> ZoneShown:
    cards = tuple(_sign(throw, is_asked=True) for throw in range(len(moves.THROWS)))
    return ZoneShown(SIGNS, "", cards=cards, row=OPTIONS_ROW, small=True)


def _sign(throw: int, *, is_asked: bool) -> CardShown:
    name, action = say(moves.SIGNS[throw]), moves.THROWS[throw] * is_asked
    return CardShown(name=name, action=action, picture=art.THROWS[throw])


def _chips(number: int) -> TokensShown:
    return TokensShown("chips", say(words.chips(number)), number)


def _open(game: TerribleMonster, zone: Iterable[FaceUp]) -> tuple[CardShown, ...]:
    return tuple(card(game, laid.kind) for laid in zone)


def _hidden(view: View[TerribleMonster], cards: Iterable[Card]) -> tuple[CardShown, ...]:
    game, faces = view.game, view.faces
    return tuple(card(game, game.kind(faces[c])) if c in faces else CardShown() for c in cards)
