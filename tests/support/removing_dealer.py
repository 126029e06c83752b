"""An open dealer at whose table seats can be removed, as they can at an encrypted one."""

from netcore.games.needs import Answer, Show
from netcore.games.open_dealer import OpenDealer


class RemovingDealer(OpenDealer):
    """It also checks that the rules use no lost handle, and under protocol 1 show none twice."""

    def __init__(self, game, rng, protocol=None):
        super().__init__(game, rng)
        self.protocol = protocol or max(game.protocols)
        self._removed = set()
        self._shown_to = {}

    def step(self, moves=None):
        if self.protocol == 1 and isinstance(self.game.need, Show):
            for seat, cards in self.game.need.hands:
                for card in cards:
                    if card not in self._public and self._shown_to.setdefault(card, seat) != seat:
                        raise AssertionError(f"card {card} would be shown to a second seat")
        return super().step(moves)

    def remove(self, seats, moves=None):
        """Go on without `seats`. Only protocol 1 heeds the remaining seats' `moves` in a race."""
        if self.protocol == 1:
            self.live.clear()
            answers = {seat: Answer(m.action, m.target) for seat, m in (moves or {}).items()}
            events = self.game.remove_with_all_cards(seats, answers)
        else:
            self._removed.update(seats)
            held = (cards for seat, cards in self._private.items() if seat not in self._removed)
            lost = frozenset(self.faces).difference(self._public, *held)
            self.live -= lost
            events = self.game.remove(seats, lost)
        self.history += events
        return events
