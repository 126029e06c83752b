"""What the logs that dishonest players can write do to everyone's score."""

from dataclasses import replace
from random import Random

import pytest

from netcore.codec import decode, encode
from netcore.room import game_logs, judging
from netcore.room.log_summary import LogStage, LogSummary
from netcore.room.plan import Format, Plan, PlannedBot
from netcore.room.result import GameResult, ResultState
from netcore.table.charter import ROOM_ID_SIZE
from netcore.table.messages import MessageKind
from netcore.table.terms import Terms
from tests.room.test_room import play_one
from tests.support.bots import bot_for
from tests.support.forgery import Forgery
from tests.support.full_sim import FullSim
from tests.support.room_sim import BOO, DUEL, RoomSim
from tests.support.summaries import pretended, summary_of
from tests.support.tables import make_charter
from tests.support.world import World

SHORT = replace(BOO, options={**BOO.options, "length": "short"})
BOTS = (PlannedBot("Moth", "normal"), PlannedBot("Newt", "normal"))


def played(sim, charter, wanted, **how):
    """The first table whose winner's seat is as wanted."""
    tables = (sim.table(charter, seed, **how).run(limit=50_000) for seed in range(40))
    return next(table for table in tables if wanted(table.nodes[0].table.play.game.outcome.winner))


def turn_of(table, seat, after=9):
    steps = table.nodes[seat].table.steps[after:]
    return next(step.number for step in steps if step.speakers == (seat,))


def hand_over(sim, forger, forgery, *victims):
    forger.offer(forgery.summary(), victims)
    sim.run(3)


def test_a_losing_host_who_has_her_bot_stop_the_game_takes_the_loss_herself():
    sim = FullSim(Plan(SHORT, bots=BOTS[:1]))
    _, ben, cy = sim.gather(3)
    table = sim.table(sim.begin(ben, cy))
    table.run(until=lambda: table.nodes[1].table.step.number > 30)
    step = table.nodes[1].table.step
    pair = [table.forge(3, MessageKind.MOVE, step, body).wire() for body in ("this", "that")]
    table.carry(0, 1, ["evidence", pair])
    table.run(until=lambda: table.nodes[1].over)
    sim.get_up(ben, table, 1)
    assert cy.rows == {"Ada": (0, 1, 0)}


def test_junk_logs_from_a_losing_host_do_not_crowd_out_the_true_one():
    sim = FullSim(Plan(SHORT, bots=BOTS))
    ada, ben, cy = sim.gather(3)
    table = played(sim, sim.begin(ben), lambda seat: seat == 1)
    step = turn_of(table, 1)
    for seats in ((2,), (3,), (2, 3), (0,), (0, 2)):  # sent while the game is still going on
        hand_over(
            sim, ada, Forgery(table, [0], step).vote_the_others_out().confess(*seats), ben, cy
        )
    sim.get_up(ben, table, 1)
    assert ben.rows["Ben"] == cy.rows["Ben"] == (1, 0, 0) and cy.rows["Ada"] == (0, 1, 0)


def test_a_guest_who_lost_to_a_bot_cannot_wipe_the_game_from_the_score():
    sim = FullSim(Plan(SHORT, bots=BOTS))
    ada, ben, cy = sim.gather(3)
    table = played(sim, sim.begin(ben), lambda seat: seat >= 2)
    sim.get_up(ada, table, 0)
    before = ada.rows
    hand_over(sim, ben, Forgery(table, [1], 10).confess(), ada, cy)
    assert ada.rows == cy.rows == before and before["Ben"] == (0, 1, 0)


def duel_with_a_missed_win(sim, charter):
    """The table, its loser's seat, and the log in which he plays one of his turns better."""
    best = bot_for("terrible", "normal", Random(0))
    for seed in range(13, 60):  # the first is known to have one
        table = sim.table(charter, seed, "easy").run(limit=50_000)
        real = table.nodes[0].table
        if (winner := real.play.game.outcome.winner) is not None:
            last = max(step.number for step in real.steps if step.speakers == (1 - winner,))
            while real.steps[last - 1].speakers == (1 - winner,):
                last -= 1
            forgery = Forgery(table, [1 - winner], last).play_on(bot=best)
            if forgery.table.ended and forgery.table.play.game.outcome.winner == 1 - winner:
                return table, 1 - winner, forgery
    raise AssertionError("no game had a missed win")


