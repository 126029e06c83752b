"""Seeded schedules of outages and dishonest seats, checked against the promises.

For a long run: python -m tests.support.schedules COUNT
"""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pool
from random import Random

from netcore.formats.report import Status
from netcore.formats.verify import report_on
from netcore.games.boo.events import Shouted, Unchallenged, Verdict
from netcore.games.events import Removed
from netcore.node.local_seats import PlayStyle
from netcore.node.node import DISK_RETRY
from netcore.room.result import ResultState
from netcore.table.charter import PROTOCOL, ROOM_ID_SIZE
from netcore.table.messages import MessageKind
from netcore.table.terms import Terms
from tests.support import outages
from tests.support.fast_group import fast_group
from tests.support.outages import GRACE
from tests.support.players import CautiousBot, Player
from tests.support.published import Verifier, forge
from tests.support.rogues import DishonestSeats, leave
from tests.support.score_checks import ScoreChecks
from tests.support.world import NetworkConditions, World

LONGEST = 3_000  # seconds
WINDOW, TURN_CLOCK = 4, 6

# The outage, and whether some seats are dishonest. A seed takes them in turn.
KINDS = [
    (outages.mild, False),
    (outages.harsh, False),
    (outages.blackout, False),
    (outages.crash_then_sleep, False),
    (None, True),
    (None, True),
    (outages.mild, True),
    (outages.mild, True),
    (outages.harsh, True),
    (outages.harsh, True),
]
GAMES = {"tiny": 20, "short boo": 53, "terrible": 25, "boo": 2}  # and how often each is played

PROTOCOLS = [1, 2, *[PROTOCOL] * 8]  # a saved seat resumes under an older one


@dataclass(frozen=True)
class Ending:
    """How one schedule's game ended."""

    game: str
    honest: bool
    harsh: bool
    how: str  # by the best of the honest players' logs
    in_every_log: bool  # whether all those who are still running have a winner
    scored: str  # by a bystander who holds the honest logs
    exemptions: frozenset[str]


