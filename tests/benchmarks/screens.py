"""How quick the app is beside an empty Textual app, and how much it sends, on a real terminal."""

import tempfile
from base64 import b64decode
from itertools import cycle, product
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from netcore.client import flows
from netcore.platform.home import Home
from netcore.table.terms import Terms
from tests.tui.app.driver import keys_for, until
from tests.tui.app.terminal import Terminal, session
from tui import locales
from tui.app.application import MonsterBooApp
from tui.app.screens.table import TableScreen
from tui.app.session_flow import show_session
from tui.language import pgettext, speaking
from tui.lifecycle import Lifecycle
from tui.wiring import new_session

STARTS = 11
KEYS = 40
DEALS = 4
ROUNDS = 6
IDLE_SECONDS = 60

# The app alone, as the empty one is, has no command line, and so no way to start a session.
MENUS = {
    "the app": (
        "from tui import locales; locales.choose({!r})\n"
        "from tui.app.launch import *; raise SystemExit(run_menu(Home.default(), None))"
    ),
    "the command": "import sys; sys.argv += ['--language', {!r}]; from tui.cli import main; main()",
}
EMPTY = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

    def on_key(self, event):
        self.query_one(Static).update(f"pressed {event.key}", layout=False)

Empty().run()
"""
DEAL = session("play(Terms(turn_clock=0), 5, 'easy')")
BOARD = session("play(Terms(window=600, turn_clock=0), 3, 'easy')")
LOBBY = session("host(Terms(), Hosting(listen=Address('127.0.0.1', 0)))")
PLAYER = "from tests.benchmarks.screens import play_rounds; play_rounds()"


def first_frame(program: str, words: str, home: Path) -> float:
    began = perf_counter()
    with Terminal(program, home) as terminal:
        terminal.expect(words)
        return perf_counter() - began


def menu_beside_empty(program: str, language: str, home: Path) -> float:
    with speaking(locales.catalog(language)):
        last_entry = pgettext("menu", "Quit")
    starts = [
        (first_frame(EMPTY, "ready", home), first_frame(program.format(language), last_entry, home))
        for _ in range(STARTS)
    ]
    empty, menu = map(median, zip(*starts, strict=True))
    return menu / empty


def key_to_paint(terminal: Terminal, key: str, words: str) -> float:
    terminal.listen(0.03)
    began = perf_counter()
    terminal.type(key)
    terminal.expect(words)
    return perf_counter() - began


def keys_when_empty(home: Path) -> list[float]:
    with Terminal(EMPTY, home) as terminal:
        terminal.expect("ready")
        return [key_to_paint(terminal, key, f"pressed {key}") for key in "ab" * (KEYS // 2)]


def keys_on_the_board(home: Path) -> list[float]:
    with Terminal(BOARD, home) as terminal:
        terminal.expect("Match the")
        while terminal.listen(1.5).count(b"\x1b[") > 50:  # until the bots are waiting for us
            pass
        return [key_to_paint(terminal, key, "┏") for key in "12" * (KEYS // 2)]


def keys_in_a_deal(home: Path) -> list[float]:
    times = []
    for _ in range(DEALS):
        with Terminal(DEAL, home) as terminal:
            terminal.expect("nobody knows")
            for key, words in cycle((("a", "your turn"), ("h", "hint is"))):
                if b"Match the" in terminal.output + terminal.listen(0.03):
                    break
                began, start = perf_counter(), len(terminal.output)
                terminal.type(key)
                while not any(w.encode() in terminal.output[start:] for w in (words, "Match the")):
                    assert terminal.read(10)
                times.append(perf_counter() - began)
    return times


def play_rounds() -> None:
    """Play by keys at a table of four, and mark the output whenever the turn comes round."""
    home = Home.default()
    me = flows.Me("Ada")

    def start(name):
        return Lifecycle(new_session(home, me, flows.play(Terms(turn_clock=0), 3, "normal")), home)

    app = MonsterBooApp(home, lambda app: show_session(app, start, name=me.name))

    async def play(pilot) -> None:
        await until(lambda: isinstance(app.screen, TableScreen))
        game = app.screen.presenter.game
        rounds = 0
        while rounds <= ROUNDS and not game.game.outcome:
            await until(lambda: game.topic or game.game.outcome)
            if game.topic == "play":
                rounds += 1
                app.copy_to_clipboard(str(game.game.plays))
            await pilot.pause(1)  # as a person would, which lets the animations run
            if game.topic:
                await pilot.press(*keys_for(game, app.screen.shown, game.view.moves()[0]))
        app.exit()

    app.run(auto_pilot=play)


def bytes_a_turn(home: Path) -> float:
    with Terminal(PLAYER, home) as terminal:
        terminal.listen(300)
    _, *rounds = terminal.output.split(b"\x1b]52;c;")
    plays = [int(b64decode(part.partition(b"\a")[0])) for part in rounds]
    return sum(map(len, rounds[:-1])) / (plays[-1] - plays[0])


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "settings.toml").write_text('listen = "127.0.0.1:0"\n')
        for (what, program), code in product(MENUS.items(), locales.codes()):
            ratio, where = menu_beside_empty(program, code, home), f"{what}, {code}"
            print(f"First frame, {where:<15} {ratio:5.2f}x an empty Textual app (target 1.3x)")
        base = mean(keys_when_empty(home))
        for where, keys in (("on the board", keys_on_the_board), ("in a deal", keys_in_a_deal)):
            ratio = mean(keys(home)) / base
            print(f"Key to paint, {where:<14} {ratio:5.2f}x an empty Textual app (target 5x)")
        with Terminal(LOBBY, home) as lobby:
            lobby.expect("monsterboo join")
            lobby.listen(2)
            began = perf_counter()
            turn = bytes_a_turn(home)
            idle = len(lobby.listen(max(IDLE_SECONDS - (perf_counter() - began), 0.1)))
            minutes = (perf_counter() - began) / 60
        print(f"Sent for a turn, Boos and all {turn / 1000:5.1f} KB at 80x24 (aim 30 KB)")
        print(f"Sent for an idle minute in the room {idle / minutes:.0f} bytes")


if __name__ == "__main__":
    run()
