"""Honest members: readiness, seats, hosts and what is kept."""

from dataclasses import replace

import pytest

from netcore.room import limits
from netcore.room.consent import COUNTDOWN, PlayerKind
from netcore.room.log_summary import LogStage
from netcore.room.news import Objection, Obstacle, ReadinessEnd
from netcore.room.plan import Format, Plan
from netcore.room.room import HOSTLESS_AFTER
from netcore.room.status import Activity
from tests.support.room_sim import BOO, DUEL, RoomSim


def get_ready(sim, *people):
    for person in people:
        person.act(lambda room: room.set_ready(True))
    sim.run(0.5)


def start(sim):
    sim.hosts[0].act(lambda room: room.as_host.start(sim.now))


def play_one(sim, *people):
    """Gives the names at the table."""
    before = len(sim.results)
    get_ready(sim, *people)
    start(sim)
    assert sim.run(40, until=lambda: len(sim.results) > before)
    sim.run(5)
    return [seat.name for seat in list(sim.results.values())[-1].seats]


def test_the_table_shows_for_five_seconds_before_anything_is_signed():
    sim = RoomSim()
    _, ben = sim.gather(2)
    get_ready(sim, ben)
    start(sim)
    sim.run(COUNTDOWN - 0.1)
    assert ben.room.consent.counting and not sim.signatures
    sim.run(0.5)
    assert len(sim.games) == 1


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_any_of_its_players_can_stop_a_start(who):
    sim = RoomSim(plan=Plan(BOO))
    people = sim.gather(3)
    get_ready(sim, *people)
    start(sim)
    sim.run(COUNTDOWN - 1)
    people[who].act(lambda room: room.stop_start())
    sim.run(30)
    assert not sim.signatures
    assert people[2].notes == [["The start is off.", "Ben stopped the start."][who]]
    assert people[2].room.consent.is_given


def test_who_stopped_a_start_is_named_even_if_the_host_is_heard_first():
    sim = RoomSim(plan=Plan(BOO))
    _, ben, cy = people = sim.gather(3)
    get_ready(sim, *people)
    start(sim)
    sim.run(1)
    send = ben.send
    ben.send = lambda peer, frame: sim.at(0.5 * (peer == cy.key), send, peer, frame)
    ben.act(lambda room: room.stop_start())
    sim.run(30)
    assert cy.notes == ["Ben stopped the start."]


def test_a_log_that_is_cut_short_does_not_pass_for_having_the_result():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    play_one(sim, ben)
    (log,) = sim.results.values()
    assert not ada.log_index.is_lacked()
    ada.log_index.offers.unlinked(ben.key)
    ben.offer(replace(log, stage=LogStage.OPEN, winner=None), [ada])
    sim.run(1)
    assert ada.log_index.is_lacked()


@pytest.mark.parametrize(
    "change",
    [
        {"terms": BOO},
        {"terms": replace(DUEL, grace=1)},
        {"format": Format.parse("first-to:9")},
        {"players": 2},
    ],
)
def test_a_change_to_what_was_agreed_clears_ready(change):
    sim = RoomSim()
    ada, ben = sim.gather(2)
    get_ready(sim, ben)
    ada.act(lambda room: room.as_host.set_plan(replace(Plan(DUEL), **change)))
    start(sim)
    sim.run(30)
    assert not sim.signatures and ben.room.consent.ended_by is ReadinessEnd.GAME
    get_ready(sim, ben)
    assert ben.room.consent.ended_by is None


def test_whoever_has_sat_out_longest_goes_first_and_the_unready_block_nothing():
    sim = RoomSim()
    *keen, _ = sim.gather(5)
    assert [play_one(sim, *keen) for _ in range(3)] == [
        ["Ada", "Ben"],
        ["Cy", "Dot"],
        ["Ada", "Ben"],
    ]
    assert len({person.scoreboard.rows for person in sim.running}) == 1


def test_a_table_does_not_start_if_its_players_need_someone_who_is_not_at_it():
    sim = RoomSim()
    ada, ben, cy = sim.gather(3)
    sim.cut.add(frozenset((ben, cy)))
    sim.run(2)
    ada.act(lambda room: room.set_ready(False))
    get_ready(sim, ben, cy)
    assert ada.room.as_host.objection() == Objection(Obstacle.APART, ("Cy",))
    assert ada.room.gossip.stranded_without(ada.key) == [cy.key]

    cy.room.say("through Ada")
    sim.run(1)
    assert ben.chat.lines[-1].text == "through Ada"
    ada.leave()
    sim.run(1)
    assert "You were linked to Cy only through Ada, who has left." in ben.notes


