"""The promises about the score, checked for each viewer after each log that they are handed.

What is expected comes from the verified tables, and never from summaries or from the score rule.
"""

from netcore.room.game_logs import GameLogs
from netcore.room.result import ResultState, SeatOutcome

LOSSES = (SeatOutcome.LOST, SeatOutcome.SILENT, SeatOutcome.CHEATED)
FOR_EVER = 10**9  # a step that no offer to call a game off lapses at
ORDERS = 3  # in which the logs are handed to each viewer, if some seats are dishonest

# The limits that the promises admit.
PAID = "a valid payment moved a debt on"
CARRIED_ON = "a dishonest player's log validly went on from the honest ones"
RESIGNED = "a dishonest player resigned afterwards"
NOTICE = "a notice of leaving showed that someone who was silent had lost"
SPLIT = "a liar voted with one side of a split"
MAJORITY = "a dishonest majority voted the others out"
ACCOMPLICE = "evidence against someone who was out of a duel cancelled its debt"
VOIDED = "a proven cheat changed a game that had no result"


class Viewer:
    """An honest player, or a bystander (None), and all that they have been handed."""

    def __init__(self, charter, person):
        self.person, self._charter = person, charter
        self.game = GameLogs()
        self.honest = {}  # person -> the latest of their logs
        self.seen = []

    def take(self, person, log, *, honest, calling_off=0):
        self.game.add(self._fingerprint(person), log.summary, calling_off=calling_off)
        self.seen.append(log)
        if honest:
            self.honest[person] = log

    def result(self):
        return self.game.result(self._fingerprint(self.person))

    def _fingerprint(self, person):
        return "bystander" if person is None else self._charter.places[person].member.fingerprint


