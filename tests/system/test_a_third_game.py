"""A game that no source file knows of is played everywhere that the others are."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import netcore
from netcore import catalog
from netcore.address import Address
from netcore.bots.base import RandomBot
from netcore.client.scenes import RoomScene
from netcore.formats.report import Status
from netcore.games.base import Option
from netcore.pace import PACES
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.storage.settings import Settings
from tests.games.tables import random_game
from tests.support import graveyard, processes
from tests.support.graveyard import Graveyard
from tests.support.processes import LOOPBACK, PATIENCE, ROOT, environment, run, run_here
from tests.tui.app.driver import Game, click, pretend_rich_terminal, see, text, until
from tui.app.application import MonsterBooApp
from tui.games import boards
from tui.games import catalog as shown
from tui.games.plain_board import PlainBoard
from tui.present.game import GamePresenter
from tui.wiring import new_session

SIZES = [(46, 20), (80, 22), (200, 22)]
COMMAND = (sys.executable, "-m", "tests.support.graveyard")


@pytest.fixture(autouse=True)
def known():
    with graveyard.registered():
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    pretend_rich_terminal(monkeypatch)
    monkeypatch.setattr("tui.present.table.presenter.REACTION", 0)
    monkeypatch.setitem(PACES, "normal", replace(PACES["normal"], thinking=(0, 0), breath=0))
    home = Home(tmp_path)
    settings.save(home, Settings(name="Ada", listen=Address("127.0.0.1", 0), boo_window=60))
    return home


def app_in(home):
    return MonsterBooApp(home, new_session=partial(new_session, home))


def command(home, arguments, typed=""):
    done = subprocess.run(
        [*COMMAND, *arguments.split()],
        input=typed,
        cwd=ROOT,
        env=environment(home),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert "Traceback" not in done.stderr
    return done


async def test_in_the_app_from_the_menu_to_the_replay(home, fast):
    async with app_in(home).run_test() as pilot:
        await click(pilot, "Play Graveyard  ")
        await click(pilot, "shallow")
        await see(pilot, "Which grave wins.")
        await click(pilot, "hard")
        await pilot.press("enter")
        await until(lambda: getattr(pilot.app.screen, "board", None))
        screen = pilot.app.screen.presenter
        assert screen.scene.terms.options == {"level": "shallow"}
        assert (len(screen.scene.players), pilot.app.settings.level) == (3, "hard")

        await see(pilot, "Bury two cards. Card 1 of 2?")
        await see(pilot, "Moth holds 3 cards, at depth 0.")
        await pilot.press("1", "1")
        await see(pilot, "Card 2 of 2?")
        await pilot.press("down", "enter")
        while await until(lambda: screen.game.topic or screen.scene.ending) == "howl":
            await pilot.press("space")
        assert screen.scene.ending.report.status is Status.FINISHED
        await pilot.press("question_mark")
        await see(pilot, "the deepest grave wins")
        await pilot.press("escape", "enter")
        await see(pilot, "Depth over time")
        await pilot.press("v")
        await see(pilot, "All cards open")
        await pilot.press("end")
        await see(pilot, "wins!")


async def test_eight_seats_fit_the_room(home):
    async with app_in(home).run_test(size=(80, 30)) as pilot:
        await pilot.press("h")
        await click(pilot, "Graveyard  ")
        await see(pilot, "Open the room")
        await pilot.press("enter")
        await see(pilot, "Waiting for friends")
        for _ in range(7):
            await pilot.press("b", "e")
        await until(lambda: len(pilot.app.screen.presenter.scene.players) == 8)
        await pilot.pause()
        scene = pilot.app.screen.presenter.scene
        assert isinstance(scene, RoomScene)
        assert all(text(pilot.app).count(f" {each.name} ") >= 2 for each in scene.players)


def test_in_line_mode_from_the_menu(tmp_path):
    said = command(tmp_path, "--plain", "1\n4\n1\n1 1\n\n\n").stdout
    assert "Graveyard for three, with Player (you), Moth (bot) and Newt (bot)." in said
    assert said.index("Moth holds 3 cards, at depth 0.") < said.index("Bury two cards.")
    assert "Howl at that?\n  1. Hush\n  2. Howl" in said and "steps verified" in said


def test_in_the_arena_and_the_help(tmp_path):
    def arena(more):
        words = f"arena graveyard --seats easy,hard --games 20 --seed 1 {more}"
        return run_here(tmp_path, *words.split())

    assert arena("").stdout.splitlines()[-2:] == ["20 games, 0 drawn", "Seed: 1"]
    deep, shallow = (
        json.loads(arena(f"--json --option level={level}").stdout) for level in ("deep", "Shallow")
    )
    assert sum(deep["wins"]) == 20 and deep["wins"] != shallow["wins"]
    refused = arena("--option level=hard")
    assert refused.returncode == 2 and "level is deep or shallow" in refused.stderr
    assert "level=deep|shallow" in command(tmp_path, "host --help").stdout
    assert command(tmp_path, "rules graveyard").stdout.startswith("# Graveyard\n\nEach in turn")


def test_between_two_nodes_and_then_by_a_program_that_lacks_it(crowd, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(processes, "COMMAND", COMMAND)
        how = ("--players", 8, "--bots", 6, "--option", "level=shallow", *LOOPBACK)
        host = crowd.auto("Ada", "host", "graveyard", *how)
        guest = crowd.auto("Ben", "join", host.event("invite")["invite"])
        report = processes.assert_one_finished_game([host, guest])
    replay = netcore.load_replay(report["log"])
    assert (replay.options, len(replay.names)) == ({"level": "shallow"}, 8)
    assert [event["event"] for event in replay.events()] == ["bury"] * 8 + ["ended"]

    lacking = run(host.home, "verify", report["log"])
    assert lacking.returncode == 1
    assert (
        "it plays 'graveyard' by version 1 of its rules, which this program does not have; "
        "upgrade monsterboo.\n"
    ) in lacking.stdout
    assert "Graveyard" not in (past := run(host.home, "history")).stdout and not past.returncode


@pytest.mark.parametrize("seats", [2, 8])
def test_the_plain_board_makes_only_legal_moves_in_any_window(seats, monkeypatch):
    monkeypatch.setattr(shown, "_PRESENTERS", {})
    monkeypatch.setattr(boards, "BOARDS", {})
    rng = Random(seats)
    for key in ("graveyard", "terrible", "boo"):
        game = Game(key, seats=min(seats, catalog.GAMES[key].seat_counts[-1]))
        table = game.table()
        for _ in range(20_000):
            if game.view().game.outcome:
                break
            if move := table.press(rng.choice([*"0129", "enter", "space", "up", "down"])):
                assert move in game.view().moves()
                game.move(move)
                table.show(game.position())
                assert table.shown.board.headline.text[:20] in str(table.drawn(rng.choice(SIZES)))
        assert game.view().game.outcome


def test_it_survives_removals():
    for seed in range(30):
        assert random_game(Graveyard, 2 + seed % 7, seed, removals=0.05).game.outcome


def test_bots_and_boards_go_by_the_version_of_the_rules(monkeypatch):
    class Later(Graveyard):
        version = 2

    class Keen(RandomBot):
        pass

    class Fancy(PlainBoard):
        pass

    class Wordy(GamePresenter):
        pass

    monkeypatch.setitem(boards.BOARDS, Later, Fancy)
    monkeypatch.setattr(shown, "_PRESENTERS", {})
    catalog.register(Later, normal=Keen)
    shown.register(Later, presenter=lambda: Wordy)
    assert (catalog.GAMES["graveyard"], catalog.find("graveyard", 1)) == (Later, Graveyard)
    made = [
        type(catalog.make_bot(rules, level, Random()))
        for rules in (Graveyard, Later)
        for level in ("easy", "normal", "hard")
    ]
    assert made == [RandomBot] * 4 + [Keen] * 2
    assert (boards.board_for(Graveyard), boards.board_for(Later)) == (PlainBoard, Fancy)
    assert (shown.presenter_for(Graveyard), shown.presenter_for(Later)) == (GamePresenter, Wordy)


@pytest.mark.parametrize(
    ("changes", "bots", "complaint"),
    [
        ({"key": "graveyard"}, {}, "version 1 already"),
        ({"key": "../up"}, {}, "words of up to 32"),
        ({"seat_counts": range(2, 10)}, {}, "2 to 8 seats"),
        ({"options": {"Time limit": Option(("no",))}}, {}, "words of up to 32"),
        ({"options": {name: Option(("no",)) for name in "abcdefghi"}}, {}, "at most 8 options"),
        ({}, {"brutal": RandomBot}, "easy, normal, hard"),
    ],
)
def test_a_game_beyond_the_limits_is_refused_when_it_registers(changes, bots, complaint):
    with pytest.raises(ValueError, match=complaint):
        catalog.register(type("Odd", (Graveyard,), {"key": "odd", **changes}), **bots)
    assert "odd" not in catalog.GAMES
