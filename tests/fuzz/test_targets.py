"""A short, seeded run of the fuzzer's targets, which hold their own assertions."""

from random import Random

import pytest

from tests.fuzz.targets import TARGETS, seeds


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_seeds_and_small_changes_to_them(target):
    rng = Random(0)
    for seed in seeds(target):
        target(seed)
        for _ in range(2):
            at = rng.randrange(len(seed))
            target(seed[:at] + rng.randbytes(1) + seed[at + 1 :])
