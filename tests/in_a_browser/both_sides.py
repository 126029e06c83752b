"""One program, which `test_agreement.py` runs natively and in a browser.

It may import only what the site has. Each of `SUBJECTS` yields its cases, with what came of each.
"""

import asyncio
import hashlib
import secrets
import sys
import warnings
from itertools import product
from random import Random

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256, Hash
from cryptography.hazmat.primitives.hmac import HMAC
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl import bindings as sodium
from nacl import exceptions as nacl_errors
from nacl.signing import SigningKey, VerifyKey
from noise.connection import Keypair, NoiseConnection
from spake2 import SPAKE2_A, SPAKE2_B

from netcore import catalog, codec, text
from netcore.crypto import group, masking, proofs, shuffle, signing
from netcore.crypto.group import IDENTITY, ORDER, G
from netcore.errors import Malformed
from netcore.games.open_dealer import OpenDealer
from netcore.link import link

P = 2**255 - 19
HIGH_BIT = 2**255
# What callers catch. Any other error counts by its own name.
CAUGHT = (nacl_errors.RuntimeError, nacl_errors.BadSignatureError, InvalidTag, ValueError)
KINDS = ("refused by libsodium", "bad signature", "bad tag", "bad value")
FAILED = "failed"


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Malformed as error:
        return FAILED, str(error)
    except Exception as error:
        kinds = (kind for kind, each in zip(KINDS, CAUGHT, strict=True) if isinstance(error, each))
        return FAILED, next(kinds, type(error).__name__)


def tried(function, *choices):
    """Call it with each combination of the choices."""
    for arguments in product(*choices):
        yield arguments, outcome(function, *arguments)


def little(number):
    return number.to_bytes(32, "little")


def number(data):
    return int.from_bytes(data, "little")


def flipped(data, bit):
    return (number(data) ^ 1 << bit).to_bytes(len(data), "little")


def small_points():
    """All eight, as multiples of what is left of a point when it is multiplied by ORDER."""
    add = sodium.crypto_core_ed25519_add
    for y in range(2, 100):
        if outcome(add, little(y), IDENTITY) == little(y):
            left = IDENTITY
            for bit in f"{ORDER:b}":
                left = add(add(left, left), little(y) if bit == "1" else IDENTITY)
            multiples = [left]
            while multiples[-1] != IDENTITY and len(multiples) < 8:
                multiples.append(add(multiples[-1], left))
            if len(set(multiples)) == 8:
                return multiples
    raise AssertionError("no point of order 8 was found")


def points(rng):
    small = small_points()
    sound = [G, *(group.times(rng.randrange(ORDER), G) for _ in range(3))]
    mixed = [group.add(sound[1], each) for each in small]
    not_canonical = [little(y) for y in range(P, HIGH_BIT)]
    some = [*small, *sound, *mixed, *not_canonical, *map(little, range(2, 9))]  # half off the curve
    return [*some, *(flipped(each, 255) for each in some), *(rng.randbytes(32) for _ in range(12))]


def scalars(rng):
    near = (
        at + step for at in (ORDER, 8 * ORDER, HIGH_BIT, HIGH_BIT + ORDER) for step in (-1, 0, 1)
    )
    return [0, 1, 2, 8, 2**32, 2**64 - 1, *near, 2**256 - 1, rng.getrandbits(256)]


def the_group_in_libsodium(rng):
    all_points, all_scalars = points(rng), [*map(little, scalars(rng))]
    yield from tried(sodium.crypto_core_ed25519_is_valid_point, all_points)
    for operation in (sodium.crypto_core_ed25519_add, sodium.crypto_core_ed25519_sub):
        yield from tried(operation, all_points, all_points[::7])
        yield from tried(operation, all_points[::7], all_points)
    yield from tried(sodium.crypto_scalarmult_ed25519_noclamp, all_scalars, all_points)
    yield from tried(sodium.crypto_scalarmult_ed25519_base_noclamp, all_scalars)
    yield from tried(sodium.crypto_core_ed25519_from_uniform, all_points + all_scalars)


def the_group_in_netcore(rng):
    all_points = points(rng)
    yield from tried(group.read_point, [*all_points, b"", G[:31], G + b"\0", 7])
    yield from tried(group.read_scalar, map(little, scalars(rng)))
    yield from tried(group.times, [*scalars(rng), -1, -ORDER], [G, IDENTITY, group.times(5, G)])
    yield from tried(group.hash_to_point, ["face", "generator"], range(60))
    yield from tried(group.hash_to_scalar, ["label"], [0, 2**31, 2**53 - 1, b"", "é", [[1], []]])
    yield from tried(lambda s, p: group.combine([[(s, p), (3, G)]], [p]), [0, 1, 2], all_points)


