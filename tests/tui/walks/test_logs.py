"""Past games, the record, the replay and their commands, in a longer language and narrow."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from netcore.analysis.study import history
from netcore.errors import Problem
from netcore.platform.home import VARIABLE
from netcore.platform.log_files import read_charter_only
from netcore.storage import settings
from netcore.storage.names import LOGS
from tests.support.logs import fixture, spoilt
from tests.tui.app.driver import until
from tests.tui.app.held_up import held_up
from tests.tui.shortcuts.patches import MADE_UP, made_up_language_installed
from tests.tui.walks.checks import check_screen, check_text, visit
from tui import language
from tui.app.application import MonsterBooApp
from tui.app.screens.history import HistoryScreen
from tui.app.screens.log_requests import watch
from tui.cli import cli
from tui.plain import past_games

pytestmark = pytest.mark.usefixtures("remembered_arithmetic")

BOO, DUEL = fixture("v2/boo"), fixture("v2/terrible")
OWN_TEXT = (*read_charter_only(BOO).names, *read_charter_only(DUEL).names, "boolog", "flipped")


@pytest.fixture(params=["longer", "narrow"])
def size(request):
    if request.param == "narrow":
        return 46, 22
    request.getfixturevalue("made_up_language")
    return 80, 24


@pytest.fixture
def played(home, monkeypatch):
    """A home in which the player has had the first seat of a duel, and has a damaged log too."""
    home.prepare()
    settings.change(home, animation=False)
    shutil.copy(DUEL, home.path / LOGS)
    spoilt(home.path / LOGS, "v1/terrible", "flipped")
    own = read_charter_only(DUEL).players[0].fingerprint
    monkeypatch.setattr(history, "own_fingerprint", lambda _home: own)
    monkeypatch.setenv(VARIABLE, str(home.path))
    return home


async def walk(pilot, *steps, allowed=()):
    """Each step is some keys to press, and then the words to wait for."""
    for *keys, words in steps:
        await pilot.press(*keys)
        await visit(pilot, words, (*OWN_TEXT, *allowed))


def app_listing(home):
    return MonsterBooApp(home, lambda app: app.push_screen_wait(HistoryScreen()))


@pytest.mark.virtual_time
async def test_with_no_games(home, size):
    async with app_listing(home).run_test(size=size) as pilot:
        await walk(pilot, ("No games yet",), ("y", "No finished games"))


@pytest.mark.virtual_time
async def test_past_games_and_the_record(played, size):
    words = re.findall("[A-Za-z]+", f"{played.path}/{LOGS}/{DUEL.name}/pages/html")
    # A path may wrap anywhere, so where one is shown, any part of it is allowed.
    of_a_path = {word[a:b] for word in words for b in range(len(word) + 1) for a in range(b)}
    async with app_listing(played).run_test(size=size) as pilot:
        await until(lambda: isinstance(s := pilot.app.screen, HistoryScreen) and s.presenter.scores)
        await until(lambda: len(pilot.app.screen.shown.status) == 1)
        await walk(
            pilot,
            ("end", "cannot be trusted"),
            ("home", "Every move"),
            ("m", "details"),
            ("escape", "f", "You against"),
            ("escape", "question_mark", "Choose a game"),
            ("escape", "y", "against you"),
            ("escape", "c", "Copied"),
            ("escape", "end", "enter", "About this game"),
            ("enter", "end", "corrupt"),
        )
        await walk(
            pilot,
            ("escape", "home", "d", "Game id"),
            ("escape", "w", "The page is at"),
            allowed=of_a_path,
        )


@pytest.mark.virtual_time
@pytest.mark.parametrize("log", [BOO, DUEL], ids=["boo", "duel"])
async def test_a_replay(played, size, log):
    async with MonsterBooApp(played, lambda app: watch(app, log)).run_test(size=size) as pilot:
        await visit(pilot, "✓", OWN_TEXT)
        screen = pilot.app.screen
        for _viewpoint in screen.shown.viewpoints:
            for id in ("first", "next", "later", "next", "tenth:5", "last", "view"):
                screen.act(id)
                check_screen(pilot.app, OWN_TEXT)
        await walk(
            pilot,
            ("m", "to the start"),
            ("l", "The game so far"),
            ("escape", "question_mark", "The long line"),
            ("escape", "minus", "space", "✓"),
        )


async def test_a_log_that_is_being_checked(played, size):
    with held_up() as go_on:
        async with MonsterBooApp(played, lambda app: watch(app, BOO)).run_test(size=size) as pilot:
            await visit(pilot, "% checked", OWN_TEXT)
            go_on.set()


async def test_line_mode(played, made_up_language):
    said, answers = [], iter(["1", "1", "1", "1", "2"])

    async def read():
        return SimpleNamespace(text=next(answers))

    console = SimpleNamespace(say=lambda *lines: said.extend(lines), read=read)
    for entry in (past_games.history, past_games.share, past_games.share, past_games.record):
        await entry(console, played)
    assert next(answers, None) is None
    check_text("\n".join(said), OWN_TEXT)


def output(code, *arguments):
    """Return what a command prints in a language, and the problem that it ends with."""
    with made_up_language_installed():
        done = CliRunner().invoke(cli, ["--language", code, *map(str, arguments)])
    assert isinstance(done.exception, Problem | SystemExit | None), done.exception
    return done.stdout, language.say(done.exception) if isinstance(done.exception, Problem) else ""


def commands(home):
    damaged, cut = home.path / LOGS / "flipped.boolog", spoilt(home.path, "v2/terrible", "cut")
    logs = [
        ("verify", DUEL, cut, damaged, fixture("v2/removal")),
        ("replay", DUEL),
        ("replay", damaged),
    ]
    return [*logs, ("history",), ("record",)]


def test_the_commands_speak_the_players_language(played):
    names = (*OWN_TEXT, *read_charter_only(fixture("v2/removal")).names)
    failing = [
        ("replay", played.path),
        ("replay", DUEL, "--html", played.path),
        ("replay", DUEL, "--html", "/none/a"),
    ]
    for command in (*commands(played), *failing):
        check_text("\n".join(output(MADE_UP, *command)), names)


def test_json_is_the_same_in_any_language_but_an_error_is_not(played):
    errors = []
    for command in commands(played):
        (theirs, error), (ours, _error) = (output(c, *command, "--json") for c in (MADE_UP, "en"))
        assert theirs == ours and all(map(json.loads, ours.splitlines())) and ours
        errors.append(error)
    check_text("".join(errors))
