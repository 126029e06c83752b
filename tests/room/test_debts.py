"""Silence is a debt: duels that stop, and whom they count against."""

from dataclasses import replace

import pytest

from netcore.formats import log
from netcore.node.questions import Decision
from netcore.room import debts
from netcore.room.log_index import MAX_BYTES_A_PLAYER
from netcore.room.plan import Format, Plan
from netcore.room.result import ResultState
from netcore.room.status import Activity
from netcore.table.messages import MessageKind
from tests.room.test_score import hand_over, turn_of
from tests.support.forgery import Forgery
from tests.support.full_sim import FullSim
from tests.support.room_sim import DUEL
from tests.support.summaries import summary_of
from tui.present.ending import dilemma_in_words

GRACE = DUEL.grace
COUNTED = {"Ada": (1, 0, 0), "Ben": (0, 0, 1)}


class Duel:
    """Ada and Ben, with Cy looking on. It is Ben's turn, and he says nothing."""

    def __init__(self, plan=None):
        sim = self.sim = FullSim(plan or Plan(DUEL))
        self.ada, self.ben = sim.gather(2)
        charter = sim.begin(self.ada, self.ben)
        self.cy = sim.gather(3)[2]
        self.game = charter.game_id
        table = self.table = sim.table(charter)
        ben, due = table.nodes[1], table.nodes[1].local_seats.due

        def is_at_bens_turn(node):
            return node.table.step.number >= 14 and node.table.step.speakers == (1,)

        ben.local_seats.due = lambda now, hurry=False: {} if is_at_bens_turn(ben) else due(now)
        table.run(until=lambda: all(map(is_at_bens_turn, table.nodes.values())))
        self.step, self.adas_step = turn_of(table, 1, 14), turn_of(table, 0, 3)
        assert self.adas_step < self.step

    def ben_walks_out(self):
        self.table.crash(1)
        self.table.run(until=lambda: self.table.nodes[0].over, limit=5_000)
        self.ben.act(lambda room: room.go(Activity.IDLE))
        self.sim.get_up(self.ada, self.table, 0)
        return self

    def hand_the_log(self, giver, taker):
        charter = self.table.signed.charter
        records = list(self.table.logs[giver].read())[1:]
        messages = [m for record in records for m in log.read_record(charter, record)[1]]
        self.table.act(taker, lambda node: node.catch_up(tuple(messages)))

    def play_alone(self, seat):
        """With the other's log, for as far as that goes."""
        self.table.crash(1 - seat)
        self.table.crash(seat)
        self.table.start(seat)
        self.hand_the_log(1 - seat, seat)
        self.table.run(until=lambda: self.table.nodes[seat].over, limit=self.table.now + 500)
        self.table.logs[seat].synced = len(self.table.logs[seat].records)
        self.sim.get_up((self.ada, self.ben)[seat], self.table, seat)


def owed(person):
    return [
        (d.names[d.debtor], d.counted) for d in person.room.unfinished() if d.debtor is not None
    ]


def test_a_loser_who_closes_the_terminal_has_lost_for_whoever_stayed():
    duel = Duel()
    duel.ben.crash()
    duel.table.crash(1)
    ada = duel.table.run(until=lambda: duel.table.nodes[0].dilemma).nodes[0]
    assert ada.dilemma.choices == (Decision.WAIT, Decision.STOP)
    assert "your win, unless Ben comes back" in dilemma_in_words(ada.dilemma)
    duel.sim.get_up(duel.ada, duel.table, 0)
    assert (owed(duel.ada), duel.ada.rows) == ([("Ben", False)], {})
    duel.sim.run(GRACE)
    assert (owed(duel.ada), duel.ada.rows) == ([("Ben", True)], COUNTED)
    assert (owed(duel.cy), duel.cy.rows) == ([("Ben", False)], {}), "he has not been here"
    duel.ada.save(), duel.ada.crash(), duel.ada.open()
    assert duel.ada.rows == COUNTED and duel.ada.scoreboard.rivals[0].won == 1


