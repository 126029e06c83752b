"""Honest members: readiness, seats, hosts and what is kept."""

from dataclasses import replace

import pytest

from netcore.room import limits
from netcore.room.consent import COUNTDOWN, PlayerKind
from netcore.room.log_summary import LogStage
from netcore.room.plan import Format, Plan
from netcore.room.room import HOSTLESS_AFTER
from netcore.room.status import Activity
from tests.support.town import BOO, DUEL, Town


def get_ready(town, *people):
    for person in people:
        person.act(lambda room: room.set_ready(True))
    town.run(0.5)


def start(town):
    town.hosts[0].act(lambda room: room.as_host.start(town.now))


def play_one(town, *people):
    """Gives the names at the table."""
    before = len(town.results)
    get_ready(town, *people)
    start(town)
    assert town.run(40, until=lambda: len(town.results) > before)
    town.run(5)
    return [seat.name for seat in list(town.results.values())[-1].seats]


def test_the_table_shows_for_five_seconds_before_anything_is_signed():
    town = Town()
    _, ben = town.gather(2)
    get_ready(town, ben)
    start(town)
    town.run(COUNTDOWN - 0.1)
    assert ben.room.consent.counting and not town.signatures
    town.run(0.5)
    assert len(town.games) == 1


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_any_of_its_players_can_stop_a_start(who):
    town = Town(plan=Plan(BOO))
    people = town.gather(3)
    get_ready(town, *people)
    start(town)
    town.run(COUNTDOWN - 1)
    people[who].act(lambda room: room.stop_start())
    town.run(30)
    assert not town.signatures
    assert people[2].notes == [["The start is off.", "Ben stopped the start."][who]]
    assert people[2].room.consent.is_given


def test_who_stopped_a_start_is_named_even_if_the_host_is_heard_first():
    town = Town(plan=Plan(BOO))
    _, ben, cy = people = town.gather(3)
    get_ready(town, *people)
    start(town)
    town.run(1)
    send = ben.send
    ben.send = lambda peer, frame: town.at(0.5 * (peer == cy.key), send, peer, frame)
    ben.act(lambda room: room.stop_start())
    town.run(30)
    assert cy.notes == ["Ben stopped the start."]


def test_a_log_that_is_cut_short_does_not_pass_for_having_the_result():
    town = Town()
    ada, ben = town.gather(2)
    play_one(town, ben)
    (log,) = town.results.values()
    assert not ada.log_index.is_lacked()
    ada.log_index.offers.unlinked(ben.key)
    ben.offer(replace(log, stage=LogStage.OPEN, winner=None), [ada])
    town.run(1)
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
    town = Town()
    ada, ben = town.gather(2)
    get_ready(town, ben)
    ada.act(lambda room: room.set_plan(replace(Plan(DUEL), **change)))
    start(town)
    town.run(30)
    assert not town.signatures and "no longer ready" in ben.notes[0]


def test_whoever_has_sat_out_longest_goes_first_and_the_unready_block_nothing():
    town = Town()
    *keen, _ = town.gather(5)
    assert [play_one(town, *keen) for _ in range(3)] == [
        ["Ada", "Ben"],
        ["Cy", "Dot"],
        ["Ada", "Ben"],
    ]
    assert len({person.board.rows for person in town.running}) == 1


def test_a_table_does_not_start_if_its_players_need_someone_who_is_not_at_it():
    town = Town()
    ada, ben, cy = town.gather(3)
    town.cut.add(frozenset((ben, cy)))
    town.run(2)
    ada.act(lambda room: room.set_ready(False))
    get_ready(town, ben, cy)
    assert "Cy cannot reach the other players" in ada.room.as_host.objection()
    assert ada.room.gossip.stranded_without(ada.key) == [cy.key]

    cy.room.say("through Ada")
    town.run(1)
    assert ben.chat.lines[-1].text == "through Ada"
    ada.leave()
    town.run(1)
    assert "You were linked to Cy only through Ada, who has left." in ben.notes


def test_a_host_who_leaves_hands_on_to_a_person_and_never_to_an_ssh_guest():
    town = Town()
    _, _, dot = town.join(ssh_guest=True), town.join(PlayerKind.BOT), town.join()
    town.run(3)
    town.founder.leave()
    town.run(1)
    assert {person.room.host for person in town.running} == {dot.key}


