"""Every way in which a small table can vote in one step, searched for two winners.

For the full run: python -m tests.support.vote_model

Honest nodes sign and close whatever the real `VotesSeen` allows. At most one person is a liar, who
shows each node any one vote in each round, or none, and signs every result. A node that saw two
would have evidence and stop. Any message may be lost or late. Each way of closing the step, on its
moves or on a majority's ballot, gives a different winner. A result counts once half of those who
remain on its branch have signed it. Nobody gives notice of leaving.

Two lemmas keep the search small, and `check_lemmas` tries them on the real guards:

1. Seeing one more vote never forbids anything. So loss and delay need no state: the search takes
   the rounds in order, and delivers each honest vote in its round.
2. The guards depend only on a node's own open votes and their order. So a state has no round
   numbers, and the search covers any number of rounds by running until it finds no new state.

States that differ only in the names of honest people count as one.
"""

import sys
import time
from collections import Counter
from enum import Enum, auto
from functools import cache
from itertools import combinations, pairwise, permutations, product
from typing import NamedTuple

from netcore.node.votes_seen import VotesSeen
from netcore.table.messages import Vote

NOBODY = ()  # the set of an empty vote, and of the branch on which the step closes on its moves
NONE, SAME, OTHER = ANSWERS = range(3)  # what a node has seen of another's vote, next to its own
VOTING, CLOSED, QUIT = range(3)


class Split(Enum):
    """How two winners came about."""

    LIAR_SIGNED_A_RESULT = auto()  # one of the results counts only with the liar's signature
    LIAR_SIGNED_BOTH_BALLOTS = auto()  # the results need no liar, but each one's ballot does
    UNEXPLAINED = auto()


class Standing(NamedTuple):
    """One honest node between two rounds. Sets of people are sorted tuples."""

    phase: int = VOTING
    held: tuple = ()  # its open votes, oldest first: the set, and whether it is a full ballot
    branch: tuple = NOBODY  # once closed, who was voted out


class Findings(NamedTuple):
    """What a search of the model has found."""

    states: int
    rounds: int  # after which no new state turned up
    splits: dict  # one state for each kind of `Split` that was found


def sets_without(people, person=None):
    others = [each for each in range(people) if each != person]
    return [c for size in range(len(others) + 1) for c in combinations(others, size)]


def seen_by(people, person, rounds):
    """A node's view. Each round is the set of its own vote, and an answer for every seat."""
    signed = {}
    for round_, (against, answers) in enumerate(rounds):
        own = signed[person, round_] = Vote(round_, frozenset(against))
        different = Vote(round_, frozenset(() if against else [person]))
        for other, answer in enumerate(answers):
            if other != person and answer != NONE:
                signed[other, round_] = own if answer == SAME else different
    return VotesSeen(frozenset(range(people)), signed)


def holding(people, person, sets):
    """The view of a node that has these open votes, and has seen nothing else."""
    return seen_by(people, person, [(against, ()) for against in sets])


def what_is_held(people, person, against, answers):
    """What one round adds to a node's open votes."""
    seen = seen_by(people, person, [(against, answers)])
    return tuple((against, not seen.unanswered(vote)) for vote in seen.open_votes(person))


