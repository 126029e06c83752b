"""Dishonest seats for the simulation. They run real nodes, and now and then play a trick."""

from contextlib import suppress

from netcore.games.boo import MonsterBoo, Phase
from netcore.games.needs import Manner, Move
from netcore.table.messages import MessageKind
from netcore.table.rounds import Intent
from tests.support.tiny import TURNS, Tiny

FOREVER = float("inf")
TENSE = 12  # how much likelier a trick is where the game hangs on the step
TRICKS = ("stall", "leave", "equivocate", "whisper", "notice", "nonsense", "vote", "walk_out")
ENDINGS = ("sign", "sign", "withhold", "sign twice", "notice")


def at_last_card(game):
    return isinstance(game, MonsterBoo) and game.phase is Phase.WINDOW and not game.count(game.turn)


def may_soon_win(table, seats):
    """Whether the next few steps could give the game to one of these seats."""
    game = table.play.game
    if isinstance(game, MonsterBoo):
        return not game.dealing and any(game.count(s) <= 1 for s in game.remaining if s in seats)
    if isinstance(game, Tiny):
        return game.turns >= TURNS - 1
    return table.step.number > 0 and not table.play.round.prompt  # the throws are being opened


def leave(node):
    with suppress(OSError):
        node.leave()


class DishonestSeats:
    """Some people and their bots, who act as one."""

    def __init__(self, world, rng, people):
        self.world, self.rng, self.people = world, rng, set(people)
        charter = world.signed.charter
        self.seats = {seat for seat in charter.seats if charter.person(seat) in self.people}
        self.victims = [person for person in world.people if person not in self.people]
        self._grace = charter.terms.grace
        self._tricks = [getattr(self, name) for name in rng.sample(TRICKS, rng.randint(1, 3))]
        self._chance = rng.choice([0.004, 0.015, 0.04])
        self._plots = rng.random() < 0.5
        self._ending = rng.choice(ENDINGS)
        self._walks_out = rng.random() < 0.25
        self._quiet = {}  # seat -> until when it says nothing
        self._shouts = set()  # (step, seat)
        self._only_to = {}  # person -> (the one peer who hears them, until when)
        self._forged = set()
        self._seen = set()
        world.lets_through = self._lets_through

    def equip(self, person, node):
        due, take, sign_result = node.local_seats.due, node.replica.take, node._sign_result

        def dishonest_due(now, hurry=False):
            step = node.table.step.number
            if step not in self._seen:
                self._seen.add(step)
                self._consider(person, node)
            ready = due(now, hurry=hurry)
            ready |= {
                s: Intent(Move("boo"))
                for s in node.local_seats.owing()
                if (step, s) in self._shouts
            }
            return {s: i for s, i in ready.items() if now >= self._quiet.get(s, 0)}

        def dishonest_ending():
            if self._ending != "sign" and ("end", person) not in self._seen:
                self._seen.add(("end", person))
                self._spoil_ending(person, node)
            return self._ending in ("sign", "sign twice") and sign_result()

        def dishonest_take(message):
            """It ignores our own forgeries, unless it has since signed the very same."""
            if message.id not in self._forged or any(m is message for m in node.replica.signed):
                take(message)

        node.local_seats.due, node._sign_result = dishonest_due, dishonest_ending
        node.replica.take = dishonest_take

    def _consider(self, person, node):
        game, prompt = node.table.play.game, node.table.play.round.prompt
        throwing = prompt and prompt.manner is Manner.SECRET
        theirs = set(node.table.remaining) - self.seats
        if self._walks_out and may_soon_win(node.table, theirs) and self.rng.random() < 0.5:
            self.walk_out(person, node.table)
        elif self._plots and at_last_card(game):
            self.decoy(node)
        elif self._plots and throwing:
            self._send(self.victims, person, MessageKind.LEAVE, node.table.step, [10**9, []])
        else:
            tense = (
                throwing
                or at_last_card(game)
                or (isinstance(game, MonsterBoo) and game.shouter is not None)
            )
            if self.rng.random() < self._chance * (TENSE if tense else 1):
                self.rng.choice(self._tricks)(self.rng.choice(sorted(self.people)), node.table)

    def decoy(self, node):
        """One shouts at a last card, in the hope that the honest then pass. Then it is dropped."""
        ours = [seat for seat in node.table.step.speakers if seat in self.seats]
        if ours:
            self._shouts.add((node.table.step.number, ours[0]))
            self._quiet |= dict.fromkeys(ours[1:], FOREVER)

    def walk_out(self, _person, table):
        """All go silent for good. Some first give notice from the next step, but owe this one."""
        self._walks_out = False
        self._quiet |= dict.fromkeys(self.seats, FOREVER)
        for person in sorted(self.people):
            if self.rng.random() < 0.4:
                self._send(
                    self.victims, person, MessageKind.LEAVE, table.step, [table.step.number + 1, []]
                )
            if self.rng.random() < 0.7:
                self.world.at(self.world.now, self.world.crash, person)

    def stall(self, person, table):
        seats = [s for s in sorted(self.seats) if table.charter.person(s) == person]
        until = self.world.now + self.rng.choice([2, self._grace, 1.3 * self._grace, FOREVER])
        self._quiet |= dict.fromkeys(self.rng.sample(seats, self.rng.randint(1, len(seats))), until)

    def leave(self, person, table):
        for each in self.rng.choice([[person], sorted(self.people)]):
            self.world.at(self.world.now + self.rng.choice([0, 0.05]), self.world.act, each, leave)

    def equivocate(self, person, table):
        prompt = table.play.round.prompt
        if prompt and person in prompt.seats:
            self._quiet[person] = FOREVER
            for victim in self.victims:
                offer = self.rng.choice(prompt.offers)
                self._send(
                    [victim],
                    person,
                    MessageKind.MOVE,
                    table.step,
                    [offer.action, offer.target, 0, []],
                )

    def whisper(self, person, table):
        until = self.world.now + self.rng.choice([2, 2 * self._grace, FOREVER])
        self._only_to[person] = (self.rng.choice(self.victims), until)

    def notice(self, person, table):
        rng, now = self.rng, table.step.number
        step = rng.choice([table.step, table.step, rng.choice(table.steps)])
        start = rng.choice([step.number, now, now + 1, now + 2, now + 9, 10**9])
        voted = rng.choice([[], [], [[step.number, 0]]])
        previous = rng.choice([None, None, rng.randbytes(32)])
        self._send(self._some_victims(), person, MessageKind.LEAVE, step, [start, voted], previous)

    def nonsense(self, person, table):
        if person in table.step.speakers:
            self._quiet[person] = FOREVER
            self._send(self._some_victims(), person, MessageKind.MOVE, table.step, "nonsense")

    def vote(self, person, table):
        against = sorted(table.step.people.intersection(self._some_victims()))
        for each in sorted(self.people):
            self._send(self.victims, each, MessageKind.VOTE, table.step, [0, against])

    def _spoil_ending(self, person, node):
        table = node.table
        if self._ending == "sign twice":
            elsewhere = self.rng.randbytes(32)
            self._send(self._some_victims(), person, MessageKind.DONE, table.step, [], elsewhere)
        elif self._ending == "notice":
            self.notice(person, table)

    def _some_victims(self):
        return self.rng.sample(self.victims, self.rng.randint(1, len(self.victims)))

    def _send(self, victims, seat, *message):
        forged = self.world.forge(seat, *message)
        self._forged.add(forged.id)
        for victim in victims:
            self.world.whisper(seat, victim, forged)

    def _lets_through(self, sender, receiver):
        only, until = self._only_to.get(sender, (receiver, 0))
        return receiver == only or receiver in self.people or self.world.now >= until
