"""Many past games: what is kept of their verdicts, and finding one by its id."""

import os
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from netcore.analysis.study import history
from netcore.analysis.study.history import History, find_log, past_games
from netcore.client.flows import resumable
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.platform.log_files import read_charter_only
from netcore.storage import lines, report_cache, settings
from netcore.storage.friends import Acquaintance, Friends
from tests.support.tables import unplayed_log
from tui.cli import cli

FIXTURES = Path(__file__).parents[1] / "fixtures"
DAMAGE = {
    "empty": lambda _: b"",
    "nested": lambda _: b"[" * 100_000,
    "nested value": lambda _: b"name = " + b"[" * 9_000,
    "wrong type": lambda _: b'{"k": {"status": 5}}',
    "zeros": lambda content: bytes(len(content)),
    "cut": lambda content: content[: len(content) // 2],
    "flipped": lambda content: content[:40] + bytes([content[40] ^ 0x80]) + content[41:],
    "a folder": None,
}


@pytest.fixture
def home(tmp_path):
    made = Home(tmp_path)
    made.prepare()
    for seed in range(6):
        (path := made.path / "logs" / f"{seed}.boolog").write_bytes(unplayed_log(seed))
        os.utime(path, (seed + 1, seed + 1))
    return made


def test_what_was_verified_before_an_interruption_is_kept(home):
    first = list(islice(past_games(home), 4))
    later = History(home)
    assert later.unchecked() == [4, 5]
    assert later.checked() == first
    assert (later.game(5).result, later.game(5).opponents) == ("unchecked", ("Ada", "Ben"))


def test_a_log_that_has_changed_is_verified_again(home):
    list(past_games(home))
    (home.path / "logs" / "0.boolog").write_bytes(unplayed_log(0)[:-1])
    assert History(home).unchecked() == [5]


def test_so_is_one_that_has_kept_its_size_and_its_time(home):
    list(past_games(home))
    path = home.path / "logs" / "5.boolog"
    path.write_bytes(DAMAGE["flipped"](path.read_bytes()))
    os.utime(path, (6, 6))
    assert next(past_games(home)).result == "broken"


def test_damage_to_the_cache_costs_only_its_line_and_changes_no_verdict(home):
    games, path = list(past_games(home)), home.path / report_cache.FILE
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b'"steps": 0', b'"steps": 9', 1)[:-9])
    assert History(home).unchecked() == [0, 5]
    assert list(past_games(home)) == games
    assert History(home).unchecked() == []


def test_the_cache_does_not_grow_for_ever(home):
    list(past_games(home))
    path = home.path / report_cache.FILE
    whole = path.read_bytes()
    path.write_bytes(whole * lines.MAX_STALE)
    assert History(home).unchecked() == []
    assert path.read_bytes() == whole


def test_a_game_is_found_by_the_start_of_its_id(home, monkeypatch):
    wanted = home.path / "logs" / "2.boolog"
    game_id = read_charter_only(wanted).game_id
    for typed in (game_id, game_id[:4], game_id[:20].upper()):
        assert find_log(home, typed) == str(wanted)
    assert find_log(home, None) == str(home.path / "logs" / "5.boolog")
    assert find_log(home, game_id[:3]) == game_id[:3]

    monkeypatch.chdir(home.path)
    Path(game_id[:8]).touch()
    assert find_log(home, game_id[:8]) == game_id[:8], "a file of that name comes first"


def test_an_id_that_fits_two_games_is_refused(home, monkeypatch):
    def alike(path):
        return replace(read_charter_only(path), game_id=f"abcd{path.stem}")

    monkeypatch.setattr(history, "read_charter_only", alike)
    with pytest.raises(Problem, match="ids of 6 games start with abcd"):
        find_log(home, "abcd")


def invoke(home, *arguments):
    return CliRunner().invoke(cli, arguments, env={"MONSTERBOO_HOME": str(home.path)})


def test_verify_and_replay_take_an_id_or_nothing(home):
    latest, other = (
        read_charter_only(home.path / "logs" / f"{seed}.boolog").game_id for seed in (5, 1)
    )
    for command in ("verify", "replay"):
        assert latest in invoke(home, command, "--json").stdout
        assert other in invoke(home, command, "--json", other[:6]).stdout
    assert "no such file or game" in invoke(home, "verify", "abcdef").stdout
    assert "no logs yet" in str(invoke(Home(home.path / "logs"), "verify").exception)


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_any_damaged_file_is_reported_or_rebuilt(home, damage):
    shutil.copytree(FIXTURES / "v2" / "homes" / "Ada", home.path, dirs_exist_ok=True)
    shutil.copy(FIXTURES / "v1" / "settings.toml", home.path)
    (home.path / "rooms").mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "v2" / "friday.room", home.path / "rooms")
    for path in (home.path / "logs").glob("??*.boolog"):
        path.unlink()
    assert invoke(home, "history").exit_code == 0
    stored = [path for path in home.path.rglob("*") if path.is_file()]
    assert {path.suffix for path in stored} >= {
        ".key",
        ".toml",
        ".json",
        ".jsonl",
        ".seat",
        ".room",
    }
    for path in stored:
        content = path.read_bytes()
        path.unlink()
        path.write_bytes(damage(content)) if damage else path.mkdir()
        for command in ("history", "verify", "replay", "rooms"):
            assert isinstance(invoke(home, command).exception, SystemExit | Problem | None), path
        settings.load(home)
        resumable(home)
        path.unlink() if damage else path.rmdir()
        path.write_bytes(content)


def test_a_damaged_list_of_friends_is_reported_and_none_of_it_is_lost(home):
    Friends(home, "mine").remember({"hers": "Zoë", "his": "Ben", "theirs": "Cy"})
    path = home.path / "friends.json"
    whole = path.read_bytes()
    path.write_bytes(damaged := whole.replace(b'"Ben"', b"Ben"))
    assert "friends.json (Expecting value: line 3 column" in invoke(home, "verify").stderr

    Friends(home, "mine").remember({"new": "Dot"})

    assert path.read_bytes() == damaged
    path.write_bytes(whole)
    assert Friends(home, "mine").judge_key("his") is Acquaintance.FRIEND
