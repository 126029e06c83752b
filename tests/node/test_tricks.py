"""Tricks that break no rule of the log, each with what an honest player's log should say.

Those that work are admitted in docs/reference/security.md, and are here to keep that page true.
"""

from dataclasses import replace
from random import Random

import pytest

from netcore.analysis.study.past_game import PastGame, totals
from netcore.client.scenes import Decision, Presence
from netcore.client.table_scene import NodeScenes
from netcore.codec import decode
from netcore.formats import log
from netcore.formats.comparison import compare
from netcore.formats.report import Status
from netcore.games.boo import Phase
from netcore.games.needs import Move
from netcore.node.ending import EndReason
from netcore.node.local_seats import PlayStyle
from netcore.table.charter import PROTOCOL
from netcore.table.evidence import conflict
from netcore.table.messages import MessageKind
from netcore.table.rounds import Intent
from netcore.table.terms import Terms
from tests.node.test_cheats import false_seal, let_cheat, table_for
from tests.node.test_removal import SLOW, at_turn_of, removed
from tests.support.bots import bot_for
from tests.support.rogues import at_last_card
from tests.support.tables import Solitaire, report_of
from tests.support.world import World
from tests.tui.app.driver import player
from tui.present.ending import ending_words
from tui.present.verdict import comparison_in_words, explain

pytestmark = pytest.mark.usefixtures("fast")
every_protocol = pytest.mark.parametrize("protocol", [1, 2, 3])

SEAT_0_STARTS = {(3, 0): 2, (3, 2): 13, (4, 0): 6}  # the first such seed, by people and bots
SHORT_GRACE = Terms("tiny", grace=20)


def scene_of(node):
    players = tuple(map(player, node.table.charter.names))
    return NodeScenes(players, "log").scene_of(node)


def hush(node, when=lambda: True):
    due = node.local_seats.due
    node.local_seats.due = lambda now, hurry=False: {} if when() else due(now, hurry=hurry)


def withhold_done(node):
    node._sign_result = lambda: False


def say(world, person, move):
    world.act(person, lambda node: node.move(node.table.step.number, move))


def last_card(true, people=3, bots=0, protocol=PROTOCOL):
    """People play by hand. Seat 0 has laid its only card, and the others have yet to answer."""
    terms = Terms("short boo", {"each": "1"}, turn_clock=0, window=30, grace=20)
    for seed in range(SEAT_0_STARTS.get((people, bots), 0), 200):
        world = World(terms, people, seed, bots=bots, style=PlayStyle(), protocol=protocol)
        node = world.nodes[0]
        game = node.table.play.game
        world.run(until=lambda game=game: game.phase is not Phase.TOSS)
        if game.turn != 0:
            continue
        world.run(until=lambda game=game: game.phase is Phase.PLAY)
        view = node.table.play.view(0, node.table.step.number)
        fitting = (
            m for m in view.moves() if game.is_true(view.faces[m.cards[0]], m.target) == true
        )
        if move := next(fitting, None):
            say(world, 0, move)
            return world.run(
                until=lambda nodes=world.nodes: all(
                    at_last_card(n.table.play.game) for n in nodes.values()
                )
            )
    raise AssertionError("no seed deals that")


@every_protocol
def test_a_decoy_shout_gets_no_false_last_card_past_honest_players(protocol):
    """The host's bot shouts first. Its other bot keeps quiet, so that the shout is dropped."""
    world = last_card(true=False, bots=2, protocol=protocol)
    host, window = world.nodes[0], world.nodes[1].table.step
    decoy = {3: Intent(Move("boo"))}
    host.local_seats.due = lambda now, hurry=False: {} if host.replica.has_spoken(3) else decoy
    world.run(limit=world.now + 2)
    assert window.move(3) and not window.move(1) and scene_of(world.nodes[1]).ask

    for person in (1, 2):
        say(world, person, Move("boo"))
    world.run(until=lambda: world.nodes[1].table.removals)

    assert removed(world.report(1)) == [(0, "silent"), (3, "silent"), (4, "silent")]
    assert not world.nodes[1].table.ended


