"""The promises that a simulated evening must keep to its honest members.

Each is checked against what really happened in the simulation, and not by the room's own rules.
"""

from collections import Counter

from netcore.room.consent import PlayerKind
from netcore.room.ledger import subject_of
from netcore.room.series import Change, Forfeit
from netcore.room.statements import StatementKind


class Checks:
    """Watches one evening, and fails as soon as a promise is broken."""

    def __init__(self, sim, cheats, seen):
        self.sim, self.cheats, self.seen = sim, cheats, seen
        self._willing = {}  # by room: the host and the plan that its person last said yes to
        self._carried_over = set()
        sim.on_signing = self._consent

    @property
    def honest(self):
        return [person for person in self.sim.running if person not in self.cheats]

    def is_willing(self, person):
        self._willing[person.room] = (person.room.host, person.room.agenda.plan)

    def _consent(self, person, proposal):
        room, charter = person.room, proposal.charter
        assert person.seat is None, "a member sits at one table"
        if game := charter.series_game:
            series = room.series.playing.series
            assert (game.series, charter.terms) == (series.id, series.plan.terms), "seated unasked"
            own = (log for log in self.sim.results.values() if log.series == game)
            done = (log for log in own if room.gossip.log_index.has_own_result(log.game))
            assert person in self.cheats or not any(done), "a game of a series is played twice"
        elif person.player_kind is not PlayerKind.BOT and not room.as_host:
            assert room in self._willing, "seated without being ready"
            host, plan = self._willing.pop(room)
            assert (host, plan.terms, plan.format) == (room.host, charter.terms, None), (
                "seated at another game, or by another host"
            )

    def at_any_time(self):
        sim = self.sim
        assert set(sim.signatures.values()) <= {1}, "a seat key signed twice"
        assert all(sender in self.cheats for _, sender in sim.dropped), "a frame was refused"
        for person in self.honest:
            self._score(person)
            self._members(person)
            for name in person.room.gossip.series.own:
                self._series(person, name)

    def _score(self, person):
        """Each game counts once, as it really ended; and so does each in a member's own log."""
        ledger, results = person.room.ledger, self.sim.results
        assert all(game in person.log_index.results for game in person.saved_games), (
            "a result is lost"
        )
        known = (results[game] for game in person.log_index.results)
        counting = (
            log
            for log in known
            if log.winner is not None
            and len({seat.fingerprint for seat in log.seats} & ledger.identities) > 1
        )
        wins = Counter(log.seats[log.winner].name for log in counting)
        assert wins == Counter({row.name: row.won for row in person.scoreboard.rows}), (
            "a game counts once"
        )

    def _members(self, person):
        """The members are those left after striking out, again and again, whoever has no backer."""
        ledger, founder = person.room.ledger, self.sim.founder.key
        facts = [(fact.kind, fact.author, subject_of(fact)) for fact in ledger.facts.values()]
        removals = {(by, key) for kind, by, key in facts if kind is StatementKind.REMOVAL}
        backing = {
            (by, key) for kind, by, key in facts if kind is not StatementKind.REMOVAL
        } - removals
        inside = {founder} if facts else set()
        while (
            more := {k for by, k in backing if by in inside and (founder, k) not in removals}
            - inside
        ):
            inside |= more
        assert ledger.members.keys() == inside, (
            "someone was put out, or let in, by the wrong person"
        )
        if person.key in inside:
            assert inside.issuperset(person.room.gossip.present()), "a removed person is here"

    def _series(self, person, name):
        """Each win is a real game, or was given up, or has most of the machines behind it."""
        book = person.room.gossip.series
        record, progress = book.records[name], book.progress(name)
        series = record.series
        logs = [
            log for log in self.sim.results.values() if log.series and log.series.series == name
        ]
        signed = [(statement.author, record._read(statement)) for statement in record.statements]
        excused = {said for _, said in signed if isinstance(said, int)} | set(series.withdrawn)
        for forfeit in {said for _, said in signed if isinstance(said, Forfeit)}:
            if 2 * sum(said == forfeit for _, said in signed) > len(series.people):
                excused.update(forfeit.losers)
        real = Counter(
            (frozenset(seat.name for seat in log.seats), log.seats[log.winner].name)
            for log in logs
            if log.winner is not None
        )
        for outcome in progress.outcomes[len(series.earlier) :]:
            names = frozenset(series.entrants[at].name for at in outcome.fixture)
            if outcome.winner is not None and excused.isdisjoint(outcome.fixture):
                real[names, series.entrants[outcome.winner].name] -= 1
        assert min(real.values(), default=0) >= 0, "a series has a win that nobody played for"
        if progress.agreed:
            agreeing = {author for author, said in signed if isinstance(said, Change)}
            staying = (at for at in series.people if at not in progress.withdrawn)
            assert agreeing >= {series.entrants[at].key for at in staying}, "it was ended by a few"
        if series.earlier:
            books = (each.room.gossip.series for each in self.sim.running)
            before = (book.records.get(series.nonce) for book in books)
            self._carried_over.update(series.id for each in before if each and each.statements)
            assert series.id in self._carried_over, "a series began with a false tally"

    def once_healed(self):
        """Check that the honest agree, as far as they are members by every account."""
        honest, seen = self.honest, self.seen
        members = list(filter(self._is_a_member, honest))
        for view, complaint in (
            (lambda person: sorted(person.room.ledger.members), "their members differ"),
            (lambda person: person.room.host, "they do not have one host"),
            (lambda person: person.scoreboard.rows, "their scores differ"),
            (lambda person: sorted(person.room.present), "they are not in one room"),
        ):
            assert all(view(person) == view(members[0]) for person in members), complaint
        for name in {person.room.series.followed for person in members} - {b""}:
            books = (person.room.gossip.series for person in members)
            views = [book.progress(name) for book in books if name in book.own]
            assert len({(each.standings, each.is_over) for each in views}) <= 1, "standings differ"
            seen["series"] += bool(views)
            seen["series complete"] += any(each.is_complete for each in views)
            seen["series with forfeits"] += any(each.forfeits for each in views)
            seen["series carried over"] += any(each.series.earlier for each in views)
        seen["members who agree"] += len(members)
        seen["honest and put out"] += len(honest) - len(members)

    def _is_a_member(self, person):
        """Whether all the facts that honest people hold, taken together, make them a member.

        One whose link broke before they heard of their own admission has to join again.
        """
        if person.key not in person.room.ledger.admitted:
            return False
        facts = [fact for each in self.honest for fact in each.room.ledger.facts.values()]
        return person.key in person.room.ledger.trying(facts * 2, trusted=True)
