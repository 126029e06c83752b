"""The `review` command on usual games, from its start to its first and its last line."""

import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import mean, median
from threading import Thread

from tests.benchmarks.protocol import USUAL_PLAYS, line, unit
from tests.support.logs import bots_at, written
from tests.support.processes import COMMAND, environment
from tests.tui.app.terminal import Terminal

RUNS = 5
USUAL_DUEL = 17  # plays, between hard bots


def resident(pid):
    """In MB, with its workers. What they share is counted each time."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return own + sum(resident(child) for each in lists for child in each.read_text().split())
    return 0


def peak_of(process, peaks):
    while process.poll() is None:
        peaks.append(resident(process.pid))
        time.sleep(0.05)


def command(log):
    with tempfile.TemporaryDirectory() as home:
        arguments, times = [*COMMAND, "review", log, "--json"], []
        for _cached in (False, True):
            before, began = unit(), time.perf_counter()
            with subprocess.Popen(arguments, env=environment(home), stdout=subprocess.PIPE) as made:
                stamps = [time.perf_counter() - began for _ in made.stdout]
            times += [stamps[0], stamps[-1], stamps[-1] / mean([before, unit()])]
    return times


def app(log):
    peaks = []
    program = f"import sys, tui.cli; sys.argv[1:] = ['review', {log!r}]; tui.cli.main()"
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with Terminal(program, Path(home)) as terminal:
            Thread(target=peak_of, args=(terminal.process, peaks), daemon=True).start()
            terminal.expect("Review")
            opened = time.perf_counter()
            terminal.expect("Good")
            first = time.perf_counter()
            terminal.expect("all done")
    return first - opened, first - began, max(peaks)


def usual(key, seats, level, plays):
    games = (bots_at(key, seats, seed, level).finish() for seed in range(8))
    return min(games, key=lambda g: abs(sum(m.action == "play" for _, m in g.moves) - plays))


def run():
    for game in (("boo", 4, "easy", USUAL_PLAYS), ("terrible", 2, "hard", USUAL_DUEL)):
        with tempfile.TemporaryDirectory() as folder:
            play = usual(*game)
            log = str(written(Path(folder), play))
            runs = zip(*((*command(log), *app(log)) for _ in range(RUNS)), strict=True)
            first, whole, units, _, cached, _, shown, started, memory = map(median, runs)
        print(f"{game[0]}, {sum(move.action == 'play' for _, move in play.moves)} plays")
        line("The whole review", f"{units:,.0f} ({whole:.1f} s)", "under 100,000")
        line("From the cache", f"{cached:.1f} s", "")
        line("First line of --json, from the start", f"{first:.2f} s", "under 1 s")
        line("First result on screen", f"{shown:.2f} s ({started:.2f} from start)", "under 1 s")
        line("Peak memory of the app and its workers", f"{memory:.0f} MB", "under 150 MB")
