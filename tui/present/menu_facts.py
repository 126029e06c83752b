"""What the menu shows that takes a while to find out: every game, and any seat that is kept."""

from netcore.catalog import GAMES
from netcore.client import flows
from netcore.client.scenes import KeptSeat
from netcore.ports.store import Store
from tui.games.catalog import about
from tui.games.listing import ListedGame
from tui.language import _
from tui.present.menu import MenuFacts
from tui.present.titles import title_with


def menu_facts(store: Store) -> MenuFacts:
    games = tuple(ListedGame(key, rules.title, about(rules).blurb) for key, rules in GAMES.items())
    seat = flows.resumable(store)
    return MenuFacts(games, _describe(seat) if seat else None)


def _describe(seat: KeptSeat) -> str:
    game = title_with(seat.terms.game, seat.terms.options)
    if seat.others:
        return _("{game}, with {names}.", game=game, names=seat.others)
    return _("{game}, against bots.", game=game)
