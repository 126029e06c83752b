"""A browser and a terminal give the same results, and refuse the same things."""

from random import Random

import pytest

from netcore.codec import decode, encode
from netcore.link import invite_key, online_keys
from netcore.platform.threads import argon2
from tests.in_a_browser import both_sides
from tests.in_a_browser.both_sides import FAILED, check_proofs, make_proofs, results_of
from tests.support.site import devices
from tests.support.site.bare_python import bare_python
from tests.support.tampering import leaves, replaced

DECK, HAND = 52, 3
NEVER_FAILING = (both_sides.whole_games, both_sides.seeded_chance)

# For the length of one call, the browser's generator gives only this byte.
RIGGED = """
import js
js.crypto.getRandomValues = js.Function("array", "return array.fill({byte})")
try:
    drawn = b"".join(secrets_drawn()).hex()
finally:
    del js.crypto.getRandomValues
drawn
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with devices.town(tmp_path_factory.mktemp("town")) as town, bare_python(town) as python:
        python.load(both_sides)
        assert python.call(both_sides.where_it_runs) == ("emscripten", "website.libraries.nacl")
        yield python


def has_failed(result):
    return isinstance(result, tuple) and result[0] == FAILED


@pytest.mark.parametrize("subject", both_sides.SUBJECTS, ids=lambda subject: subject.__name__)
def test_one_program_gives_the_same_results(browser, subject):
    here, there = results_of(subject.__name__), browser.call(results_of, subject.__name__)
    differences = [pair for pair in zip(here, there, strict=True) if pair[0] != pair[1]]
    assert not differences, f"{len(differences)} differ, such as {differences[:5]!r:.3000}"
    failures = {has_failed(result) for _case, result in here}
    assert failures == ({False} if subject in NEVER_FAILING else {False, True})


def test_the_same_chance_makes_the_same_proofs(browser):
    assert browser.call(make_proofs, 1, DECK) == make_proofs(1, DECK)


def test_each_side_accepts_the_proofs_of_the_other(browser):
    for made in (make_proofs(None, DECK), browser.call(make_proofs, None, DECK)):
        proven = check_proofs(made, DECK)
        assert not any(map(has_failed, proven))
        assert browser.call(check_proofs, made, DECK) == proven


def test_both_refuse_a_proof_with_any_part_changed(browser):
    spoilt, small = [], both_sides.small_points()[0]
    for kind, data in browser.call(make_proofs, 2, HAND):
        for path, part in leaves(value := decode(data)):
            others = [both_sides.flipped(part, 0), small, both_sides.IDENTITY, both_sides.G]
            spoilt += [(kind, encode(replaced(value, path, other))) for other in others]
    refusals = check_proofs(spoilt, HAND)
    assert len(refusals) > 100 and all(map(has_failed, refusals))
    assert browser.call(check_proofs, spoilt, HAND) == refusals


def test_the_slow_hash_is_the_same(browser):
    rng = Random(0)
    cases = [(rng.randbytes(size), rng.randbytes(16), 1, 8_192) for size in (0, 1, 1_000)]
    cases += [(b"words", use._SALT, use._PASSES, use._MEMORY) for use in (invite_key, online_keys)]
    native = [argon2(data, salt, passes=n, memory=memory) for data, salt, n, memory in cases]
    assert browser.call(both_sides.slow_hashes, cases) == native


def test_a_slow_hash_that_gets_no_memory_gives_no_hash(browser):
    [result] = browser.call(both_sides.slow_hashes, [(b"words", bytes(16), 1, 2**31)])
    assert has_failed(result) and "short of memory" in result[1]


def test_every_secret_comes_from_the_browsers_generator(browser):
    first, second = (browser.call(both_sides.secrets_drawn) for _ in range(2))
    assert len({*first, *second}) == 2 * len(first)
    one, again, other = (browser.run(RIGGED.format(byte=byte)) for byte in (1, 1, 2))
    assert one == again != other
    assert one.startswith("01" * 32)
