"""Seeded evenings with joins, crashes, partitions and changes of host.

python -m tests.support.evenings COUNT
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from netcore.room.agenda import Plan
from netcore.room.card import Doing
from netcore.room.consent import Habit
from netcore.room.series import Format
from tests.support.fast_group import fast_group
from tests.support.town import BOO, DUEL, Town

EVENTS = 45
MOST_PEOPLE = 6
FORMATS = [None, None, None, *map(Format.parse, ("first-to:2", "round-robin", "winner-stays:3"))]


class Evening:
    def __init__(self, seed):
        self.town = town = Town(seed)
        self.rng = town.rng
        self.willing = {}  # by room: the host and the plan that its person last said yes to
        self.seen = Counter()
        town.on_signing = self._check_consent
        for _ in range(self.rng.randint(2, 3)):
            self.join()
            town.run(1)

    def play(self):
        usual = [self.ready] * 5 + [self.start] * 4 + [self.take_over] * 2 + [self.come_back] * 2
        rare = (self.join, self.unready, self.plan, self.bot, self.crash, self.leave, self.split)
        rarer = (self.heal, self.hand_on, self.remove, self.stop, self.say, self.save, self.blip)
        for _ in range(EVENTS):
            self.rng.choice([*usual, *rare, *rarer])()
            self.town.run(self.rng.choice([0, 0.03, 0.5, 3, 6, 12]))
            self._check_scores()
        self.settle()
        return self.seen + Counter(
            games=len(self.town.results), charters=self.town.signatures.total()
        )

    # What happens

    def _any(self, people, act):
        if people := [person for person in people if person.room.doing is not Doing.GONE]:
            act(self.rng.choice(people))

    def _as_host(self, act):
        self._any(self.town.hosts, lambda host: host.act(act))

    def join(self):
        habit = self.rng.choice([Habit.PERSON, Habit.PERSON, Habit.BOT])
        if len(self.town.people) < MOST_PEOPLE:
            self._any(self.town.hosts, lambda host: self.town.join(habit, host))

    def ready(self):
        for person in self.town.running:
            room = person.room
            if room.host and room.doing is Doing.IDLE and self.rng.random() < 0.8:
                self.willing[room] = (room.host, room.agenda.plan)
                person.act(lambda room: room.set_ready(True))

    def unready(self):
        def sit_out(person):
            self.willing.pop(person.room, None)
            person.act(lambda room: room.set_ready(False))

        self._any(self.town.running, sit_out)

    def start(self):
        self._as_host(lambda room: room.chair.start(self.town.now))

    def stop(self):
        self._any(self.town.running, lambda person: person.act(lambda room: room.stop_start()))

    def plan(self):
        plan = Plan(self.rng.choice([DUEL, BOO]), self.rng.choice(FORMATS))
        self._as_host(lambda room: room.set_plan(replace(plan, players=self.rng.choice([0, 0, 2]))))

    def bot(self):
        self._as_host(lambda room: room.chair.agenda.running or room.chair.add_bot("easy"))

    def say(self):
        self._any(self.town.running, lambda person: person.room.present and person.room.say("hi"))

    def save(self):
        for person in self.town.running:
            person.save()

    def crash(self):
        self.seen["crashes"] += 1
        self._any([p for p in self.town.running if p.disk], lambda person: person.crash())

    def leave(self):
        idle = (p for p in self.town.running if p.room.present and p.room.doing is Doing.IDLE)
        self._any(idle, lambda person: person.leave())

    def come_back(self):
        for person in self.town.people.values():
            if not person.room and self.rng.random() < 0.6:
                person.open()

    def split(self):
        self.seen["partitions"] += 1
        people = list(self.town.people.values())
        self.town.split(*self.rng.sample(people, self.rng.randint(1, len(people) // 2)))

    def blip(self):
        if pairs := list(self.town.links):
            self.town.hang_up(*sorted(self.rng.choice(pairs), key=lambda person: person.name))

    def heal(self):
        self.town.cut.clear()

    def take_over(self):
        for person in self.town.running:
            if person.room.can_take_over and person.room.doing is not Doing.GONE:
                self.seen["takeovers"] += 1
                person.act(lambda room: room.take_over())

    def hand_on(self):
        self._as_host(lambda room: room.hand_on(room.heir))

    def remove(self):
        if self.rng.random() < 0.3:
            self.seen["removals"] += 1
            self._as_host(lambda room: room.remove(self.rng.choice(list(room.ledger.members))))

    # What must hold

    def _check_consent(self, person, proposal):
        room, charter = person.room, proposal.charter
        assert person.seat is None, "a member sits at one table"
        if person.habit is Habit.BOT or room.chair:
            return
        if self._began_the_series(room):
            return
        assert room in self.willing, "seated without being ready"
        host, plan = self.willing[room]
        assert plan.terms == charter.terms and plan.format == room.agenda.plan.format, (
            "seated at another game"
        )
        if not room.agenda.running:
            assert host == room.host, "seated by another host than the one that was named"
            del self.willing[room]

    @staticmethod
    def _began_the_series(room):
        own = room.circle.agendas.get(room.me)
        series = room.agenda.running
        return bool(own and series and own.series and own.series.id == series.id)

    def _check_scores(self):
        assert set(self.town.signatures.values()) <= {1}, "a seat key signed twice"
        assert not self.town.dropped, "an honest member's frame was refused"
        for person in self.town.running:
            known = (self.town.results[game] for game in person.shelf.results)
            counting = (log for log in known if log.winner is not None and len(log.people()) > 1)
            wins = Counter(log.seats[log.winner].name for log in counting)
            assert wins == Counter({row.name: row.won for row in person.board.rows}), (
                "a game counts once"
            )

    def settle(self):
        town = self.town
        town.run(1)
        self.heal()
        for person in town.people.values():
            person.room or person.open()
        for _ in range(3):
            town.run(25)
            self.take_over()
        for host in town.hosts:
            host.act(lambda room: room.chair.end_series())
        for person in town.running:
            person.act(lambda room: room.set_ready(False))
        town.run(45)
        self._check_scores()
        self._check_agreement()

    def _check_agreement(self):
        """Among those whom nobody removed. One who was let in by a removed host, with no witness,
        cannot be told from that host under a new key, and stays out."""
        people = self.town.running
        removed = {key for person in people for key in person.room.ledger.removed}
        members = [p for p in people if p.key in p.room.ledger and p.key not in removed]
        central = max(members, key=lambda person: len(person.room.present), default=None)
        honest = [person for person in members if person.key in central.room.ledger]
        for outsider in set(members) - set(honest):
            line = outsider.room.ledger.credentials(outsider.key)
            assert removed.intersection(fact.author for fact in line), "a member is left out"
        hosts = {person.room.host for person in honest}
        assert len(hosts) <= 1 and None not in hosts, "they do not have one host"
        assert len({person.board.rows for person in honest}) <= 1, "their scores differ"
        assert len({tuple(sorted(person.room.present)) for person in honest}) <= 1
        self.seen["members who agree"] += len(honest)


def check(seed):
    with fast_group():
        try:
            return Evening(seed).play()
        except Exception as error:
            error.add_note(f"In evening {seed}")
            raise


if __name__ == "__main__":
    evenings = int(sys.argv[1])
    with ProcessPoolExecutor() as pool:
        seen = sum(pool.map(check, range(evenings), chunksize=10), Counter())
    print(f"{evenings} evenings kept their promises:", dict(seen))
