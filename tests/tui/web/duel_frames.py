"""Every prompt and state of a duel, and a page that is shown them with no host behind it."""

from dataclasses import replace
from random import Random

from netcore.client.scenes import DealStage
from netcore.games.open_dealer import OpenDealer
from netcore.games.terrible import TerribleMonster
from tests.games.tables import DuelTable
from tests.tui.bare_table import BareTable, position_of
from tests.tui.duels import TOPICS, duel_asking
from tui.present.table.presenter import TableShown
from tui.web.frames import BoardSetting, ScreenKind, ScreenShown

NAMES = ("WMWMWMWMWMWMWMWM", "MWMWMWMWMWMWMWMW")
MONSTERS = "Terrible Monster, Cute Beast, Mirror Wall"
HAND = "Deep Study, Quick Study, Divination, Transform, Sabotage, Fireball"


def table_at(view, keys="", **how):
    table = BareTable(position_of(view, NAMES, **how))
    for key in keys:
        table.press(key)
    return table


def screen_of(table, id="duel"):
    shown = table.shown
    wrapped = TableShown(title="Duel", step=shown.step, actions=shown.actions, board=shown.board)
    return ScreenShown(id, ScreenKind.TABLE, wrapped, BoardSetting.of(table.game, shown.board))


def every_state():
    """Yield each state's name and its table."""
    dealer = OpenDealer(TerribleMonster(2, {}), Random(0))
    dealing = position_of(dealer.view(0), NAMES)
    yield "dealing", BareTable(replace(dealing, progress=(DealStage.SHUFFLING, 0.5)))
    dealer.settle()
    yield "throw", table_at(dealer.view(0))
    for name, throws in (("tie", (2, 2)), ("thrown", (0, 1))):
        dealer.step({seat: dealer.view(seat).moves()[throws[seat]] for seat in (0, 1)})
        dealer.settle()
        yield name, table_at(dealer.view(0))
    for topic in (*TOPICS, "counter", "break"):
        yield topic, table_at(duel_asking(topic).view(), "2")
    late = duel_asking("salvage").view()
    for action in ("discards", "count"):
        (table := table_at(late)).touch(action)
        yield action, table
    yield "a replay", table_at(late, live=False)

    duel = DuelTable.of_16(HAND, monsters=("", MONSTERS), chips=(6, 0))
    yield "danger", table_at(duel.view(0), "6")
    duel.play("Deep Study")
    yield "the largest hand", table_at(duel.view(0), "24")
    yield "all open", table_at(replace(duel.view(None), faces=duel.faces), live=False)

    duel = DuelTable.of_16(HAND, monsters=("Cute Beast, Mirror Wall", "Terrible Monster"))
    duel.play("Fireball")
    yield "a hit", table_at(duel.view(0))
    yield "watching", table_at(duel.view(None))
    duel.do("end")
    yield "knockout", table_at(duel.view(0))
    yield "a knockout, watched", table_at(duel.view(None))
