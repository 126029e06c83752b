"""The kinds of step: for each, what a speaker says and how every node checks it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from netcore.codec import Value, blob, fields
from netcore.crypto import proofs
from netcore.crypto.group import Point, random_scalar, scalar_bytes
from netcore.crypto.hashing import DIGEST_SIZE, SALT_SIZE
from netcore.crypto.masking import Masked
from netcore.crypto.seals import commitment
from netcore.crypto.shuffle import check_shuffle, make_shuffle
from netcore.games.needs import Choose, Move, Seat
from netcore.phrases import Phrase, phrase

T = TypeVar("T")


class Violation(Exception):
    """A seat has broken the protocol. The phrase completes a sentence that begins with its name."""

    def __init__(self, seat: Seat, what: Phrase) -> None:
        super().__init__(what)
        self.seat = seat
        self.what = what


@dataclass(frozen=True, slots=True)
class Speaker:
    """A seat as the author of a message in one step."""

    seat: Seat
    step: int
    context: bytes  # the game id, step, previous hash and seat, for every proof and hash


@dataclass(frozen=True, slots=True)
class Intent:
    """What a local seat has chosen."""

    move: Move
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Speech:
    """The body of a local seat's message, and any secret that the seat has to keep with it."""

    body: Value
    note: Value = ()  # the secret that the speaker needs later, kept in its journal


class Round(ABC, Generic[T]):
    """One kind of step. Each of its speakers sends one message, which checks out to a `T`."""

    speakers: tuple[Seat, ...]
    subject: Phrase  # names the message in an accusation
    prompt: Choose | None = None  # set when the speakers have something to decide

    @abstractmethod
    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        """Make a local seat's message. `intent` is its choice, if the round has a prompt."""

    @abstractmethod
    def hear(self, who: Speaker, body: Value) -> T:
        """Check a message, changing nothing. Raises Violation, FalseProof or Malformed."""


@dataclass
class KeyRound(Round[Point]):
    """Every seat publishes its card key."""

    speakers: tuple[Seat, ...]
    subject = phrase("a card key")

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        secret = random_scalar(rng)
        return Speech(proofs.make_key(who.context, secret, rng), scalar_bytes(secret))

    def hear(self, who: Speaker, body: Value) -> Point:
        return proofs.check_key(who.context, body)


@dataclass(frozen=True, slots=True)
class Commitment:
    """The hash of a secret value, and the context in which it was made."""

    context: bytes
    digest: bytes


@dataclass
class CommitRound(Round[Commitment]):
    """Each speaker commits to a secret value, which an `OpeningRound` then shows."""

    speakers: tuple[Seat, ...]
    value: Callable[[Speaker, Intent | None, Random], Value]
    prompt: Choose | None = None
    subject = phrase("a commitment")

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        value, salt = self.value(who, intent, rng), rng.randbytes(SALT_SIZE)
        return Speech(commitment(who.context, value, salt), [value, salt])

    def hear(self, who: Speaker, body: Value) -> Commitment:
        return Commitment(who.context, blob(body, DIGEST_SIZE))


@dataclass
class OpeningRound(Round[T]):
    """Each speaker shows the value that it committed to."""

    speakers: tuple[Seat, ...]
    commitments: Mapping[Seat, Commitment]
    openings: Mapping[Seat, Value]  # the local seats' values and salts
    read: Callable[[Speaker, Value], T]
    subject = phrase("the opening of a commitment")

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        return Speech(self.openings[who.seat])

    def hear(self, who: Speaker, body: Value) -> T:
        value, salt = fields(body, 2)
        made = self.commitments[who.seat]
        if commitment(made.context, value, blob(salt, SALT_SIZE)) != made.digest:
            raise Violation(who.seat, phrase("changed a secret throw after committing to it"))
        return self.read(who, value)


def random_order(size: int, rng: Random, first: Sequence[int] = ()) -> list[int]:
    """Return a permutation that begins with `first`, and has the rest in random order."""
    rest = [i for i in range(size) if i not in first]
    rng.shuffle(rest)
    return [*first, *rest]


@dataclass
class ShuffleRound(Round[tuple[Masked, ...]]):
    """One seat shuffles and re-masks cards, and proves that it did no more."""

    speakers: tuple[Seat]
    key: Point
    cards: tuple[Masked, ...]
    remember: bool  # a seat needs the order of its own hand; that of a deck is best forgotten
    subject = phrase("a shuffle")

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        order = random_order(len(self.cards), rng)
        _, body = make_shuffle(who.context, self.key, self.cards, order, rng)
        return Speech(body, order if self.remember else ())

    def hear(self, who: Speaker, body: Value) -> tuple[Masked, ...]:
        return check_shuffle(who.context, self.key, self.cards, body)
