"""The screens of a session, shown scenes that are hard to come by at a real table."""

import asyncio
from dataclasses import replace
from time import monotonic

import pytest
from textual import events

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.client.scenes import (
    Ask,
    ChatLine,
    Decision,
    Dilemma,
    Failed,
    Presence,
    RoomScene,
    Waiting,
)
from netcore.formats.report import RemovedPlayer, Report, Status
from netcore.games.needs import Move
from netcore.link.words import WORDS
from netcore.platform.discovery import Listing
from netcore.platform.home import Home
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.tui.app.driver import (
    FakeSession,
    Game,
    click,
    player,
    pretend_rich_terminal,
    seated,
    see,
    text,
    until,
)
from tui.app.application import MonsterBooApp
from tui.app.screens import table
from tui.app.screens.join import JoinScreen

HOSTILE = ("[/", "[@click=app.quit]x", "[b]山田")


@pytest.fixture
def home(tmp_path, monkeypatch):
    pretend_rich_terminal(monkeypatch)
    monkeypatch.setattr(table, "RESULT_DELAY", 3600)
    return Home(tmp_path)


def lobby(*guests, **changes):
    invites = {"a-b-c-d@192.0.2.7:7373": "eth0", "a-b-c-d@198.51.100.7:7373": "vpn"}
    players = (player("Ada"), *guests)
    scene = RoomScene(GAMES["boo"], Terms(), players, 0, True, 6, False, invites, 0, ())
    return replace(scene, **{"name": "Friday", **changes})


def window():
    return Game("boo").play_until(lambda view: view.prompt.topic == "boo")


def with_people(game, **changes):
    return game.scene(**{"players": tuple(map(player, game.names)), "solo": False, **changes})


async def test_the_host_runs_the_lobby_by_keys_and_clicks(home):
    fake = FakeSession(lobby(player("Moth", handle="moth")))
    async with seated(home, lambda _: fake) as pilot:
        await see(pilot, "monsterboo join a-b-c-d@192.0.2.7:7373")
        await pilot.press("n", "c")
        assert pilot.app.clipboard == "monsterboo join a-b-c-d@198.51.100.7:7373"
        await pilot.press("b", "h", "down", "x", "y", "t", *"sq", "enter", "escape")
        await click(pilot, "start  ")
        await until(lambda: len(fake.calls) == 4)
        assert fake.calls == [("add_bot", "hard"), ("remove", "moth"), ("chat", "sq"), ("start",)]


async def test_a_long_invite_stands_alone_rather_than_wrap_its_command(home):
    invite = "cherry-raven-goblin-napkin@relay.example.org:4001/mezix6yrse5gs2lr"
    async with seated(home, lambda _: FakeSession(lobby(invites={invite: "by relay"}))) as pilot:
        await see(pilot, "Friends put this after `monsterboo join`")
        assert invite in map(str.strip, text(pilot.app).splitlines())
        await pilot.resize_terminal(100, 24)
        await see(pilot, f"monsterboo join {invite}")


@pytest.mark.parametrize("place", ["lobby", "table"])
async def test_a_spectator_is_not_offered_a_chat_that_would_go_nowhere(home, place):
    game = window()
    scenes = {
        "lobby": lobby(hosting=False, you=None, invites={}, name=None),
        "table": with_people(game, view=game.dealer.view(None), ask=None),
    }
    fake = FakeSession(scenes[place])
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("t", "x", "enter")
        assert "T chat" not in text(pilot.app) and fake.calls == []


async def test_a_guest_has_none_of_the_hosts_keys(home):
    fake = FakeSession(lobby(player("Moth", ready=True), hosting=False, you=1, invites={}))
    async with seated(home, lambda _: fake, guest=True, banner="Rejoin code: 1234") as pilot:
        await pilot.press(*"sbxoc", "ctrl+p")
        await see(pilot, "Waiting for Ada to start")
        await see(pilot, "Rejoin code: 1234")
        assert fake.calls == []


async def test_the_lobby_says_whom_to_doubt(home):
    guests = (player("Moth", acquaintance=Acquaintance.NEW_KEY), player("Newt", kept_by="Ada"))
    async with seated(home, lambda _: FakeSession(lobby(*guests))) as pilot:
        await see(pilot, "Moth has a new key")
        await see(pilot, "Newt is on SSH, so Ada's")


