"""Clocks, leaving and votes, each in one scripted scene."""

from dataclasses import replace
from random import Random

import pytest

from netcore.formats.report import Status
from netcore.games.needs import Move
from netcore.node.chat import HEAR_RATE
from netcore.node.ending import EndReason
from netcore.node.local_seats import PlayStyle
from netcore.node.questions import Decision
from netcore.table.events import TimedOut
from netcore.table.messages import MAX_ROUNDS, MAX_VOTES, MessageKind
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("fast")

GRACE, CLOCK = 20, 5
TERMS = Terms("tiny", {"cards": "yes"}, 1, CLOCK, GRACE)
SLOW = PlayStyle(auto="any", auto_delay=1, pauses=False)


def at_turn_of(seat, people, terms=TERMS, style=SLOW, **more):
    world = World(terms, people, style=style, **more)

    def there():
        prompts = (node.table.play.round.prompt for node in world.nodes.values())
        return all(
            prompt and prompt.topic == "turn" and prompt.seats == (seat,) for prompt in prompts
        )

    return world.run(until=there)


def removed(report):
    return [(each.seat, each.reason) for each in report.removed]


def test_a_silent_player_is_removed_after_the_grace_time_and_told_on_return():
    world = at_turn_of(1, 3)
    began = world.now
    world.partition([1])
    world.run(until=lambda: world.nodes[0].table.removals)
    assert GRACE <= world.now - began < GRACE + 2
    world.run(until=lambda: world.nodes[0].over and world.nodes[2].over)
    assert world.nodes[1].dilemma.choices == (Decision.WAIT, Decision.STOP, Decision.GO_ON)

    world.sever()
    world.run()

    assert world.nodes[1].over is EndReason.REMOVED
    assert world.report(1).status is Status.UNFINISHED
    assert world.report(0) == world.report(2)
    assert (world.report(0).status, removed(world.report(0))) == (Status.FINISHED, [(1, "silent")])


def test_one_player_can_keep_the_table_waiting():
    world = at_turn_of(1, 3)
    world.crash(1)
    world.at(world.now + GRACE - 1, world.act, 2, lambda node: node.decide(Decision.WAIT))
    world.at(world.now + 1.5 * GRACE, world.start, 1)
    world.run()
    assert any(message.kind is MessageKind.VOTE for message in world.sent.values())
    assert {(world.report(p).status, world.report(p).removed) for p in range(3)} == {
        (Status.FINISHED, ())
    }


def test_a_voter_holds_the_step_against_a_late_move():
    world = at_turn_of(1, 3)
    world.nodes[2].attendance.restarted = float("inf")
    step = world.nodes[0].table.step
    world.partition([1])
    world.run(until=lambda: step.vote(0, 0))
    world.sever((0, 2), (1, 2))
    world.run(limit=world.now + 5)
    assert step.move(1) and world.nodes[0].table.step is step

    world.sever()
    assert removed(world.run().report(0)) == []


def test_going_on_as_a_minority_abandons_the_game_and_binds_nobody_else():
    world = at_turn_of(1, 3, style=replace(SLOW, auto_delay=3))
    world.nodes[0].attendance.away_since = dict.fromkeys((1, 2), -GRACE)
    world.partition([0])
    world.run(until=lambda: world.nodes[0].dilemma)
    world.act(0, lambda node: node.decide(Decision.GO_ON))
    world.sever()
    world.run()
    assert (world.report(0).status, world.report(0).winner) == (Status.ABANDONED, None)
    assert (world.report(1).status, removed(world.report(1))) == (Status.FINISHED, [(0, "silent")])


def test_one_player_cannot_vote_everyone_else_out():
    world = at_turn_of(1, 3)
    vote = world.forge(0, MessageKind.VOTE, world.nodes[0].table.step, [0, [1, 2]])
    world.crash(0)
    for person in (1, 2):
        world.act(person, lambda node: node.replica.take(vote))
    assert removed(world.run().report(1)) == [(0, "silent")]


def test_a_winning_move_made_while_cut_off_records_no_win():
    world = at_turn_of(2, 3)
    world.run(until=lambda: world.nodes[0].table.play.game.turns == 6)
    world.run(
        until=lambda: (
            world.nodes[0].table.ended or world.nodes[1].table.ended or world.nodes[2].table.ended
        )
    )
    first = next(person for person, node in world.nodes.items() if node.table.ended)
    world.partition([first])
    world.run()
    assert (world.report(first).status, world.report(first).winner) == (Status.UNFINISHED, None)


