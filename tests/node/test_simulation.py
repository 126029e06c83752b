from dataclasses import replace

import pytest

from netcore.node.attendance import Attendance
from netcore.node.pilots import Pilots
from netcore.table.table import Table
from netcore.table.terms import Terms
from tests.support import schedules
from tests.support.world import World


@pytest.mark.parametrize("seed", [*range(50), 1989, 7029])
def test_a_troubled_table_keeps_its_promises(seed):
    assert schedules.check(seed)


def pass_on_a_last_card(patch):
    honest = Pilots._goes_without_saying
    patch.setattr(
        Pilots,
        "_goes_without_saying",
        lambda self, seat, prompt: honest(self, seat, replace(prompt, decisive=False)),
    )


def heed_any_notice(patch):
    patch.setattr(Table, "leaving", property(lambda table: set(table.notices)))


def count_our_own_outage(patch):
    patch.setattr(Attendance, "excuse", lambda *_: None)


def vote_without_hearing_the_others(patch):
    patch.setattr(Attendance, "voters_are_awake", lambda *_: True)


@pytest.mark.parametrize(
    ("fault", "kinds", "complaint"),
    [
        (pass_on_a_last_card, (4, 5), "was made for"),
        (heed_any_notice, (4, 5), "was made for"),
        (count_our_own_outage, (2,), "came back in time"),
        (vote_without_hearing_the_others, (3,), "could not go on"),
    ],
)
def test_the_simulation_catches_a_fault_that_is_put_back(monkeypatch, fault, kinds, complaint):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(300):
            if seed % len(schedules.KINDS) in kinds:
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
