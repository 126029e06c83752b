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

T = TypeVar("T")


class Foul(Exception):
    """The peer's mistake. The text completes a sentence that begins with the seat's name."""

    def __init__(self, seat: Seat, what: str) -> None:
        super().__init__(what)
        self.seat = seat
        self.what = what


@dataclass(frozen=True, slots=True)
class Speaker:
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
    body: Value
    note: Value = ()  # the secret that the speaker needs later, kept in its journal


class Round(ABC, Generic[T]):
    speakers: tuple[Seat, ...]
    subject: str  # names the message in an accusation
    prompt: Choose | None = None  # set when the speakers have something to decide

    @abstractmethod
    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech: ...

    @abstractmethod
    def hear(self, who: Speaker, body: Value) -> T:
        """Check a message, changing nothing. Raises Foul, FalseProof or Malformed."""


@dataclass
class KeyRound(Round[Point]):
    speakers: tuple[Seat, ...]
    subject = "a card key"

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        secret = random_scalar(rng)
        return Speech(proofs.make_key(who.context, secret, rng), scalar_bytes(secret))

    def hear(self, who: Speaker, body: Value) -> Point:
        return proofs.check_key(who.context, body)


@dataclass(frozen=True, slots=True)
class Commitment:
    context: bytes
    digest: bytes


@dataclass
class CommitRound(Round[Commitment]):
    speakers: tuple[Seat, ...]
    value: Callable[[Speaker, Intent | None, Random], Value]
    prompt: Choose | None = None
    subject = "a commitment"

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        value, salt = self.value(who, intent, rng), rng.randbytes(SALT_SIZE)
        return Speech(commitment(who.context, value, salt), [value, salt])

    def hear(self, who: Speaker, body: Value) -> Commitment:
        return Commitment(who.context, blob(body, DIGEST_SIZE))


@dataclass
class OpeningRound(Round[T]):
    speakers: tuple[Seat, ...]
    commitments: Mapping[Seat, Commitment]
    openings: Mapping[Seat, Value]  # of the local seats
    read: Callable[[Speaker, Value], T]
    subject = "the opening of a commitment"

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        return Speech(self.openings[who.seat])

    def hear(self, who: Speaker, body: Value) -> T:
        value, salt = fields(body, 2)
        made = self.commitments[who.seat]
        if commitment(made.context, value, blob(salt, SALT_SIZE)) != made.digest:
            raise Foul(who.seat, "changed a secret throw after committing to it")
        return self.read(who, value)


def random_order(size: int, rng: Random, first: Sequence[int] = ()) -> list[int]:
    rest = [i for i in range(size) if i not in first]
    rng.shuffle(rest)
    return [*first, *rest]


@dataclass
class ShuffleRound(Round[tuple[Masked, ...]]):
    speakers: tuple[Seat]
    key: Point
    cards: tuple[Masked, ...]
    remember: bool  # a seat needs the order of its own hand; that of a deck is best forgotten
    subject = "a shuffle"

    def say(self, who: Speaker, intent: Intent | None, rng: Random) -> Speech:
        order = random_order(len(self.cards), rng)
        _, body = make_shuffle(who.context, self.key, self.cards, order, rng)
        return Speech(body, order if self.remember else ())

    def hear(self, who: Speaker, body: Value) -> tuple[Masked, ...]:
        return check_shuffle(who.context, self.key, self.cards, body)
