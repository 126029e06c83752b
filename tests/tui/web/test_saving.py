"""Where a page goes, what is never overwritten, and the lines for a chat."""

import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from netcore.avatars import by_name
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.platform.log_files import load_replay
from tests.support.logs import bots_at, fixture, written
from tests.support.tables import unplayed_log
from tui.cli import cli
from tui.present.replay_cursor import ReplayCursor
from tui.web import saving
from tui.web.frames import BoardSetting, plain
from tui.web.recording import Recorder
from tui.web.summary import for_chat

DUEL = fixture("v2/terrible")


def export(log, target, *flags):
    arguments = ["replay", str(log), "--html", str(target), *flags]
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def test_a_file_is_replaced_only_if_asked_and_a_log_never(tmp_path):
    (target := tmp_path / "game.html").write_text("mine")
    log = tmp_path / shutil.copy(DUEL, tmp_path)
    refusals = {
        (target,): "add --force",
        (log, "--force"): "is a log",
        (tmp_path, "--force"): "not an ordinary file",
        (tmp_path / "none" / "game.html",): "Cannot write",
    }
    for arguments, words in refusals.items():
        with pytest.raises(Problem, match=words):
            export(log, *arguments)
    assert (target.read_text(), log.read_bytes()) == ("mine", DUEL.read_bytes())
    assert export(log, target, "--force").exit_code == 0
    assert target.read_bytes().startswith(b"<!doctype html>")
    assert sorted(tmp_path.iterdir()) == [target, log]
    assert export(log, target, "--json").exit_code == 2


def test_a_log_in_which_nothing_happens_makes_no_page(tmp_path):
    (log := tmp_path / "new.boolog").write_bytes(unplayed_log(0))
    with pytest.raises(Problem, match="nothing to show"):
        export(log, tmp_path / "game.html")
    assert list(tmp_path.iterdir()) == [log]


def test_a_key_saves_beside_what_is_there(tmp_path, monkeypatch):
    home, loaded = Home(tmp_path / "home"), load_replay(DUEL)
    first = saving.save_beside_others(loaded, DUEL, home)
    assert first.parent == home.path / "pages"
    assert saving.save_beside_others(loaded, DUEL, home) == first
    first.write_text("mine")
    assert saving.save_beside_others(loaded, DUEL, home).name == f"{first.stem}-2.html"
    assert first.read_text() == "mine"

    monkeypatch.delenv("MONSTERBOO_HOME")
    monkeypatch.setattr(saving, "user_downloads_path", lambda: tmp_path)
    assert saving.save_beside_others(loaded, DUEL, home) == tmp_path / first.name


def test_no_line_for_a_chat_begins_with_a_name(tmp_path, fast):
    names = ("/kick", "!ban")
    loaded = load_replay(written(tmp_path, bots_at("terrible", names=names).finish()))
    winner, loser = names[:: 1 - 2 * loaded.report.winner_seat]
    for drawn in (True, False):
        heading, *seats, last = lines = for_chat(loaded, drawn=drawn)
        assert f"{winner} won." in heading and loaded.report.game_id[:12] in last
        assert sum(line.endswith(f" {loser}: life 0") for line in seats) == 1
        assert not any(line.startswith(names) for line in lines)


def changed(old, change, parts):
    """As the page's script does it."""
    if isinstance(change, int):
        return parts[change]
    if isinstance(old, dict):
        return old | {name: changed(old[name], each, parts) for name, each in change.items()}
    length = parts[change["length"]] if "length" in change else len(old)
    items = enumerate([*old, *[None] * length][:length])
    return [changed(was, change[str(at)], parts) if str(at) in change else was for at, was in items]


@pytest.mark.parametrize("name", ["v1/terrible", "v3/removal"])
def test_a_recording_has_all_that_the_replay_shows_at_each_stop_from_each_viewpoint(name):
    loaded = load_replay(fixture(name))
    recorder = Recorder(loaded, avatars := by_name(loaded.names))
    recording = plain(recorder.first(len(recorder)))
    for number, viewpoint in enumerate(loaded.viewpoints()):
        cursor, stop = ReplayCursor(loaded, avatars), None
        cursor.look_from(viewpoint)
        for at, changes in enumerate(recording["changes"]):
            cursor.go(at)
            stop = changed(stop, changes[number], recording["parts"])
            assert stop["board"] == plain(replace(cursor.board, story=()))
            assert stop["caption"] == plain(cursor.caption)
            setting = plain(BoardSetting.of(cursor.game, cursor.board))
            every_card = stop["setting"]["cards"] | setting["cards"]  # Transform swaps two
            assert stop["setting"] == setting | {"cards": every_card}
        assert cursor.at_end