class Schedule:
    """One game with its outages and dishonest seats, made from a seed."""

    def __init__(self, seed):
        rng = self.rng = Random(f"schedule {seed}")
        self.outage, dishonest = KINDS[seed % len(KINDS)]
        (self.game,) = rng.choices(list(GAMES), list(GAMES.values()))
        people, bots = rng.choice([2, 3, 3, 4, 5]), rng.choice([0, 0, 1, 2])
        if self.outage is outages.crash_then_sleep:
            people, self.game = 5, "tiny" if self.game == "terrible" else self.game
        elif self.game == "terrible":
            people, bots = 2, 0
        options = {
            "tiny": {"cards": rng.choice(["no", "yes"])},
            "short boo": {"each": rng.choice("1122367" if people < 4 else "11226")},
        }.get(self.game, {})
        slowest = rng.choice([0.02, 0.3, 1.5] if self.game == "tiny" else [0.02, 0.02, 0.3])
        protocol = rng.choice(PROTOCOLS)
        world = self.world = World(
            Terms(self.game, options, WINDOW, TURN_CLOCK, GRACE),
            people,
            seed,
            bots=min(bots, 6 - people),
            conditions=NetworkConditions((0.005, slowest), rng.choice([0, 0, 0.05, 0.25]), 0.1),
            style=PlayStyle(pauses=False),
            protocol=protocol,
            room=bytes(ROOM_ID_SIZE) if protocol == PROTOCOL else None,
        )
        cheats = rng.sample(world.people, rng.randint(1, people - 1)) if dishonest else []
        if cheats and bots and 0 not in cheats and rng.random() < 0.7:
            cheats[0] = 0  # who has the bots
        self.cheats = DishonestSeats(world, rng, cheats)
        self.over_at = self.outage(world, rng, self._leave) if self.outage else 0
        self.players = {
            person: Player(world, rng, person, patience=self.over_at + 3 * GRACE)
            for person in self.cheats.victims
        }
        world.on_start, world.after_work = self._equip, self._look
        for person, node in world.nodes.items():
            self._equip(person, node)

    def _equip(self, person, node):
        if person in self.players:
            node.local_seats.style = PlayStyle()
            node.local_seats._pause = lambda *_: self.world.rng.uniform(0, 0.4)
            self.players[person].equip(node)
        else:
            node.local_seats._levels[person] = "any"
            node.local_seats._make_bot = lambda level: CautiousBot(
                self.world.rng, self.cheats.seats
            )
            self.cheats.equip(person, node)

    def _look(self, person, node):
        if person in self.players:
            self.players[person].look(node)

    def _leave(self, person):
        def go(node):
            with suppress(OSError):
                self.players[person].leave(node)

        self.world.act(person, go if person in self.players else leave)

    def running(self):
        """The honest nodes that are neither gone for good nor asleep for good."""
        world = self.world
        return {p: n for p, n in world.nodes.items() if p in self.players and p not in world.asleep}

    def play_out(self):
        world = self.world
        while world.now < LONGEST:
            world.run(world.now + 2, until=lambda: False)
            calm = world.now > self.over_at + DISK_RETRY
            if calm and all(node.settled for node in self.running().values()):
                break
        return self

    def check(self):
        """Assert the promises."""
        world, verifier = self.world, Verifier()
        logs = {p: tuple(world.logs[p].records) for p in self.players if world.logs[p].records}
        given = [each for player in self.players.values() for each in player.given]
        verifier.read([*logs.values(), *(records for _, records in given)])
        reports = {person: verifier[records].report for person, records in logs.items()}

        self._nobody_honest_is_blamed(reports.values())
        for person, player in self.players.items():
            assert not player.breaches, (person, player.breaches)
        for person, node in self.running().items():
            assert node.over, f"{person} waits for ever, and is asked nothing"
            assert reports[person] == report_on(node.table), "the log is the game"
        for table in verifier.tables:
            self._the_rules_held(table)
        for summary, records in given:
            assert summary.log_hash == verifier[records].summary.log_hash, (
                "a log is not as it was offered"
            )
        self._the_honest_agree(reports)
        self._nobody_lost_to_an_outage(reports)
        return self._ending(reports, self._check_the_score(logs, verifier))

    def _check_the_score(self, logs, verifier):
        honest = {}
        for person, last in logs.items():
            earlier = (each for _, each in self.players[person].given if each == last[: len(each)])
            # After a crash, a log can be shorter for a while than one that was offered before.
            honest[person] = [verifier[each] for each in sorted({*earlier, last}, key=len)]
        forged = forge(self.world, self.rng, self.cheats.people)
        verifier.read(forged)
        charter, handed = self.world.signed.charter, [verifier[each] for each in forged]
        return ScoreChecks(charter, honest, self.cheats.people, handed).run(self.rng)

    def _ending(self, reports, score):
        best = min(reports.values(), key=lambda r: r.winner is None, default=None)
        result = score.result_for_a_bystander()
        if result is None or not self.world.signed.charter.room:
            scored = "in no room"
        elif result.state is ResultState.UNFINISHED and result.duellists:
            scored = "a duel that nobody alone owes"
        else:
            scored = "a debt" if result.state is ResultState.OWED else result.state.value
        return Ending(
            self.game,
            not self.cheats.people,
            self.outage is outages.harsh,
            "no log" if best is None else "a winner" if best.winner else best.status.value,
            all(reports[person].winner for person in self.running()),
            scored,
            frozenset(score.exemptions),
        )

    def _nobody_honest_is_blamed(self, reports):
        world, dishonest = self.world, self.cheats.seats
        assert world.signed_twice <= dishonest
        assert all(sender in dishonest for _, sender in world.dropped)
        once = (m for m in world.sent.values() if m.kind in (MessageKind.DONE, MessageKind.LEAVE))
        assert all(
            n == 1 or s in dishonest
            for (_, s), n in Counter((m.kind, m.seat) for m in once).items()
        )
        for report in reports:
            assert report.status is not Status.CORRUPT, report.problem
            assert {cheat.seat for cheat in report.cheats} <= dishonest, report.cheats
            for each in report.removed:
                owner = self.players.get(world.signed.charter.person(each.seat))
                assert not (each.proven and owner) or owner.leaving, each

    def _the_rules_held(self, table):
        charter, history = table.charter, table.play.history
        staying = {person for person, player in self.players.items() if not player.leaving}
        shouters = {seat for seat in charter.seats if charter.person(seat) in staying}
        open_boo = False
        for event in history:
            match event:
                case Removed(seat):
                    shouters.discard(seat)
                case Unchallenged(play) if not play.left:
                    assert shouters <= {play.seat}, "a last card got past someone who would shout"
                case Shouted() if charter.protocol > 1:
                    assert not open_boo, "a Boo was undone"
                    open_boo = True
                case Verdict():
                    open_boo = False
        outcome = table.play.game.outcome
        if outcome and charter.protocol > 1:
            assert outcome.winner in (None, *table.remaining), "a removed seat won"
            assert not open_boo or len(table.remaining) < 2, "a Boo was undone"

    def _the_honest_agree(self, reports):
        if 2 * len(self.players) > len(self.world.people):
            assert len({r.winner_seat for r in reports.values()} - {None}) <= 1
        if not self.cheats.people:
            assert len({r.final_hash for r in reports.values() if r.status is Status.FINISHED}) <= 1

    def _nobody_lost_to_an_outage(self, reports):
        person = self.world.signed.charter.person
        removed = {person(each.seat) for report in reports.values() for each in report.removed}
        if self.outage is outages.harsh or 2 * len(self.players) <= len(self.world.people):
            return
        assert not removed & self.running().keys(), "someone who came back in time was removed"
        if not self.cheats.people:
            assert {reports[p].status for p in self.running()} == {Status.FINISHED}, (
                "the table could not go on"
            )


def check(seed):
    with fast_group():
        try:
            return Schedule(seed).play_out().check()
        except Exception as error:
            error.add_note(f"in schedule {seed}")
            raise


def show(endings):
    def tally(title, words):
        print(f"{title}:")
        for each, count in sorted(Counter(words).items()):
            print(f"{count:6} {each}")

    harsh = [each for each in endings if each.honest and each.harsh]
    tally("Games", (each.game for each in endings))
    tally("With honest seats", (each.how for each in endings if each.honest))
    tally("With dishonest seats", (each.how for each in endings if not each.honest))
    tally(f"The {len(harsh)} with honest seats that may be gone for good", (e.how for e in harsh))
    everywhere = sum(each.how == "a winner" and each.in_every_log for each in harsh)
    print(f"In {everywhere} with a winner, it is in the log of everyone who is still running.")
    tally("The unfinished ones in the score", (e.scored for e in harsh if e.how == "unfinished"))
    tally("Schedules that met an admitted limit", (x for e in endings for x in e.exemptions))


if __name__ == "__main__":
    with Pool() as pool:
        show(list(pool.imap_unordered(check, range(int(sys.argv[1])), chunksize=10)))