def test_a_shout_sent_to_one_player_alone_does_not_make_their_bot_pass_on_a_last_card():
    world = last_card(true=False)
    node, window = world.nodes[1], world.nodes[1].table.step
    node.local_seats._levels[1], node.local_seats._step = "easy", -1
    node.local_seats.style = replace(node.local_seats.style, auto="easy")
    node.local_seats._make_bot = lambda level: bot_for("boo", level, Random(0))
    world.act(
        1,
        lambda node: node.replica.take(world.forge(2, MessageKind.MOVE, window, ["boo", 0, 0, []])),
    )
    assert decode(window.move(1).body)[0] == "boo"


@pytest.mark.parametrize("crashing", [False, True])
@pytest.mark.parametrize("protocol", [2, 3])
def test_a_shout_stands_through_a_removal_and_under_protocol_2_is_asked_again(protocol, crashing):
    world = last_card(true=False, people=4, protocol=protocol)
    say(world, 1, Move("boo"))
    say(world, 2, Move("pass"))
    world.act(3, lambda node: node.leave())
    world.run(until=lambda: world.nodes[1].table.removals)
    if crashing:
        world.crash(1)
        world.start(1)
    world.run(limit=world.now + 5)

    game = world.nodes[2].table.play.game
    if protocol == 2:
        assert at_last_card(game) and all(scene_of(world.nodes[p]).ask for p in (1, 2))
        say(world, 1, Move("boo"))
        say(world, 2, Move("pass"))
        world.run(until=lambda: game.verdict, limit=world.now + 5)
    assert (game.verdict.shouter, game.verdict.honest) == (1, False)


def test_a_window_that_a_removal_cuts_short_with_only_passes_is_asked_again():
    world = last_card(true=False, people=4)
    for person in (1, 2):
        say(world, person, Move("pass"))
    world.act(3, lambda node: node.leave())
    world.run(limit=world.now + 5)
    assert removed(world.report(1)) == [(3, "left")]
    assert at_last_card(world.nodes[1].table.play.game)
    assert all(scene_of(world.nodes[person]).ask for person in (1, 2))


def test_a_loser_who_shouts_at_a_true_last_card_cannot_undo_it_by_leaving():
    world = last_card(true=True)
    say(world, 2, Move("pass"))
    say(world, 1, Move("boo"))
    world.act(1, lambda node: node.leave())
    report = world.run().report(0)
    assert (report.status, report.winner, report.removed) == (Status.FINISHED, "Ada", ())
    assert report == world.report(2)


def test_a_liar_who_goes_after_the_shouting_has_lost_the_boo():
    world = last_card(true=False)
    hush(world.nodes[0])
    say(world, 2, Move("pass"))
    say(world, 1, Move("boo"))
    world.run(
        until=lambda: world.nodes[1].local_seats.ask(world.now) and world.nodes[1].table.removals
    )
    say(world, 1, world.nodes[1].table.play.view(1, 10**6).moves()[0])
    assert (world.run().report(2).winner, removed(world.report(2))) == ("Ben", [(0, "silent")])


def both_losers_leave(protocol):
    """While Ben hands over his last card."""
    world = last_card(true=False, protocol=protocol)
    say(world, 2, Move("pass"))
    say(world, 1, Move("boo"))
    world.run(until=lambda: all(n.table.play.game.verdict for n in world.nodes.values()))
    for loser in (0, 2):
        world.act(loser, lambda node: node.leave())
    if protocol < 3:  # from then on he would claim the game, and have no card to hand over
        world.run(limit=world.now + 1)
    say(world, 1, world.nodes[1].table.play.view(1, 10**6).moves()[0])
    return world.run()