def test_a_host_who_leaves_hands_on_to_a_person_and_never_to_a_door_guest():
    sim = RoomSim()
    _, _, dot = sim.join(door_guest=True), sim.join(PlayerKind.BOT), sim.join()
    sim.run(3)
    sim.founder.leave()
    sim.run(1)
    assert {person.room.host for person in sim.running} == {dot.key}


def test_after_twenty_seconds_with_no_host_a_person_may_take_the_job_and_a_program_does():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    guest, bot = sim.join(door_guest=True), sim.join(PlayerKind.BOT)
    sim.run(3)
    ada.crash()
    sim.run(HOSTLESS_AFTER - 1)
    assert not ben.room.can_take_over and not sim.hosts
    assert sim.run(1.5, until=lambda: ben.room.can_take_over or sim.hosts)
    sim.run(1)
    assert sim.hosts == [bot] and not guest.room.can_take_over


def test_when_two_halves_meet_members_results_and_removals_all_stand():
    sim = RoomSim()
    ada, ben, cy, dot, eve = sim.gather(5)
    sim.split(cy, dot)
    sim.run(HOSTLESS_AFTER + 1)
    cy.act(lambda room: room.take_over())
    fay = sim.join(host=cy)
    ada.act(lambda room: room.admissions.remove(eve.key))
    sim.run(3)
    get_ready(sim, ben, dot)
    for host in sim.hosts:
        host.act(lambda room: room.as_host.start(sim.now))
    sim.run(30)
    sim.cut.clear()
    sim.run(15)
    left = [ada, ben, cy, dot, fay]
    assert len(sim.results) == 2 and eve.key not in eve.room.ledger
    assert {(p.room.host, p.scoreboard.games) for p in left} == {(cy.key, 2)}
    assert all(set(p.room.present) == {each.key for each in left} for p in left)
    assert "Ada removed Eve from the room." in dot.notes


def test_two_who_never_met_know_each_other_next_week_by_who_let_them_in():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    ben.leave()
    sim.run(1)
    cy = sim.join()
    sim.run(2)
    assert play_one(sim, cy) == ["Ada", "Cy"]
    for each in (cy, ada):
        each.leave()
        sim.run(1)
    ben.open(), cy.open()
    sim.run(10)
    assert len(ben.room.present) == 2 and ben.rows == cy.rows and ben.scoreboard.games == 1


@pytest.mark.parametrize("file", ["the latest", "an old backup"])
def test_a_member_who_comes_back_is_heard_whatever_they_remember(file):
    sim = RoomSim()
    ada, ben = sim.gather(2)
    ben.save()
    backup = ben.disk
    for text in ("one", "two", "three"):
        ben.crash()
        ben.disk = backup if file == "an old backup" else ben.disk
        ben.open()
        sim.run(6)
        ben.room.say(text)
        sim.run(1)
    assert [line.text for line in ada.chat.lines] == ["one", "two", "three"]


def test_sixteen_may_be_here_at_once():
    sim = RoomSim()
    people = sim.gather(limits.MAX_PRESENT)
    assert sim.join() is None
    assert {len(person.room.present) for person in people} == {limits.MAX_PRESENT}
    people[-1].leave()
    sim.run(1)
    assert sim.join()
    people[-1].open()
    sim.run(10)
    assert len(sim.founder.room.present) == limits.MAX_PRESENT


def test_one_who_forgets_the_room_is_a_member_no_longer():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    ben.act(lambda room: room.leave(for_good=True))
    sim.run(1)
    assert list(ada.room.ledger.members) == [ada.key] and ada.notes == []


def test_a_failed_start_clears_ready_and_a_program_signs_only_so_often(monkeypatch):
    sim = RoomSim(plan=Plan(BOO, players=4))
    ada, ben, cy = sim.gather(3)
    bot = sim.join(PlayerKind.BOT)
    sim.run(3)
    cy.room.consent.consider = lambda *_: None  # ready, and never signs
    get_ready(sim, ada, ben)
    for _ in range(7):
        cy.act(lambda room: room.set_ready(False))
        get_ready(sim, cy)
        sim.run(20)
        assert not ben.room.consent.is_given or not bot.room.consent.is_given
        get_ready(sim, ben) if bot.room.consent.is_given else None
        cy.act(lambda room: room.set_ready(False))
    assert not sim.games and bot.room.consent.failures == 5
    assert ada.room.consent.is_given and ada.room.activity is Activity.IDLE
