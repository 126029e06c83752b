"""The duel for the web page: the two hands, their monsters, and the cards between them."""

from collections.abc import Iterable, Sequence

from netcore.games.needs import Card, Face, Seat
from netcore.games.terrible import FaceUp, TerribleMonster
from netcore.games.terrible.state import SEATS
from netcore.games.wording import counted
from tui.games.table_layout import CardArt, TableLayout, Zone
from tui.games.terrible import art


def card_art(game: TerribleMonster, face: Face) -> CardArt:
    kind = game.kind(face)
    return CardArt(kind.printed, art.SPRITES[kind], art.ink(kind), kind.text)


def layout(game: TerribleMonster, names: Sequence[str]) -> TableLayout:
    first, second = (Zone(names[seat], "in play", _cards(game.monsters[seat])) for seat in SEATS)
    cast = Zone("Played", "", _cards(filter(None, [game.casting])))
    stacks = [
        Zone("Deck", str(len(game.deck)), game.deck, small=True),
        Zone("Discards", str(len(game.discard)), _cards(game.discard), small=True),
    ]
    turn = f"Turn {game.turn_number} · {counted(game.plays_left, 'play')} left · "
    banner = f"{turn * bool(game.turn_number)}{counted(game.stock, 'chip')} in stock"
    hands = [_seat(game, seat, names[seat]) for seat in SEATS]
    return TableLayout(banner, [hands, [first, cast, second], stacks])


def _seat(game: TerribleMonster, seat: Seat, name: str) -> Zone:
    life, actor = game.life[seat], game.outcome.winner if game.outcome else game.turn
    note = f"{'♥' * life} {life} life, {counted(game.chips[seat], 'chip')}".strip()
    is_active = bool(game.turn_number) and seat == actor
    return Zone(name, note, game.hands[seat], seat, is_active)


def _cards(zone: Iterable[FaceUp]) -> list[Card]:
    return [card for card, _ in zone]