async def test_other_peoples_text_stays_text_on_every_screen(home):
    chat = tuple(ChatLine(name, name) for name in HOSTILE)
    fake = FakeSession(Waiting(" ".join(HOSTILE)))

    async def all_shown():
        for name in HOSTILE:
            await see(pilot, name[:12])

    async with seated(home, lambda _: fake) as pilot:
        await all_shown()
        fake.show(lobby(*map(player, HOSTILE), chat=chat, notice=HOSTILE[0], name=HOSTILE[1]))
        await see(pilot, "Who is here")
        await all_shown()
        await pilot.press("end", "x")
        await see(pilot, f"Send {HOSTILE[-1]} away?")
        game = window()
        scene = with_people(game, players=tuple(map(player, ("Ada", *HOSTILE))), chat=chat)
        fake.show(scene)
        await see(pilot, "Match the")
        await all_shown()
        await pilot.press("l")
        await all_shown()
        await pilot.press("escape")
        ending = game.ending(HOSTILE[0], HOSTILE[1], Report(Status.ABANDONED))
        fake.show(replace(scene, ask=None, ending=ending))
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "verifies as abandoned")
        await all_shown()


async def test_a_late_boo_never_lands_on_the_next_play(home, monkeypatch):
    monkeypatch.setattr(table, "REACTION", 3600)
    game = window()
    fake = FakeSession(game.scene())
    async with seated(home, lambda _: fake) as pilot:
        fake.show(game.scene(ask=Ask(99, 0, None), steps=99))
        await see(pilot, "99 steps")
        await pilot.press("b")
        assert fake.calls == []


async def test_a_key_that_was_on_its_way_does_not_answer_a_new_prompt(home):
    game = window()
    fake = FakeSession(game.scene(ask=None))
    async with seated(home, lambda _: fake) as pilot:
        early = events.Key("b", "b")
        fake.show(game.scene())
        await see(pilot, "BOO!")
        pilot.app.post_message(early)
        await pilot.press("space", "b")
        assert fake.calls == [("move", game.steps, Move("pass"))]


async def test_a_play_takes_two_clicks(home):
    game = Game("boo").play_until(lambda view: view.prompt.topic == "play")
    fake = FakeSession(game.scene())
    async with seated(home, lambda _: fake) as pilot:
        await click(pilot, "─ 4 ─")
        face = pilot.app.screen.board.hand.face
        await click(pilot, "S bluff" if "S bluff" in text(pilot.app) else "S true")
        ((_, _, move),) = await until(lambda: fake.calls)
        assert (move.target, game.view().faces[move.cards[0]]) == (1, face)


async def test_typing_in_the_chat_plays_nothing(home):
    fake = FakeSession(with_people(window()))
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("t", "b", "space", "q", "backspace", "Q", "enter", "b", "escape")
        assert fake.calls == [("chat", "b Q")]
        await pilot.press("B")
        assert fake.calls[-1][2] == Move("boo")


async def test_an_absence_is_shown_and_then_put_to_the_player(home, monkeypatch):
    monkeypatch.setattr(table, "NOTICE_TIME", 3600)
    game = window()
    away = player("Moth", presence=Presence.AWAY, waited_until=monotonic() + 600)
    scene = with_people(game, players=(player("Ada"), away, player("Newt"), player("Wisp")))
    fake = FakeSession(scene)
    async with seated(home, lambda _: fake) as pilot:
        await see(pilot, "Moth is away")
        await see(pilot, "away 9:")
        await pilot.press("w")
        dilemma = Dilemma("Moth is gone.", tuple(Decision))
        fake.show(replace(scene, dilemma=dilemma))
        await see(pilot, "Go on without them")
        await pilot.press("s")  # meant for the middle pile
        monkeypatch.setattr(table, "NOTICE_TIME", 0)
        fake.show(scene)
        await until(lambda: "Moth is gone." not in text(pilot.app))
        fake.show(replace(scene, dilemma=dilemma))
        await see(pilot, "Moth is gone.")
        await pilot.press("g")
        assert fake.calls == [("keep_waiting",), ("decide", Decision.GO_ON)]


@pytest.mark.parametrize(
    ("keys", "call"), [(("q", "k"), "close"), (("q", "g"), "leave"), (("ctrl+c",), "close")]
)
async def test_leaving_asks_first_and_ctrl_c_keeps_the_seat(home, keys, call):
    fake = FakeSession(window().scene())
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("q", "enter")
        assert fake.calls == []
        await pilot.press(*keys)
    assert fake.calls == [(call,)]


@pytest.mark.parametrize("key", ["question_mark", "l", "q"])
async def test_the_game_is_asked_to_wait_while_the_board_is_covered(home, key):
    fake = FakeSession(window().scene())
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press(key)
        await until(lambda: fake.paused)
        await pilot.press("escape")
        await until(lambda: not fake.paused)