class Model:
    """The liar, if there is one, has the last seat.

    A node that holds a vote and signs no wider one has quit: it signs no result. It may have closed
    on a minority's ballot or been voted out, and then answers with empty votes. With
    `quitters_answer` it always does, which covers all that can happen. Without, it never does, so
    all that is found can happen.

    A vote that becomes no majority's ballot allows nothing that an empty vote would not, and so is
    left out wherever an empty one is allowed. `every_vote` does without that argument.
    """

    def __init__(self, people, liar, *, quitters_answer=True, every_vote=False):
        self.people, self.liar = people, people - 1 if liar else None
        self.honest = range(people - bool(liar))
        self._quitters_answer, self._every_vote = quitters_answer, every_vote
        is_majority = holding(people, 0, []).is_majority
        self._ballots = [s for s in sets_without(people) if s and is_majority(frozenset(s))]
        self._namings = [(*order, people - 1) for order in permutations(self.honest)]
        self._representatives = {}
        for name in ("_votes", "_decisions", "_round", "_fates", "_renamed"):
            setattr(self, name, cache(getattr(self, name)))

    def search(self, stop_at=Split.UNEXPLAINED):
        """Every state, unless it meets that kind of split first."""
        start = product(*(self._decisions(person, ()) for person in self.honest))
        new = set(map(self._canonical, start))
        known, rounds, splits = set(new), 0, {}
        while stop_at not in splits:
            new = {self._canonical(after) for state in new for after in self._next(state)} - known
            if not new:
                break
            known |= new
            rounds += 1
            for state in sorted(new):
                for split in self._splits(state):
                    splits.setdefault(split, state)
        return Findings(len(known), rounds, splits)

    def _next(self, state):
        after = set()
        for outcome in self._round(tuple(map(self._votes, self.honest, state))):
            choices = (
                self._decisions(person, standing.held + added)
                if standing.phase == VOTING
                else [standing]
                for person, (standing, added) in enumerate(zip(state, outcome, strict=True))
            )
            after.update(product(*choices))
        return after

    def _votes(self, person, standing):
        """The sets that a node may sign in the next round. None: it signs nothing."""
        if standing.phase != VOTING:
            return (NOBODY if standing.phase == CLOSED or self._quitters_answer else None,)
        seen = holding(self.people, person, [against for against, _ in standing.held])
        sets = sets_without(self.people, person)
        return tuple(against for against in sets if seen.may_sign(person, frozenset(against)))

    def _decisions(self, person, held):
        """Where a node with these open votes may stand when the next round begins."""
        seen = holding(self.people, person, [against for against, _ in held])
        closings = [(None, NOBODY)] + [
            (Vote(round_, frozenset(against)), against)
            for round_, (against, full) in enumerate(held)
            if full and against in self._ballots
        ]
        closed = (Standing(CLOSED, (), out) for v, out in closings if seen.may_close(person, v))
        return [Standing(VOTING, held), *closed, *[Standing(QUIT)] * bool(held)]

    def _round(self, allowed):
        """Each way in which a round can add to the nodes' open votes."""
        outcomes = set()
        for votes in product(*allowed) if self._every_vote else self._useful_votes(allowed):
            fates = (
                self._fates(person, own, tuple(_answer(own, vote) for vote in votes))
                for person, own in enumerate(votes)
            )
            outcomes.update(product(*fates))
        return outcomes

    def _useful_votes(self, allowed):
        """Ballots of one round can share no honest signer, so there are two at most."""
        for ballots in (c for count in range(3) for c in combinations(self._ballots, count)):
            choices = [
                [ballot for ballot in ballots if ballot in sets] or [NOBODY]
                if NOBODY in sets
                else sets
                for sets in allowed
            ]
            yield from product(*choices)

    def _fates(self, person, against, answers):
        if against is None:
            return {()}
        shown = [()] if self.liar is None else [(answer,) for answer in ANSWERS]
        return {what_is_held(self.people, person, against, answers + lie) for lie in shown}

    def _splits(self, state):
        """A branch that no honest node has closed needs the liar's signature, and is left out."""
        signers = Counter(standing.branch for standing in state if standing.phase == CLOSED)

        def has_liar(branch):
            return self.liar is not None and self.liar not in branch

        def counts(branch, signatures):
            return 2 * signatures >= self.people - len(branch)

        results = [branch for branch, n in signers.items() if counts(branch, n + has_liar(branch))]
        for rivals in combinations(results, 2):
            if not all(counts(branch, signers[branch]) for branch in rivals):
                yield Split.LIAR_SIGNED_A_RESULT
            elif all(branch and has_liar(branch) for branch in rivals):
                yield Split.LIAR_SIGNED_BOTH_BALLOTS
            else:
                yield Split.UNEXPLAINED

    def _canonical(self, state):
        def under(names):
            renamed = [None] * len(state)
            for person, standing in enumerate(state):
                renamed[names[person]] = self._renamed(standing, names)
            return tuple(renamed)

        if (known := self._representatives.get(state)) is None:
            alike = list(map(under, self._namings))
            self._representatives |= dict.fromkeys(alike, known := min(alike))
        return known

    def _renamed(self, standing, names):
        def rename(people):
            return tuple(sorted(names[person] for person in people))

        held = tuple((rename(against), full) for against, full in standing.held)
        return Standing(standing.phase, held, rename(standing.branch))


