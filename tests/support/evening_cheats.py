"""What the dishonest members of a simulated evening do, whether or not they have been removed."""

from contextlib import suppress
from dataclasses import replace

from netcore.errors import Malformed
from netcore.room.series import Change, FixtureOutcome, Forfeit
from netcore.room.statements import StatementKind
from netcore.room.status import Activity
from netcore.table.charter import SeriesGame


class Cheats:
    """The dishonest members of one evening, and their tricks."""

    def __init__(self, sim, people):
        self.sim, self.rng, self.people, self.tricks = sim, sim.rng, people, 0

    def act(self):
        able = [
            p
            for p in self.people
            if p.room and p.room.agenda and p.room.activity is not Activity.GONE
        ]
        if able:
            cheat = self.rng.choice(able)
            tricks = [self.remove, self.vouch, self.admit, self.seize]
            if cheat.progress and cheat.progress.series.place_of(cheat.key) is not None:
                tricks += [self.forfeit, self.play_out_of_turn, self.tally, self.end] * 2
            self.rng.choice(tricks)(cheat)
            self.tricks += 1
            cheat.wake()

    def _tell_some(self, cheat, frame):
        """Tell only some members, so that different members hear different things."""
        for person in self.sim.people.values():
            if person is not cheat and self.rng.random() < 0.6:
                cheat.send(person.key, frame)

    def _state(self, cheat, fact):
        with suppress(Malformed):
            cheat.room.ledger.add(fact, trusted=True)
        self._tell_some(cheat, ["facts", [fact.wire()]])

    def remove(self, cheat):
        victim = self.rng.choice([key for key in self.sim.people if key != cheat.key])
        self._state(cheat, cheat.room.gossip.sign(StatementKind.REMOVAL, victim))

    def vouch(self, cheat):
        self._state(
            cheat,
            cheat.room.gossip.sign(StatementKind.VOUCH, self.rng.choice(list(self.sim.people))),
        )

    def admit(self, cheat):
        keys = cheat.keys
        for _ in range(3):
            keys, fact = self.sim.made_up_admission(keys)
            self._state(cheat, fact)

    def seize(self, cheat):
        cheat.key in cheat.room.ledger and cheat.room.take_over()

    def forfeit(self, cheat):
        """All the cheats sign that every game which is due is lost by the others."""
        series = cheat.progress.series
        for due in cheat.progress.due:
            losers = tuple(at for at in due.fixture if series.entrants[at].key != cheat.key)
            forfeit = Forfeit(due.number, due.fixture if series.format.in_pairs else (), losers)
            self._sign_together(series, StatementKind.FORFEIT, forfeit.wire(), cheat)

    def end(self, cheat):
        change = Change(cheat.progress.hash, None)
        self._sign_together(cheat.progress.series, StatementKind.CHANGE, change.wire(), cheat)

    def _sign_together(self, series, kind, said, messenger):
        signers = [p for p in self.people if p.room and series.place_of(p.key) is not None]
        signed = [each.room.gossip.sign(kind, [series.id, said]).wire() for each in signers]
        self._tell_some(messenger, ["series", series.wire(), signed])

    def play_out_of_turn(self, cheat):
        if len(both := [person for person in self.people if person.room]) == 2:
            game = SeriesGame(cheat.progress.series.id, self.rng.randint(1, 4))
            self.sim.play_privately(both, game, self.rng.randrange(2))

    def tally(self, cheat):
        """Make up a copy of the series with a win for the cheat in it, and list that as host."""
        series = cheat.progress.series
        own = series.place_of(cheat.key)
        won = replace(series, earlier=(FixtureOutcome((own, int(own == 0)), own),))
        if cheat.room.as_host:
            cheat.room.as_host.agenda = replace(cheat.room.as_host.agenda, series=won)
        cheat.room.gossip.series.keep(won)
        cheat.room.series.enter(won)
