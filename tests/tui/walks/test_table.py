"""Every state of a table, its result and a wait: with longer words, and in a narrow window."""

import re
from dataclasses import replace

import pytest

from netcore.address import Address
from netcore.client.scenes import (
    ChatLine,
    Dilemma,
    EndReason,
    Errand,
    Failed,
    OnlineStatus,
    Parting,
    Pause,
    Presence,
    Quality,
    Stall,
    Taunt,
    Waiting,
)
from netcore.formats.report import Cheat, RemovedPlayer, Status
from netcore.phrases import phrase
from netcore.storage.friends import Acquaintance
from tests.support.made_up_language import english
from tests.tui.app.driver import Game, player, seated, show, showing
from tests.tui.app.loop_clock import now
from tests.tui.app.tables import ending_of, window, with_bots, with_people
from tests.tui.plain.in_process import InProcess
from tests.tui.rooms import SIXTEEN, round_robin
from tests.tui.shortcuts.patches import made_up_language_installed
from tests.tui.walks.checks import check_screen, check_text
from tui.app.screens.result import ResultScreen
from tui.guests.claim import SeatClaim
from tui.plain.vocabulary import command_in

pytestmark = pytest.mark.virtual_time

LONG = tuple(f"Bartholomew{'abcdef'[n] * 5}" for n in range(6))
CHECK_WORDS = "moth-lemon-koala-ogre"
OWN_TEXT = (*LONG, *SIXTEEN, "Somebody", "long", "key of", "gg", "Bob", *CHECK_WORDS.split("-"))


@pytest.fixture(params=["longer", "narrow"])
def size(request):
    if request.param == "narrow":
        return 46, 22
    request.getfixturevalue("made_up_language")
    return 80, 24


async def look(pilot, *keys, words=""):
    """Press the keys, and check the screen, which must show these words on one line."""
    await pilot.press(*keys)
    await pilot.pause(0.3)
    check_screen(pilot.app, OWN_TEXT)
    shown = " ".join(strip.text for strip in pilot.app.screen._compositor.render_strips())
    assert words in english(shown), shown


def with_seat(table, seat, **changes):
    players = (replace(p, **changes) if at == seat else p for at, p in enumerate(table.players))
    return replace(table, players=tuple(players))


async def test_a_table_with_people(home, size):
    game = Game("boo").play_until(lambda view: view.prompt.topic == "play")
    table = with_people(game, check_words=CHECK_WORDS, in_room=True, pauses_left=1)
    table = with_seat(table, 1, acquaintance=Acquaintance.NEW_KEY, link=Quality(True, 8))
    away = with_seat(table, 2, presence=Presence.AWAY, waited_until=now() + 60)
    async with showing(home, table, size=size) as pilot:
        for scene, words in (
            (replace(table, turn_ends=now() + 60, audience=("Cy",)), ""),
            (replace(table, ask=None, awaited=(1,), strangers=3), "waiting for Moth"),
            (away, "Newt is away"),
            (with_seat(away, 2, cut_off_by="Wisp"), "You were linked"),
            (replace(table, pause=Pause(0, now() + 60)), "You have paused"),
            (replace(table, pause=Pause(1, None)), "Moth has called"),
            (replace(table, series=round_robin(can_forfeit=True)), "Series"),
            (with_seat(with_seat(table, 0, stand_in=True), 1, stand_in=True), "Any key"),
            (replace(table, chat=(ChatLine("Moth", Taunt.INNOCENCE),)), ""),
            *((replace(table, dilemma=Dilemma(s, ("Moth",))), "Keep waiting") for s in Stall),
        ):
            show(pilot, scene)
            await look(pilot, words=words)
            show(pilot, table)
            await pilot.pause()
        for key, words in (
            ("x", "Fear me!"),
            ("m", "details"),
            ("l", "The game so far"),
            ("question_mark", "Check words"),
            ("t", "Your move"),
        ):
            await look(pilot, key, words=words)
            await pilot.press("escape")
        for id in ("details", "resign"):
            pilot.app.screen.act(id)
            await look(pilot)
            await pilot.press("escape")
        await look(pilot, "h", words="Hints are for")
        await look(pilot, "w", words="Nobody is away")
        await look(pilot, *"yyy", words="Let them get")
        show(pilot, replace(table, pauses_left=0))
        await look(pilot)
        await look(pilot, "z", words="You have had")
        pilot.app.change_settings(table_talk=False)
        await look(pilot, "y", words="is muted")
        for changes in (
            {"go_between_for": ("Moth",), "parting": Parting("Newt")},
            {"silent_opponent": 1},
        ):
            show(pilot, replace(table, **changes))
            await pilot.pause()
            await look(pilot, "q", words="Stay")
            await pilot.press("escape")
        pilot.app.lifecycle.on_claim(SeatClaim("Moth", "192.0.2.7"))
        await look(pilot, words="let them back in")
        await pilot.press("escape")

        show(pilot, with_people(window(), game_id="cd" * 32))
        await look(pilot)
        await look(pilot, "t", words="Tab")
        await pilot.press("escape")
        show(pilot, with_people(game, game_id="ef" * 32, view=game.dealer.view(None), ask=None))
        await look(pilot, words="watching")
        await look(pilot, "q", words="Stop watching?")


