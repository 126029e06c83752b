"""Trouble that is nobody's fault, for the simulation. Each kind returns the time when it ends."""

from itertools import combinations

from netcore.client.scenes import Decision

GRACE = 20
TROUBLE = 12  # all mild trouble is over by then, well within the grace time


def mild(world, rng, leave):
    """Everything heals in time."""
    spans = [(rng.uniform(0, TROUBLE / 2), 0) for _ in range(rng.randint(1, 5))]
    return max(_trouble(world, rng, *span, None) for span in spans)


def harsh(world, rng, leave):
    """People may be gone for good. Trouble often strikes just as an earlier grace time ends."""
    starts = [rng.uniform(0, TROUBLE / 2) + rng.choice([0, 0, GRACE]) for _ in range(5)]
    lengths = [1, GRACE, GRACE, 3 * GRACE]
    return max(
        _trouble(world, rng, start, rng.choice(lengths), leave)
        for start in starts[: rng.randint(1, 5)]
    )


def blackout(world, rng, leave):
    """Everyone is cut off or asleep for longer than the grace time, and they return one by one."""
    start = rng.uniform(0, 2)
    end = start + rng.uniform(1.2, 3) * GRACE
    returns = sorted((end + rng.uniform(0, GRACE / 4), person) for person in world.people)
    if rng.random() < 0.5:
        for when, person in returns:
            world.at(start + rng.uniform(0, 1), world.asleep.add, person)
            world.at(when, world.asleep.discard, person)
    else:
        pairs = list(combinations(world.people, 2))
        world.at(start, world.sever, *pairs)
        for when, _ in returns:
            out = {person for back, person in returns if back > when}
            world.at(when, world.sever, *(pair for pair in pairs if out.intersection(pair)))
    return returns[-1][0]


def crash_then_sleep(world, rng, leave):
    """Of five, one crashes, and another's machine sleeps just before the vote, or as it begins."""
    start, (crashed, sleeper) = rng.uniform(0, 0.5), rng.sample(world.people, 2)
    world.at(start, world.crash, crashed)
    if rng.random() < 0.5:
        world.at(start + GRACE, _sleep_at_the_first_vote, world, sleeper)
    else:
        world.at(start + GRACE - rng.uniform(2, 6), world.asleep.add, sleeper)
    return start + GRACE


def _sleep_at_the_first_vote(world, sleeper):
    if any(node.replica.voted for node in world.nodes.values()):
        world.asleep.add(sleeper)
    else:
        world.at(world.now + 0.01, _sleep_at_the_first_vote, world, sleeper)


def _trouble(world, rng, start, length, leave):
    person, end = rng.choice(world.people), start + length + rng.uniform(0, TROUBLE / 2)
    kinds = ["partition", "links", "crash", "cut write", "all crash", "full disk", "sleep"]
    match rng.choice(kinds + ["leave", "vanish", "partition", "go on"] * bool(leave)):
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
        case "sleep":
            world.at(start, world.asleep.add, person)
            world.at(end, world.asleep.discard, person)
        case "leave":
            world.at(start, leave, person)
        case "vanish":
            world.at(start, world.crash, person)
        case "go on":
            world.at(start, world.partition, [person])
            world.at(start + 1.5 * GRACE, world.act, person, lambda n: n.decide(Decision.GO_ON))
            world.at(end + 2 * GRACE, world.sever)
    return end