def test_a_leaver_takes_their_bots_and_nobody_waits_or_votes():
    world = at_turn_of(1, 3, bots=1)
    world.act(0, lambda node: node.leave())
    world.run()
    assert world.now < GRACE
    assert not any(message.kind is MessageKind.VOTE for message in world.sent.values())
    assert removed(world.report(1)) == [(0, "left"), (3, "left")]
    assert all(each.proven for each in world.report(1).removed)


def test_leaving_in_mid_vote_does_not_stall_the_table():
    world = at_turn_of(1, 5)
    world.nodes[4].attendance.restarted = float("inf")
    world.crash(1)
    world.run(until=lambda: world.nodes[0].table.step.vote(0, 0))
    world.act(4, lambda node: node.leave())
    world.run()
    assert (world.report(0).status, removed(world.report(0))) == (
        Status.FINISHED,
        [(1, "silent"), (4, "left")],
    )


@pytest.mark.parametrize("protocol", [1, 2, 3])
def test_the_last_one_at_the_table_wins_if_the_other_left(protocol):
    world = at_turn_of(1, 2, protocol=protocol)
    world.act(1, lambda node: node.leave())
    assert world.run().report(0).winner == "Ada"


def test_nobody_has_to_throw_against_a_player_who_has_left():
    world = World(Terms("terrible", turn_clock=0), 2, style=PlayStyle())
    world.run(until=lambda: all(node.local_seats.ask(world.now) for node in world.nodes.values()))
    world.act(1, lambda node: node.leave())
    assert world.run(limit=5).report(0).winner == "Ada"


def test_under_protocol_1_monster_boo_is_redealt_under_new_keys():
    bot = bot_for("boo", "normal", Random(0))
    world = World(Terms("boo"), 3, bot=lambda level: bot, protocol=1)
    table = world.nodes[0].table
    world.run(until=lambda: table.step.number > 30)
    world.act(2, lambda node: node.leave())
    world.run()
    old, new = table.play.dealer.deals
    assert set(new.keys) == {0, 1} and not set(new.keys.values()) & set(old.keys.values())
    assert (set(old.secrets), set(new.secrets)) == ({0, 1}, {0, 1}) and 2 in old.keys
    assert world.report(0).status is Status.FINISHED and world.report(0) == world.report(1)


def test_a_player_who_runs_out_of_time_has_a_move_made_and_stays():
    world = at_turn_of(1, 3, style=PlayStyle())
    began = world.now
    world.run(until=lambda: TimedOut(1) in world.nodes[0].table.play.history)
    assert CLOCK - 0.1 <= world.now - began < CLOCK + 1
    assert (world.run().report(0).status, world.report(0).removed) == (Status.FINISHED, ())


def test_with_no_turn_clock_a_linked_player_is_waited_for():
    world = at_turn_of(0, 3, replace(TERMS, turn_clock=0), PlayStyle()).run(limit=10 * GRACE)
    assert world.nodes[0].local_seats.ask(world.now).deadline is None
    assert not any(
        node.over or node.dilemma or node.table.removals for node in world.nodes.values()
    )


def test_the_first_shout_closes_the_window_and_a_late_one_goes_nowhere():
    world = at_turn_of(0, 3, style=PlayStyle())
    node = world.nodes[0]
    move = node.table.play.view(0, node.table.step.number).moves()[0]
    world.act(0, lambda node: node.move(node.table.step.number, move))
    world.run(until=lambda: all(world.nodes[p].local_seats.ask(world.now) for p in (1, 2)))
    window, began = node.table.step, world.now
    world.act(1, lambda node: node.move(window.number, Move("object")))
    world.run(until=lambda: window.record)
    assert world.now - began < 0.1

    world.run(
        until=lambda: (
            node.table.step.speakers == (0, 2) and world.nodes[2].local_seats.ask(world.now)
        )
    )
    world.act(2, lambda node: node.move(window.number, Move("object")))
    assert world.nodes[2].local_seats.ask(world.now) and not world.nodes[2].table.heard


def test_players_without_a_link_are_carried_by_a_third():
    world = World(TERMS, 3, style=replace(SLOW, auto_delay=CLOCK))
    world.sever((0, 2))
    world.run()
    assert world.now > GRACE
    assert {(world.report(p).status, world.report(p).removed) for p in range(3)} == {
        (Status.FINISHED, ())
    }


@pytest.mark.parametrize("disks", ["journals", "logs"])
def test_nothing_is_sent_while_the_disk_is_full(disks):
    world = at_turn_of(1, 2)
    getattr(world, disks)[1].full = True
    world.run(limit=world.now + 5)
    sent = len(world.sent)
    world.run(limit=world.now + 5)
    assert world.nodes[1].disk_error and len(world.sent) == sent
    getattr(world, disks)[1].full = False
    assert world.run().report(1).status is Status.FINISHED


