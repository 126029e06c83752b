"""The votes of one step, as far as one node has seen them, and what they allow a voter to do.

A vote is open until someone outside its set signs a different one in its round. A voter holds the
step while any vote of its own is open. That keeps honest nodes from ending in different logs.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from netcore.games.needs import Seat
from netcore.table.messages import Message, Vote
from netcore.table.steps import Step


@dataclass(frozen=True, slots=True)
class VotesSeen:
    """The votes of one step, and the rules on what a voter may sign or close next."""

    people: frozenset[Seat]
    signed: Mapping[tuple[Seat, int], Vote]  # by person and round

    @classmethod
    def at(cls, step: Step, notices: Mapping[Seat, Message]) -> Self:
        """Gather a step's votes.

        A notice answers, with the empty set, each round it does not list.
        """
        signed = {(message.seat, vote.round): vote for message, vote in step.votes()}
        rounds = {round_ for _, round_ in signed}
        for person, notice in notices.items():
            listed = notice.leave.voted if notice.leave else frozenset()
            unlisted = (round_ for round_ in rounds if (step.number, round_) not in listed)
            signed |= {(person, round_): Vote(round_, frozenset()) for round_ in unlisted}
        return cls(step.people, signed)

    def is_majority(self, against: frozenset[Seat]) -> bool:
        """Return whether more than half of the people would remain."""
        return 2 * len(against) < len(self.people)

    def unanswered(self, vote: Vote) -> frozenset[Seat]:
        """Return those outside a vote's set who have signed nothing in its round."""
        voters = self.people - vote.against
        return frozenset(person for person in voters if (person, vote.round) not in self.signed)

    def open_votes(self, person: Seat) -> list[Vote]:
        """Return this person's open votes, the oldest first."""
        own = (vote for (signer, _), vote in self.signed.items() if signer == person)
        return sorted(filter(self._is_open, own), key=lambda vote: vote.round)

    def next_round(self, person: Seat) -> int:
        return 1 + max((round_ for signer, round_ in self.signed if signer == person), default=-1)

    def majority_awaiting(self, person: Seat) -> Vote | None:
        """Return the latest vote that a majority has signed, if it needs this person's answer."""
        first = self.next_round(person)
        awaiting = (
            vote
            for vote, signers in Counter(self.signed.values()).items()
            if vote.against and person not in vote.against and 2 * signers > len(self.people)
        )
        return max((v for v in awaiting if v.round >= first), key=lambda v: v.round, default=None)

    def may_sign(self, person: Seat, against: frozenset[Seat]) -> bool:
        """While a vote is open, its signer may only widen it, and only as part of a majority."""
        held = self.open_votes(person)
        return not held or (held[-1].against < against and self.is_majority(against))

    def may_close(self, person: Seat, ballot: Vote | None) -> bool:
        """Return whether a person may close the step on a ballot, or (None) on its moves.

        A ballot is a vote that all outside its set have signed. Nobody closes on one while a later
        vote of theirs is open, since others may close on the later one.
        """
        return all(ballot and vote.round <= ballot.round for vote in self.open_votes(person))

    def _is_open(self, vote: Vote) -> bool:
        answers = (self.signed.get((p, vote.round), vote) for p in self.people - vote.against)
        return bool(vote.against) and all(answer == vote for answer in answers)
