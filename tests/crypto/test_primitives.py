import hashlib
from collections import Counter
from functools import reduce
from random import Random

import pytest

from netcore.crypto import group
from netcore.crypto.group import IDENTITY, ORDER, G, add, combine, times
from netcore.crypto.hashing import labelled
from netcore.crypto.masking import Masked
from netcore.crypto.seals import commitment, seal, seal_salt, toss
from netcore.crypto.signing import Signer, check_signature, read_link_key, read_signing_key
from netcore.errors import Malformed
from tests.support.tampering import SMALL_ORDER

NOT_ON_CURVE = (2).to_bytes(32, "little")
NOT_CANONICAL = (2**255 - 19 + 3).to_bytes(32, "little")
BAD_POINTS = [IDENTITY, SMALL_ORDER, add(G, SMALL_ORDER), NOT_ON_CURVE, NOT_CANONICAL, G[:31], 5]


@pytest.mark.parametrize("bad", BAD_POINTS)
def test_points_outside_the_group_are_refused(bad):
    for read in (
        group.read_point,
        read_signing_key,
    ):
        with pytest.raises(Malformed):
            read(bad)


@pytest.mark.parametrize("scalar", [0, 1, 2, -1, group.ORDER, group.ORDER + 1, None])
@pytest.mark.parametrize("bad", BAD_POINTS)
def test_a_sum_refuses_a_bad_point_whatever_it_is_multiplied_by(bad, scalar):
    good = group.times(5, G)
    with pytest.raises(Malformed):
        points = group.unchecked_points(40, [good] * 39 + [bad])
        sums = [[(7, point)] for point in points[:-1]]
        group.combine(sums if scalar is None else [*sums, [(scalar, bad), (3, good)]], points)


def test_a_link_key_of_small_order_is_refused():
    with pytest.raises(Malformed):
        read_link_key(bytes(32))


def test_the_arithmetic_is_total_and_never_clamps():
    point = group.hash_to_point("generator", 0)
    assert times(0, point) == times(ORDER, G) == times(7, IDENTITY) == IDENTITY
    assert add(times(-1, point), point) == IDENTITY
    assert [times(3, p) for p in (G, point)] == [add(p, add(p, p)) for p in (G, point)]


@pytest.mark.parametrize("sizes", [[], [0], [1], [3, 0, 30, 1], [2] * 25])
def test_sharing_work_among_threads_gives_the_plain_sums(sizes):
    rng = Random(0)
    sums = [[(rng.randrange(ORDER), times(i + 2, G)) for i in range(size)] for size in sizes]
    assert combine(sums) == [reduce(add, (times(*t) for t in terms), IDENTITY) for terms in sums]


def test_a_signature_on_which_libraries_disagree_is_refused():
    secret, message = 7, labelled("move")
    key = times(secret, G)
    challenge = int.from_bytes(hashlib.sha512(IDENTITY + key + message).digest(), "little")
    with pytest.raises(Malformed, match="not in the group"):
        check_signature(key, IDENTITY + group.scalar_bytes(challenge * secret % ORDER), "move")


def test_a_signature_serves_one_purpose():
    signer = Signer(bytes(32))
    signature = signer.sign("move", b"ab", b"c")
    check_signature(signer.public, signature, "move", b"ab", b"c")
    for other in (("vote", b"ab", b"c"), ("move", b"a", b"bc")):
        with pytest.raises(Malformed):
            check_signature(signer.public, signature, *other)


@pytest.mark.parametrize(
    ("make", "parts", "others"),
    [
        (seal, [b"here", Masked(G, G), 1, b"salt"], [b"there", Masked(G, IDENTITY), 2, b"pepper"]),
        (commitment, [b"here", b"rock", b"salt"], [b"there", b"paper", b"pepper"]),
        (seal_salt, [5, 9, 0], [6, 10, 1]),
    ],
)
def test_a_hash_covers_each_of_its_parts(make, parts, others):
    changed = [make(*parts[:i], other, *parts[i + 1 :]) for i, other in enumerate(others)]
    assert len({make(*parts), *changed}) == len(parts) + 1


def test_one_random_contribution_makes_the_coin_fair():
    throws = Counter(toss([b"fixed", n.to_bytes(4, "big")], [2, 3]) for n in range(3_000))
    assert len(throws) == 6 and all(420 < count < 580 for count in throws.values())