@pytest.mark.parametrize("forged_first", [False, True])
def test_a_duellist_who_missed_a_win_cannot_take_the_move_back_after_losing(forged_first):
    sim = FullSim(Plan(DUEL))
    *people, cy = sim.gather(3)
    table, seat, forgery = duel_with_a_missed_win(sim, sim.begin(people[1]))
    loser, winner = people[seat], people[1 - seat]
    if forged_first:
        hand_over(sim, loser, forgery, winner, cy)
        assert cy.rows[loser.name] == (1, 0, 0), "until an honest log arrives"
    sim.get_up(winner, table, 1 - seat)
    hand_over(sim, loser, forgery, winner, cy)
    assert winner.rows == cy.rows == {winner.name: (1, 0, 0), loser.name: (0, 1, 0)}


def voted_out_afterwards(table, winner):
    """The two losers vote the winner out, and then one of them leaves."""
    one, other = (seat for seat in range(3) if seat != winner)
    forgery = Forgery(table, [one, other], step := turn_of(table, winner)).vote_the_others_out()
    return forgery.say(other, MessageKind.LEAVE, [step + 1, [[step, 0]]]).play_on()


def test_two_losers_cannot_wipe_a_finished_game_from_anyones_score():
    sim = FullSim(Plan(SHORT))
    *people, dot = sim.gather(4)
    table = played(sim, sim.begin(*people[1:]), lambda seat: seat is not None)
    seat = table.nodes[0].table.play.game.outcome.winner
    winner, forgery = people[seat], voted_out_afterwards(table, seat)
    sim.get_up(winner, table, seat)
    before = winner.rows
    assert forgery.summary().stage is LogStage.FINISHED and before[winner.name] == (1, 0, 0)
    hand_over(sim, people[seat - 1], forgery, winner, dot)
    assert winner.rows == dot.rows == before


def test_a_host_who_is_behind_cannot_keep_her_losses_out_of_the_score():
    sim = RoomSim()
    ada, ben, cy = sim.gather(3)
    hand_in = ada.hand_in
    ada.hand_in = lambda log: log.winner == 0 and hand_in(log)
    for winner in (1, 0, 1, 1):
        sim.choose_winner = lambda charter, winner=winner: winner
        play_one(sim, ben)
    assert ben.rows == cy.rows == {"Ben": (3, 1, 0), "Ada": (1, 3, 0)}
    (rival,) = ben.scoreboard.rivals
    assert (rival.name, rival.games, rival.won, rival.lost, cy.scoreboard.rivals) == (
        "Ada",
        4,
        3,
        1,
        (),
    )


def test_a_loser_cannot_hide_his_game_behind_a_twin_id():
    sim = FullSim(Plan(DUEL))
    ada, ben, cy = sim.gather(3)
    table = played(sim, charter := sim.begin(ben), lambda seat: seat == 0)
    ben.offer(summary_of(table.logs[1].read()), [cy], game=charter.game_id[:8] + bytes(24))
    sim.run(3)
    assert not cy.rows
    sim.get_up(ada, table, 0)
    assert cy.rows["Ada"] == (1, 0, 0)


def test_wins_against_bots_alone_do_not_count_in_a_room():
    sim = RoomSim(plan=Plan(BOO, bots=(PlannedBot("Moth", "easy"),)))
    ada, ben = sim.gather(2)
    sim.choose_winner = lambda charter: 0
    assert play_one(sim) == ["Ada", "Moth"] and ada.rows == ben.rows == {}
    play_one(sim, ben)
    assert ben.rows == {"Ada": (1, 0, 0), "Ben": (0, 1, 0), "Moth": (0, 1, 0)}


def test_two_seats_of_one_identity_are_one_member():
    sim = RoomSim(plan=Plan(BOO))
    ada, ben = sim.gather(2)
    twin = sim.join(identity=ada.identity)
    sim.run(3)
    sim.choose_winner = lambda charter: len(charter.places) - 1
    play_one(sim, twin)
    assert ben.rows == {}
    play_one(sim, ben, twin)
    assert ben.rows == {twin.name: (1, 0, 0), "Ben": (0, 1, 0)}


def test_removing_someone_changes_no_result():
    sim = RoomSim()
    ada, ben = sim.gather(2)
    sim.choose_winner = lambda charter: 1
    play_one(sim, ben)
    ada.act(lambda room: room.admissions.remove(ben.key))
    cy = sim.join()
    sim.run(5)
    assert ada.rows == cy.rows == {"Ben": (1, 0, 0), "Ada": (0, 1, 0)}