async def test_a_small_window_gets_a_notice_and_the_game_goes_on(home):
    fake = FakeSession(window().scene())
    async with seated(home, lambda _: fake, size=(60, 20)) as pilot:
        await see(pilot, "This window is 60x20")
        await pilot.press("b")
        assert fake.calls[0][2] == Move("boo")
        await pilot.resize_terminal(80, 24)
        await until(lambda: "This window" not in text(pilot.app))


async def test_the_bell_rings_for_a_turn_unless_it_is_off(home, monkeypatch):
    monkeypatch.setattr(table, "QUIET", -1)
    game = Game("boo").play_until(lambda view: view.prompt.topic == "play")
    fake, rings = FakeSession(game.scene(ask=None)), []
    async with seated(home, lambda _: fake) as pilot:
        pilot.app.bell = lambda: rings.append(fake.scene.steps)
        for step, bell in ((71, True), (72, False)):
            pilot.app.change_settings(bell=bell)
            fake.show(game.scene(ask=Ask(step, 0, None), steps=step))
            await see(pilot, f"{step} steps")
    assert rings == [71]


async def test_an_ssh_guest_is_shown_no_path(home):
    fake = FakeSession(with_people(window(), notice=f"Cannot write to {home.path}."))
    async with seated(home, lambda _: fake, guest=True, size=(200, 50)) as pilot:
        await see(pilot, "Cannot write to the host's disk")
        fake.show(Failed(f"{home.path} is full."))
        await see(pilot, "the host's disk is full.")
    assert list(home.path.iterdir()) == []


async def test_a_table_on_the_network_still_needs_its_words(home, monkeypatch):
    async def browse(listen):
        yield (Listing("boo", HOSTILE[0], 2, Address("127.0.0.1", 7400)),)
        await asyncio.Event().wait()

    async def job(app):
        chosen.append(await app.push_screen_wait(JoinScreen(None, "", watch=False)))

    monkeypatch.setattr("netcore.platform.discovery.browse", browse)
    chosen, words = [], " ".join(WORDS[:4])
    async with MonsterBooApp(home, job).run_test() as pilot:
        await click(pilot, "[/  Monster Boo, 2 seats free")
        await see(pilot, "Secret words")
        await pilot.press("enter")
        assert not chosen
        await pilot.press(*words, "enter")
        await until(lambda: chosen)
    assert chosen == [(f"{words}@127.0.0.1:7400", False)]


@pytest.mark.parametrize(("seats", "sentences"), [(6, 1), (6, 10), (5, 10), (4, 15), (2, 99)])
async def test_the_whole_result_fits_the_smallest_window(home, seats, sentences):
    game = Game("boo", seats=seats).play_until(lambda view: view.game.outcome)
    gone = (RemovedPlayer("Moth", 1, False, "silent", 9),)
    report = Report(Status.FINISHED, game_id="a" * 64, final_hash="b" * 64, removed=gone)
    ending = game.ending("Pip wins.", "No cards left. " * sentences, report, rematch=True)
    chat = (ChatLine("Moth", "gg"),) * 3
    fake = FakeSession(with_people(game, ending=ending, chat=chat))
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("enter")
        await see(pilot, "· result")
        pilot.app.screen._game_log.standings = [(9,) * seats, game.view().game.standing()]
        for words in ("Pip wins.", "Cards over time", "Moth: gg", " out", *ending.awards[-1]):
            await see(pilot, words)
        await pilot.press("d")
        for words in ("a" * 64, "b" * 64, "Bluffs"):
            await see(pilot, words)
        await pilot.press("r", "q")
    assert fake.calls == [("rematch",), ("close",)]


@pytest.mark.parametrize("where", ["result", "waiting", "lobby"])
async def test_going_while_someone_lacks_the_result_asks_first(home, where):
    game = Game("terrible")
    ending = game.ending("You win!", "", Report(Status.FINISHED))
    result = game.scene(ending=ending, ask=None, solo=False)
    fake = FakeSession(
        {"result": result, "waiting": Waiting("A rematch..."), "lobby": lobby()}[where]
    )
    fake.lacking = ("Moth",)
    async with seated(home, lambda name: fake) as pilot:
        await pilot.press("q")
        await see(pilot, "Moth has dropped")
        await pilot.press("s", "q")
        assert not fake.calls
        await pilot.press("l")
        await until(lambda: fake.calls in ([("close",)], [("leave",)]))
