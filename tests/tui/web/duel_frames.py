"""A duel in each state that the page has to draw."""

from dataclasses import replace
from random import Random

from netcore.client.scenes import Ask, ChatLine, DealStage, Presence, Taunt
from netcore.games.open_dealer import OpenDealer
from netcore.games.terrible import TerribleMonster
from tests.games.tables import DuelTable
from tests.tui.duels import TOPICS, duel_asking
from tests.tui.web.table_frames import NOW, Table

MONSTERS = "Terrible Monster, Cute Beast, Mirror Wall"
HAND = "Deep Study, Quick Study, Divination, Transform, Sabotage, Fireball"


class Duel(Table):
    """A table that shows whichever view it is given."""

    def __init__(self, names, view, **changes):
        """The notices of a game's first moments are left out, unless `changes` brings them."""
        self.view, self.changes = view, changes
        super().__init__(names[:2], "throw", "terrible")

    def scene(self, **changes):
        ask = Ask(len(self.view.history), NOW, None) if self.view.prompt else None
        players = tuple(replace(each, kept_by=None) for each in self.players)
        usual = {"view": self.view, "ask": ask, "players": players, "check_words": None}
        return super().scene(**usual | self.changes | changes)

    def choose(self, *places):
        for place in places:
            board = self.presenter.present().board
            zone = board.zone("options") or board.zone("hand:0")
            self.do(zone.cards[place].action)
        return self


def states(names):
    """Yield the name and the frame of each state."""
    dealer = OpenDealer(TerribleMonster(2, {}), Random(0))
    yield "dealing", Duel(names, dealer.view(0), progress=(DealStage.SHUFFLING, 0.5)).frame()
    dealer.settle()
    yield "throw", Duel(names, dealer.view(0), check_words="otter-lamp-pepper-violin").frame()
    for name, throws in (("tie", (2, 2)), ("thrown", (0, 1))):
        dealer.step({seat: dealer.view(seat).moves()[throws[seat]] for seat in (0, 1)})
        dealer.settle()
        yield name, Duel(names, dealer.view(0)).frame()
    for topic in TOPICS:
        yield topic, Duel(names, duel_asking(topic).view()).choose(1).frame()
    for topic in ("counter", "break"):
        yield topic, Duel(names, duel_asking(topic).view()).frame()
    for action in ("discards", "count"):
        yield action, Duel(names, duel_asking("salvage").view()).do(action).frame()

    duel = DuelTable.of_16(HAND, monsters=("", MONSTERS), chips=(6, 0))
    yield "danger", Duel(names, duel.view(0)).choose(5).frame()
    duel.play("Deep Study")
    yield "largest hand", Duel(names, duel.view(0)).choose(1, 3).frame()
    yield "all open", Duel(names, replace(duel.view(None), faces=duel.faces)).frame()

    duel = DuelTable.of_16(HAND, monsters=("Cute Beast, Mirror Wall", "Terrible Monster"))
    duel.play("Fireball")
    yield "hit", (table := Duel(names, duel.view(0))).frame()
    chat = (ChatLine(names[1], "Who wants cake? " * 9), ChatLine(names[0], Taunt.THREAT))
    away = table.changed(1, presence=Presence.AWAY, waited_until=NOW + 90)
    yield "talk and away", table.frame(chat=chat, players=away)
    yield "watching", Duel(names, duel.view(None)).frame()
    duel.do("end")
    yield "knockout", Duel(names, duel.view(0)).frame()
