"""Each screen that has no board, in each state that the page has to draw."""

from dataclasses import replace
from time import monotonic
from types import SimpleNamespace
from unittest.mock import patch

from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.worker_pool import WorkerPool
from netcore.avatars import by_name
from netcore.catalog import GAMES
from netcore.client.scenes import ChatLine, Countdown, Errand, SeriesChange, Standing, Waiting
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.platform.home import Home
from netcore.room.score import Scoreboard
from netcore.storage.settings import Settings
from tests.analysis.study.quick_judge import judge_by_lot
from tests.support.logs import fixture
from tests.tui.app.driver import Game, player
from tests.tui.app.tables import ending_of
from tests.tui.rooms import FIRST_TO_2, as_guest, full_room, room_of, round_robin
from tui.present.keys import by_touch
from tui.present.review import ReviewPresenter
from tui.present.room.presenter import RoomPresenter
from tui.present.table.presenter import TablePresenter
from tui.present.table.waiting import WaitingPresenter
from tui.present.welcome import WelcomePresenter
from tui.web.frames import ScreenKind, ScreensMessage, encode
from tui.web.screens import DIALOGS, WebScreen

_NO_DOOR = SimpleNamespace(door=None, is_wanted=False)
_OWNER = SimpleNamespace(
    session=SimpleNamespace(rematch=None, go_back=None, lacking=()),
    guest=True,
    banner=None,
    hide_paths=str,
    ssh=_NO_DOOR,
    web=_NO_DOOR,
    has_door=False,
    shows_phones_first=False,
    can_open_doors=True,
)


def frame(screen, *actions):
    """Return what the page is sent after these actions, each on the screen that the last opened."""
    screens = [screen]
    for action in actions:
        opened = screens[-1].serve(screens[-1].do(action))
        screens = [*screens, opened] if opened.kind in DIALOGS else [opened]
    return encode(ScreensMessage(tuple(each.for_the_page() for each in screens)))


def welcome(names):
    return WebScreen(ScreenKind.WELCOME, WelcomePresenter("", names[0], by_name(names[:3])))


def people(names):
    """The first is the host, and the others are their guests."""
    return tuple(
        player(name, avatar=avatar, entrant=at, kept_by=names[0] if at else None, ready=at % 2 == 0)
        for at, (name, avatar) in enumerate(zip(names, by_name(names), strict=True))
    )


def room(scene, **settings):
    owner = SimpleNamespace(**vars(_OWNER), series_end_shown=None)
    owner.session = SimpleNamespace(**vars(_OWNER.session), scene=scene)
    presenter = RoomPresenter(owner, scene, by_touch, lambda: Settings(**settings))
    return WebScreen(ScreenKind.ROOM, presenter)


def result(names, key, **report):
    game = Game(key, seats=len(names)).play_until(lambda view: view.game.outcome)
    ending = replace(ending_of(game, rematch=True, **report), log="game.boolog")
    scene = game.scene(players=people(names), solo=False, in_room=True, ending=ending)
    table = TablePresenter(_OWNER, scene, by_touch, SimpleNamespace(settings=Settings()), monotonic)
    table.show(replace(scene, chat=(ChatLine(names[1], "Well played! " * len(names[1])),)))
    falling = [[max(9 - at + (at * seat) % 5, 0) for seat in range(len(names))] for at in range(11)]
    table.result.show_log(falling, None)
    return WebScreen(ScreenKind.RESULT, table.result)


def review(names, folder, log="v2/terrible"):
    with (
        patch.object(WorkerPool, "do", judge_by_lot),
        PooledReview(Home(folder), fixture(log), 0) as made,
    ):
        list(made)
    made.names = names[: len(made.names)]
    return WebScreen(ScreenKind.REVIEW, ReviewPresenter(made, str))


def states(names, folder):
    """Yield the name and the frame of each state."""
    yield "welcome", frame(welcome(names))
    waiting = WaitingPresenter(_OWNER, Waiting(Errand.CALLING), by_touch)
    yield "waiting", frame(WebScreen(ScreenKind.WAITING, waiting))
    yield from _rooms(names)
    yield "result", frame(result(names, "boo"))
    yield "duel", frame(result(names[:2], "terrible"))
    yield "draw", frame(result(names, "boo", winner_seat=None))
    yield "review", frame(review(names, folder))


def _rooms(names):
    players = tuple(replace(p, wins=at % 3, played=3) for at, p in enumerate(people(names)))
    rows = tuple(
        ScoreRow(p.name, p.fingerprint, 3, p.wins, 3 - p.wins, p.entrant % 2) for p in players
    )
    score = Scoreboard(rows, (Rival(names[0], players[0].fingerprint, 3, 1, 2),), 3)
    chat = (ChatLine(names[2], "Who wants cake?"), ChatLine(names[3], "Me! " * 20))
    hosts = room_of(players=players, chat=chat, tonight=score, all_time=score, next_up=names[::2])
    guests = as_guest(hosts)
    yield "room", frame(room(as_guest(room_of(players=people(names)[:2]))))
    yield "ready", frame(room(replace(guests, you=2)))
    yield "six", frame(room(guests))
    yield "sixteen", frame(room(as_guest(full_room())))
    yield "host", frame(room(hosts))
    countdown = Countdown("game", names, monotonic() + 3, True)
    yield "countdown", frame(room(replace(guests, countdown=countdown)))
    ranked = tuple(
        Standing(name, 4, max(2 - at, 0), at, min(at + 1, 3)) for at, name in enumerate(names)
    )
    series = round_robin(format=FIRST_TO_2, rows=ranked, you=1)
    vote = replace(series, change=SeriesChange(names[-1], names[:1]))
    duel = UnfinishedDuel("duel", "terrible", names[:2], you=1, debtor=1)
    yield "vote", frame(room(replace(guests, series=vote, unfinished=(duel,))))
    over = replace(guests, series=replace(series, over=True, complete=True))
    yield "champion", frame(room(over), "champion")
    yield "score", frame(room(over), "score")
    yield "rules", frame(room(guests), "help")
    yield "rules with a table", frame(room(replace(guests, rules=GAMES["terrible"])), "help")
    yield "member", frame(room(guests), f"member:{names[2]}")
    yield "rename", frame(room(guests), "name")
    yield "next game", frame(room(hosts), "game", "boo")