def test_a_lost_log_is_rebuilt_from_the_journal_and_the_others():
    world = at_turn_of(2, 3)
    world.crash(0)
    world.logs[0].records.clear()
    world.start(0)
    assert world.run().report(0) == world.report(1)
    assert world.report(0).status is Status.FINISHED and not world.signed_twice


def test_a_spectator_sees_no_hidden_card_and_reloads_when_a_removal_replaces_a_step():
    world = at_turn_of(1, 3)
    world.watch()
    step = world.nodes[0].table.step
    world.partition([1])
    world.run(until=lambda: world.nodes[1].table.step.number > step.number)
    watcher = world.nodes[-1]
    first_table, known = watcher.table, watcher.table.play.dealer.known
    assert known.faces and all(map(known.is_public, known.faces))
    late = world.nodes[1].table.steps[step.number].move(1)
    world.act(-1, lambda node: node.replica.take(late))
    assert watcher.table.step.number > step.number

    world.run()

    assert watcher.table is not first_table
    assert world.report(-1) == world.report(0) and removed(world.report(-1)) == [(1, "silent")]


def test_a_spectator_whose_host_has_gone_gives_up_while_the_players_go_on():
    world = at_turn_of(1, 3)
    world.watch()
    world.crash(0)
    world.run()
    assert (world.nodes[-1].over, world.report(1).status) == (EndReason.STOPPED, Status.FINISHED)


def test_a_spectator_follows_a_host_who_goes_on_alone():
    world = at_turn_of(1, 3)
    world.watch()
    world.crash(1)
    world.crash(2)
    world.run(until=lambda: world.nodes[0].dilemma)
    world.act(0, lambda node: node.decide(Decision.GO_ON))
    assert world.run().report(-1).status is Status.ABANDONED


def test_two_verdicts_from_a_two_faced_voter_overrule_nobody():
    world = at_turn_of(1, 3)
    step = world.nodes[0].table.step
    world.watch()
    world.crash(1)
    world.run(until=lambda: world.nodes[-1].table.removals)
    table = world.nodes[-1].table
    for seat in (1, 2):
        world.whisper(0, -1, world.forge(seat, MessageKind.VOTE, step, [9, [0]]))
    assert world.run().nodes[-1].table is table and len(table.steps[step.number].ballots()) == 2


def test_a_flood_of_votes_gets_a_bounded_number_of_answers():
    world = at_turn_of(2, 3)
    for step in world.nodes[1].table.steps[:-1]:
        for round_ in range(MAX_ROUNDS):
            world.whisper(1, 0, world.forge(1, MessageKind.VOTE, step, [round_, [2]]))
    world.crash(2)
    world.run(limit=world.now + 1)
    answers = [message for message in world.nodes[0].replica.signed if message.vote]
    assert len(answers) == MAX_VOTES < MAX_ROUNDS * world.nodes[0].table.step.number


@pytest.mark.parametrize("protocol", [2, 3])
def test_whoever_has_been_removed_cannot_stop_the_game(protocol):
    world = at_turn_of(1, 3, protocol=protocol)
    world.act(1, lambda node: node.leave())
    world.run(until=lambda: world.nodes[0].table.removals)
    for body in ("nonsense", [10**9, []]):
        world.whisper(1, 0, world.forge(1, MessageKind.LEAVE, world.nodes[0].table.step, body))
    assert world.run().report(0).status is Status.FINISHED


def test_a_link_that_keeps_dropping_does_not_restart_the_clock_for_ever():
    world = at_turn_of(1, 3)
    world.nodes[1].local_seats.due = lambda now, hurry: {}
    for second in range(0, 10 * GRACE, 5):
        world.at(world.now + second, world.partition, [1])
        world.at(world.now + second + 1, world.sever)
    assert removed(world.run(limit=4 * GRACE).report(0)) == [(1, "silent")]


def test_chat_is_carried_limited_and_kept_out_of_the_log():
    world = at_turn_of(1, 3)
    world.sever((0, 2))
    for number in range(20):
        world.act(0, lambda node, number=number: node.say(f"hello {number}"))
    for number in range(50):
        said = world.forge(
            1, MessageKind.CHAT, replace(world.nodes[1].table.step, number=number), "spam"
        )
        world.whisper(1, 2, said)
    world.run()
    heard = [(line.name, line.text) for line in world.chat[2]]
    assert [text for name, text in heard if name == "Ada"] == [
        f"hello {n}" for n in range(HEAR_RATE.burst)
    ]
    assert heard.count(("Ben", "spam")) == HEAR_RATE.burst
    assert b"hello" not in b"".join(world.logs[2].records + world.journals[0].records)
