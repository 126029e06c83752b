"""A session on the open dealer, for scenes that a real table cannot be made to produce."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

from netcore.avatars import Avatars
from netcore.catalog import GAMES
from netcore.client.scenes import Ask, Ending, Player, RemovalEffects, TableScene
from netcore.games.open_dealer import OpenDealer
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.waiting import until
from tui.app.application import MonsterBooApp
from tui.app.session_flow import show_session
from tui.drawing.canvas import Canvas
from tui.games.board import Snapshot
from tui.games.catalog import board_for
from tui.lifecycle import Lifecycle

NAMES = ("Ada", "Moth", "Newt", "Wisp", "Fern", "Pip", "Grub", "Tuft")
_AVATARS = Avatars()


def pretend_rich_terminal(patch):
    """Claim colour and Unicode: the app adapts to its terminal, and tests may run in any."""
    patch.setenv("LC_ALL", "C.UTF-8")
    patch.setenv("TERM", "xterm-256color")
    patch.delenv("NO_COLOR", raising=False)


def player(name, **changes):
    avatar = _AVATARS.avatar(name, name)
    stranger = Player(name, False, f"key of {name}", Acquaintance.UNKNOWN, avatar=avatar)
    return replace(stranger, **changes)


class Game:
    """A seeded game that stops wherever seat 0 has to choose."""

    def __init__(self, key, seed=1, seats=None, level="easy", options=None):
        rules = GAMES[key]
        self.names = NAMES[: seats or rules.usual_seats]
        self.dealer = OpenDealer(rules(len(self.names), options or {}), Random(seed))
        self.bot = bot_for(key, level, Random(seed))
        self.steps = 0
        self._run_on()

    def view(self):
        return self.dealer.view(0)

    def move(self, move=None):
        self._step({0: move} if move else {})
        self._run_on()

    def play_until(self, wanted):
        while not wanted(self.view()):
            assert self.view().prompt, "the game ended first"
            self.move()
        return self

    def table(self):
        return Snapshot(self.view(), self.names, ask=self.ask())

    def board(self):
        return board_for(type(self.dealer.game))(self.table())

    def ask(self):
        return Ask(self.steps, 0.0, None) if self.view().prompt else None

    def ending(self, headline, detail, report, rematch=False):
        view = self.view()
        tally = view.game.tally(len(self.names), view.history, self.dealer.faces)
        awards = view.game.awards(len(self.names), view.history, self.dealer.faces)
        return Ending(headline, detail, report, tally, None, rematch, awards=awards)

    def scene(self, **changes):
        view = self.view()
        players = tuple(player(name, bot=seat > 0) for seat, name in enumerate(self.names))
        scene = TableScene(
            game_id="ab" * 32,
            terms=Terms(view.game.key),
            view=view,
            players=players,
            ask=self.ask(),
            awaited=view.prompt.seats if view.prompt else (),
            choosing=True,
            turn_ends=None,
            progress=None,
            steps=self.steps,
            check_words=None,
            solo=True,
            chat=(),
        )
        return replace(scene, **changes)

    def _step(self, given):
        need = self.dealer.game.need
        self.dealer.step(
            {
                seat: given.get(seat) or self.bot.choose(self.dealer.view(seat))
                for seat in need.seats
            }
        )
        self.steps += 1

    def _run_on(self):
        while (need := self.dealer.settle()) and 0 not in need.seats:
            self._step({})


class FakeSession:
    """Shows the scenes that it is given, and notes what the app asks of it."""

    def __init__(self, scene):
        self.scene = scene
        self.calls = []
        self.ssh_port = None
        self.paused = False
        self.lacking = ()
        self._changed = asyncio.Event()
        self._closed = False

    def show(self, scene):
        self.scene = scene
        self._changed.set()

    async def scenes(self):
        while not self._closed:
            self._changed.clear()
            yield self.scene
            await self._changed.wait()

    def hold(self, paused):
        self.paused = paused

    async def close(self):
        await self._end("close")

    async def leave(self, for_good=False, keep_seat=False):
        await self._end("keep the seat" if keep_seat else "leave")

    async def _end(self, how):
        self.calls.append((how,))
        self._closed = True
        self._changed.set()

    async def resign(self):
        self.calls.append(("resign",))

    def removal(self, handle):
        return RemovalEffects(True)

    @property
    def room(self):
        return self

    def __getattr__(self, name):
        return lambda *arguments, **named: self.calls.append((name, *arguments, *named.values()))


@asynccontextmanager
async def seated(home, start, size=(80, 24), guest=False, banner=None):
    """Run the app with one session on screen."""

    def begin(name):
        return Lifecycle(start(name), home, guest=guest, banner=banner)

    app = MonsterBooApp(
        home, lambda app: show_session(app, begin, name="Ada"), guest="ada" if guest else None
    )
    async with app.run_test(size=size, notifications=True) as pilot:
        await until(lambda: len(app.screen_stack) > 1 and app.screen.is_mounted)
        await pilot.pause()
        yield pilot


def strips(app):
    return app.screen._compositor.render_strips()


def text(app):
    return "\n".join(strip.text for strip in strips(app))


async def see(pilot, words):
    try:
        await until(lambda: words in text(pilot.app))
    except AssertionError:
        raise AssertionError(f"{words!r} is not in:\n{text(pilot.app)}") from None


async def click(pilot, words):
    """Click on the last place where these words are shown."""
    await see(pilot, words)
    y, line = [(y, s.text) for y, s in enumerate(strips(pilot.app)) if words in s.text][-1]
    await pilot.click(offset=(line.index(words), y))


def drawn(board, size=(80, 22)):
    canvas = Canvas(*size)
    board.draw(canvas)
    return canvas


def keys_for(board, move):
    """Return the keys with which a person would make this move."""
    faces = [board.table.view.faces[card] for card in move.cards]
    if board.game.key == "boo":
        if move.action in ("boo", "pass", "fairies"):
            return [{"boo": "b", "pass": "space", "fairies": "enter"}[move.action]]
        card = str(board.hand.places.index(faces[0]) + 1)
        return [card, "asd"[move.target] if move.action == "play" else "enter"]
    if buttons := [hint.key for hint, own in board.buttons().items() if own == move]:
        return buttons
    keys, at = [], -1 if board.chosen is None else board.options.index(board.chosen)
    for place in sorted(map(board.options.index, board.kinds_in(move))):
        keys += ["down"] * (place - at) + ["up"] * (at - place)
        keys += ["space"] * (move.action == "discard")
        at = place
    return [*keys, "enter"]
