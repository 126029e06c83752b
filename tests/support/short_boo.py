"""Monster Boo with only a few cards dealt to each seat, so that it is soon at its last card."""

from types import MappingProxyType

from netcore.games.base import Option
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1


class ShortBoo(MonsterBoo):
    key = "short boo"
    options = MappingProxyType({**MonsterBoo.options, "each": Option(tuple("21367"))})

    def __init__(self, seats, options):
        self.each = int(self.with_defaults(options)["each"])
        super().__init__(seats, options)

    def _lay_out(self, cards):
        return super()._lay_out(cards[: self.each * len(self.remaining)])


class ShortBooVersion1(MonsterBooVersion1, ShortBoo):
    options = MappingProxyType({**MonsterBooVersion1.options, "each": ShortBoo.options["each"]})
