"""Seeded schedules of trouble. For a long run: python -m tests.support.schedules COUNT"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

from netcore.node.pilots import Style
from netcore.node.scenes import Decision
from netcore.record.report import Status
from netcore.table.terms import Terms
from tests.support.world import Weather, World

GRACE = 20
TROUBLE = 12  # all mild trouble is over by then, well within the grace time
LONGEST = 400


def troubled_world(seed, *, harsh):
    """In a mild schedule everything heals in time. In a harsh one, people may be gone for good."""
    rng = Random(f"schedule {seed}")
    terms = Terms("tiny", {"cards": "yes" if seed % 10 == 0 else "no"}, 1, 5, GRACE)
    weather = Weather((0.005, rng.choice([0.02, 0.3, 1.5])), rng.choice([0, 0.05, 0.25]), 0.1)
    style = Style(auto="any", auto_delay=rng.uniform(0.3, 2), pauses=False)
    people = rng.randint(2, 5)
    world = World(terms, people, seed, bots=rng.randint(0, 1), weather=weather, style=style)
    world.expected_back = 0
    for _ in range(rng.randint(1, 5)):
        # Harsh trouble often strikes just as the grace time after earlier trouble runs out.
        start = rng.uniform(0, TROUBLE / 2) + (rng.choice([0, 0, GRACE]) if harsh else 0)
        length = rng.choice([1, GRACE, GRACE, 3 * GRACE]) if harsh else 0
        end = start + length + rng.uniform(0, TROUBLE / 2)
        _add_trouble(world, rng, start, end, harsh)
        world.expected_back = max(world.expected_back, end)
    return world


def _add_trouble(world, rng, start, end, harsh):
    person = rng.choice(world.people)
    kinds = ["partition", "links", "crash", "cut write", "all crash", "full disk"]
    match rng.choice(kinds + ["leave", "vanish", "partition", "go on"] * harsh):
        case "partition":
            world.at(start, world.partition, rng.sample(world.people, rng.randint(1, 2)))
            world.at(end, world.sever)
        case "links":
            world.at(start, world.sever, *(rng.sample(world.people, 2) for _ in range(3)))
            world.at(end, world.sever)
        case "crash":
            world.at(start, world.crash, person)
            world.at(end, world.start, person)
        case "cut write":
            disk = rng.choice([world.journals, world.logs])[person]
            world.at(start, setattr, disk, "cut_next_write", True)
            world.at(end, setattr, disk, "cut_next_write", False)
            world.at(end, world.start, person)
        case "all crash":
            for each in world.people:
                world.at(start, world.crash, each)
                world.at(rng.uniform(start, end), world.start, each)
        case "full disk":
            disk = rng.choice([world.journals, world.logs])[person]
            world.at(start, setattr, disk, "full", True)
            world.at(end, setattr, disk, "full", False)
        case "leave":
            world.at(start, world.act, person, _leave)
        case "vanish":
            world.at(start, world.crash, person)
        case "go on":
            world.at(start, world.partition, [person])
            world.at(start + 1.5 * GRACE, world.act, person, lambda n: n.decide(Decision.GO_ON))
            world.at(end + 2 * GRACE, world.sever)


def _leave(node):
    with suppress(OSError):
        node.leave()


def play_out(world):
    def settled():
        return world.now > world.expected_back and all(n.settled for n in world.nodes.values())

    return world.run(LONGEST, settled)


def check(seed):
    """Run one schedule and assert the promises. Gives a word for how it came out."""
    harsh = seed % 2 == 1
    world = play_out(troubled_world(seed, harsh=harsh))
    reports = [world.report(person) for person in world.people if world.logs[person].records]
    finished = [report for report in reports if report.status is Status.FINISHED]

    assert not world.signed_twice, seed
    assert not world.dropped, seed
    assert not any(r.status in (Status.CHEATING, Status.CORRUPT) for r in reports), seed
    assert len({(report.final_hash, report.winner_seat) for report in finished}) <= 1, seed
    assert all(node.over for node in world.nodes.values()), seed
    if not harsh:
        assert len(finished) == len(world.people), seed
        assert not finished[0].removed, seed
    if finished:
        return "finished" + "".join(sorted({f", {r.reason}" for r in finished[0].removed}))
    return "abandoned" if any(r.status is Status.ABANDONED for r in reports) else "stopped"


if __name__ == "__main__":
    print(dict(Counter(map(check, range(int(sys.argv[1]))))))
