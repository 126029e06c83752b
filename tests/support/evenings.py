"""Seeded evenings with crashes, long splits, changes of host, and dishonest members and hosts.

python -m tests.support.evenings COUNT
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from netcore.room.consent import PlayerKind
from netcore.room.participation import ENDING
from netcore.room.plan import Format, Plan
from netcore.room.status import Activity
from tests.support.evening_cheats import Cheats
from tests.support.evening_checks import Checks
from tests.support.fast_group import fast_group
from tests.support.room_sim import BOO, DUEL, RoomSim

EVENTS = 40
MOST_PEOPLE = 6
FORMATS = [None, None, *map(Format.parse, ("first-to:2", "round-robin", "winner-stays:3"))]
PAUSES = [0, 0.03, 0.5, 3, 6, 12, 1.5 * DUEL.grace]


class Evening:
    """One evening, made from a seed."""

    def __init__(self, seed):
        self.sim = sim = RoomSim(seed)
        self.rng = sim.rng
        self.seen = Counter()
        for _ in range(self.rng.randint(2, 3)):
            self.join()
            sim.run(1)
        self.cheats = Cheats(sim, self.rng.sample(sim.running, self.rng.choice([0, 1, 1, 2])))
        self.checks = Checks(sim, self.cheats.people, self.seen)
        sim.game_time = lambda: self.rng.uniform(3, 30)
        self.plan()

    def play(self):
        usual = [self.ready] * 5 + [self.start] * 4 + [self.take_over, self.come_back] * 2
        usual += [self.agree, self.long_split] * 2 + [self.cheats.act] * 4
        rare = (self.join, self.unready, self.plan, self.bot, self.crash, self.leave, self.split)
        rarer = (self.heal, self.hand_on, self.remove, self.stop, self.say, self.save, self.blip)
        if self.rng.random() < 0.6:
            self.start_a_series_for_all()
        for _ in range(EVENTS):
            self.rng.choice([*usual, *rare, *rarer, self.change_series])()
            self.sim.run(self.rng.choice(PAUSES))
            self.checks.at_any_time()
        self.settle()
        tricks, games = self.cheats.tricks, len(self.sim.results)
        return self.seen + Counter(games=games, tricks=tricks)

    def _any(self, people, act):
        if people := [person for person in people if person.room.activity is not Activity.GONE]:
            act(self.rng.choice(people))

    def _as_host(self, act):
        self._any(self.sim.hosts, lambda host: host.act(act))

    def join(self):
        player_kind = self.rng.choice([PlayerKind.PERSON, PlayerKind.PERSON, PlayerKind.BOT])
        if len(self.sim.people) < MOST_PEOPLE:
            self._any(self.sim.hosts, lambda host: self.sim.join(player_kind, host))

    def ready(self):
        for person in self.sim.running:
            room = person.room
            if room.host and room.activity is Activity.IDLE and self.rng.random() < 0.8:
                self.checks.is_willing(person)
                person.act(lambda room: room.set_ready(True))

    def unready(self):
        self._any(self.sim.running, lambda person: person.act(lambda room: room.set_ready(False)))

    def start(self):
        self._as_host(lambda room: room.as_host.start(self.sim.now))

    def stop(self):
        self._any(self.sim.running, lambda person: person.act(lambda room: room.stop_start()))

    def plan(self):
        plan = Plan(self.rng.choice([DUEL, BOO]), self.rng.choice(FORMATS))
        self._as_host(
            lambda room: room.as_host.set_plan(replace(plan, players=self.rng.choice([0, 0, 2])))
        )

    def start_a_series_for_all(self):
        format_ = self.rng.choice(["first-to:3", "round-robin", "winner-stays:6"])
        self._as_host(lambda room: room.as_host.set_plan(Plan(BOO, Format.parse(format_))))
        for step in (self.ready, self.ready, self.start):
            self.sim.run(1)
            step()

    def bot(self):
        self._as_host(lambda room: room.as_host.add_bot("easy"))

    def agree(self):
        for person in self.sim.running:
            series = person.room.series
            series.agree_to_forfeits()
            if series.question is not None and self.rng.random() < 0.9:
                series.agree(series.question)
            person.wake()

    def change_series(self):
        def change(person):
            series = person.room.series
            exits = [series.set_aside, series.withdraw, lambda: series.agree(ENDING)]
            self.rng.choice(exits)() if series.playing else series.aside and series.enter(
                series.aside
            )

        self._any([person for person in self.sim.running if person.room.present], change)

    def say(self):
        self._any(self.sim.running, lambda person: person.room.present and person.room.say("hi"))

    def save(self):
        for person in self.sim.running:
            person.save()

    def crash(self):
        self.seen["crashes"] += 1
        self._any([p for p in self.sim.running if p.disk], lambda person: person.crash())

    def leave(self):
        idle = (p for p in self.sim.running if p.room.present and p.room.activity is Activity.IDLE)
        self._any(idle, lambda person: person.leave(for_tonight=self.rng.random() < 0.5))

    def come_back(self):
        for person in self.sim.people.values():
            if not person.room and self.rng.random() < 0.6:
                person.open()

    def split(self):
        self.seen["splits"] += 1
        people = list(self.sim.people.values())
        self.sim.split(*self.rng.sample(people, self.rng.randint(1, len(people) // 2)))

    def long_split(self):
        """In a series, each side waits out the grace time and agrees to whatever it is asked."""
        if any(person.room.series.playing for person in self.sim.running):
            self.split()
            for _ in range(self.rng.randint(1, 3)):
                self.sim.run(DUEL.grace)
                self.agree()
            self.heal()

    def blip(self):
        if pairs := list(self.sim.links):
            self.sim.hang_up(*sorted(self.rng.choice(pairs), key=lambda person: person.name))

    def heal(self):
        self.sim.cut.clear()

    def take_over(self):
        for person in self.sim.running:
            if person.room.can_take_over and person.room.activity is not Activity.GONE:
                self.seen["takeovers"] += 1
                person.act(lambda room: room.take_over())

    def hand_on(self):
        self._as_host(lambda room: room.hand_on(room.next_host))

    def remove(self):
        def remove(person):
            if members := list(person.room.ledger.members):
                person.act(lambda room: room.admissions.remove(self.rng.choice(members)))

        self._any([self.rng.choice(self.sim.running)] if self.sim.running else [], remove)

    def settle(self):
        sim = self.sim
        sim.run(1)
        self.heal()
        for person in sim.people.values():
            person.room or person.open()
        for _ in range(3):
            sim.run(25)
            self.take_over()
        self.checks.at_any_time()
        for person in sim.running:
            person.act(lambda room: (room.set_ready(False), room.series.set_aside()))
        sim.run(45)
        self.checks.at_any_time()
        self.checks.once_healed()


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
