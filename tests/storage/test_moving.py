"""A home that is copied, synced or kept behind links, on a machine whose clock may be wrong."""

import json
import os
import shutil
import stat
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from netcore.analysis.study.history import find_log
from netcore.client.flows import resumable
from netcore.errors import Problem
from netcore.platform import disk
from netcore.platform.home import Home
from netcore.storage import dates, settings
from netcore.storage.identity import load_identity
from netcore.storage.logs import log_name
from netcore.storage.names import LOGS, files_in
from netcore.storage.seat import SeatFile, saved_seats
from netcore.table.charter import LATEST_START
from netcore.table.terms import Terms
from tests.support.tables import make_charter
from tui.cli import cli
from tui.present.dates import DateForm, date_in_words
from tui.web import saving

EVENING = Path(__file__).parents[1] / "fixtures" / "v2-evening"
READING = (
    "history",
    "history --json",
    "record --json",
    "rooms",
    "rooms --json",
    "verify --json",
    "replay --text",
    "review --json 71e3",
)
SECOND_COPIES = (
    "{} (1)",
    "{} copy",
    "Copy of {}",
    "{}-LAPTOP",
    "{}.sync-conflict-20260101-120000-ABCDEFG",
    "{} (Ada's conflicted copy 2026-01-01)",
)


def printed(home, command):
    done = CliRunner().invoke(cli, command.split(), env={"MONSTERBOO_HOME": str(home.path)})
    assert isinstance(done.exception, SystemExit | None), done.exception
    return done.output.replace(str(home.path), "HOME")


def all_that_is_read(home):
    seats = [name for name, _ in saved_seats(home)]
    kept = (seats, resumable(home), settings.load(home), load_identity(home).public)
    return [*(printed(home, command) for command in READING), kept]


def order(home):
    return [Path(name).name for name in dates.newest_first(home, files_in(home, LOGS))]