def test_the_others_count_it_once_he_has_been_in_the_room_for_the_grace_time():
    duel = Duel().ben_walks_out()
    assert owed(duel.cy) == owed(duel.ben) == [("Ben", False)]
    duel.sim.split(duel.cy)
    duel.sim.run(2 * GRACE)
    assert duel.ben.rows == COUNTED and not duel.cy.rows, "Cy was the one cut off"
    duel.sim.cut.clear()
    duel.sim.run(GRACE + 5)
    assert duel.cy.rows == COUNTED


def test_nothing_is_owed_while_both_are_at_the_table():
    duel = Duel()
    duel.ben.offer(Forgery(duel.table, [1], duel.adas_step).summary(), [duel.ada, duel.cy])
    duel.sim.run(2 * GRACE)
    assert duel.cy.log_index.results[duel.game].debtor == 0
    assert [(owed(each), each.rows) for each in (duel.ada, duel.cy)] == [([], {})] * 2


def test_paying_moves_the_debt_on_and_a_game_can_be_finished_by_logs_alone():
    duel = Duel().ben_walks_out()
    duel.sim.run(GRACE)
    duel.play_alone(1)
    assert (owed(duel.cy), duel.cy.rows, duel.ada.rows) == ([("Ada", False)], {}, {})
    for seat in (0, 1) * 40:
        if duel.cy.log_index.results[duel.game].state is not ResultState.DECIDED:
            duel.play_alone(seat)
    assert sorted(duel.cy.rows.values()) == [(0, 1, 0), (1, 0, 0)]
    assert duel.ada.rows == duel.ben.rows == duel.cy.rows and not duel.cy.room.unfinished()


def test_a_payment_reaches_the_other_player_even_if_its_maker_has_used_up_his_space():
    duel = Duel().ben_walks_out()
    duel.ada.log_index._bytes[duel.ben.key] = MAX_BYTES_A_PLAYER
    duel.play_alone(1)
    assert owed(duel.ada) == [("Ada", False)]


def cut_short(duel):
    return Forgery(duel.table, [1], duel.adas_step, source=0)


FALSE_PAYMENTS = {
    "a log cut short": cut_short,
    "a log in which he votes her out": lambda duel: cut_short(duel).vote_the_others_out(),
    "nonsense": lambda duel: (
        Forgery(duel.table, [1], duel.step, source=0).say(1, MessageKind.MOVE, "x").log_open_step()
    ),
    "a claim": lambda duel: (
        Forgery(duel.table, [1], duel.step, source=0)
        .say(1, MessageKind.MOVE, "claim")
        .log_open_step()
    ),
}


@pytest.mark.parametrize("payment", FALSE_PAYMENTS.values(), ids=FALSE_PAYMENTS)
def test_a_false_payment_changes_no_row(payment):
    duel = Duel().ben_walks_out()
    duel.sim.run(GRACE)
    for _ in range(2):
        hand_over(duel.sim, duel.ben, payment(duel), duel.ada, duel.cy)
        assert duel.ada.rows == duel.cy.rows == COUNTED


def test_a_debtor_who_resigns_or_cheats_has_lost_at_once():
    for last_word in (
        lambda forgery: forgery.say(
            1, MessageKind.LEAVE, [forgery.table.step.number, []]
        ).log_open_step(),
        Forgery.confess,
    ):
        duel = Duel().ben_walks_out()
        forgery = last_word(Forgery(duel.table, [1], duel.step, source=0))
        hand_over(duel.sim, duel.ben, forgery, duel.ada, duel.cy)
        assert duel.ada.rows == duel.cy.rows == {"Ada": (1, 0, 0), "Ben": (0, 1, 0)}