@pytest.mark.parametrize("protocol", [2, 3])
def test_losers_who_leave_at_the_last_move_cancel_no_win(protocol):
    world = both_losers_leave(protocol)
    report = world.report(1)
    assert (report.status, report.winner, report.removed) == (Status.FINISHED, "Ben", ())
    records = list(world.logs[1].read())
    assert sorted(tag for tag, _ in records[-3:]) == ["done", "leave", "leave"]
    records[-3:] = sorted(records[-3:], key=lambda record: record[0] == "done")

    bare = report_of([*records[:-3], records[-1]])
    assert (bare.status, bare.final_hash) == (Status.UNFINISHED, report.final_hash)
    assert report_of(records[:-1]).status is Status.UNFINISHED, "at least one done is needed"
    for misplaced in ([*records, records[-2]], [*records[:-4], records[-3], records[-4]]):
        assert report_of(misplaced).status is Status.CORRUPT

    world.crash(1)
    world.start(1)
    assert world.run().report(1) == report, "and resuming logs no notice twice"


def test_under_protocol_1_they_do_and_the_report_says_so():
    report = both_losers_leave(1).report(1)
    assert (report.status, report.unconfirmed_winner_seat) == (Status.UNFINISHED, 1)
    assert "protocol 1" in explain(report)[-1]


@pytest.mark.parametrize(
    ("notice", "excuses"),
    [
        (lambda n: (n, [n, []], None), True),
        (lambda n: (n - 1, [n, [[n - 2, 0]]], None), True),
        (lambda n: (n, [n + 1, []], None), False),
        (lambda n: (n, [n, []], bytes(32)), False),
        (lambda n: (n - 1, [n, [[n - 1, 0]]], None), False),
    ],
    ids=["at the end", "an old vote", "starts later", "another chain", "left in mid-vote"],
)
def test_which_notices_excuse_a_signature(notice, excuses):
    world = World(SHORT_GRACE, 3)
    for person in (1, 2):
        withhold_done(world.nodes[person])
    table = world.run(until=lambda: world.nodes[0].table.ended).nodes[0].table
    step, body, previous = notice(table.step.number)
    world.whisper(1, 0, world.forge(1, MessageKind.LEAVE, table.steps[step], body, previous))
    report = world.run().report(0)
    assert (report.status is Status.FINISHED, report.unsigned) == (
        excuses,
        (2,) if excuses else (1, 2),
    )


@every_protocol
@pytest.mark.parametrize(("start", "previous"), [(10**9, None), (0, bytes(32))])
def test_a_notice_that_cannot_bite_forces_no_throw_and_shows_nobody_as_gone(
    protocol, start, previous
):
    world = World(Terms("terrible", turn_clock=0), 2, style=PlayStyle(), protocol=protocol)
    ada = world.nodes[0]
    world.run(until=lambda: ada.local_seats.ask(world.now))
    step = ada.table.step
    world.crash(1)
    world.act(
        0,
        lambda n: n.replica.take(
            world.forge(1, MessageKind.LEAVE, step, [start or step.number, []], previous)
        ),
    )
    world.run(limit=world.now + 5)
    assert 1 in ada.table.notices and not step.move(0) and scene_of(ada).ask
    assert scene_of(ada).players[1].presence is not Presence.LEFT


def duel_at_the_losers_last_word(protocol=PROTOCOL):
    def duel():
        bot = bot_for("terrible", "normal", Random(0))
        return World(Terms("terrible"), 2, bot=lambda level: bot, protocol=protocol)

    played = duel().run()
    winner = played.report(0).winner_seat
    last = max(step.number for step in played.nodes[0].table.steps if 1 - winner in step.speakers)
    world = duel()
    node = world.nodes[1 - winner]
    hush(node, lambda: node.table.step.number >= last)
    world.run(until=lambda: all(n.table.step.number == last for n in world.nodes.values()))
    return world, winner, 1 - winner


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_duellist_who_leaves_or_signs_evidence_still_loses(protocol):
    world, winner, loser = duel_at_the_losers_last_word(protocol)
    world.act(loser, lambda node: node.leave())
    assert world.run().report(winner).winner_seat == winner

    world, winner, loser = duel_at_the_losers_last_word(protocol)
    for start in (10**8, 10**9):
        notice = world.forge(loser, MessageKind.LEAVE, world.nodes[0].table.step, [start, []])
        world.whisper(loser, winner, notice)
    report = world.run().report(winner)
    assert (report.status, report.winner_seat) == (Status.CHEATING, winner)
    assert ending_words(scene_of(world.nodes[winner]))[0] == "You win!"
    assert not any(message.kind is MessageKind.DONE for message in world.sent.values())


