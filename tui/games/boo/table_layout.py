"""Monster Boo for the web page: the three piles, and then each hand."""

from collections.abc import Sequence

from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import FAIRY, NAMES, PILE_NAMES, SHAPES, shape_of
from netcore.games.needs import Face, Seat
from netcore.games.wording import counted
from tui.present.art import MONSTERS as SPRITES
from tui.games.boo import art
from tui.games.boo.controls import active_seat
from tui.games.table_layout import CardArt, TableLayout, Zone


def card_art(game: MonsterBoo, face: Face) -> CardArt:
    shape = len(SHAPES) if face == FAIRY else shape_of(face)
    return CardArt(NAMES[face], SPRITES[shape], art.ink(face))


def layout(game: MonsterBoo, names: Sequence[str]) -> TableLayout:
    piles = [_pile(game, index) for index in range(len(game.piles))]
    seats = [_seat(game, seat, name) for seat, name in enumerate(names)]
    return TableLayout(f"Match the {game.side.upper()}", [piles, seats])


def _pile(game: MonsterBoo, index: int) -> Zone:
    """Return a pile's Monster and top card or, in a Boo, the card that was turned over."""
    pile, play = game.piles[index], game.play
    title = PILE_NAMES[index].capitalize()
    note = "taken" if pile.head is None else f"+{len(pile.cards)}"
    cards = [] if pile.head is None else [pile.head, *pile.cards[-1:]]
    if play and play.pile == index and (pile.cards or pile.head is None):
        return Zone(title, note, [*cards[:-1], play.card], is_true=play.is_true)
    return Zone(title, note, cards)


def _seat(game: MonsterBoo, seat: Seat, name: str) -> Zone:
    note = "out" if seat in game.out else f"{counted(game.count(seat), 'card')} left"
    return Zone(name, note, game.hands[seat], seat, seat == active_seat(game))