def test_after_twenty_seconds_with_no_host_a_person_may_take_the_job_and_a_program_does():
    town = Town()
    ada, ben = town.gather(2)
    guest, bot = town.join(ssh_guest=True), town.join(PlayerKind.BOT)
    town.run(3)
    ada.crash()
    town.run(HOSTLESS_AFTER - 1)
    assert not ben.room.can_take_over and not town.hosts
    assert town.run(1.5, until=lambda: ben.room.can_take_over or town.hosts)
    town.run(1)
    assert town.hosts == [bot] and not guest.room.can_take_over


def test_when_two_halves_meet_members_results_and_removals_all_stand():
    town = Town()
    ada, ben, cy, dot, eve = town.gather(5)
    town.split(cy, dot)
    town.run(HOSTLESS_AFTER + 1)
    cy.act(lambda room: room.take_over())
    fay = town.join(host=cy)
    ada.act(lambda room: room.admissions.remove(eve.key))
    town.run(3)
    get_ready(town, ben, dot)
    for host in town.hosts:
        host.act(lambda room: room.as_host.start(town.now))
    town.run(30)
    town.cut.clear()
    town.run(15)
    left = [ada, ben, cy, dot, fay]
    assert len(town.results) == 2 and eve.key not in eve.room.ledger
    assert {(p.room.host, p.board.games) for p in left} == {(cy.key, 2)}
    assert all(set(p.room.present) == {each.key for each in left} for p in left)
    assert "Ada removed Eve from the room." in dot.notes


def test_two_who_never_met_know_each_other_next_week_by_who_let_them_in():
    town = Town()
    ada, ben = town.gather(2)
    ben.leave()
    town.run(1)
    cy = town.join()
    town.run(2)
    assert play_one(town, cy) == ["Ada", "Cy"]
    for each in (cy, ada):
        each.leave()
        town.run(1)
    ben.open(), cy.open()
    town.run(10)
    assert len(ben.room.present) == 2 and ben.rows == cy.rows and ben.board.games == 1


@pytest.mark.parametrize("file", ["the latest", "an old backup"])
def test_a_member_who_comes_back_is_heard_whatever_they_remember(file):
    town = Town()
    ada, ben = town.gather(2)
    ben.save()
    backup = ben.disk
    for text in ("one", "two", "three"):
        ben.crash()
        ben.disk = backup if file == "an old backup" else ben.disk
        ben.open()
        town.run(6)
        ben.room.say(text)
        town.run(1)
    assert [line.text for line in ada.chat.lines] == ["one", "two", "three"]


def test_sixteen_may_be_here_at_once():
    town = Town()
    people = town.gather(limits.MAX_PRESENT)
    assert town.join() is None
    assert {len(person.room.present) for person in people} == {limits.MAX_PRESENT}
    people[-1].leave()
    town.run(1)
    assert town.join()
    people[-1].open()
    town.run(10)
    assert len(town.founder.room.present) == limits.MAX_PRESENT


def test_one_who_forgets_the_room_is_a_member_no_longer():
    town = Town()
    ada, ben = town.gather(2)
    ben.act(lambda room: room.leave(for_good=True))
    town.run(1)
    assert list(ada.room.ledger.members) == [ada.key] and ada.notes == []


def test_a_failed_start_clears_ready_and_a_program_signs_only_so_often(monkeypatch):
    town = Town(plan=Plan(BOO, players=4))
    ada, ben, cy = town.gather(3)
    bot = town.join(PlayerKind.BOT)
    town.run(3)
    cy.room.consent.consider = lambda *_: None  # ready, and never signs
    get_ready(town, ada, ben)
    for _ in range(7):
        cy.act(lambda room: room.set_ready(False))
        get_ready(town, cy)
        town.run(20)
        assert not ben.room.consent.is_given or not bot.room.consent.is_given
        get_ready(town, ben) if bot.room.consent.is_given else None
        cy.act(lambda room: room.set_ready(False))
    assert not town.games and bot.room.consent.failures == 5
    assert ada.room.consent.is_given and ada.room.activity is Activity.IDLE