@pytest.mark.parametrize("protocol", [2, 3])
def test_limit_a_duellist_who_goes_silent_avoids_a_proven_loss_though_not_a_debt(protocol):
    world, winner, loser = duel_at_the_losers_last_word(protocol)
    world.crash(loser)
    world.run(until=lambda: world.nodes[winner].dilemma)
    world.act(winner, lambda node: node.decide(Decision.STOP))
    report = world.run().report(winner)
    assert (report.status, report.winner) == (Status.UNFINISHED, None)
    assert report.owed_by_seat == (loser if protocol == 3 else None)


@pytest.mark.parametrize(("people", "holdouts"), [(2, 1), (3, 1), (3, 2), (4, 2), (4, 3)])
def test_withholding_done_takes_more_than_half_and_the_report_names_them(people, holdouts):
    winner = World(SHORT_GRACE, people, 1).run().report(0).winner_seat
    world = World(SHORT_GRACE, people, 1)
    losers = [person for person in world.people if person != winner][:holdouts]
    for loser in losers:
        withhold_done(world.nodes[loser])
    report = world.run().report(winner)
    assert report.unsigned == tuple(losers)
    if 2 * holdouts <= people:
        assert (report.winner_seat, report.unconfirmed_winner_seat) == (winner, None)
    else:
        assert (report.winner_seat, report.unconfirmed_winner_seat) == (None, winner)
        assert f"{report.names[winner]}'s win" in report.problem
        assert all(report.names[loser] in report.problem for loser in losers)


def test_limit_evidence_by_someone_who_has_left_spoils_the_game():
    world = at_turn_of(3, 4)
    world.act(3, lambda node: node.leave())
    world.run(until=lambda: world.nodes[0].table.removals)
    world.whisper(1, 0, world.forge(3, MessageKind.LEAVE, world.nodes[0].table.step, [10**9, []]))
    report = world.run().report(0)
    assert (report.status, report.winner, [c.seat for c in report.cheats]) == (
        Status.CHEATING,
        None,
        [3],
    )


def written_without_ada(protocol=PROTOCOL, notice=None):
    """Ben and Cy, by themselves, vote Ada out at step 0. Then Cy leaves."""
    fork = Solitaire(Terms("tiny"), 3, protocol=protocol)
    if notice:
        fork.table.admit(notice)
    fork.remove(0)
    fork.table.admit(fork.sign(2, [1, [[0, 0]]], MessageKind.LEAVE))
    return fork.finish()


def test_limit_a_majority_can_write_a_second_log_but_it_counts_against_nobody_who_never_moved():
    report = written_without_ada().report()
    assert (report.status, report.winner, report.never_moved) == (Status.FINISHED, "Ben", (0,))
    assert "It does not count against Ada, who signed no move." in explain(report)
    assert PastGame(None, report, 0).result == "unplayed" and not totals(
        [PastGame(None, report, 0)]
    )
    assert [rival.name for rival in totals([PastGame(None, report, 1)])] == ["Cy"]


def test_a_win_over_someone_who_only_signed_the_charter_scores_nothing():
    world = World(Terms("tiny"), 2)
    world.crash(1)
    notice = world.forge(1, MessageKind.LEAVE, world.nodes[0].table.step, [0, []])
    world.act(0, lambda node: node.replica.take(notice))
    scene = scene_of(world.run().nodes[0])
    assert (scene.ending.report.winner, scene.players[0].wins) == ("Ada", 0)


@every_protocol
def test_signing_two_results_is_evidence_from_protocol_2_on(protocol):
    real = Solitaire(Terms("tiny"), 3, protocol=protocol).finish()
    fork = written_without_ada(protocol)
    dones = (real.table.step.done(1), fork.table.step.done(1))
    assert bool(conflict(real.signed.charter, *dones)) == (protocol > 1)
    report = report_of([*real.records, log.record_of("evidence", dones)])
    assert report.status is (Status.CHEATING if protocol > 1 else Status.CORRUPT)
    real.table.steps[0].record = ()  # leave the two signatures to tell
    assert (
        "Ben signed off the game twice" in comparison_in_words(compare(real.table, fork.table))
    ) == (protocol > 1)