def signatures(rng):
    def verify(key, message, signature):
        VerifyKey(key).verify(message, signature)

    def check(key, signature):
        signing.check_signature(signing.read_signing_key(key), signature, "label")

    def by_hand(secret, key, nonce, r, message):
        challenge = number(hashlib.sha512(r + key + message).digest())
        return r + little((nonce + challenge * secret) % ORDER)

    seeds = [bytes(32), b"\xff" * 32, rng.randbytes(32)]
    messages = [rng.randbytes(size) for size in (0, 1, 63, 64, 111, 112, 128, 65_535, 1 << 18)]
    yield from tried(lambda seed: bytes(SigningKey(seed).verify_key), [*seeds, b"", bytes(33)])
    for seed, message in product(seeds, messages):
        signature = (key := SigningKey(seed)).sign(message).signature
        yield (seed, len(message)), (signature, verify(bytes(key.verify_key), message, signature))

    key, message = (signer := signing.Signer(seeds[-1])).public, signing.labelled("label")
    r, s = (good := signer.sign("label"))[:32], number(good[32:])
    spoilt = [good, *(flipped(good, bit) for bit in range(0, 512, 3)), flipped(good, 511)]
    spoilt += [r + little(s + times * ORDER) for times in range(1, 15)]
    spoilt += [point + little(each) for point in points(rng) for each in (0, s)]
    cases = [(key, each) for each in [*spoilt, b"", good[:63], good + b"\0"]]
    cases += product(points(rng), [good, IDENTITY + bytes(32), G + little(1)])
    # These hold if the cofactor is multiplied in, and some of them also if it is not.
    for in_key, in_r, secret, nonce in product(small_points(), small_points(), (0, 5), (0, 9)):
        key, r = group.add(group.times(secret, G), in_key), group.add(group.times(nonce, G), in_r)
        cases.append((key, by_hand(secret, key, nonce, r, message)))
    for key, signature in cases:
        yield (key, signature), outcome(verify, key, message, signature)
        yield (key, signature), outcome(check, key, signature)


def key_agreement(rng):
    def exchange(secret, public):
        theirs = X25519PublicKey.from_public_bytes(public)
        return X25519PrivateKey.from_private_bytes(secret).exchange(theirs)

    ys = [number(point) % HIGH_BIT for point in small_points()]
    small = [*((1 + y) * pow(1 - y, P - 2, P) % P for y in ys), P - 1]
    some = [*small, 2, 9, *range(P, HIGH_BIT), *(rng.getrandbits(255) for _ in range(10))]
    keys = [*(little(u + high) for u in some for high in (0, HIGH_BIT)), b"", bytes(31), bytes(33)]
    seeds = [bytes(32), b"\xff" * 32, little(ORDER), little(8 * ORDER), rng.randbytes(32), b"short"]
    yield from tried(lambda seed: signing.LinkKey(seed).public, seeds)
    yield from tried(exchange, seeds, keys)
    yield from tried(signing.read_link_key, keys)


def encryption(rng):
    key, largest = rng.randbytes(32), link.MAX_CONTENT
    cipher, nonces = ChaCha20Poly1305(key), [bytes(12), b"\xff" * 12]
    sizes = [*range(131), 255, 256, 257, 511, 512, 513, 4_096, largest - 1, largest]
    for size, nonce, more in product(sizes, nonces, [None, b"", rng.randbytes(33)]):
        sealed = cipher.encrypt(nonce, plain := rng.randbytes(size), more)
        opened = cipher.decrypt(nonce, sealed, more) == plain
        yield (size, nonce, more), (hashlib.sha256(sealed).digest(), opened)
    sealed = cipher.encrypt(nonces[0], b"twenty bytes of text", b"more")
    spoilt = [flipped(sealed, bit) for bit in range(8 * len(sealed))]
    spoilt += [*(sealed[:size] for size in range(len(sealed))), sealed + b"\0", bytes(largest + 16)]
    yield from tried(cipher.decrypt, nonces[:1], spoilt, [b"more"])
    yield from tried(cipher.decrypt, [*nonces, b"", bytes(8)], [sealed], [None, b"more", b"mor"])
    yield from tried(lambda size: bool(ChaCha20Poly1305(bytes(size))), [0, 16, 31, 32, 33])


