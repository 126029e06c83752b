from dataclasses import replace

import pytest

from netcore.client.own_log import OwnLogs
from netcore.node.attendance import Attendance
from netcore.node.local_seats import LocalSeats
from netcore.node.replica import Replica
from netcore.node.voting import Voter
from netcore.room import game_logs, judging
from netcore.room.log_summary import LogStage, LogSummary
from netcore.table.play import Play
from netcore.table.terms import Terms
from tests.support import schedules
from tests.support.rogues import ENDINGS, TRICKS
from tests.support.world import World

# `make soak` runs thousands.
SEEDS = [*range(10), 14, 15, 16, 17, 18, 19, 22, 24, 27, 31, 36, 45]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_troubled_table_keeps_its_promises(seed):
    assert schedules.check(seed)


def test_the_seeds_cover_each_outage_protocol_and_trick(fast):
    made = [schedules.Schedule(seed) for seed in SEEDS]
    assert {(each.outage, bool(each.cheats.people)) for each in made} == set(schedules.KINDS)
    assert {each.world.signed.charter.protocol for each in made} == set(schedules.PROTOCOLS)
    cheats = [each.cheats for each in made if each.cheats.people]
    assert {trick.__name__ for each in cheats for trick in each._tricks} == set(TRICKS)
    assert {each._ending for each in cheats} == set(ENDINGS)


def pass_on_a_last_card(patch):
    honest = LocalSeats._automatic_pass
    patch.setattr(
        LocalSeats,
        "_automatic_pass",
        lambda self, seat, prompt: honest(self, seat, replace(prompt, decisive=False)),
    )


def count_our_own_outage(patch):
    patch.setattr(Attendance, "excuse", lambda *_: None)


def never_widen_a_vote(patch):
    patch.setattr(Voter, "_widened", lambda *_: frozenset())


def drop_a_shout_with_whoever_is_removed(patch):
    patch.setattr(Play, "_close_race", lambda *_: None)


def judge_our_own_result_like_any_other(patch):
    patch.setattr(game_logs, "judge", lambda logs, me, *rest: judging.judge(logs, "", *rest))


def convict_nobody_of_a_fork(patch):
    patch.setattr(LogSummary, "forkers", lambda *_: frozenset())


def heed_an_abandoned_log(patch):
    honest = judging._is_heeded
    patch.setattr(
        judging,
        "_is_heeded",
        lambda player, log, cheats: honest(player, replace(log, stage=LogStage.OPEN), cheats),
    )


def ignore_debts(patch):
    honest = LogSummary.of
    patch.setattr(LogSummary, "of", lambda table: replace(honest(table), owing=frozenset()))


def offer_a_log_without_its_open_step(patch):
    honest = OwnLogs.latest

    def latest(self, node):
        with patch.context() as meanwhile:
            meanwhile.setattr(Replica, "flush", lambda *_: None)
            meanwhile.setattr(Replica, "log_open_step", lambda _: None)
            return honest(self, node)

    patch.setattr(OwnLogs, "latest", latest)


@pytest.mark.parametrize(
    ("fault", "first_seed", "complaint"),
    [
        (pass_on_a_last_card, 54, "was made for"),
        (drop_a_shout_with_whoever_is_removed, 54, "a shout was dropped"),
        (count_our_own_outage, 2, "came back in time"),
        (never_widen_a_vote, 83, "could not go on"),
        (judge_our_own_result_like_any_other, 4, "own log did not stand"),
        (convict_nobody_of_a_fork, 34, "fork went unpunished"),
        (heed_an_abandoned_log, 24, "an honest person lost|walked out|one person changed"),
        (ignore_debts, 14, "neither lost nor owes"),
        (offer_a_log_without_its_open_step, 144, "not as it was offered"),
    ],
)
def test_the_simulation_catches_a_fault_that_is_put_back(monkeypatch, fault, first_seed, complaint):
    """The first seed is known to show it. If that changes, the next of the same kind are tried."""
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(first_seed, 2_000, len(schedules.KINDS)):
            schedules.check(seed)


def test_the_simulation_catches_a_journal_that_is_not_durable():
    def signs_twice(seed):
        world = World(Terms("tiny"), 3, seed)
        for disk in (*world.journals.values(), *world.logs.values()):
            disk.ignores_sync = True
        for person in world.people:
            world.at(0.005, world.crash, person)
            world.at(1, world.start, person)
        return world.run(limit=1.3, until=lambda: world.signed_twice).signed_twice

    assert any(map(signs_twice, range(10)))
