"""The real command, in processes of its own or in this one."""

import io
import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

COMMAND = (sys.executable, "-m", "tui")
LOOPBACK = ("--listen", "127.0.0.1:0")
SHORT = ("--option", "length=short")  # of Monster Boo
PATIENCE = 150
ROOT = Path(__file__).parents[2]


def environment(home, root=ROOT):
    return {**os.environ, "MONSTERBOO_HOME": str(home), "PYTHONPATH": str(root), "TERM": "xterm"}


def patched(code):
    """What to put before the command, to run this in its process first."""
    then = "module = sys.argv[3]; del sys.argv[1:4]; runpy.run_module(module, run_name='__main__')"
    return sys.executable, "-c", f"import runpy, sys; {code}; {then}"


def run(home, *arguments, prefix=(), stdout=subprocess.PIPE, root=ROOT):
    command = [*prefix, *COMMAND, *map(str, arguments)]
    streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.PIPE}
    return subprocess.run(
        command, cwd=root, env=environment(home, root), timeout=PATIENCE, text=True, **streams
    )


def run_here(home, *arguments):
    """As `run`, without the cost of a process. It is for commands that end by themselves."""
    from tui.cli import main

    words, out, err, code = ["monsterboo", *map(str, arguments)], io.StringIO(), io.StringIO(), None
    with (
        patch.dict(os.environ, environment(home)),
        patch.multiple(sys, argv=words, stdin=io.StringIO()),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ended:
            code = ended.code
    return subprocess.CompletedProcess(words, code, out.getvalue(), err.getvalue())


def verify(home, *logs, root=ROOT):
    arguments = ("verify", "--json", *logs)
    done = run_here(home, *arguments) if root == ROOT else run(home, *arguments, root=root)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def wait_until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.01)
    return value


class Process:
    def __init__(self, home, arguments, prefix=(), root=ROOT):
        self.home = home
        self.popen = subprocess.Popen(
            [*prefix, *COMMAND, *map(str, arguments)],
            cwd=root,
            env=environment(home, root),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._lines, self._all = queue.Queue(), []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.popen.stdout:
            self._all.append(line)
            self._lines.put(line)
        self._lines.put(None)

    def line(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line is not None, f"it ended early: {self.popen.stderr.read()}"
        return line

    def event(self, name):
        while (event := json.loads(self.line()))["event"] != name:
            pass
        return event

    def until_status(self, status):
        """Of being online."""
        while self.event("online")["status"] != status:
            pass

    def said(self, name):
        """The first such event so far, if any, whether or not it was waited for."""
        return next((event for event in map(json.loads, self._all) if event["event"] == name), None)

    def result(self, code=0):
        result = self.event("result")
        assert self.popen.wait(PATIENCE) == code, result
        assert "Traceback" not in self.popen.stderr.read()
        return result

    def hurry(self):
        """End the `--auto-delay` of `cheap_command`, from the next turn on."""
        Path(f"{self.home}.hurry").touch()

    def log_size(self):
        return sum(path.stat().st_size for path in self.home.glob("logs/*.boolog"))

    def kill(self):
        self.popen.kill()
        self.popen.wait(PATIENCE)


class Crowd:
    """Starts players, each with a home of their own, and leaves none behind."""

    def __init__(self, folder):
        self.folder = folder
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self._started:
            process.kill()

    def start(self, name, *arguments, **how):
        self._started.append(Process(self.folder / name, arguments, **how))
        return self._started[-1]

    def auto(self, name, *arguments, **how):
        return self.start(name, *arguments, "--auto", "normal", "--name", name, **how)

    def table(self, people, *arguments):
        """A host and its guests, once the game has started."""
        host = self.auto("Ada", "host", "--players", people, *arguments)
        invite = host.event("invite")["invite"]
        players = [
            host,
            *(self.auto(n, "join", invite) for n in ("Ben", "Cy", "Dot", "Eve")[: people - 1]),
        ]
        for player in players:
            player.seat = player.event("started")["seat"]
        return players

    def relay(self, listen="127.0.0.1:0", prefix=()):
        process = self.start("relay", "relay", "--listen", listen, prefix=prefix)
        process.address = re.fullmatch(r"Relay open at (\S+)\n", process.line())[1]
        return process


def assert_one_finished_game(players):
    """Hurries them to the end, and gives the report that all their logs share."""
    for player in players:
        player.hurry()
    results = [player.result() for player in players]
    code, reports = verify(players[0].home, *(result["log"] for result in results))
    assert code == 0
    assert {report["status"] for report in reports + results} == {"finished"}
    outcomes = {
        (r["game_id"], r["final_hash"], r["winner"], r["winner_seat"]) for r in reports + results
    }
    assert len(outcomes) == 1
    return reports[0]
