import pytest

from tests.support import schedules


@pytest.mark.parametrize("seed", [*range(48), 505])
def test_a_troubled_table_keeps_its_promises(seed):
    assert schedules.check(seed)


def test_the_simulation_catches_a_journal_that_is_not_durable():
    def signs_twice(seed):
        world = schedules.troubled_world(seed, harsh=False)
        for disk in (*world.journals.values(), *world.logs.values()):
            disk.ignores_sync = True
        for person in world.people:
            world.at(1, world.crash, person)
            world.at(2, world.start, person)
        try:
            world.run(limit=10, until=lambda: world.signed_twice)
        except KeyError:  # it forgot a secret that it still needs
            return False
        return world.signed_twice

    assert any(map(signs_twice, range(1, 10)))