def hashes(rng):
    def in_parts(state, data):
        state.update(data[:7])
        state.update(data[7:])
        return state.finalize()

    def derive(secret, length, salt, info):
        return HKDF(SHA256(), length, salt, info).derive(secret)

    some = [rng.randbytes(size) for size in (0, 1, 32, 55, 56, 64, 65, 200)]
    yield from tried(lambda data: in_parts(Hash(SHA256()), data), some)
    yield from tried(lambda key, data: in_parts(HMAC(key, SHA256()), data), some, some)
    yield from tried(derive, some[::2], [1, 31, 32, 33, 48, 80], [None, *some[::3]], some[::4])
    yield from tried(derive, some[-1:], [255 * 32, 255 * 32 + 1], [None], [b""])
    yield from tried(signing.derive, some, ["label"], [0, b"part"])


def handshakes(rng):
    def noise(seed, *, initiator):
        side = NoiseConnection.from_name(link._PROTOCOL)
        side.set_psks(bytes(range(32)))
        side.set_prologue(b"prologue")
        side.set_keypair_from_private_bytes(Keypair.EPHEMERAL, seed)
        (side.set_as_initiator if initiator else side.set_as_responder)()
        with warnings.catch_warnings(action="ignore"):  # that the key is not random
            side.start_handshake()
        return side

    def answer(first):
        side = link.Handshake(bytes(range(32)), b"prologue", initiator=False)
        side.read(first)
        return len(side.write())

    def spake(kind, words):
        side = kind(words, idA=b"guest", idB=b"host", entropy_f=Random(kind.side).randbytes)
        return side, side.start()

    caller, called = (noise(rng.randbytes(32), initiator=each) for each in (True, False))
    called.read_message(first := bytes(caller.write_message()))
    caller.read_message(second := bytes(called.write_message()))
    yield "Noise", (first, second, caller.get_handshake_hash(), called.get_handshake_hash())
    for size, (sender, reader) in product(
        (0, 1, 1_000, link.MAX_CONTENT), [(caller, called), (called, caller)]
    ):
        yield size, (sealed := sender.encrypt(rng.randbytes(size)), reader.decrypt(sealed))
    yield "sent twice", outcome(reader.decrypt, sealed)
    spoilt = [flipped(first, bit) for bit in range(0, 8 * len(first), 11)]
    yield from tried(answer, [first, *spoilt, b"", first[:31], first[:32], first[:-1], bytes(48)])

    for words in (b"right", b"wrong"):
        (guest, call), (host, reply) = spake(SPAKE2_A, b"right"), spake(SPAKE2_B, words)
        yield words, (call, reply, guest.finish(reply), host.finish(call))
    calls = [b"A" + each for each in [*small_points()[::3], little(2), little(P + 1), G]]
    yield from tried(lambda call: spake(SPAKE2_B, b"right")[0].finish(call), [*calls, b"B" + G])


def some_value(rng, depth=3):
    match rng.randrange(4 if depth else 3):
        case 0:
            return rng.choice([-1, 1]) * (2 ** rng.choice([0, 5, 7, 8, 16, 31, 32, 53, 63]) - 1)
        case 1:
            return rng.randbytes(rng.choice([0, 1, 32]))
        case 2:
            return rng.choice(["", "a", "é€😀"]) * rng.choice([1, 8])
    return [some_value(rng, depth - 1) for _ in range(rng.choice([0, 1, 3, 5]))]


def the_encoding(rng):
    edges = [2**bits + step for bits in (7, 8, 16, 31, 32, 63, 64) for step in (-1, 0, 1)]
    values = [*edges, *(-each for each in edges), None, True, 1.5, {}, (1, 2), "\ud800"]
    sizes = [15, 16, 31, 32, 255, 256, 512, 513, 1_024, 1_025, 65_000, 65_001, 65_536]
    values += [each * size for each in (b"b", "s", [0]) for size in sizes]
    values += [some_value(rng) for _ in range(300)]
    for at, value in enumerate(values):
        yield at, (data := outcome(codec.encode, value))
        if isinstance(data, bytes):
            yield at, outcome(codec.decode, data)
            for _ in range(8 if len(data) < 1_000 else 0):
                spoilt = flipped(data, rng.randrange(8 * len(data)))
                yield from tried(codec.decode, [spoilt, data[: rng.randrange(len(data))]])
    tails = [b"", *(byte * size for byte in (b"\0", b"\xff", b"\x7f") for size in (1, 2, 4, 8, 13))]
    tails += [b"\x00\xff", b"\xff\0\0\0\0", b"\x80\0\0\0", b"\xed\xa0\x80", b"\xc0\x80"]
    yield from tried(lambda first, tail: codec.decode(bytes([first]) + tail), range(256), tails)
    depths = [7, 8, 9, 100, 500, 900, 990, 1_000, 1_023, 1_024, 1_025, 65_000]
    lists, ends = [b"\x91", b"\xdc\0\1", b"\xdc\2\0", b"\x81\0"], [b"", b"\0", b"\xc0"]
    yield from tried(lambda n, head, end: codec.decode(head * n + end), depths, lists, ends)


