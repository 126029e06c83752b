"""Running the app in a test: putting a session or a scene on screen, and reading the screen."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

from netcore.avatars import Avatars
from netcore.catalog import GAMES
from netcore.client.me import Me
from netcore.client.scene_feed import SceneFeed
from netcore.client.scenes import Ask, Ending, EndReason, Player, TableScene
from netcore.client.session import Session
from netcore.games.open_dealer import OpenDealer
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.sessions import in_memory
from tests.support.waiting import PATIENCE, until
from tests.tui.bare_table import BareTable, position_of
from tui.app.application import MonsterBooApp
from tui.app.session_flow import show_session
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
        self.options = options or {}
        self.dealer = OpenDealer(rules(len(self.names), self.options), Random(seed))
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

    def position(self):
        return position_of(self.view(), self.names, self.steps)

    def table(self, **how):
        return BareTable(self.position(), **how)

    def ask(self):
        return Ask(self.steps, 0.0, None) if self.view().prompt else None

    def ending(self, report, rematch=False):
        view = self.view()
        tally = view.game.tally(len(self.names), view.history, self.dealer.faces)
        awards = view.game.awards(len(self.names), view.history, self.dealer.faces)
        return Ending(EndReason.RESULT, report, tally, None, rematch, awards=awards)

    def scene(self, **changes):
        view = self.view()
        players = tuple(player(name, bot=seat > 0) for seat, name in enumerate(self.names))
        scene = TableScene(
            game_id="ab" * 32,
            terms=Terms(view.game.key, self.options),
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


def app_of(evening, job=None):
    """Return Ada's app, whose sessions run on her machine of this evening."""
    platform = evening.platforms["Ada"]

    def new_session(me, flow):
        return evening.keep(Session(platform, me, flow))

    return MonsterBooApp(platform.store, job, new_session=new_session)


@asynccontextmanager
async def seated(home, session, size=(80, 24), guest=False, banner=None):
    """Run the app with a session on screen."""

    def job(app):
        lifecycle = Lifecycle(session, home, guest=guest, banner=banner)
        return show_session(app, lambda _: lifecycle, name="Ada")

    app = MonsterBooApp(home, job, guest="ada" if guest else None)
    async with app.run_test(size=size, notifications=True) as pilot:
        await until(lambda: len(app.screen_stack) > 1 and app.screen.is_mounted)
        await pilot.pause()
        yield pilot


def showing(home, scene, **how):
    """Run the app on a scene that a real table cannot be made to produce.

    The session has neither room nor table, so this tests only what is drawn.
    """
    session = Session(in_memory(), Me("Ada"), lambda _: asyncio.Event().wait())
    session._client.feed.show(scene)
    return seated(home, session, **how)


def show(pilot, scene):
    """Put a scene in the feed of the session on screen. Its client's own are dropped from now."""
    feed = pilot.app.lifecycle.session._client.feed
    feed.show = lambda _: None
    SceneFeed.show(feed, scene)


def strips(app):
    return app.screen._compositor.render_strips()


def text(app):
    return "\n".join(strip.text for strip in strips(app))


async def see(pilot, words):
    now = asyncio.get_running_loop().time
    deadline, gap = now() + PATIENCE, 0.02
    while words not in (shown := text(pilot.app)):
        assert now() < deadline, f"{words!r} is not in:\n{shown}"
        await asyncio.sleep(gap := min(2 * gap, 0.3))  # each look draws the whole screen


async def click(pilot, words):
    """Click on the last place where these words are shown."""
    await see(pilot, words)
    y, line = [(y, s.text) for y, s in enumerate(strips(pilot.app)) if words in s.text][-1]
    await pilot.click(offset=(line.index(words), y))


def keys_for(game, shown, move):
    """Return the keys with which a person would make this move, given the game's presenter."""
    cards = [card for zone in shown.board.zones for card in zone.cards if card.action]
    places = {card.action: place for place, card in enumerate(cards)}
    keys, at = [], next((places[card.action] for card in cards if card.chosen), -1)
    for id in game.actions_for(move):
        if own := shown.action(id).keys:
            keys.append(own[0])
        else:  # a card past the ninth has no key of its own
            keys += ["down"] * (places[id] - at) + ["up"] * (at - places[id])
            keys += ["space"] * (move.action == "discard")
        at = places.get(id, at)
    return keys
