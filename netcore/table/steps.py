"""One step of the chain: the messages gathered for it, and how it closed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from netcore.games.needs import Seat
from netcore.table.messages import Message, MessageKind, Vote


@dataclass(frozen=True, slots=True)
class Ballot:
    """A vote to remove some people, which everyone else at the table has signed."""

    vote: Vote
    votes: tuple[Message, ...]

    @property
    def against(self) -> frozenset[Seat]:
        return self.vote.against

    @property
    def majority(self) -> bool:
        return len(self.votes) > len(self.against)


@dataclass(slots=True)
class Step:
    """One step of a game, with every message that was admitted for it."""

    number: int
    previous: bytes
    people: frozenset[Seat]  # who was still at the table
    speakers: tuple[Seat, ...]  # none after the last step, where only `done` may be said
    said: dict[tuple[MessageKind, Seat, int], Message] = field(default_factory=dict)
    record: tuple[Message, ...] = ()  # once closed: the messages that closed it
    voted_out: frozenset[Seat] = frozenset()

    def move(self, seat: Seat) -> Message | None:
        return self.said.get((MessageKind.MOVE, seat, -1))

    def done(self, seat: Seat) -> Message | None:
        return self.said.get((MessageKind.DONE, seat, -1))

    def dones(self) -> list[Message]:
        return [message for message in self.said.values() if message.kind is MessageKind.DONE]

    def vote(self, person: Seat, round_: int) -> Vote | None:
        message = self.said.get((MessageKind.VOTE, person, round_))
        return message.vote if message else None

    def votes(self) -> Iterator[tuple[Message, Vote]]:
        return ((m, vote) for m in self.said.values() if (vote := m.vote))

    def ballots(self) -> list[Ballot]:
        """Return the ballots that have all their signatures, the latest round first."""
        alike: dict[Vote, list[Message]] = defaultdict(list)
        for message, vote in self.votes():
            alike[vote].append(message)
        return [
            Ballot(vote, tuple(sorted(votes, key=lambda m: m.seat)))
            for vote, votes in sorted(alike.items(), key=lambda each: -each[0].round)
            if vote.against and {m.seat for m in votes} == self.people - vote.against
        ]

    def is_overruled(self) -> bool:
        """Once closed, return whether a majority closed it otherwise or widened its ballot."""
        removals = [ballot.against for ballot in self.ballots() if ballot.majority]
        if self.voted_out not in removals:
            return bool(removals)
        return removals[0] > self.voted_out
