"""The protocol's costs, in units of one scalar multiplication timed beside each measurement."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import mean, median

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from netcore import catalog
from netcore.codec import encode
from netcore.crypto.group import ORDER, G, scalar_bytes, times
from netcore.crypto.masking import open_card, remask
from netcore.crypto.shuffle import check_shuffle, make_shuffle
from netcore.formats.journal import Journal, Seating
from netcore.games.needs import Move
from netcore.node.local_seats import PlayStyle
from netcore.node.node import Node, NodePorts, restored
from netcore.pieces import finish
from netcore.platform.cores import use_all_cores
from netcore.platform.home import Home
from netcore.storage.logs import LogFile
from netcore.storage.seat import SeatFile
from netcore.table.messages import Message, MessageKind
from netcore.table.rounds import random_order
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.fast_group import fast_group
from tests.support.processes import COMMAND, environment
from tests.support.tables import Solitaire, log_bytes, make_charter, read_bytes
from tests.support.tampering import plain
from tests.support.world import NetworkConditions, World

RNG = secrets.SystemRandom()
ROUND_TRIP = 0.1
USUAL_PLAYS = 72


def unit():
    scalar, point = scalar_bytes(ORDER - 2), times(2, G)
    began = time.perf_counter()
    for _ in range(200):
        crypto_scalarmult_ed25519_noclamp(scalar, point)
    return (time.perf_counter() - began) / 200


def cost(job):
    """Elapsed time, and processor time over all threads."""
    before = unit()
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    spent = time.perf_counter() - wall, time.process_time() - cpu
    one = mean([before, unit()])
    return [each / one for each in spent]


def show(what, costs, target):
    wall, cpu = map(median, zip(*costs, strict=True))
    line(what, f"{wall:,.0f} ({cpu:,.0f} of CPU)", f"under {target:,}")


def line(what, figure, target):
    print(f"  {what:56}{figure:26}{target}", flush=True)


class Policy:
    """Plays like the easy bot, but answers each window by a rule."""

    def __init__(self, shouts):
        self.easy, self.shouts = bot_for("boo", "easy", Random(0)), shouts

    def choose(self, view):
        if view.prompt.topic == "boo":
            return Move("boo" if self.shouts(view) else "pass")
        return self.easy.choose(view)


def shuffles():
    key = times(7, G)
    deck = remask([open_card(face, key) for face in range(52)], range(2, 54), key)

    def once():
        _, made = make_shuffle(b"", key, deck, random_order(52, RNG), RNG)
        check_shuffle(b"", key, deck, plain(made))

    show("Shuffle, prove and verify 52 cards", [cost(once) for _ in range(21)], 1_200)


@contextmanager
def four_seats_on_one_node(people=1):
    """As in `play`: real randomness, and a real journal and log, synced to disk."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        home.prepare()
        signed, keys = make_charter(RNG, Terms(), people, bots=4 - people)
        seating = Seating(signed, dict(enumerate(keys)), dict.fromkeys((1, 2, 3), "easy"))
        seat = SeatFile.create(home, Journal(seating), time.time())
        log = LogFile(home, "logs/log", signed.charter.protocol)
        quiet = Policy(lambda view: False)
        ports = NodePorts(
            time.monotonic, RNG, None, seat.file, log, catalog.find, lambda _: quiet, print
        )
        yield Node(
            finish(restored(seat.journal, ports)), ports, PlayStyle(auto="easy", pauses=False)
        )
        log.close()
        seat.close()


def topic(node):
    prompt = node.table.play.round and node.table.play.round.prompt
    return prompt and prompt.topic


def deals_and_turns():
    deals, turns = [], []
    for _ in range(21):
        with four_seats_on_one_node() as node:

            def to_next_play(node=node):
                step = node.table.step
                while node.table.step is step or topic(node) != "play":
                    node.work()

            deals.append(cost(to_next_play))
            turns += [cost(to_next_play) for _ in range(8)]
    show("Four seats, start to first hand, all on one node", deals, 2_800)
    show("One unchallenged four-seat turn, all on one node", turns, 150)


def removals():
    """From the notice to the next choice. Ben leaves after four turns; the rest are one node's."""
    costs = []
    for _ in range(21):
        with four_seats_on_one_node(people=2) as node:
            ben = node.replica.seating.keys
            while node.table.play.game.plays < 4 or node.table.step.speakers != (1,):
                node.work()
            step, game_id = node.table.step, node.table.charter.game_id
            body = encode([step.number, []])
            notice = Message.sign(
                ben[1].signer, MessageKind.LEAVE, game_id, step.number, step.previous, 1, body
            )
            node.replica.signed_ids.add(notice.id)

            def go_on(node=node, notice=notice):
                node.replica.take(notice)
                while not node.table.removals or not topic(node):
                    node.work()

            costs.append(cost(go_on))
            assert node.table.play.game.decks == 2
    show("Three of four seats go on after a removal, on one node", costs, 2_400)


