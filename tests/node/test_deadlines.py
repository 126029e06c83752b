"""A node that is woken only at its deadline misses nothing."""

import os
from collections import Counter
from dataclasses import replace

import pytest

from netcore.node.attendance import Attendance
from netcore.node.gossip import TableGossip
from netcore.node.local_seats import LocalSeats, PlayStyle
from netcore.table.terms import Terms
from tests.node.test_tricks import scene_of
from tests.support import schedules
from tests.support.world import TICK, World

pytestmark = pytest.mark.usefixtures("fast")


class Punctual(World):
    """Wakes each node when it asks. The ticks in between only check that nothing was due."""

    def __init__(self, *arguments, **how):
        self.due, self.alarms, self.frames = {}, Counter(), 0
        super().__init__(*arguments, **how)

    def act(self, person, job):
        super().act(person, job)
        if (node := self.nodes.get(person)) and person not in self.asleep:
            self.due[person] = node.deadline()
            self.at(self.due[person], self._ring, person)

    def carry(self, *arguments):
        self.frames += 1
        super().carry(*arguments)

    def _ring(self, person):
        if self.due.get(person) == self.now:
            self.alarms[person] += 1
            self.act(person, lambda node: None)

    def _relink(self):
        super()._relink()
        self.due.clear()  # each has had a command

    def _tick(self):
        for person, node in list(self.nodes.items()):
            if self.due.get(person, 0) <= self.now:
                self.act(person, lambda node: None)
            elif person not in self.asleep:
                before = self._look(node)
                assert (node.work(), self._look(node)) == (False, before), "it overslept"
        self.at(self.now + TICK, self._tick)

    def _look(self, node):
        scene = scene_of(node)
        return self.frames, node.settled, replace(scene, view=None)


def honest_seeds(below):
    return [seed for seed in range(below) if not schedules.KINDS[seed % len(schedules.KINDS)][1]]


# Each outage, game and protocol. `make soak` adds all those below DEADLINE_SEEDS.
SEEDS = {0, 1, 3, 11, 22, 32, 50, 52, 711, *honest_seeds(int(os.environ.get("DEADLINE_SEEDS", 0)))}


@pytest.mark.parametrize("seed", sorted(SEEDS))
def test_nothing_falls_due_before_the_deadline(monkeypatch, seed):
    monkeypatch.setattr(schedules, "World", Punctual)
    assert schedules.check(seed)


@pytest.mark.parametrize("part", [Attendance, TableGossip, LocalSeats])
def test_a_part_that_keeps_its_moments_to_itself_is_caught(monkeypatch, part):
    monkeypatch.setattr(schedules, "World", Punctual)
    monkeypatch.setattr(part, "moments", lambda *_: ())
    with pytest.raises(AssertionError, match="overslept"):
        for seed in honest_seeds(60):
            schedules.check(seed)


@pytest.mark.parametrize(("people", "bots"), [(1, 3), (4, 0)])
def test_an_idle_table_asks_to_be_woken_once_a_second(people, bots):
    world = Punctual(Terms("tiny", turn_clock=0), people, bots=bots, style=PlayStyle())
    world.run(limit=10, until=lambda: False).alarms.clear()
    world.run(limit=70, until=lambda: False)
    assert list(world.alarms.values()) == pytest.approx([60] * people, abs=1)
