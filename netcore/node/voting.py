"""One person's part in voting out a silent seat: when to sign which vote, and when to ask."""

from collections.abc import Iterator, Mapping

from netcore.games.needs import Seat
from netcore.node.attendance import Attendance
from netcore.node.questions import Dilemma, Stall
from netcore.node.replica import Draft, Replica
from netcore.node.votes_seen import VotesSeen
from netcore.table.messages import MAX_ROUNDS, MAX_VOTES, MessageKind, Vote
from netcore.table.steps import Ballot, Step

ROUND_PAUSE = 1.0  # times the round's number, so that disagreement does not use the rounds up


class Voter:
    """Drafts this person's votes and answers, and finds when the player has to decide."""

    def __init__(self, replica: Replica, attendance: Attendance, person: Seat) -> None:
        self._replica, self._table = replica, replica.table
        self._attendance = attendance
        self._person = person
        self._began_voting = attendance.restarted
        self._go_on_at: int | None = None  # the step in which we chose to go on as a minority
        self._asked: tuple[int, Vote, float] | None = None  # a step, a majority's vote, and since
        self._unanswered: frozenset[Seat] = frozenset()  # who our open vote was last waiting for
        self._shielded_since: dict[tuple[int, Seat], float] = {}  # by step and person

    def holding(self) -> bool:
        return bool(self._seen().open_votes(self._person))

    def may_close(self, ballot: Ballot | None) -> bool:
        return self._seen().may_close(self._person, ballot.vote if ballot else None)

    def go_on(self) -> None:
        self._go_on_at = self._table.step.number

    def cast(self) -> frozenset[tuple[int, ...]]:
        """Return the step and round of every vote that we have signed against someone."""
        votes = ((m.step, m.vote) for m in self._replica.signed)
        return frozenset((step, vote.round) for step, vote in votes if vote and vote.against)

    def answers(self, step: Step) -> list[Draft]:
        """Answer, with the empty set, each round of a closed step that we have not signed."""
        if self._person not in step.people:
            return []
        votes = (vote for m, vote in step.votes() if not self._replica.has_voted_too_often(m.seat))
        rounds = {vote.round for vote in votes if vote.against}
        unsigned = [r for r in sorted(rounds) if step.vote(self._person, r) is None]
        return [self._draft(step, Vote(r, frozenset())) for r in unsigned]

    def vote(self, now: float) -> list[Draft]:
        """Return our next vote in the open step, if one is due."""
        self._note_shields(now)
        seen = self._seen()
        round_ = seen.next_round(self._person)
        held = seen.open_votes(self._person)
        if held:
            self._note_answers(seen.unanswered(held[-1]), now)
        against = self._widened(seen, held[-1], now) if held else self._first_vote(seen, now)
        if against and seen.may_sign(self._person, against) and self._may_vote(seen, round_, now):
            self._attendance.voted_at = now
            if round_ == 0:
                self._began_voting = now
            return [self._draft(self._table.step, Vote(round_, against))]
        return [] if held else self._decline(seen, round_, now)

    def dilemma(self, cut_off: Mapping[Seat, Seat], now: float) -> Dilemma | None:
        """Return what the player has to decide, if the game is stuck.

        `cut_off` is from `TableGossip.cut_off`.
        """
        table, seen, against = self._table, self._seen(), self._overdue(now)
        stuck = self._person in table.owing or self._attendance.to_vote_out(now)
        if self._replica.is_behind and stuck:
            return Dilemma(Stall.LOG_BEHIND)
        if against and not seen.is_majority(against) and self._go_on_at != table.step.number:
            return self._too_few(against, cut_off)
        disagreeing = self.holding() or (against and seen.next_round(self._person))
        if (disagreeing and now >= self._disagreement_deadline()) or any(
            map(self._awaits_vote_answers, against)
        ):
            return Dilemma(Stall.NO_AGREEMENT)
        if self._attendance.is_flapping(now):
            return Dilemma(Stall.LINKS_DROPPING)
        return None

    def moments(self) -> Iterator[float]:
        """Yield the times, besides the attendance's, at which a vote or a dilemma can fall due."""
        yield self._pause_ends(self._seen().next_round(self._person))
        yield from (self._disagreement_deadline(), self._attendance.answers_due)
        if self._asked:
            yield self._declines_at(self._asked[2])

    def _seen(self, step: Step | None = None) -> VotesSeen:
        return VotesSeen.at(step or self._table.step, self._table.notices)

    def _overdue(self, now: float) -> frozenset[Seat]:
        if self._person in self._table.owing or self._replica.is_behind or self.holding():
            return frozenset()
        return self._attendance.to_vote_out(now)

    def _first_vote(self, seen: VotesSeen, now: float) -> frozenset[Seat]:
        against, attendance = self._overdue(now), self._attendance
        allowed = seen.is_majority(against) or self._go_on_at == self._table.step.number
        if not (against and allowed) or any(map(self._awaits_vote_answers, against)):
            return frozenset()
        awake = attendance.voters_are_awake(against, attendance.fell_due(against, now))
        return against if awake else frozenset()

    def _note_answers(self, unanswered: frozenset[Seat], now: float) -> None:
        """Each answer restarts the wait for the rest, who decline only once a majority signs."""
        if unanswered < self._unanswered:
            self._attendance.voted_at = now
        self._unanswered = unanswered

    def _widened(self, seen: VotesSeen, held: Vote, now: float) -> frozenset[Seat]:
        """After another grace time, our vote also names those for whom it is still waiting."""
        silent = (seen.unanswered(held) | self._table.owing) - held.against - {self._person}
        against, due = held.against | silent, self._attendance.answers_due
        if not silent or now < due or any(map(self._awaits_vote_answers, silent)):
            return frozenset()
        return against if self._attendance.voters_are_awake(against, due) else frozenset()

    def _decline(self, seen: VotesSeen, round_: int, now: float) -> list[Draft]:
        """Answer a majority whose vote we do not share, before they take us for silent too."""
        step, vote = self._table.step, seen.majority_awaiting(self._person)
        if vote is None:
            self._asked = None
        elif not self._asked or self._asked[:2] != (step.number, vote):
            self._asked = (step.number, vote, now)
        elif now >= self._declines_at(self._asked[2]):
            return [self._draft(step, Vote(r, frozenset())) for r in range(round_, vote.round + 1)]
        return []

    def _declines_at(self, asked: float) -> float:
        return asked + self._table.charter.terms.grace / 2

    def _may_vote(self, seen: VotesSeen, round_: int, now: float) -> bool:
        joining = any(signed == round_ for _, signed in seen.signed)
        in_time = joining or now >= self._pause_ends(round_)
        return in_time and round_ < MAX_ROUNDS and len(self.cast()) < MAX_VOTES

    def _note_shields(self, now: float) -> None:
        """Time spent shielded is given back, or a late answer would find its voter overdue."""
        step, before = self._table.step, self._shielded_since
        others = step.people - {self._person} if self._replica.voted else frozenset()
        shielded = [(step.number, person) for person in others if self._awaits_vote_answers(person)]
        self._shielded_since = {each: before.pop(each, now) for each in shielded}
        for (number, person), since in before.items():
            if number == step.number:
                self._attendance.allow_wait(person, now - since, now)

    def _awaits_vote_answers(self, person: Seat) -> bool:
        """Return whether a person's last word is an open vote that could carry, in a closed step.

        They cannot go on until it is answered, so their silence is no fault of theirs. Someone who
        is still here must be able to answer it, or a staller could choose a vote that nobody can.
        """
        table = self._table
        if self._replica.has_voted_too_often(person) or person in table.notices:
            return False
        for step in reversed(table.steps):
            if any(table.charter.person(message.seat) == person for message in step.said.values()):
                seen = self._seen(step)
                waiting = (
                    vote
                    for vote in seen.open_votes(person)
                    if vote.against != step.voted_out and seen.unanswered(vote) & table.step.people
                )
                return step is not table.step and any(seen.is_majority(v.against) for v in waiting)
        return False

    def _too_few(self, against: frozenset[Seat], cut_off: Mapping[Seat, Seat]) -> Dilemma:
        table = self._table
        silent = sorted(against - table.leaving or against)
        leavers = {cut_off[p] for p in silent if p in cut_off} & table.notices.keys()
        stall = Stall.NEEDED if len(table.staying) <= 2 else Stall.NO_MAJORITY
        return Dilemma(
            stall if table.debtor is None else Stall.OWED,
            tuple(table.charter.names[person] for person in silent),
            table.charter.names[min(leavers)] if leavers else None,
        )

    def _pause_ends(self, round_: int) -> float:
        return self._attendance.voted_at + round_ * ROUND_PAUSE

    def _disagreement_deadline(self) -> float:
        terms = self._table.charter.terms
        began = max(self._began_voting, self._attendance.restarted)
        return began + 2 * terms.grace + terms.turn_clock

    def _draft(self, step: Step, vote: Vote) -> Draft:
        return Draft(MessageKind.VOTE, step, self._person, vote.body())