def duels():
    """The steps from the first turn to the outcome, over the turns."""
    for level in ("easy", "normal"):
        steps = turns = 0
        for seed in range(200):
            with fast_group():
                bot = bot_for("terrible", level, Random(seed))
                play = Solitaire(Terms("terrible"), 2, seed, bot)
                first = play.until(lambda table: table.play.game.turn_number).table.step.number
                table = play.finish().table
            steps, turns = steps + table.step.number - first, turns + table.play.game.turn_number
        what = f"Steps in a duel's turn, `{level}` bots"
        line(what, f"{steps / turns:.1f}", "at most 7")


def latency():
    """In virtual time, so computing is not counted."""
    conditions = NetworkConditions((ROUND_TRIP / 2, ROUND_TRIP / 2))
    world = World(Terms(turn_clock=0, window=600), 4, conditions=conditions, style=PlayStyle())
    nodes = world.nodes.values()

    def trips(node, move, seen):
        began = world.now
        world.act(node.person, lambda node: node.move(node.table.step.number, move))
        world.run(until=lambda: all(seen(each.table.play.game) for each in nodes))
        return f"{(world.now - began) / ROUND_TRIP:.1f} round trips"

    def asked(about):
        world.run(until=lambda: all(topic(node) == about for node in nodes))
        return next(node for node in nodes if node.local_seats.ask(world.now))

    player = asked("play")
    move = player.table.play.view(player.person, player.table.step.number).moves()[0]
    line("A play shows on every screen", trips(player, move, lambda game: game.play), "within 1")
    verdict = trips(asked("boo"), Move("boo"), lambda game: game.verdict)
    line("A Boo's verdict shows on every screen", verdict, "within 3")


class Drawn(Policy):
    """Whoever is close to winning lies and is caught, until the game is long enough."""

    def __init__(self, plays):
        super().__init__(self._shouts)
        self.plays, self.wanted = 0, plays

    def _shouts(self, view):
        game = view.game
        most = max(set(range(4)) - {game.play.seat}, key=game.count)
        return view.seat == most and self.plays < self.wanted and game.count(game.play.seat) < 8

    def choose(self, view):
        if view.prompt.topic != "play":
            return super().choose(view)
        self.plays += 1
        lies = (
            m for m in view.moves() if m.target not in view.game.true_piles(view.faces[m.cards[0]])
        )
        return next(lies, None) or super().choose(view)


def logged_game(seed, bot):
    """How many plays it had, and its log."""
    play = Solitaire(Terms(), 4, seed, bot).finish()
    return sum(move.action == "play" for _, move in play.moves), log_bytes(play.records)


def long_game():
    return logged_game(0, Drawn(10 * USUAL_PLAYS))


def logs():
    games = [logged_game(seed, bot_for("boo", "easy", Random(seed))) for seed in range(40)]
    plays, size = mean(n for n, _ in games), mean(len(data) for _, data in games)
    size = f"{size / 1000:.0f} KB, {plays:.0f} plays"
    line("Four-player log, mean of 40 games of easy bots", size, "under 400 KB")
    plays, usual = min(games, key=lambda each: abs(each[0] - USUAL_PLAYS))
    costs = [cost(lambda: read_bytes(usual)) for _ in range(9)]
    show(f"Verify a four-player log of {plays} plays", costs, 7_500)

    def peak(data):
        tracemalloc.start()
        read_bytes(data)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    plays, long = long_game()
    slower = median(cost(lambda: read_bytes(long))[1] for _ in range(5)) / median(
        cpu for _, cpu in costs
    )
    figure = f"{slower:.1f}x time, {peak(long) / peak(usual):.1f}x memory"
    line(
        f"Verify one of {plays} plays, {len(long) / len(usual):.1f}x as long",
        figure,
        "in proportion",
    )


def memory():
    """A fresh parent, because a child's peak starts from its parent's size."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-c", script, *COMMAND, "play", "--auto", "normal"]
        peak = int(subprocess.check_output(command, env=environment(home), timeout=300))
    line("Peak memory of `play --auto`", f"{peak / 1024:.0f} MB", "under 100 MB")


def run():
    use_all_cores()
    print(f"Protocol. One unit is {unit() * 1e6:.0f} microseconds here, on {os.cpu_count()} cores.")
    for measure in (shuffles, deals_and_turns, removals, duels, latency, logs, memory):
        measure()
