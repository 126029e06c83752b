"""Who is a member: chains of admissions, vouching, removals and blocks."""

from dataclasses import replace
from random import Random

import pytest

from netcore.codec import encode
from netcore.room import ledger
from netcore.room.agenda import MAX_TERM
from netcore.room.ledger import Ledger
from netcore.room.plan import Plan
from netcore.room.room import HOSTLESS_AFTER
from netcore.room.statements import StatementKind
from tests.room.test_room import get_ready, play_one, start
from tests.support.room_sim import BOO, RoomSim


def chain():
    """Ada lets in Ben and Cy; Ben lets in Dot; Dot lets in Eve."""
    sim = RoomSim()
    _, ben, _ = sim.gather(3)
    dot = sim.join(host=ben)
    sim.run(2)
    sim.join(host=dot)
    sim.run(3)
    return sim, *sim.running


def members(*people):
    """As all of these see them."""
    (names,) = {" ".join(sorted(map(p.room.given_name, p.room.ledger.members))) for p in people}
    return names


def remove(sim, who, whom, keeping=()):
    who.act(lambda room: room.admissions.remove(whom.key, [each.key for each in keeping]))
    sim.run(2)


def test_a_removed_persons_guests_fall_with_them_and_are_named_first():
    sim, ada, ben, cy, dot, eve = chain()
    assert ada.room.admissions.removed_with(ben.key) == [ben.key, dot.key, eve.key]
    remove(sim, ada, ben)
    assert members(ada, cy, eve) == "Ada Cy" and cy.room.present == [ada.key, cy.key]
    assert cy.notes == ["Ada removed Ben from the room, and so Dot and Eve too."]


def test_guests_can_be_kept_and_one_who_fell_comes_back_as_who_they_were():
    sim, ada, ben, cy, dot, eve = chain()
    remove(sim, ben, dot)
    assert members(ada, cy) == "Ada Ben Cy" and not eve.room.is_out_for_good
    assert ben.room.admissions.is_shut_out(dot.room.member)
    assert cy.room.admit(eve.room.member, eve.room.pledge(cy.key), door_guest=False)
    sim.run(10)
    remove(sim, ada, cy, keeping=[eve])
    assert members(ada, ben, eve) == "Ada Ben Eve" and len(eve.room.present) == 3


def test_only_the_founder_or_someone_through_whom_i_came_in_can_put_me_out():
    _, *people = chain()
    ada, ben, cy, dot, eve = people
    allowed = {(ada, other) for other in people[1:]} | {(ben, dot), (dot, eve)}
    for who in people:
        for whom in (each for each in people if each is not who):
            fact = who.room.gossip.sign(StatementKind.REMOVAL, whom.key)
            assert (whom.key not in cy.room.ledger.trying([fact])) == ((who, whom) in allowed)


def test_leaving_breaks_no_chain():
    sim, ada, ben, cy, _, _ = chain()
    for each in (ben, ada):
        each.leave(for_good=True)
        sim.run(1)
    assert members(cy) == "Cy Dot Eve" and len(cy.room.present) == 3


def test_whoever_finishes_a_game_with_someone_vouches_until_they_take_it_back():
    sim, ada, ben, cy, dot, _ = chain()
    ada.act(lambda room: room.set_ready(False))
    play_one(sim, cy, dot)
    remove(sim, ben, dot)
    assert members(ada, ben) == "Ada Ben Cy Dot Eve"
    assert ada.notes == ["Ben stopped vouching for Dot, but others still do."]
    remove(sim, cy, dot)
    assert members(ada, ben) == "Ada Ben Cy" and ada.rows.keys() == {"Cy", "Dot"}


def test_no_vouch_outweighs_the_founder_and_a_cycle_of_vouches_holds_nobody_up():
    sim, ada, ben, cy, dot, eve = chain()
    for who, whom in ((eve, dot), (dot, ben), (eve, ben), (cy, ben)):
        who.act(lambda room, whom=whom: room.gossip.record(StatementKind.VOUCH, whom.key))
    sim.run(1)
    remove(sim, ada, ben)
    assert members(ada, cy) == "Ada Cy"


def test_the_order_of_facts_does_not_matter():
    sim, ada, ben, cy, dot, eve = chain()
    cy.act(lambda room: room.gossip.record(StatementKind.VOUCH, eve.key))
    remove(sim, ben, dot)
    for seed in range(20):
        facts, afresh = list(ada.room.ledger.facts.values()), Ledger(sim.id)
        Random(seed).shuffle(facts)
        while facts := [fact for fact in facts if not afresh.add(fact)]:
            pass
        assert afresh.members.keys() == {each.key for each in (ada, ben, cy, eve)}


def test_someone_kept_by_a_vouch_is_known_to_a_member_who_never_met_them():
    sim = RoomSim()
    ada, ben, cy = sim.gather(3)
    cy.save(), cy.crash()
    dot = sim.join(host=ben)
    sim.run(2)
    remove(sim, ada, ben, keeping=[dot])
    ada.crash(), ben.crash(), cy.open()
    sim.run(10)
    assert cy.room.present == [cy.key, dot.key]


def removed_last_week():
    """Ada removes Dot while Ben is away. On Friday, Ben opens the room first, and Dot hosts."""
    sim = RoomSim()
    ada, ben, cy, dot = sim.gather(4)
    ben.save(), ben.crash()
    sim.split(dot)
    remove(sim, ada, dot)
    for each in (ada, cy):
        each.save(), each.crash()
    sim.cut.clear()
    ben.open()
    sim.run(30)
    dot.act(lambda room: room.take_over())
    sim.run(2)
    assert ben.room.host == dot.key
    return sim, ada, ben, cy, dot