def files(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def released_home(folder):
    return Home(
        Path(shutil.copytree(EVENING / "friday" / "Ada", folder, copy_function=shutil.copy))
    )


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """With two rooms, three seats, and games that were played in no order of their names."""
    home = released_home(tmp_path_factory.mktemp("original") / "home")
    for folder in ("rooms", "seats", "logs"):
        shutil.copytree(
            EVENING / "boo-seats" / "Ada" / folder, home.path / folder, dirs_exist_ok=True
        )
    used = [*files(home.path / "logs"), *(home.path / "rooms").glob("*.room")]
    for path in Random(0).sample(used, len(used)):
        dates.note(home, path.name, time.time())
    return home, all_that_is_read(home)


def add_strays(folder, rng):
    for path in files(folder):
        stray, content = rng.randrange(6), path.read_bytes()
        if stray == 0:
            path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7" + rng.randbytes(99))
        elif stray in (1, 2):
            stale = content[: rng.choice([len(content), len(content) // 2])]
            path.with_stem(rng.choice(SECOND_COPIES).format(path.stem)).write_bytes(stale)
        elif stray == 3:
            path.with_stem(f"kept {rng.randrange(99)}").write_bytes(content)
    for each in (folder, *(path for path in folder.iterdir() if path.is_dir())):
        for name in (".DS_Store", "Thumbs.db", "desktop.ini", ".draft-0", "~syncthing~x.tmp"):
            (each / name).write_bytes(rng.randbytes(9))
        for suffix in (".boolog", ".seat", ".room"):
            (each / f"old{suffix}").mkdir()
            (each / f"gone{suffix}").symlink_to("nowhere")
            (each / f"loop{suffix}").symlink_to(f"loop{suffix}")


def put_behind_links(folder, elsewhere, rng):
    elsewhere.mkdir()
    chosen = [path for path in (*files(folder), *folder.glob("*/"), folder) if rng.random() < 0.3]
    for number, path in enumerate(chosen):
        if not path.is_symlink():
            path.symlink_to(path.rename(elsewhere / str(number)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("HOME_COPIES", 8))))
def test_every_reading_command_prints_the_same_for_a_copy(original, tmp_path, seed):
    (home, expected), rng = original, Random(seed)
    copy = Home(Path(shutil.copytree(home.path, tmp_path / "new [laptop]")))
    if not seed:
        for cache in copy.path.glob("*-cache*"):
            cache.unlink()
    add_strays(copy.path, rng)
    for path in files(copy.path):
        os.utime(path, (when := rng.randrange(1 << 32), when))
    put_behind_links(copy.path, tmp_path / "dotfiles", rng)
    for found, wanted in zip(all_that_is_read(copy), expected, strict=True):
        assert found == wanted


def test_that_home_has_an_order_to_lose(original):
    home, output = original
    assert order(home) not in (sorted(order(home)), sorted(order(home), reverse=True))
    assert len(output[READING.index("rooms --json")].splitlines()) == 2
    assert '"streak"' in output[READING.index("record --json")]


def test_a_home_of_version_1_keeps_its_order_from_then_on(tmp_path):
    home = released_home(tmp_path / "old")
    (home.path / "history-cache-2.jsonl").unlink()
    played = Random(0).sample(files(home.path / "logs"), len(files(home.path / "logs")))
    for number, path in enumerate(played):
        os.utime(path, (number, number))
    assert find_log(home, None) == str(played[-1])
    copy = Home(Path(shutil.copytree(home.path, tmp_path / "new", copy_function=shutil.copy)))
    assert order(copy) == order(home) == [path.name for path in reversed(played)]


def test_one_that_was_copied_first_has_the_order_that_its_history_last_showed(tmp_path):
    shown = (EVENING / "printed" / "Ada" / "history.jsonl").read_text().splitlines()
    logs = [Path(line["log"]).name for line in map(json.loads, shown) if "log" in line]
    home = released_home(tmp_path / "home")
    for number, name in enumerate(logs):
        os.utime(home.path / "logs" / name, (99 * number, 99 * number))
    assert order(home) == logs


def test_without_that_its_games_are_in_the_order_of_their_starts(tmp_path):
    home = released_home(tmp_path / "home")
    (home.path / "history-cache-2.jsonl").unlink()
    for number, path in enumerate(reversed(files(home.path / "logs"))):
        os.utime(path, (9 + number / 99, 9 + number / 99))
    assert order(home) == sorted(order(home), reverse=True)


def test_neither_a_hosts_clock_nor_our_own_reorders_games(tmp_path):
    (home := Home(tmp_path)).prepare()
    charter, played = make_charter(Random(0), Terms(), 2)[0].charter, []
    for started, off_by in ((4 * 10**9, 0), (0, 10**8), (10**9, -(10**8)), (5, 0)):
        played.append(path := home.path / log_name(replace(charter, started=started), 0))
        dates.note(home, path.name, time.time() + off_by)
        path.touch()
    assert order(home) == [path.name for path in reversed(played)]


def test_a_date_that_windows_cannot_work_out_is_still_shown():
    assert int(date_in_words(LATEST_START - 1, DateForm.DAY).split()[-1]) < 3000


def test_a_hidden_file_does_not_stand_in_for_a_log_that_is_gone(tmp_path):
    home = released_home(tmp_path / "home")
    gone = files(home.path / "logs")[0]
    gone.rename(gone.with_name(f"._{gone.name}"))
    assert gone.stem not in printed(home, "history")


def test_a_second_copy_of_a_seat_is_never_resumed(tmp_path):
    home = released_home(tmp_path / "home")
    for seat in files(home.path / "seats"):
        seat.rename(seat.with_stem(f"{seat.stem} (1)"))
    assert SeatFile.take_newest(home) is None


def test_a_seat_behind_two_links_is_played_by_one_process(tmp_path):
    home, other = released_home(tmp_path / "home"), Home(tmp_path / "other")
    other.prepare()
    (other.path / "seats" / Path(first := saved_seats(home)[0][0]).name).symlink_to(
        home.path / first
    )
    held = SeatFile.take_newest(home)
    assert SeatFile.take_newest(other) is None
    held.close()


def test_writing_through_a_link_changes_its_target(tmp_path):
    (home := Home(tmp_path / "home")).prepare()
    (dotfiles := tmp_path / "dotfiles").mkdir()
    (dotfiles / "settings.toml").write_text("# mine\n")
    (dotfiles / "game.html").write_text("old")
    for name in ("settings.toml", "identity.key", "game.html"):
        (home.path / name).symlink_to(Path("..", "dotfiles", name))

    settings.change(home, theme="light")
    load_identity(home)
    saving.save(b"new", home.path / "game.html", replace=True)

    assert (dotfiles / "settings.toml").read_text() == '# mine\ntheme = "light"\n'
    assert (dotfiles / "game.html").read_text() == "new"
    assert [(home.path / path.name).is_symlink() for path in files(dotfiles)] == [True] * 3


def test_a_link_to_a_disk_that_is_not_there_is_named_and_left(tmp_path):
    (link := tmp_path / "identity.key").symlink_to(tmp_path / "stick" / "key")
    with pytest.raises(Problem, match=r"identity\.key is a link to .*stick.*remove the link"):
        load_identity(Home(tmp_path))
    assert link.is_symlink() and not (tmp_path / "stick").exists()


def test_secrets_that_a_copy_left_open_to_all_are_shut_again(tmp_path):
    home = released_home(tmp_path / "home")
    secret = (home.path / "identity.key", home.path / "seats", home.path / "rooms")
    for path in secret:
        path.chmod(0o777)
    home.prepare()
    load_identity(home)
    assert [stat.S_IMODE(path.stat().st_mode) for path in secret] == [0o700] * 3


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_windows_holds_open_is_waited_for_and_then_named(
    tmp_path, monkeypatch, refusals
):
    home, left, really = Home(tmp_path), iter(range(refusals)), Path.replace
    home.save("file", b"old")

    def as_on_windows(draft, target):
        if next(left, None) is not None:
            (error := PermissionError(13, "Access is denied")).winerror = 5
            raise error
        return really(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(disk, "IN_USE_PAUSES", (0, 0, 0))
    if refusals == 2:
        home.save("file", b"new")
    else:
        with pytest.raises(Problem, match="file is open in another program"):
            home.save("file", b"new")
    assert [path.read_bytes() for path in files(tmp_path)] == [b"new" if refusals == 2 else b"old"]