@pytest.mark.parametrize("trick", ["another room's", "no room's", "others' game", None])
def test_a_log_counts_only_in_its_own_room_and_from_one_of_its_players(trick):
    sim = FullSim(Plan(DUEL))
    ada, ben, cy, dot = sim.gather(4)
    charter = sim.begin(ben)
    room = {"another room's": bytes(16), "no room's": None}.get(trick, sim.id)
    (cy if trick == "others' game" else ada).offer(pretended(replace(charter, room=room), 0), [dot])
    sim.run(3)
    assert bool(dot.rows) == (trick is None)


def test_a_player_cannot_take_a_finished_log_back():
    sim = FullSim(Plan(SHORT, bots=BOTS[:1]))
    _, ben, cy = sim.gather(3)
    table = played(sim, sim.begin(ben), lambda seat: seat == 2)
    sim.get_up(ben, table, 1)
    before = cy.rows
    for forgery in (Forgery(table, [1], 12), Forgery(table, [1], 12).confess()):
        hand_over(sim, ben, forgery, cy)
        assert cy.rows == before and before["Moth"] == (1, 0, 0)


def test_a_losers_own_log_does_not_turn_a_finished_duel_of_a_series_into_a_replay():
    sim = FullSim(Plan(DUEL, Format.parse("first-to:1")))
    ada, ben = sim.gather(2)
    table = played(sim, sim.begin(ada, ben), lambda seat: seat == 0)
    hand_over(sim, ben, Forgery(table, [1], turn_of(table, 0)).vote_the_others_out().confess(), ada)
    sim.get_up(ada, table, 0)
    assert ada.progress.is_complete and ada.standings[0] == ("Ada", 1, 1)
    assert sim.charters[0].series_game.series == ada.room.agenda.series.id


# The rule by itself, on a very short game


def tiny(people, seed=0):
    return World(Terms("tiny", grace=20), people, seed)


def by_player(table, *logs):
    """Each log with the seat of the player who gives it."""
    places = table.signed.charter.places
    return {places[seat].member.fingerprint: log for seat, log in logs}


def outcomes(result):
    return [entry.outcome.value for entry in result.entries]


def own(table, seat):
    return seat, summary_of(table.logs[seat].read())


def test_being_voted_out_of_a_game_that_finishes_is_a_loss_and_never_moving_is_none():
    for steps, outcome in ((6, "silent"), (0, "none")):
        table = tiny(3)
        table.run(until=lambda table=table, steps=steps: table.nodes[2].table.step.number >= steps)
        table.crash(2)
        result = judging.judge(by_player(table, own(table.run(), 0)), "a bystander")
        assert result.state is ResultState.DECIDED and sorted(outcomes(result)[:2]) == [
            "lost",
            "won",
        ]
        assert outcomes(result)[2] == outcome


def test_a_first_move_that_never_reached_the_table_is_no_loss_in_anyones_score():
    table = tiny(3).run()
    true = Forgery(table, [1, 2], 0).vote_the_others_out().play_on().summary()
    unheard = replace(Forgery(table, [0], 1).summary(), moves=b"")  # so nobody has moved twice
    assert 0 in unheard.moved - true.moved
    logs = by_player(table, (0, unheard), (1, true))
    assert {outcomes(judging.judge(logs, viewer))[0] for viewer in (*logs, "a bystander")} == {
        "none"
    }


def test_a_table_that_has_lost_its_majority_counts_for_nobody():
    table = tiny(4)
    table.run(until=lambda: table.nodes[0].table.step.number > 6)
    for gone in (2, 3):
        table.crash(gone)
    table.act(0, lambda node: node.leave())
    result = judging.judge(by_player(table, own(table.run(), 0), own(table, 1)), "a bystander")
    assert (result.state, set(outcomes(result))) == (ResultState.UNFINISHED, {"none"})


def test_two_results_with_no_proof_of_who_made_them_are_disputed():
    signed, _ = make_charter(Random(0), Terms("tiny"), 3)
    first = pretended(signed.charter, 0)
    logs = {first.seats[0].fingerprint: first, first.seats[1].fingerprint: replace(first, winner=1)}
    assert judging.judge(logs, "a bystander").state is ResultState.DISPUTED
    assert outcomes(judging.judge(logs, first.seats[1].fingerprint)) == ["lost", "won", "lost"]