def test_a_second_result_is_caught_live():
    world = World(Terms("tiny"), 3).run()
    second = world.forge(1, MessageKind.DONE, world.nodes[0].table.steps[2], [], bytes(32))
    world.whisper(1, 0, second)
    world.run(limit=world.now + 1, until=lambda: False)
    assert [cheat.seat for cheat in world.report(0).cheats] == [1]


def test_a_seat_signs_one_result_whatever_the_chain():
    world = World(Terms("tiny"), 3).run(until=lambda: False, limit=0.1)
    node = world.nodes[0]
    elsewhere = world.forge(0, MessageKind.DONE, node.table.steps[0], [], bytes(32))
    node.replica._remember(elsewhere, ())
    world.run()
    assert node.table.ended and [m for m in node.replica.signed if m.kind is MessageKind.DONE] == [
        elsewhere
    ]


@every_protocol
@pytest.mark.parametrize(
    ("step", "start", "reason"), [(0, 0, "left"), (0, 5, "silent"), (3, 3, "silent")]
)
def test_a_notice_from_elsewhere_proves_no_leaving_on_a_fork(protocol, step, start, reason):
    real = Solitaire(Terms("tiny"), 3, protocol=protocol).finish()
    notice = real.sign(0, [start, []], MessageKind.LEAVE, real.table.steps[step])
    assert removed(written_without_ada(protocol, notice).report())[0] == (0, reason)


@every_protocol
def test_leaving_again_after_a_crash_signs_no_second_notice(protocol):
    world = at_turn_of(1, 3, protocol=protocol)
    world.act(0, lambda node: node.leave())
    world.run(limit=world.now + 2)
    world.crash(0)
    world.start(0)
    world.act(0, lambda node: node.leave())
    assert sum(message.kind is MessageKind.LEAVE for message in world.nodes[0].replica.signed) == 1
    assert (world.run().report(1).status, world.nodes[0].over) == (Status.FINISHED, EndReason.LEFT)


def test_limit_of_two_people_the_one_who_is_cut_off_records_the_result_of_their_last_move():
    world = World(Terms("tiny"), 2, style=SLOW)
    world.run(until=lambda: any(node.table.ended for node in world.nodes.values()))
    first = next(person for person, node in world.nodes.items() if node.table.ended)
    world.partition([first])
    world.run()
    assert [world.report(p).status for p in (first, 1 - first)] == [
        Status.FINISHED,
        Status.UNFINISHED,
    ]


def test_limit_a_two_faced_player_can_give_two_who_are_cut_off_different_winners():
    """Ada's last move reaches only Cy, who signs her result and also helps Ben to vote her out."""

    def before_the_last_step():
        play = Solitaire(Terms("tiny"), 3, seed=1)
        play.bot.choose = lambda view: view.moves()[0]
        return play.until(lambda table: table.play.game.turns == 6)

    adas = before_the_last_step().finish(signers=[0, 2]).report()
    bens = before_the_last_step()
    last = bens.table.step.number
    bens.remove(0)
    assert (adas.status, adas.winner, adas.steps) == (Status.FINISHED, "Ada", last + 1)
    assert (bens.finish(signers=[1]).report().status, bens.report().winner) == (
        Status.FINISHED,
        "Ben",
    )


@pytest.mark.parametrize("signs", [True, False])
def test_a_false_seal_is_audited_by_its_makers_key_alone_and_limit_not_without_it(signs):
    world = table_for("boo, never shouting", 0, people=3)
    assert not let_cheat(world, lambda m: m.topic == "play" and false_seal(m))
    withhold_done(world.nodes[2 if signs else 1])
    assert [cheat.seat for cheat in world.run().report(0).cheats] == [1] * signs
