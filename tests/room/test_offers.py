"""Statements of logs that are false, repeated, too many or from a stranger."""

from dataclasses import replace
from random import Random

import pytest

from netcore.room import log_index
from netcore.room.limits import MAX_LOGS_OFFERED, OFFERS_A_FRAME
from netcore.room.offers import MAX_BAD_LOGS
from netcore.room.statements import Statement, StatementKind
from netcore.table.charter import SeatKeys
from tests.room.test_room import play_one
from tests.support.room_sim import RoomSim


def after_one_game():
    """Ada has beaten Ben. Cy has yet to come."""
    sim = RoomSim()
    ada, ben, eve = sim.gather(3)
    sim.choose_winner = lambda charter: 0
    play_one(sim, ben)
    return sim, ada, ben, eve


def junk(sim, signer, count):
    bodies = ([sim.rng.randbytes(32), sim.rng.randbytes(32), 1, 0] for _ in range(count))
    return [Statement.sign(signer, sim.id, StatementKind.LOG, 1, body) for body in bodies]


def send(sender, receiver, statements):
    for at in range(0, len(statements), OFFERS_A_FRAME):
        batch = statements[at : at + OFFERS_A_FRAME]
        receiver.room.receive(sender.key, ["logs", [[each.wire(), []] for each in batch]])


def asked_of(person):
    return list(iter(person.log_index.offers.next_want, None))


def test_a_flood_of_offers_is_bounded_waits_its_turn_and_is_never_passed_on():
    sim, ada, ben, eve = after_one_game()
    sim._fetch = lambda person: None
    cy = sim.join()
    sim.run(3)
    send(eve, cy, junk(sim, eve.keys.signer, MAX_LOGS_OFFERED + 100))
    holders = [want.holder for want in asked_of(cy)]
    assert holders.count(eve.key) == MAX_LOGS_OFFERED and {ada.key, ben.key} <= set(holders[:3])
    assert not cy.log_index.shareable_offers()


def test_a_game_that_is_on_its_way_is_asked_of_nobody_else_until_that_fails():
    sim, *_ = after_one_game()
    sim._fetch = lambda person: None
    cy = sim.join()
    sim.run(3)
    offers = cy.log_index.offers
    first = offers.next_want()
    offers.fetching[first.offer.game] = first.holder
    assert not asked_of(cy) and first.offer.game in offers.awaited()
    offers.fetching.clear()
    assert {want.holder for want in asked_of(cy)} - {first.holder}


def test_a_holder_is_asked_for_no_more_at_once_than_may_turn_out_bad():
    sim, ada, _, eve = after_one_game()
    send(eve, ada, junk(sim, eve.keys.signer, 10))
    offers = ada.log_index.offers
    offers.blame(eve.key)
    while want := offers.next_want():
        offers.fetching[want.offer.game] = want.holder
    assert len(offers.fetching) == MAX_BAD_LOGS - 1


def test_a_forged_statement_is_held_against_its_sender_alone():
    sim, ada, _, eve = after_one_game()
    forged = [replace(each, author=ada.key) for each in junk(sim, eve.keys.signer, 50)]
    send(eve, ada, forged)
    assert not asked_of(ada) and ada.log_index.offers._bad == {eve.key: MAX_BAD_LOGS}


def test_a_strangers_statement_and_a_repeated_one_fetch_nothing():
    sim, ada, _, eve = after_one_game()
    send(ada, eve, junk(sim, SeatKeys.draw(Random(1)).signer, 5))
    send(ada, eve, [offer.statement for offer in ada.log_index.shareable_offers()] * 5)
    assert eve.rows and not asked_of(eve)


@pytest.mark.parametrize("body", ["x", [bytes(32)] * 4, [bytes(31), bytes(32), 0, 0]])
def test_a_malformed_statement_only_drops_the_link(body):
    sim, ada, _, eve = after_one_game()
    eve.send(ada.key, ["logs", [[eve.room.gossip.sign(StatementKind.LOG, body).wire(), []]]])
    sim.run(0.5)
    assert sim.dropped == [(ada, eve)] and ada.rows["Ada"] == (1, 0, 0)


def test_one_players_games_use_up_nobody_elses_space(monkeypatch):
    monkeypatch.setattr(log_index, "MAX_BYTES_IN_ALL", 0)
    monkeypatch.setattr(log_index, "BYTES_RESERVED", 2 * log_index.RESULT_BYTES)
    sim, _, ben, eve = after_one_game()
    (real,) = sim.results.values()
    for number in range(9):
        ben.offer(replace(real, game=bytes([number]) * 32, winner=1), [eve])
    sim.run(3)
    assert eve.rows["Ben"][0] <= 2
    play_one(sim, ben)
    assert eve.rows["Ada"][0] == 2


def test_a_long_past_reaches_a_newcomer_and_is_saved_as_results_alone():
    sim, ada, _, _ = after_one_game()
    (real,) = sim.results.values()
    for number in range(2 * OFFERS_A_FRAME):
        ada.hand_in(replace(real, game=bytes([number]) * 32))
    cy = sim.join()
    sim.run(5)
    cy.save(), cy.crash(), cy.open()
    assert cy.rows["Ada"] == (1 + 2 * OFFERS_A_FRAME, 0, 0) and not cy.log_index.games
