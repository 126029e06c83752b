"""Signed messages, and the bodies of those that are not moves."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from netcore.codec import Value, at_most, blob, decode, encode, exactly, fields, number
from netcore.crypto.hashing import DIGEST_SIZE, digest
from netcore.crypto.signing import SIGNATURE_SIZE, Signer, check_signature
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.table.charter import Charter

MAX_BODY = 24_000  # a shuffle of over a hundred cards; two such messages fit in a frame
MAX_ROUNDS = 64  # of voting, in one step
MAX_VOTES = 256  # that one seat casts against others, in one game
ID_SIZE = 16


class MessageKind(StrEnum):
    """What a message is for. Its value is also the label under which it is signed."""

    MOVE = "move"  # whatever a step asks of its speaker: a choice, a shuffle, shares
    VOTE = "vote"
    LEAVE = "leave"
    DONE = "done"
    CHAT = "chat"  # never in the log


@dataclass(frozen=True)
class Message:
    """What one seat signed at one step of one game's chain."""

    kind: MessageKind
    game_id: bytes
    step: int
    previous: bytes  # the hash of the step before, or the game id
    seat: Seat
    body: bytes  # opaque here, so that signed nonsense is still its signer's message
    signature: bytes

    @classmethod
    def sign(
        cls,
        signer: Signer,
        kind: MessageKind,
        game_id: bytes,
        step: int,
        previous: bytes,
        seat: Seat,
        body: bytes,
    ) -> Self:
        signature = signer.sign(kind.value, encode([game_id, step, previous, seat, body]))
        return cls(kind, game_id, step, previous, seat, body, signature)

    @cached_property
    def content(self) -> bytes:
        """What the signature covers. A signer can make many signatures of the same content."""
        return encode([self.game_id, self.step, self.previous, self.seat, self.body])

    @cached_property
    def id(self) -> bytes:
        return digest("message id", self.kind.value, self.content)[:ID_SIZE]

    @cached_property
    def slot(self) -> tuple[MessageKind, Seat, int]:
        """The kind, seat and voting round. An honest seat signs one message a slot in a step."""
        return (self.kind, self.seat, self.vote.round if self.vote else -1)

    @cached_property
    def vote(self) -> "Vote | None":
        """The vote in the body, or None unless this is a well-formed vote."""
        with suppress(Malformed):
            return Vote.read(self.body) if self.kind is MessageKind.VOTE else None
        return None

    @cached_property
    def leave(self) -> "Leave | None":
        """The notice in the body, or None unless this is a well-formed notice of leaving."""
        with suppress(Malformed):
            return Leave.read(self.body, self.step) if self.kind is MessageKind.LEAVE else None
        return None

    def wire(self) -> Value:
        return [self.kind.value, self.content, self.signature]

    @classmethod
    def parse(cls, value: Value) -> Self:
        """Check the form alone, and not the signature. Follow it with `authenticate`."""
        kind, content, signature = fields(value, 3)
        if not isinstance(kind, str) or kind not in tuple(MessageKind):
            raise Malformed(phrase("a message is of no known kind"))
        game_id, step, previous, seat, body = fields(decode(blob(content)), 5)
        if len(blob(body)) > MAX_BODY:
            raise Malformed(phrase("a message is too long"))
        return cls(
            MessageKind(kind),
            blob(game_id, DIGEST_SIZE),
            number(step),
            blob(previous, DIGEST_SIZE),
            number(seat, MAX_SEATS),
            blob(body),
            blob(signature, SIGNATURE_SIZE),
        )

    def authenticate(self, charter: Charter) -> Self:
        if self.game_id != charter.game_id or self.seat not in charter.seats:
            raise Malformed(phrase("a message belongs to another game"))
        key = charter.places[self.seat].member.seat_key
        check_signature(key, self.signature, self.kind.value, self.content)
        return self

    @classmethod
    def read(cls, charter: Charter, value: Value) -> Self:
        return cls.parse(value).authenticate(charter)


@dataclass(frozen=True, slots=True)
class Vote:
    """The body of a vote: whom its signer would remove from a step, in one round of voting."""

    round: int
    against: frozenset[Seat]  # people; none means "I have closed this step"

    def body(self) -> Value:
        return [self.round, sorted(self.against)]

    @classmethod
    def read(cls, body: bytes) -> Self:
        round_, seats = fields(decode(body), 2)
        vote = cls(number(round_, MAX_ROUNDS), frozenset(at_most(MAX_SEATS, number, seats)))
        if encode(vote.body()) != body:
            raise Malformed(phrase("a vote's seats are repeated or out of order"))
        return vote


@dataclass(frozen=True, slots=True)
class Leave:
    """The body of a notice of leaving.

    The message's own step and previous hash tie the notice to the leaver's chain.
    """

    start: int  # from this step on, the notice stands in for the leaver
    voted: frozenset[tuple[int, ...]]  # the (step, round) of each vote it cast against someone

    def body(self) -> Value:
        return [self.start, sorted(self.voted)]

    @classmethod
    def read(cls, body: bytes, step: int) -> Self:
        start, voted = fields(decode(body), 2)
        if number(start) < step:
            raise Malformed(phrase("a notice starts before it was given"))
        rounds = at_most(MAX_VOTES, lambda pair: exactly(2, number, pair), voted)
        return cls(number(start), frozenset(rounds))
