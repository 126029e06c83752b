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
from tests.support.town import BOO, Town


def chain():
    """Ada lets in Ben and Cy; Ben lets in Dot; Dot lets in Eve."""
    town = Town()
    _, ben, _ = town.gather(3)
    dot = town.join(host=ben)
    town.run(2)
    town.join(host=dot)
    town.run(3)
    return town, *town.running


def members(*people):
    """As all of these see them."""
    (names,) = {" ".join(sorted(map(p.room.given_name, p.room.ledger.members))) for p in people}
    return names


def remove(town, who, whom, keeping=()):
    who.act(lambda room: room.admissions.remove(whom.key, [each.key for each in keeping]))
    town.run(2)


def test_a_removed_persons_guests_fall_with_them_and_are_named_first():
    town, ada, ben, cy, dot, eve = chain()
    assert ada.room.admissions.falling_with(ben.key) == [ben.key, dot.key, eve.key]
    remove(town, ada, ben)
    assert members(ada, cy, eve) == "Ada Cy" and cy.room.present == [ada.key, cy.key]
    assert cy.notes == ["Ada removed Ben from the room, and so Dot and Eve too."]


def test_guests_can_be_kept_and_one_who_fell_comes_back_as_who_they_were():
    town, ada, ben, cy, dot, eve = chain()
    remove(town, ben, dot)
    assert members(ada, cy) == "Ada Ben Cy" and not eve.room.is_out_for_good
    assert ben.room.admissions.is_shut_out(dot.room.member)
    assert cy.room.admit(eve.room.member, eve.room.pledge(cy.key), ssh_guest=False)
    town.run(10)
    remove(town, ada, cy, keeping=[eve])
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
    town, ada, ben, cy, _, _ = chain()
    for each in (ben, ada):
        each.leave(for_good=True)
        town.run(1)
    assert members(cy) == "Cy Dot Eve" and len(cy.room.present) == 3


def test_whoever_finishes_a_game_with_someone_vouches_until_they_take_it_back():
    town, ada, ben, cy, dot, _ = chain()
    ada.act(lambda room: room.set_ready(False))
    play_one(town, cy, dot)
    remove(town, ben, dot)
    assert members(ada, ben) == "Ada Ben Cy Dot Eve"
    assert ada.notes == ["Ben stopped vouching for Dot, but others still do."]
    remove(town, cy, dot)
    assert members(ada, ben) == "Ada Ben Cy" and ada.rows.keys() == {"Cy", "Dot"}


def test_no_vouch_outweighs_the_founder_and_a_gossip_holds_nobody_up():
    town, ada, ben, cy, dot, eve = chain()
    for who, whom in ((eve, dot), (dot, ben), (eve, ben), (cy, ben)):
        who.act(lambda room, whom=whom: room.gossip.record(StatementKind.VOUCH, whom.key))
    town.run(1)
    remove(town, ada, ben)
    assert members(ada, cy) == "Ada Cy"


def test_the_order_of_facts_does_not_matter():
    town, ada, ben, cy, dot, eve = chain()
    cy.act(lambda room: room.gossip.record(StatementKind.VOUCH, eve.key))
    remove(town, ben, dot)
    for seed in range(20):
        facts, afresh = list(ada.room.ledger.facts.values()), Ledger(town.id)
        Random(seed).shuffle(facts)
        while facts := [fact for fact in facts if not afresh.add(fact)]:
            pass
        assert afresh.members.keys() == {each.key for each in (ada, ben, cy, eve)}


def test_someone_kept_by_a_vouch_is_known_to_a_member_who_never_met_them():
    town = Town()
    ada, ben, cy = town.gather(3)
    cy.save(), cy.crash()
    dot = town.join(host=ben)
    town.run(2)
    remove(town, ada, ben, keeping=[dot])
    ada.crash(), ben.crash(), cy.open()
    town.run(10)
    assert cy.room.present == [cy.key, dot.key]


def removed_last_week():
    """Ada removes Dot while Ben is away. On Friday, Ben opens the room first, and Dot hosts."""
    town = Town()
    ada, ben, cy, dot = town.gather(4)
    ben.save(), ben.crash()
    town.split(dot)
    remove(town, ada, dot)
    for each in (ada, cy):
        each.save(), each.crash()
    town.cut.clear()
    ben.open()
    town.run(30)
    dot.act(lambda room: room.take_over())
    town.run(2)
    assert ben.room.host == dot.key
    return town, ada, ben, cy, dot


def test_someone_who_was_removed_can_remove_nobody_and_let_nobody_in():
    town, ada, ben, cy, dot = removed_last_week()
    dot.send(
        ben.key,
        ["facts", [dot.room.gossip.sign(StatementKind.REMOVAL, p.key).wire() for p in (ada, cy)]],
    )
    town.join(host=dot)
    town.run(3)
    ada.open(), cy.open()
    town.run(20)
    assert members(ada, ben, cy) == "Ada Ben Cy"
    assert {(len(p.room.present), p.room.host) for p in (ada, ben, cy)} == {(3, ada.key)}


