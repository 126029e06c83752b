"""One person's part in voting out a silent seat.

A voter holds the step open until everyone outside its set has signed the same vote, or one of
them has signed a different one. That is what keeps honest nodes from ending in different logs.
"""

from collections.abc import Mapping

from netcore.games.needs import Seat
from netcore.games.wording import listed
from netcore.node.attendance import Attendance
from netcore.node.questions import Decision, Dilemma
from netcore.node.replica import Draft, Replica
from netcore.table.messages import MAX_ROUNDS, MAX_VOTES, Kind, Vote
from netcore.table.steps import Step

ROUND_PAUSE = 1.0  # times the round's number, so that disagreement does not use the rounds up


class Voter:
    def __init__(self, replica: Replica, attendance: Attendance, person: Seat) -> None:
        self._replica, self._table = replica, replica.table
        self._attendance = attendance
        self._person = person
        self._voted_at = self._began_voting = attendance.restarted
        self._go_on_at: int | None = None  # the step in which we chose to go on as a minority

    def holding(self) -> bool:
        step = self._table.step
        own = self._latest(step)
        if own is None or not own.against:
            return False
        return all(
            self._answer(step, p, own.round) in (own, None) for p in step.people - own.against
        )

    def go_on(self) -> None:
        self._go_on_at = self._table.step.number

    def cast(self) -> frozenset[tuple[int, ...]]:
        """The step and round of every vote that we have signed against someone."""
        votes = ((m.step, m.vote) for m in self._replica.signed)
        return frozenset((step, vote.round) for step, vote in votes if vote and vote.against)

    def answers(self, step: Step) -> list[Draft]:
        """Having closed a step, we answer with the empty set each round that we have not signed."""
        if self._person not in step.people:
            return []
        asking = (
            v for m, v in step.votes() if v.against and not self._replica.is_pestering(m.seat)
        )
        rounds = {vote.round for vote in asking}
        unsigned = [r for r in sorted(rounds) if step.vote(self._person, r) is None]
        return [self._draft(step, Vote(r, frozenset())) for r in unsigned]

    def vote(self, now: float) -> list[Draft]:
        """Our next vote in the open step, if one is due."""
        step = self._table.step
        against = self._wanted(now)
        if not against or not (self._majority(against) or self._go_on_at == step.number):
            return []
        if not self._attendance.voters_are_awake(against, now):
            return []
        round_ = self._next_round(step)
        joining = any(vote.round == round_ for _, vote in step.votes())
        if not joining and now < self._pause_ends():
            return []
        if round_ >= MAX_ROUNDS or len(self.cast()) >= MAX_VOTES:
            return []
        self._voted_at = now
        if round_ == 0:
            self._began_voting = now
        return [self._draft(step, Vote(round_, against))]

    def dilemma(self, cut_off: Mapping[Seat, Seat], now: float) -> Dilemma | None:
        """`cut_off` is as `Gossip` gives it."""
        table, step = self._table, self._table.step
        against = self._wanted(now)
        if against and not self._majority(against) and self._go_on_at != step.number:
            silent = sorted(against - table.notices.keys())
            names = listed(table.charter.names[person] for person in silent)
            text = (
                f"There is no word from {names}, and too few of you are here to vote. Your own "
                "link may be the trouble, so going on counts as an abandoned game."
            )
            if leavers := {cut_off[p] for p in silent if p in cut_off} & table.notices.keys():
                text = (
                    f"You were linked to {names} only through {table.charter.names[min(leavers)]}, "
                    "who has left. Going on without them counts as an abandoned game."
                )
            return Dilemma(text, (Decision.WAIT, Decision.STOP, Decision.GO_ON))
        if now >= self._patience() and (self.holding() or (against and self._next_round(step))):
            text = "The table cannot agree on going on without a silent player."
            return Dilemma(text, (Decision.WAIT, Decision.STOP))
        if self._attendance.is_flapping(now):
            text = "The links to the others keep dropping, and the game is not moving."
            return Dilemma(text, (Decision.WAIT, Decision.STOP))
        return None

    def moments(self) -> tuple[float, ...]:
        """When a vote or a dilemma can fall due, besides the moments of the attendance."""
        return self._pause_ends(), self._patience()

    def _pause_ends(self) -> float:
        return self._voted_at + self._next_round(self._table.step) * ROUND_PAUSE

    def _patience(self) -> float:
        terms = self._table.charter.terms
        return max(self._began_voting, self._attendance.restarted) + terms.grace + terms.turn_clock

    def _wanted(self, now: float) -> frozenset[Seat]:
        table = self._table
        owing = self._person in table.charter.people(table.awaited())
        # Having signed a later step, we once closed this one, and players never reopen a step.
        reopened = self._replica.last_signed > table.step.number
        if owing or reopened or self.holding():
            return frozenset()
        return self._attendance.missing(now)

    def _majority(self, against: frozenset[Seat]) -> bool:
        return 2 * len(against) < len(self._table.step.people)

    def _answer(self, step: Step, person: Seat, round_: int) -> Vote | None:
        notice = self._table.notices.get(person)
        leave = notice.leave if notice else None
        if leave and (step.number, round_) not in leave.voted:
            return Vote(round_, frozenset())
        return step.vote(person, round_)

    def _latest(self, step: Step) -> Vote | None:
        own = (vote for message, vote in step.votes() if message.seat == self._person)
        return max(own, key=lambda vote: vote.round, default=None)

    def _next_round(self, step: Step) -> int:
        own = self._latest(step)
        return own.round + 1 if own else 0

    def _draft(self, step: Step, vote: Vote) -> Draft:
        return Draft(Kind.VOTE, step, self._person, vote.body())
