"""Every screen, dialog and state of a room: with longer words, and in a narrow window."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from netcore.address import RelayUrl
from netcore.client.scenes import (
    BY_YOU,
    Awaited,
    ChatLine,
    Countdown,
    Format,
    OnlineStatus,
    OpenTable,
    Parting,
    Quality,
    Reach,
    Role,
    RoomOffered,
    RoomScene,
    Scope,
    Scoreboard,
    SeriesChange,
    Taunt,
    Wait,
    news,
)
from netcore.errors import Problem
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.phrases import phrase
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support import sessions
from tests.support.made_up_language import english
from tests.support.sessions import named, scene
from tests.tui.app.driver import player, seated, show, showing
from tests.tui.rooms import (
    FIRST_TO_2,
    LINK,
    ONLINE,
    SEVEN,
    SIXTEEN,
    as_guest,
    full_room,
    online_room,
    room_of,
    round_robin,
    web_door,
)
from tests.tui.walks.checks import check_screen, check_text
from tui import locales
from tui.app.dialogs import dialog_for
from tui.language import say
from tui.lifecycle import Lifecycle
from tui.plain.room_conversation import RoomConversation
from tui.plain.room_vocabulary import ROOM_COMMANDS
from tui.present.session_questions import about_a_saved_room

pytestmark = pytest.mark.virtual_time

KEYS = [f"key of {name}" for name in (*SIXTEEN, "Ada", "Ben", "Cy", "Dot")]
WRAPPED = ("Somebody", "long")
OWN_TEXT = (
    *SIXTEEN,
    *WRAPPED,
    *KEYS,
    "Friday",
    "Ada's room",
    "eth0",
    "vpn",
    "hello",
    "ssh",
    "SHA256",
    *("http", "https", *SEVEN.split("-")),
    *("misty", "fang", "lantern", "moth"),  # of a link that is broken over rows
)
DOOR = SimpleNamespace(
    command="ssh -p 2222 192.0.2.7",
    password="misty-fang-lantern-moth",
    fingerprint="SHA256:00",
    follow=lambda scene: None,
)
VPN_LINK = LINK.replace("192.0.2.7", "[2001:1111::7777]")
LONG, OTHER = SIXTEEN[1:3]


def before_a_game():
    """Yield the scenes of a room with no series, each with words that it must show."""
    friends = (
        player(LONG, acquaintance=Acquaintance.NEW_KEY, wins=10, played=12, let_in_by=OTHER),
        player("Ben", kept_by="Ada", ready=True),
        player("Cy", let_in_by=BY_YOU, blocked=True, link=Quality(False, 120)),
        player("Moth", bot=True, ready=True),
    )
    chat = (ChatLine("Ben", "hello"), ChatLine("Ben", Taunt.YES), ChatLine("", news.NewHost(None)))
    room = room_of(*friends, chat=chat, watchers=2, absent=(player("Dot"),), can_go_online=True)
    seats, apart = news.Objection(news.Obstacle.SEATS), news.Objection(news.Obstacle.APART, (LONG,))
    yield room_of(objection=seats), "Waiting for friends"
    yield replace(room, objection=seats), f"Waiting for {LONG} to be ready"
    yield replace(room, objection=apart), "cannot reach"
    yield replace(room, next_up=("Ada", "Ben", "Moth")), "to start: Ada, Ben and Moth"
    yield replace(room, starts_when_full=True), "starts when 6"
    yield as_guest(room, unready_by=news.ReadinessEnd.GAME), "no longer ready"
    yield as_guest(room, you=2), "Waiting for Ada to start"
    yield as_guest(room, host=None), "Looking for the host"
    yield as_guest(room, host=None, can_take_over=True), "Nobody is the host"
    yield as_guest(room, name=None, you=None), "Waiting for Ada to start"
    countdown = Countdown("ab", (*SIXTEEN[:5], "Moth"), 10**9, True, frozenset(["Moth"]))
    yield replace(room, countdown=countdown), "Moth (bot)"
    offline = OnlineStatus((), Reach.OFFLINE, phrase("No relay answers."))
    for online in (OnlineStatus((), Reach.ONLINE), offline):
        yield replace(room, online=online, online_invite=SEVEN, next_up=("Ada",)), "to start"
    yield replace(room, online=OnlineStatus((), Reach.GOING), next_up=("Ada",)), "going online"
    ready = tuple(replace(each, ready=True) for each in room.players)
    yield as_guest(room, players=ready), "whom you have blocked"
    owed = UnfinishedDuel("ab", "terrible", ("Ada", LONG), 0, 1, True)
    debts = (owed, replace(owed, game_id="cd", counted=False), replace(owed, game_id="e", you=None))
    back = (OpenTable("ab", owed.names),)
    yield replace(room, unfinished=debts, tables=back), "is back at your game"
    yield room_of(*(player(name, kept_by="Ada") for name in SIXTEEN[:5])), "knows their cards"
    yield full_room(series=None, format=FIRST_TO_2), "10 of you would sit out"


def in_a_series():
    ready = tuple(replace(each, ready=True) for each in full_room().players)
    yield full_room(), "The series waits for you"
    for awaited, words in (
        (Awaited.TO_COME_BACK, "Too few are here"),
        (Awaited.TO_TAKE_IT_UP, "put the series aside"),
        (Awaited.TO_START, "will not start"),
    ):
        series = round_robin(waits=(Wait(tuple(SIXTEEN[1:]), awaited),), is_long_wait=True)
        yield full_room(players=ready, series=series), words
    waiting = replace(series, waits=(Wait((LONG,), Awaited.TO_PLAY_ON),))
    for score, words in (
        (replace(waiting, has_majority=True), "If that takes too long"),
        (replace(waiting, forfeiting=(LONG,)), "once most of the others agree"),
        (round_robin(waits=(Wait((SIXTEEN[0],), Awaited.TO_PLAY_ON),)), "to finish a game"),
        (round_robin(upcoming=(LONG, OTHER)), "Next up"),
        (round_robin(format=Format.parse("winner-stays:5")), "The series goes on"),
    ):
        yield full_room(players=ready, series=score), words
    change = SeriesChange(OTHER, tuple(SIXTEEN[1:]))
    yield full_room(series=round_robin(change=change)), "join the series"
    yield full_room(series=round_robin(change=replace(change, agreed=True))), "to agree that"
    yield as_guest(full_room(series=round_robin(role=Role.LATE))), "free seat"
    yield as_guest(full_room(series=round_robin(role=Role.LISTED))), "a place for you"
    yield as_guest(full_room(series=round_robin(role=Role.ASKING, change=change))), "once"
    yield as_guest(full_room(series=round_robin(role=Role.OUTSIDE))), "no seat for you"
    forfeiting = round_robin(forfeiting=(LONG,), can_forfeit=True, disputed=1)
    yield full_room(players=ready, series=forfeiting), "waited long enough"


def with_a_score():
    rows = tuple(ScoreRow(name, f"key of {name}", 120, 100, 20, 1) for name in SIXTEEN[:3])
    board = Scoreboard((*rows, ScoreRow("Moth", "")), (Rival(LONG, "key", 3, 1, 2),), 130, 1)
    owed = UnfinishedDuel("ab", "terrible", ("Ada", LONG), 0, 0, True, (1,))
    return room_of(
        player(LONG, acquaintance=Acquaintance.FRIEND, link=Quality(False, 120)),
        player(OTHER, blocked=True),
        unfinished=(owed, replace(owed, game_id="cd", debtor=None, calling_off=())),
        all_time=board,
        arriving=2,
        newcomers={f"key of {LONG}": OTHER},
        parting=Parting(LONG, stranded=(OTHER,), door_guests=True),
        tables=(OpenTable("1", tuple(SIXTEEN[:6])), OpenTable("2", ("Ben", "Cy"))),
        can_go_online=True,
    )


@pytest.fixture(params=["made up", "narrow", pytest.param("German", marks=pytest.mark.slow)])
def size(request):
    if request.param == "made up":
        request.getfixturevalue("made_up_language")
        return 80, 24
    if request.param == "German":
        locales.choose("de")
        request.addfinalizer(lambda: locales.choose(locales.ENGLISH))
    return 46, 22


async def look(pilot, words=""):
    """Check the screen on top, whose presentation must have these words."""
    await pilot.pause(0.1)
    assert locales.current_code() == "de" or words in english(repr(pilot.app.screen.shown))
    check_screen(pilot.app, OWN_TEXT)


async def open_and_close(pilot, id, *keys, words=""):
    """Look at what an action opens, and at what each of the keys leads on to."""
    room = pilot.app.screen
    room.action_tap(id)
    for key in keys:
        await look(pilot)
        await pilot.press(key)
    await look(pilot, words)
    assert pilot.app.screen is not room
    await pilot.press("escape")
    assert pilot.app.screen is room


async def test_every_state_of_the_room(home, size):
    async with showing(home, room_of(), size=size) as pilot:
        for room, words in (*before_a_game(), *in_a_series()):
            show(pilot, room)
            await look(pilot, words)
        for id in ("[more]", "forfeit", "series:aside", "series:withdraw", "score", "remove"):
            await open_and_close(pilot, id)
        for ending, words in ((True, "wins the series"), (False, "ended early")):
            show(pilot, full_room(series=round_robin(id=words, over=True, complete=ending)))
            await look(pilot, words)
            await pilot.press("enter")


async def test_every_page_and_question_of_the_room(home, size):
    async with showing(home, with_a_score(), size=size) as pilot:
        for id in (
            *("[more]", "score", "who", "help", "leave", "forget", "watch", "bot", "online"),
            *("words", "title", "name", "host:other", "member:Ada", f"member:{LONG}"),
            *("unblock", f"member:{OTHER}"),
        ):
            await open_and_close(pilot, id)
        await open_and_close(pilot, "finish", "1", words="Agree to call it off")
        await open_and_close(pilot, "block", "1", words=f"Block {LONG}?")
        lifecycle = pilot.app.lifecycle
        lifecycle.session.door_port = lambda kind: 2222
        lifecycle.ssh.door, lifecycle.web.door = DOOR, web_door({LINK: "eth0", VPN_LINK: "vpn"})
        show(pilot, replace(with_a_score(), online=OnlineStatus((), Reach.ONLINE)))
        await look(pilot, "SSH door is open")
        for id in ("ssh", "invite", "ssh:off", "web:off", "leave", "who"):
            await open_and_close(pilot, id)
        await open_and_close(pilot, "web", "n", words="Here so far")
        pilot.app.is_colourless = True
        for links, words in (
            ({LINK: Scope.THIS_MACHINE}, "cannot reach"),
            ({LINK.replace("/#", "/1234" * 20 + "/#"): "eth0"}, "window larger"),
            ({}, "no invite yet"),
        ):
            lifecycle.web.door.links = links
            await open_and_close(pilot, "web", words=words)
        lifecycle.ssh.door = None
        show(pilot, full_room(series=None, format=FIRST_TO_2))
        await look(pilot)
        await open_and_close(pilot, "game", "enter", "enter", words="A round robin instead?")
        offered = RoomOffered(phrase("No relay answers."), SimpleNamespace(name="Friday"))
        await pilot.app.push_screen(dialog_for(about_a_saved_room(offered)))
        await look(pilot, "Open Friday")


async def test_the_link_to_the_site(home, size):
    async with showing(home, room_of(), size=size) as pilot:
        pilot.app.change_settings(site="https://192.0.2.7/")
        refused = OnlineStatus((RelayUrl.parse("http://192.0.2.7"),), Reach.OFFLINE)
        for online, words in ((ONLINE, "only a browser"), (refused, "is not https")):
            show(pilot, online_room(player(LONG), online=online))
            await look(pilot, "open this link")
            await open_and_close(pilot, "link", words=words)
            await open_and_close(pilot, "invite", words="open this link")


async def test_the_questions_on_removing_someone(home, evening, size):
    ada, friend = await evening.gather(LONG)
    ada.room.hand_on(named(ada.scene, LONG).handle)
    room = await scene(friend, RoomScene, lambda room: room.invites)
    cy = evening.join("Cy", next(iter(room.invites)))
    for each in (ada, cy):
        await scene(each, RoomScene, sessions.seated(3))
    for session, whom, words in ((ada, LONG, "Cy came in"), (cy, "Ada", "cannot remove Ada")):
        async with seated(home, session, size=size) as pilot:
            member = f"member:{named(session.scene, whom).handle}"
            await open_and_close(pilot, member, "down", "enter", words=words)
            pilot.app.lifecycle = None  # so that the session outlives the app


async def test_line_mode(home, evening, made_up_language):
    ada, _ben = await evening.gather("Ben", terms=Terms())
    lines = []
    room = RoomConversation(lambda *said: lines.extend(said), lifecycle := Lifecycle(ada, home))
    lifecycle.web.door = web_door({LINK: Scope.THIS_MACHINE})
    for each, _words in (*before_a_game(), (with_a_score(), ""), *in_a_series()):
        lines += room.follow(each)
        if question := room.question():
            lines += (question.text, *(label for label, _id in question.choices))
    room.follow(ada.scene)
    lines += room.help()
    for line in (
        *("look", "who", "score", "invite", "watch", "finish", "calloff", "agree", "forfeit"),
        *("stop", "admit", "host", "host Zed", "bot x", "game", "game x", "game clock=x"),
        *("remove Ben", "block Ben", "unblock Ben", "words", "series end", "ssh off", "forget"),
        *("web", "web qr", "web off", "link"),
    ):
        command, _gap, argument = line.partition(" ")
        try:
            await room.execute(command, argument, lines.append)
        except Problem as problem:
            lines.append(say(problem))
    typed = (
        *("boo", "terrible", "flip", "fairy", "never", "length", "full", "short", "clock"),
        *("first", "to", "series"),
    )
    commands = (
        *ROOM_COMMANDS,
        "who",
        "help",
        "say",
        "end",
        "aside",
        "again",
        "withdraw",
        "off",
        "keep",
        "qr",
    )
    check_text("\n".join(lines), (*OWN_TEXT, *typed, *commands))