def test_a_duellist_who_has_resigned_cannot_take_it_back_with_a_longer_log():
    duel = Duel().ben_walks_out()
    resigned = Forgery(duel.table, [1], duel.step, source=0).say(
        1, MessageKind.LEAVE, [duel.step + 1, []]
    )
    duel.ada.hand_in(resigned.log_open_step().summary())
    paid = Forgery(duel.table, [1], duel.step, source=0).move().close()
    hand_over(duel.sim, duel.ben, paid, duel.ada, duel.cy)
    assert duel.ada.rows == duel.cy.rows == {"Ada": (1, 0, 0), "Ben": (0, 1, 0)}


def test_evidence_that_stops_a_duel_replaces_the_log_in_which_it_was_owed():
    duel = Duel().ben_walks_out()
    paid = Forgery(duel.table, [1], duel.step, source=0).move().log_open_step()
    duel.ada.hand_in(paid.summary())
    duel.ada.hand_in(paid.confess().summary())
    assert duel.ada.log_index.games[duel.game].has_own_result(duel.ada.log_index.me)


def test_a_loser_who_cuts_the_link_wins_no_game_of_a_series_by_it():
    duel = Duel(Plan(DUEL, Format.parse("first-to:1"))).ben_walks_out()
    forgery = Forgery(duel.table, [1], duel.adas_step, source=0).vote_the_others_out()
    hand_over(duel.sim, duel.ben, forgery, duel.ada, duel.cy)
    duel.sim.run(GRACE)
    assert duel.ada.rows == COUNTED and not duel.ada.progress.outcomes
    assert duel.ada.progress.due[0].duel.debtor == 1, "it is not played again from the start"


def call_off(duel, person):
    person.act(lambda room: room.gossip.log_index.call_off(duel.game))
    duel.sim.run(3)


def test_both_can_call_it_off_and_one_cannot():
    duel = Duel().ben_walks_out()
    duel.sim.get_up(duel.ben, duel.table, 1)
    duel.sim.run(GRACE)
    call_off(duel, duel.ben)
    assert duel.cy.rows == COUNTED and duel.ada.room.unfinished()[0].calling_off == (1,)
    call_off(duel, duel.ada)
    for each in (duel.ada, duel.ben, duel.cy):
        each.save(), each.crash(), each.open()
        assert (each.rows, each.room.unfinished()) == ({}, ())
    assert list(duel.ben.room.debts.given_up(0)) == [(duel.game, False)]


def test_an_offer_to_call_it_off_lapses_once_its_maker_plays_on():
    duel = Duel().ben_walks_out()
    call_off(duel, duel.ada)
    duel.table.crash(0)
    for seat in (0, 1):
        duel.table.start(seat)
    steps = duel.table.nodes[1].table.steps
    duel.table.run(9_000, until=lambda: any(0 in s.speakers for s in steps[duel.step + 1 : -1]))
    duel.ben.offer(summary_of(duel.table.logs[1].read()), [duel.cy], calling_off=10**9)
    duel.sim.run(3)
    assert len(duel.cy.log_index.games[duel.game].calling_off) == 2
    assert duel.cy.log_index.results[duel.game].state is not ResultState.CALLED_OFF


def test_after_thirty_days_the_seats_are_given_up_and_the_debt_stands():
    duel = Duel().ben_walks_out()
    duel.sim.get_up(duel.ben, duel.table, 1)
    duel.sim.run(GRACE)
    for person, owing in ((duel.ada, False), (duel.ben, True)):
        room, today = person.room, person.room.ports.wall_clock()
        assert not list(room.debts.given_up(today + debts.SEAT_KEPT - 60))
        room.ports = replace(room.ports, wall_clock=lambda today=today: today + debts.SEAT_KEPT)
        assert list(room.debts.given_up(room.ports.wall_clock())) == [(duel.game, owing)]
        assert person.rows == COUNTED and not room.unfinished()


def test_the_simulation_notices_if_debts_are_never_counted(monkeypatch):
    monkeypatch.setattr(debts.Debts, "_count", lambda *_: None)
    with pytest.raises(AssertionError):
        test_a_loser_who_closes_the_terminal_has_lost_for_whoever_stayed()