async def test_a_game_against_bots(home, evening, size):
    ada = await with_bots(evening, "play", bots=1, pauses=False)
    async with seated(home, ada, size=size) as pilot:
        await look(pilot, "t", words="nobody here")
        await look(pilot, "h", words="Hint")
        await look(pilot, "q", words="Keep it for later")


def results():
    """Yield the scenes of some endings, each with whether it has to fit without scrolling."""
    boo = Game("boo", seats=6, options={"length": "short"})
    boo.play_until(lambda view: view.game.outcome).names = LONG
    six = with_people(boo, players=tuple(player(name, wins=12) for name in LONG), in_room=True)
    won = replace(ending_of(boo, rematch=True), log=None)
    yield replace(six, ending=won), True
    yield replace(with_seat(six, 1, ready=True), ending=won), True
    yield replace(six, ending=won, series=round_robin()), False
    gone = tuple(RemovedPlayer(LONG[seat], seat, False, "silent", 9) for seat in (1, 2, 3))
    cheat = (Cheat(LONG[4], 4, 7, phrase("broke the rules")),)
    yield replace(six, ending=ending_of(boo, Status.CHEATING, removed=gone, cheats=cheat)), False
    duel = Game("terrible").play_until(lambda view: view.game.outcome)
    yield with_people(duel, ending=ending_of(duel)), True
    stopped = ending_of(duel, Status.UNFINISHED, winner_seat=None, owed_by_seat=1)
    for why in (EndReason.STOPPED, EndReason.LEFT):
        yield with_people(duel, ending=replace(stopped, why=why, awards=())), True


async def test_results(home, size):
    async with showing(home, Waiting(), size=size) as pilot:
        for number, (table, must_fit) in enumerate(results()):
            show(pilot, table := replace(table, game_id=f"{number:064x}"))
            await look(pilot, words="Game over")
            show(pilot, replace(table, chat=(ChatLine(table.names[1], "gg"),)))
            await pilot.press("enter")
            result, seats = pilot.app.screen, len(table.players)
            assert isinstance(result, ResultScreen)
            result.game_log.reader._is_reading, result.game_log.reader._fraction = True, 0.5
            await look(pilot)
            result.game_log.standings = [(9,) * seats, table.view.game.standing()]
            await look(pilot)
            assert not (must_fit and result.query_one("VerticalScroll").max_scroll_y)
            for key in ("d", "m", "question_mark") if number == 0 else ("d",):
                await look(pilot, key)
                await pilot.press("escape")


async def test_waits_and_a_failure(home, size):
    async with showing(home, Waiting(), size=size) as pilot:
        await look(pilot, words="Setting the table")
        show(pilot, Waiting(Errand.CALLING, Address("192.0.2.7", 7373), OnlineStatus(())))
        await look(pilot, words="Calling the room")
        show(pilot, with_people(window()))
        await pilot.pause()
        show(pilot, Failed(phrase("The disk is full.")))
        await look(pilot, words="That is all")


def test_line_mode(tmp_path, made_up_language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "xx")
    with made_up_language_installed(), InProcess(tmp_path) as programs:
        host, invite = programs.host("terrible --players 2", terminal=True)
        guest = programs.monsterboo("Bob", f"join {invite}", terminal=True)
        programs.sleep(20)
        commands = "help look who count hint wait taunt mute mute window rematch pause pause away"
        for line in (*commands.split(), "", "taunt 1", "taunt 9", "window 9", "say gg", "9", "1"):
            host.type(line)
            programs.sleep(2)
        for line in ("leave", "resign", "resign", "look", "help", "room", "leave", "leave"):
            guest.type(line)
            programs.sleep(2)
        assert guest.finish() == 0 and "Game over." in english(host.text)
    for each in (host, guest):
        typed = [word for word in re.findall(r"[a-z]{2,}", each.text) if command_in(word)]
        check_text(each.text, (*OWN_TEXT, *typed))
