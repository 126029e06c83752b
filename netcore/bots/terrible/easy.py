"""The easy bot: any legal move is as likely as any other."""

from netcore.bots.base import Bot
from netcore.games.base import View
from netcore.games.needs import Move
from netcore.games.terrible import TerribleMonster


class Easy(Bot[TerribleMonster]):
    def choose(self, view: View[TerribleMonster]) -> Move:
        return self.rng.choice(view.moves())