def other_peoples_text(rng):
    """Unicode has grown between the two Pythons, by U+1FA77 and U+2FFC for example."""
    codes = [*range(0x3100), *range(0x3100, 0x110000, 211), *range(0x1FA70, 0x1FB00)]
    characters = [chr(code) for code in codes if not 0xD800 <= code < 0xE000]
    yield from tried(text.NAME.read, [each * 9 for each in characters])
    yield from tried(text.NAME.read, characters[::5])


def whole_games(rng):
    """A set of tuples has another order on 32 bits, so rules that went by one would differ."""
    for rules in catalog.GAMES.values():
        options = [{key: value} for key, each in rules.options.items() for value in each.values]
        for seats, chosen in product(rules.seat_counts, [{}, *options]):
            dealer = OpenDealer(rules(seats, chosen), rng)
            bot, prompts = catalog.make_bot(rules, "easy", rng), []
            while prompt := dealer.settle():
                prompts.append(repr(prompt))
                dealer.step({seat: bot.choose(dealer.view(seat)) for seat in prompt.seats})
            yield (rules.key, seats, chosen), (prompts, [*map(repr, dealer.history)])


def seeded_chance(rng):
    """Lessons and reviews rest on it."""
    for seed in (0, 2**32, 2**70, "some words"):
        rng, cards = Random(seed), list(range(60))
        rng.shuffle(cards)
        yield seed, (cards, rng.random(), rng.sample(cards, 9), rng.choices(cards, cards, k=9))
        yield seed, (group.random_scalar(rng), group.random_scalars(3, rng))


SUBJECTS = (
    *(the_group_in_libsodium, the_group_in_netcore, signatures, key_agreement, encryption, hashes),
    *(handshakes, the_encoding, other_peoples_text, whole_games, seeded_chance),
)


def results_of(name):
    return list(globals()[name](Random(name)))


def where_it_runs():
    return sys.platform, sodium.crypto_core_ed25519_is_valid_point.__module__


def table_of(size):
    key = group.times(77, G)
    cards = [masking.open_card(face, key) for face in range(size)]
    return key, masking.remask(cards, range(2, size + 2), key)


def make_proofs(seed, size):
    """Return what goes on the wire, for a deck of that size. With no seed, chance is real."""
    rng = secrets.SystemRandom() if seed is None else Random(seed)
    (key, cards), order = table_of(size), rng.sample(range(size), size)
    made = {
        "key": proofs.make_key(b"here", 77, rng),
        "shares": proofs.make_shares(b"here", 77, cards, rng),
        "blinded": proofs.make_blinded(b"here", cards[0], 1, rng),
        "pass": proofs.make_pass(b"here", 77, cards[0], group.times(78, G), rng),
        "shuffle": shuffle.make_shuffle(b"here", key, cards, order, rng)[1],
    }
    return [(kind, codec.encode(value)) for kind, value in made.items()]


def check_proofs(made, size):
    key, cards = table_of(size)
    checks = {
        "key": lambda value: proofs.check_key(b"here", value),
        "shares": lambda value: proofs.check_shares(b"here", key, cards, value),
        "blinded": lambda value: proofs.check_blinded(b"here", cards[0], 1, value),
        "pass": lambda value: proofs.check_pass(b"here", key, cards[0], group.times(78, G), value),
        "shuffle": lambda value: shuffle.check_shuffle(b"here", key, cards, value),
    }
    return [outcome(checks[kind], codec.decode(data)) for kind, data in made]


async def slow_hashes(cases):
    """Only for a browser."""
    from netcore.errors import Problem
    from website.main import _argon2id

    hashed = await asyncio.gather(*(_argon2id(*case) for case in cases), return_exceptions=True)
    return [(FAILED, str(each)) if isinstance(each, Problem) else each for each in hashed]


def secrets_drawn():
    key = X25519PrivateKey.generate().public_key().public_bytes_raw()
    first = link.Handshake(bytes(32), b"", initiator=True).write()
    spake = SPAKE2_A(b"words").start()
    return [secrets.token_bytes(32), secrets.SystemRandom().randbytes(32), key, first, spake]
