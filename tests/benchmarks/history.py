"""How soon the list of past games and a long replay show, on a real terminal."""

import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from netcore.analysis.study.history import History
from netcore.pieces import finish
from netcore.platform.home import Home
from netcore.platform.log_files import verify
from netcore.storage.names import LOGS
from tests.benchmarks.protocol import long_game
from tests.support.processes import ROOT
from tests.tui.app.terminal import MENU, Terminal

RUNS = 5
SHORT = ROOT / "tests" / "fixtures" / "v2" / "boo.boolog"


def home_with(folder: Path, logs: int, *, verified: bool) -> Home:
    """The logs are links to one, and so the cache is given its one verdict for each."""
    home = Home(folder)
    home.prepare()
    (folder / LOGS).mkdir(exist_ok=True)
    first = shutil.copy(SHORT, home.path / LOGS / "0.boolog")
    for number in range(1, logs):
        (home.path / LOGS / f"{number}.boolog").hardlink_to(first)
    if verified:
        history, report = History(home), verify(first)
        for at in range(logs):
            history._cache.add(history._key(at), report)
    return home


def key_to_words(home: Home, keys: dict[str, str]) -> float:
    """From the last of these keys, in a new process. Each is followed by its words."""
    with Terminal(MENU, home.path) as terminal:
        terminal.expect("Quit")
        for key, words in keys.items():
            terminal.listen(1)
            began = perf_counter()
            terminal.type(key)
            terminal.expect(words)
        return perf_counter() - began


def run() -> None:
    def show(what: str, home: Home, keys: dict[str, str]) -> None:
        seconds = median(key_to_words(home, keys) for _ in range(RUNS))
        print(f"{what:<44} {seconds:5.2f} s, {seconds / unit:5.2f}x verifying a short log")

    def verifying(path: Path) -> float:
        began = perf_counter()
        verify(path)
        return perf_counter() - began

    unit = median(verifying(SHORT) for _ in range(RUNS))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        show(
            "History of 2,000 verified logs",
            home_with(folder / "old", 2_000, verified=True),
            {"p": "Zoë"},
        )
        show(
            "History of 500 new logs", home_with(folder / "new", 500, verified=False), {"p": "Zoë"}
        )
        home = home_with(folder / "long", 1, verified=False)
        (long := home.path / LOGS / "0.boolog").write_bytes(long_game()[1])
        finish(History(home).check(0))
        show("First frame of a long replay", home, {"p": "Ada", "\r": "Match the"})
        print(f"{'Verifying all of it':<44} {verifying(long) / unit:14.2f}x")