class ScoreChecks:
    """Hands one game's honest and forged logs to viewers, and checks each result."""

    def __init__(self, charter, honest, cheats, forged):
        """`honest` has the logs that each honest player published, in order."""
        self.charter, self.honest, self.cheats, self.forged = charter, honest, cheats, forged
        self.last = {person: logs[-1] for person, logs in honest.items()}
        self.exemptions = set()

    def run(self, rng):
        results = set()
        for person in [*self.honest, None] if self.honest else ():
            unforged = self._with_honest_logs(person).result()
            for _ in range(ORDERS if self.forged else 1):
                viewer = Viewer(self.charter, person)
                for player, log in self._some_order(rng):
                    honest = player not in self.cheats
                    calling_off = FOR_EVER * (not honest and rng.random() < 0.1)
                    viewer.take(player, log, honest=honest, calling_off=calling_off)
                    self._check(viewer, viewer.result(), unforged)
            results.add(_gist(viewer.result()))
        assert self.cheats or len(results) <= 1, f"the same logs give different results: {results}"
        return self

    def result_for_a_bystander(self):
        return self._with_honest_logs(None).result() if self.honest else None

    def _with_honest_logs(self, person):
        viewer = Viewer(self.charter, person)
        for player, logs in self.honest.items():
            for log in logs:
                viewer.take(player, log, honest=True)
        return viewer

    def _some_order(self, rng):
        """Each honest player's logs keep their order. Often they all come first."""
        waiting = {person: iter(logs) for person, logs in self.honest.items()}
        honest = [person for person, logs in self.honest.items() for _ in logs]
        forged = rng.sample(self.forged, min(len(self.forged), rng.choice([1, 2, 3, 6])))
        forgers = [rng.choice(sorted(self.cheats)) for _ in forged]
        rng.shuffle(honest)
        turns = honest + forgers
        if rng.random() < 0.6:
            rng.shuffle(turns)
        return [(p, forged.pop() if p in self.cheats else next(waiting[p])) for p in turns]

    def _check(self, viewer, result, unforged):
        own, has_all = viewer.honest.get(viewer.person), viewer.honest == self.last
        self._nobody_honest_is_convicted(viewer, result)
        if own and own.has_result:
            self._own_result_stands(own, result)
        else:
            self._a_fork_convicts(viewer, result)
        self._nobody_honest_owes_what_they_sent(viewer, result)
        self._nobody_honest_loses_while_playing(viewer, result)
        for person, log in viewer.honest.items():
            if log is self.last[person] and (has_all or person == viewer.person):
                self._walking_out_loses(viewer, result, person, log)
                self._being_voted_out_loses(viewer, result, log)
        if has_all and len(self.cheats) == 1:
            self._one_person_changes_nothing(viewer, result, unforged)

    def _nobody_honest_is_convicted(self, viewer, result):
        convicted = viewer.game.convicted | _with_outcome(result, SeatOutcome.CHEATED)
        assert convicted <= self.cheats, "an honest person was convicted"

    def _own_result_stands(self, own, result):
        report, complaint = own.report, "a result in a player's own log did not stand"
        assert (result.state, result.winner) == (ResultState.DECIDED, report.winner_seat), complaint
        cheats = self.charter.people(cheat.seat for cheat in report.cheats)
        assert _with_outcome(result, SeatOutcome.CHEATED) == cheats, complaint
        winners = {report.winner_seat} - {None, *report.never_moved}
        assert _with_outcome(result, SeatOutcome.WON) == winners, complaint

    def _a_fork_convicts(self, viewer, result):
        logs = (log for log in viewer.honest.values() if not log.abandoned)
        seats = {seat for log in logs for seat in log.moved_in_both(viewer.seen[-1])}
        assert self.charter.people(seats) <= _with_outcome(result, SeatOutcome.CHEATED), (
            "a fork went unpunished"
        )

    def _nobody_honest_owes_what_they_sent(self, viewer, result):
        if not (log := viewer.honest.get(result.debtor)):
            return
        heads = {each.chain[-1] for each in viewer.seen if each.report.steps == result.steps}
        owed = (head for head in heads if result.debtor not in log.spoken.get(head, ()))
        assert any(owed), "an honest person owes a message that their log holds"

    def _nobody_honest_loses_while_playing(self, viewer, result):
        logs = [log for log in viewer.seen if not log.abandoned]
        playing = self.honest.keys() - {result.debtor}
        for log in logs:
            playing &= set() if log.ended else log.staying
        losers = playing & _with_outcome(result, *LOSSES)
        assert not losers, "an honest person lost a game that no log shows them out of"

    def _walking_out_loses(self, viewer, result, person, log):
        """Check that walking out loses, at a table where only `person` and one other were left."""
        report = log.report
        if person not in log.staying or log.abandoned or log.ended or not self.charter.room:
            return
        later = [each for each in viewer.seen if each.goes_on_from(log) and not each.abandoned]
        if log.staying == {person}:
            gone = self.charter.people(self.charter.seats) - {person, *report.never_moved}
            paid = any(each.ended for each in later)
        else:
            gone = {report.owed_by_seat} - {None, person}
            paid = any(report.owed_by_seat in each.spoken[log.chain[-1]] for each in later)
        if not gone <= _with_outcome(result, *LOSSES):
            cheats = _with_outcome(result, SeatOutcome.CHEATED) - log.staying
            stopped = any(each.report.cheats and not each.ended for each in viewer.seen)
            limit = PAID if paid else self._other_branch(viewer, log)
            if not limit and cheats and stopped and len(self.cheats) > 1 and len(log.staying) == 2:
                limit = ACCOMPLICE
            if not limit and cheats and log.report.cheats and len(log.staying) == 1:
                limit = VOIDED  # the evidence came before the others' notices took effect
            self._exempt(limit, "someone walked out of a duel, and neither lost nor owes")

    def _being_voted_out_loses(self, viewer, result, log):
        out = {person for _, against in log.ballots.values() for person in against}
        if log.finished and not out - {*log.report.never_moved} <= _with_outcome(result, *LOSSES):
            self._exempt(self._other_branch(viewer, log), "someone was voted out, and did not lose")

    def _one_person_changes_nothing(self, viewer, result, unforged):
        if _gist(result) == _gist(unforged):
            return
        (cheat,) = self.cheats
        logs = [log for log in self.last.values() if not log.abandoned]
        split = next(filter(None, (self._other_branch(viewer, log) for log in logs)), None)
        outcomes = zip(self.charter.seats, unforged.entries, result.entries, strict=True)
        changed = {seat for seat, before, after in outcomes if before.outcome is not after.outcome}
        convicted = result.entries[cheat].outcome is SeatOutcome.CHEATED
        if convicted and self.charter.people(changed) <= self.cheats:
            return
        left = _with_outcome(unforged, SeatOutcome.SILENT) & _with_outcome(result, SeatOutcome.LOST)
        if changed <= left and result.state is unforged.state:
            self.exemptions.add(NOTICE)
        elif any(log.finished for log in logs):
            self._exempt(split, "one person changed the result of a finished game")
        elif convicted:
            self.exemptions.add(VOIDED)
        else:
            limit = self._valid_sequel(viewer, result, unforged, logs) or split
            self._exempt(limit, "one person changed a result without being convicted")

    def _valid_sequel(self, viewer, result, unforged, logs):
        """The limit that applies if the one dishonest person only added what they were free to."""
        (cheat,) = self.cheats
        theirs = [each for each in viewer.seen if each in self.forged and not each.abandoned]
        sequels = [each for each in theirs if not any(map(each.parts_from, logs))]
        for each in sequels:
            if all(map(each.goes_on_from, logs)) and any(
                each.spoken[head] - frozenset().union(*(log.spoken.get(head, ()) for log in logs))
                or head != each.chain[-1]
                or each.ended
                for head in each.chain[max((len(log.chain) for log in logs), default=1) - 1 :]
            ):
                return PAID if unforged.debtor == cheat else CARRIED_ON
        left = any(cheat not in each.staying for each in sequels)
        if left and all(cheat in log.staying for log in logs):
            return RESIGNED if result.entries[cheat].outcome is not SeatOutcome.WON else None
        return None

    def _other_branch(self, viewer, log):
        """The limit that applies if a majority's vote, with a liar in it, parts from this log."""
        for other in viewer.seen:
            if other.parts_from(log) and not other.abandoned:
                last_shared = [head for head in log.chain if head in other.chain][-1]
                for each in (other, log):
                    voters, _ = each.ballots.get(last_shared, (frozenset(), None))
                    if voters & self.cheats:
                        return MAJORITY if voters <= self.cheats else SPLIT
                later = (ballot for step, ballot in other.ballots.items() if step not in log.chain)
                if any(voters <= self.cheats for voters, _ in later):
                    return MAJORITY
        return None

    def _exempt(self, limit, complaint):
        assert limit, complaint
        self.exemptions.add(limit)


def _with_outcome(result, *outcomes):
    return {seat for seat, entry in enumerate(result.entries) if entry.outcome in outcomes}


def _gist(result):
    return (
        result.state,
        result.winner,
        result.debtor,
        tuple(each.outcome for each in result.entries),
    )