def test_an_ssh_guest_admits_nobody_and_falls_with_their_host():
    town = Town()
    ada, ben = town.gather(2)
    guest = town.join(host=ben, ssh_guest=True)
    town.run(2)
    assert town.join(host=guest) is None and not guest.room.gossip.record(
        StatementKind.VOUCH, ben.key
    )
    remove(town, ada, ben, keeping=[guest])
    assert members(ada) == "Ada"


def test_a_flood_of_admissions_uses_up_nobody_elses_quota(monkeypatch):
    monkeypatch.setattr(ledger, "MAX_ADMISSIONS", 16)
    town, ada, ben, cy, dot, _ = chain()
    signers = [dot.keys]
    for at in range(100):  # each new key lets in more, so the chains grow long
        keys, fact = town.made_up_admission(signers[at // 2])
        signers.append(keys)
        dot.send(ada.key, ["facts", [fact.wire()]])
    town.run(2)
    assert len(cy.room.ledger.admitted) == 4 + 8 and len(cy.room.names()) == 5
    assert all(town.join(host=host) for host in (ada, ben, cy))
    remove(town, ben, dot)
    assert len(cy.room.ledger.members) == 6


def test_a_chain_is_only_so_long():
    town = Town()
    ada, ben = town.gather(2)
    keys = ben.keys
    for _ in range(40):
        keys, fact = town.made_up_admission(keys)
        ada.room.ledger.add(fact)
    assert len(ada.room.ledger.admitted) == 2 + ledger.MAX_ADMISSIONS.bit_length()


def test_keys_that_a_member_makes_and_removes_do_not_spoil_the_invite():
    town, ada, ben, _, dot, _ = chain()
    remove(town, ben, dot)
    assert not ada.room.admissions.invite_is_spent and ben.room.admissions.invite_is_spent


def test_a_removal_of_format_2_is_not_taken_from_a_peer():
    town = Town()
    ada, ben = town.gather(2)
    body = encode(ben.key)
    signature = ada.keys.signer.sign("room statement", town.id, "removal", 9, body)
    ada.send(ben.key, ["facts", [["removal", ada.key, 9, body, signature]]])
    town.run(0.5)
    assert town.dropped == [(ben, ada)] and ben.key in ben.room.ledger


@pytest.mark.parametrize("founder_is_there", [True, False])
def test_the_members_and_removals_of_format_2_stand_and_reach_a_newcomer(founder_is_there):
    """Under format 2, Dot was removed and Eve, whom she had let in, stayed."""
    town, ada, ben, cy, dot, eve = chain()
    for person in town.running:
        person.save(), person.crash()
        olds = (["old removal" if p is dot else "old member", p.key] for p in town.people.values())
        person.disk += map(encode, olds) if person is not dot else ()
    there = [each.open() for each in (ben, cy, eve, *[ada] * founder_is_there)]
    dot.open()
    town.run(10)
    fay = town.join(host=eve)
    town.run(10)
    assert members(*there, fay) == "Ada Ben Cy Eve Fay" and dot.key not in fay.room.present


def test_a_block_is_for_oneself_alone():
    town = Town(plan=Plan(BOO))
    ada, ben, cy = town.gather(3)
    ben.act(lambda room: room.block(cy.key, True))
    cy.room.say("boo")
    assert play_one(town, ben, cy) == ["Ada", "Cy"], "or anyone could keep anyone from playing"
    assert [line.text for line in ada.chat.lines] == ["boo"] and not ben.chat.lines
    ben.save(), ben.crash(), ben.open()
    town.run(10)
    assert ben.room.gossip.is_blocked(cy.key) and members(ada, ben) == "Ada Ben Cy"
    ben.act(lambda room: room.block(cy.key, False))
    assert play_one(town, ben, cy) == ["Ada", "Ben", "Cy"]


def test_no_host_can_seat_us_with_someone_whom_we_have_blocked():
    town = Town(plan=Plan(BOO))
    ada, ben, cy = town.gather(3)
    ben.act(lambda room: room.block(cy.key, True))
    ada.room.as_host._without_blocked = list
    get_ready(town, ben, cy)
    start(town)
    assert town.run(10, until=lambda: cy.seat) and not ben.seat


def test_one_who_clings_to_the_hosts_job_can_be_blocked():
    town = Town()
    ada, ben, cy = town.gather(3)
    cy.act(lambda room: room.take_over())
    cy.room.as_host.agenda = replace(cy.room.as_host.agenda, term=MAX_TERM)
    town.run(1)
    for each in (ada, ben):
        each.act(lambda room: room.block(cy.key, True))
    town.run(HOSTLESS_AFTER + 1)
    ada.act(lambda room: room.take_over())
    town.run(1)
    assert ben.room.host == ada.key