def test_someone_who_was_removed_can_remove_nobody_and_let_nobody_in():
    sim, ada, ben, cy, dot = removed_last_week()
    dot.send(
        ben.key,
        ["facts", [dot.room.gossip.sign(StatementKind.REMOVAL, p.key).wire() for p in (ada, cy)]],
    )
    sim.join(host=dot)
    sim.run(3)
    ada.open(), cy.open()
    sim.run(20)
    assert members(ada, ben, cy) == "Ada Ben Cy"
    assert {(len(p.room.present), p.room.host) for p in (ada, ben, cy)} == {(3, ada.key)}


def test_a_door_guest_admits_nobody_and_falls_with_their_host():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    guest = sim.join(host=ben, door_guest=True)
    sim.run(2)
    assert sim.join(host=guest) is None and not guest.room.gossip.record(
        StatementKind.VOUCH, ben.key
    )
    remove(sim, ada, ben, keeping=[guest])
    assert members(ada) == "Ada"


def test_a_flood_of_admissions_uses_up_nobody_elses_quota(monkeypatch):
    monkeypatch.setattr(ledger, "MAX_ADMISSIONS", 16)
    sim, ada, ben, cy, dot, _ = chain()
    signers = [dot.keys]
    for at in range(100):  # each new key lets in more, so the chains grow long
        keys, fact = sim.made_up_admission(signers[at // 2])
        signers.append(keys)
        dot.send(ada.key, ["facts", [fact.wire()]])
    sim.run(2)
    assert len(cy.room.ledger.admitted) == 4 + 8 and len(cy.room.names()) == 5
    assert all(sim.join(host=host) for host in (ada, ben, cy))
    remove(sim, ben, dot)
    assert len(cy.room.ledger.members) == 6


def test_a_chain_is_only_so_long():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    keys = ben.keys
    for _ in range(40):
        keys, fact = sim.made_up_admission(keys)
        ada.room.ledger.add(fact)
    assert len(ada.room.ledger.admitted) == 2 + ledger.MAX_ADMISSIONS.bit_length()


def test_keys_that_a_member_makes_and_removes_do_not_spoil_the_invite():
    sim, ada, ben, _, dot, _ = chain()
    remove(sim, ben, dot)
    assert not ada.room.admissions.needs_new_invite and ben.room.admissions.needs_new_invite


def test_a_removal_of_format_2_is_not_taken_from_a_peer():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    body = encode(ben.key)
    signature = ada.keys.signer.sign("room statement", sim.id, "removal", 9, body)
    ada.send(ben.key, ["facts", [["removal", ada.key, 9, body, signature]]])
    sim.run(0.5)
    assert sim.dropped == [(ben, ada)] and ben.key in ben.room.ledger


@pytest.mark.parametrize("founder_is_there", [True, False])
def test_the_members_and_removals_of_format_2_stand_and_reach_a_newcomer(founder_is_there):
    """Under format 2, Dot was removed and Eve, whom she had let in, stayed."""
    sim, ada, ben, cy, dot, eve = chain()
    for person in sim.running:
        person.save(), person.crash()
        olds = (["old removal" if p is dot else "old member", p.key] for p in sim.people.values())
        person.disk += map(encode, olds) if person is not dot else ()
    there = [each.open() for each in (ben, cy, eve, *[ada] * founder_is_there)]
    dot.open()
    sim.run(10)
    fay = sim.join(host=eve)
    sim.run(10)
    assert members(*there, fay) == "Ada Ben Cy Eve Fay" and dot.key not in fay.room.present


def test_a_block_is_for_oneself_alone():
    sim = RoomSim(plan=Plan(BOO))
    ada, ben, cy = sim.gather(3)
    ben.act(lambda room: room.block(cy.key, True))
    cy.room.say("boo")
    assert play_one(sim, ben, cy) == ["Ada", "Cy"], "or anyone could keep anyone from playing"
    assert [line.text for line in ada.chat.lines] == ["boo"] and not ben.chat.lines
    ben.save(), ben.crash(), ben.open()
    sim.run(10)
    assert ben.room.gossip.is_blocked(cy.key) and members(ada, ben) == "Ada Ben Cy"
    ben.act(lambda room: room.block(cy.key, False))
    assert play_one(sim, ben, cy) == ["Ada", "Ben", "Cy"]


def test_no_host_can_seat_us_with_someone_whom_we_have_blocked():
    sim = RoomSim(plan=Plan(BOO))
    ada, ben, cy = sim.gather(3)
    ben.act(lambda room: room.block(cy.key, True))
    ada.room.as_host._without_blocked = list
    get_ready(sim, ben, cy)
    start(sim)
    assert sim.run(10, until=lambda: cy.seat) and not ben.seat


def test_one_who_clings_to_the_hosts_job_can_be_blocked():
    sim = RoomSim()
    ada, ben, cy = sim.gather(3)
    cy.act(lambda room: room.take_over())
    cy.room.as_host.agenda = replace(cy.room.as_host.agenda, term=MAX_TERM)
    sim.run(1)
    for each in (ada, ben):
        each.act(lambda room: room.block(cy.key, True))
    sim.run(HOSTLESS_AFTER + 1)
    ada.act(lambda room: room.take_over())
    sim.run(1)
    assert ben.room.host == ada.key