def _answer(own, theirs):
    return NONE if theirs is None else SAME if theirs == own else OTHER


def check_lemmas(people, rounds):
    """Assert both lemmas for each view that seat 0 can have after so many votes. Gives how many.

    Those inside a vote's set have all signed nothing or all signed another vote.
    """
    sets = sets_without(people, 0)
    held_after = cache(lambda *round_: what_is_held(people, 0, *round_))

    def allowed(seen, open_rounds):
        """What may be signed, and closed on: the moves, and each round's ballot if it is open."""
        signs = {against for against in sets if seen.may_sign(0, frozenset(against))}
        ballots = {None: None} | {at: seen.signed[0, round_] for at, round_ in open_rounds.items()}
        return signs, {at for at, ballot in ballots.items() if seen.may_close(0, ballot)}

    verdicts = {}
    for view in product(_rounds_seen(people), repeat=rounds):
        open_ = [at for at, round_ in enumerate(view) if held_after(*round_)]
        held = [view[at][0] for at in open_]
        if not all(_widens(people, *pair) for pair in pairwise(held)):
            continue
        verdicts[view] = allowed(seen_by(people, 0, view), {at: at for at in open_}), open_
        bare = allowed(holding(people, 0, held), {at: n for n, at in enumerate(open_)})
        assert verdicts[view][0] == bare, f"more than the open votes matters in {view}"

    for view, ((signs, closings), _) in verdicts.items():
        for more in _with_one_more_answer(view):
            (later_signs, later_closings), still_open = verdicts[more]
            kept = closings & {None, *still_open}
            assert signs <= later_signs and kept <= later_closings, (
                f"{more} forbids what {view} may"
            )
    return len(verdicts)


@cache
def _widens(people, earlier, later):
    """Whether one node can have both votes open: votes never reopen, so it signed the later so."""
    return set(earlier) < set(later) and 2 * len(later) < people


def _rounds_seen(people):
    for against in sets_without(people, 0):
        for inside in (NONE, OTHER) if against else (NONE,):
            each = [[inside] if seat in against else ANSWERS for seat in range(1, people)]
            yield from ((against, (SAME, *answers)) for answers in product(*each))


def _with_one_more_answer(view):
    for at, (against, answers) in enumerate(view):
        voters = (seat for seat in range(len(answers)) if seat not in against)
        changes = [([seat], answer) for seat in voters for answer in (SAME, OTHER)]
        for seats, answer in [*changes, (against, OTHER)]:
            if seats and answers[seats[0]] == NONE:
                more = tuple(answer if s in seats else old for s, old in enumerate(answers))
                yield (*view[:at], (against, more), *view[at + 1 :])


def main():
    sound = True
    for people, rounds in ((2, 4), (3, 3), (4, 2), (5, 2)):
        began, views = time.monotonic(), check_lemmas(people, rounds)
        took = time.monotonic() - began
        print(
            f"Lemmas, {people} people, {rounds} rounds: {views:,} views, {took:.0f} s", flush=True
        )
    for people, liar in product(range(2, 6), (False, True)):
        began, found = time.monotonic(), Model(people, liar, every_vote=True).search()
        splits = ", ".join(sorted(split.name for split in found.splits)) or "one winner at most"
        print(
            f"{people} people, {'one' if liar else 'no'} liar: {found.states:,} states, all within "
            f"{found.rounds} rounds, {time.monotonic() - began:.0f} s: {splits}",
            flush=True,
        )
        sound &= Split.UNEXPLAINED not in found.splits
        sound &= found.splits.keys() == Model(people, liar).search().splits.keys()
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