def test_a_winner_who_signs_on_two_branches_loses_and_no_other_row_changes():
    table = tiny(3, seed=1).run()
    _, real = own(table, 0)
    loser = next(each for each in range(3) if each != real.winner)
    fork = Forgery(table, [real.winner], turn_of(table, real.winner, 3)).play_on(Random(5))
    before = outcomes(judging.judge(by_player(table, (loser, real)), "a bystander"))
    logs = by_player(table, (loser, real), (real.winner, fork.summary()))
    after = outcomes(judging.judge(logs, "a bystander"))
    assert after == ["cheated" if outcome == "won" else outcome for outcome in before] != before
    assert outcomes(judging.judge(logs, real.seats[loser].fingerprint)) == before, "my own is final"


def test_moves_in_an_abandoned_log_do_not_make_a_game_count():
    table = tiny(2).run()
    alone = Forgery(table, [1], 1).vote_the_others_out().summary()
    unplayed = Forgery(table, [0], 0).summary()
    assert (
        alone.moved and not judging.judge(by_player(table, (0, unplayed), (1, alone)), "").players
    )


def test_a_result_that_only_cheats_have_signed_disputes_no_other():
    true = pretended(make_charter(Random(0), Terms("tiny"), 4)[0].charter, 0)
    forged = replace(true, winner=1, signers=frozenset({1, 2}))
    logs = {true.seats[0].fingerprint: true, true.seats[3].fingerprint: forged}
    assert judging.judge(logs, "a bystander", convicted=frozenset({1, 2})).winner == 0


def test_a_leaver_cannot_turn_a_loss_into_silence_by_leaving_the_notice_out():
    true = pretended(make_charter(Random(0), Terms("tiny"), 3)[0].charter, 0)
    true = replace(true, staying=frozenset({0, 1}))
    for salt in range(8):  # the logs' hashes fall either way
        pair = [
            replace(true, chain=bytes([salt]) * 16, voted_out=frozenset(out)) for out in ((), (2,))
        ]
        logs = {true.seats[seat].fingerprint: log for seat, log in zip((0, 2), pair, strict=True)}
        assert outcomes(judging.judge(logs, "a bystander")) == ["won", "lost", "lost"]


def test_a_leaver_cannot_cancel_a_debt_with_a_branch_that_nobody_is_still_on():
    table = World(Terms("tiny"), 4, 0, room=bytes(ROOM_ID_SIZE)).run()

    def at_the_turn_of_seat_1():
        branch = Forgery(table, range(4), step := turn_of(table, 0, 0))
        branch.say(3, MessageKind.LEAVE, [step, []])
        while branch.table.step.speakers != (1,):
            branch.move().close()
        return branch

    true, stale = at_the_turn_of_seat_1(), at_the_turn_of_seat_1().move().close()
    for voter in (0, 2):
        true.say(voter, MessageKind.VOTE, [0, [1]])
    true.close().move().close().move().close()
    alone = judging.judge(by_player(table, (2, true.summary())), "a bystander")
    assert alone.state is ResultState.OWED and stale.summary().parts_from(true.summary())
    logs = by_player(table, (2, true.summary()), (3, stale.summary()))
    assert judging.judge(logs, "a bystander") == alone


def test_a_summary_survives_saving():
    table = tiny(3).run()
    summary = own(table, 1)[1]
    assert LogSummary.read(decode(encode(summary.wire()))) == summary == own(table, 2)[1]
    assert LogSummary.of(table.nodes[0].table).wire() == summary.wire()


def own_result_is_not_final(patch):
    honest = judging.judge
    patch.setattr(judging, "judge", lambda logs, me, *more: honest(logs, "nobody", *more))


@pytest.mark.parametrize(
    ("fault", "test"),
    [
        (
            own_result_is_not_final,
            test_a_winner_who_signs_on_two_branches_loses_and_no_other_row_changes,
        ),
        (
            lambda patch: patch.setattr(LogSummary, "forkers", lambda *_: frozenset()),
            test_two_losers_cannot_wipe_a_finished_game_from_anyones_score,
        ),
        (
            lambda patch: patch.setattr(game_logs, "_replaces", lambda *_: True),
            test_a_player_cannot_take_a_finished_log_back,
        ),
        (
            lambda patch: patch.setattr(GameResult, "is_between", lambda *_: True),
            test_wins_against_bots_alone_do_not_count_in_a_room,
        ),
    ],
    ids=["own result", "forks", "one log a player", "members"],
)
def test_a_fault_that_is_put_back_is_noticed(monkeypatch, fault, test):
    fault(monkeypatch)
    with pytest.raises((AssertionError, KeyError)):
        test()
