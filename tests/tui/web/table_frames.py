"""A table of Monster Boo in each state that the page has to draw."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

from netcore.avatars import by_name
from netcore.client.scenes import ChatLine, DealStage, Dilemma, Pause, Presence, Stall, Taunt
from netcore.games.boo import Phase
from netcore.games.open_dealer import OpenDealer
from netcore.storage.settings import Settings
from tests.support.graveyard import Graveyard
from tests.tui.app.driver import Game, player
from tests.tui.app.tables import ending_of
from tests.tui.web.screen_frames import review
from tui.present.keys import by_touch
from tui.present.practice import PracticePresenter
from tui.present.table.presenter import TablePresenter
from tui.web.frames import BoardSetting, ScreenKind, ScreenShown, ScreensMessage, encode
from tui.web.past_games import WebChoice, WebPractice

USUAL = ("Robin", "Grandma", "Moth", "Kim", "Papa", "Newt")
WIDE = tuple("WM" * 7 + f"W{letter}" for letter in "ABCDEG")
NOW = 100.0
_IDS = count()


class Table:
    """A seeded game at the page's own presenter. Seat 0 is a guest of seat 1."""

    def __init__(self, names, topic, key="boo", **changes):
        self.id, self.game = str(next(_IDS)), Game(key, seats=len(names))
        self.players = tuple(
            player(name, avatar=avatar, kept_by=None if name == names[1] else names[1])
            for name, avatar in zip(names, by_name(names), strict=True)
        )
        self.play_until(topic)
        session = SimpleNamespace(**dict.fromkeys(("move", "stand_in", "call_pause"), _ignore))
        session.decide = session.go_back = _ignore
        owner = SimpleNamespace(session=session, banner=None, guest=True, hide_paths=str)
        preferences = SimpleNamespace(settings=Settings())
        scene = self.scene(**changes)
        self.presenter = TablePresenter(owner, scene, by_touch, preferences, lambda: NOW)

    def play_until(self, topic):
        self.game.play_until(lambda view: (view.prompt and view.prompt.topic) == topic)

    def scene(self, **changes):
        ask = self.game.ask() and replace(self.game.ask(), opened=NOW - 2, deadline=NOW + 3)
        usual = {"players": self.players, "solo": False, "in_room": True, "pauses_left": 2}
        usual |= {"ask": ask, "turn_ends": NOW + 42, "check_words": "otter-lamp-pepper-violin"}
        return self.game.scene(**usual | changes)

    def frame(self, **changes):
        self.presenter.show(self.scene(**changes))
        shown = self.presenter.present()
        setting = BoardSetting.of(self.presenter.game, shown.board)
        return encode(ScreensMessage((ScreenShown(self.id, ScreenKind.TABLE, shown, setting),)))

    def do(self, action):
        self.presenter.act(self.presenter.present().step, action)
        return self

    def changed(self, seat, **changes):
        return tuple(replace(p, **changes) if s == seat else p for s, p in enumerate(self.players))


def _ignore(*_arguments):
    return None


def under_way(names, topic):
    """A table at which the player has had a turn, so that the opening notices have gone."""
    table = Table(names, "play").do("card:0").do("pile:0")
    table.game.move()
    table.play_until(topic)
    table.frame()
    return table


def before_and_at_a_verdict(names):
    table = under_way(names, "boo")
    while table.game.view().game.phase is not Phase.GIFT:
        table.play_until("boo")
        before = table.frame()
        table.game.move(table.game.view().moves()[1])
    return before, table.frame()


def states(names):
    """Yield the name and the frame of each state."""
    table = Table(names, "play")
    undealt = OpenDealer(type(table.game.dealer.game)(len(names), {}), None).view(0)
    dealing = {"view": undealt, "ask": None, "choosing": False}
    dealing["progress"] = (DealStage.SHUFFLING, 0.4)
    yield "dealing", Table(names, "play", **dealing).frame(**dealing)
    yield "first turn", table.frame()
    yield "window", under_way(names, "boo").frame()
    yield "chosen", (table := under_way(names, "play")).do("card:1").frame()
    chat = (ChatLine(names[1], Taunt.INNOCENCE), ChatLine(names[-1], "Who wants cake? " * 9))
    yield "talk", table.frame(chat=(*chat, ChatLine(names[0], Taunt.DOUBT)))
    yield "count", under_way(names, "boo").do("count").frame()
    yield "gift", before_and_at_a_verdict(names)[1]
    yield "new monster", under_way(names, "head").do("card:0").frame()
    away = table.changed(1, presence=Presence.AWAY, waited_until=NOW + 90)
    table = under_way(names, "play")
    yield "away", table.frame(players=away, pause=Pause(0, NOW + 200))
    yield "stand-in", table.frame(players=table.changed(0, stand_in=True), ask=None)
    yield "dilemma", table.frame(players=away, dilemma=Dilemma(Stall.NO_MAJORITY, names[1:]))
    watching = {"view": table.game.dealer.view(None), "ask": None, "audience": names[:1]}
    yield "watching", Table(names, "play", **watching).frame(**watching)
    table = under_way(names, None)
    yield "game over", table.frame(ending=ending_of(table.game), choosing=False)


def past_states(names, folder, log="v2/boo"):
    """Yield the name and the frame of a review's choice, and of trying it again."""
    listing = review(names, folder, log)
    choice = WebChoice(ScreenKind.CHOICE, listing.do("table"))
    yield "choice", encode(ScreensMessage((choice.for_the_page(),)))
    again = listing.do("practise")
    presenter = PracticePresenter(again.fork, again.names, again.avatars, "easy", by_touch, None)
    yield "practice", encode(ScreensMessage((WebPractice(presenter).for_the_page(),)))


def plain_game(names):
    """A table of a game that has no layout of its own. It has to be `registered`."""
    return Table(names[:2], Game(Graveyard.key, seats=2).view().prompt.topic, Graveyard.key)
