import errno
import os
import signal
import time
from random import Random
from types import SimpleNamespace

import pytest

from netcore.errors import Problem
from netcore.formats import framing
from netcore.formats.journal import Journal, Seating, routes_record
from netcore.platform import disk
from netcore.platform.home import Home
from netcore.storage import identity
from netcore.storage.friends import Acquaintance, Friends
from netcore.storage.seat import SeatFile
from netcore.table.terms import Terms
from tests.support.tables import make_charter


@pytest.fixture
def home(tmp_path):
    made = Home(tmp_path)
    made.prepare()
    return made


def save_seat(home, *, people=2, seed=0, routes=("first", "last")):
    signed, keys = make_charter(Random(seed), Terms(), people, bots=1)
    seating = Seating(signed, {0: keys[0], people: keys[people]}, {people: "easy"})
    seat = SeatFile.create(home, Journal(seating), time.time())
    for each in routes:
        seat.file.append([routes_record(each)], sync=True)
    seat.close()
    return next((home.path / "seats").glob(f"*{signed.charter.game_id[:4].hex()}*.seat"))


def routes_of_newest(home):
    seat = SeatFile.take_newest(home)
    seat.close()
    return seat.journal.routes


def test_a_torn_last_write_is_dropped_wherever_it_tore(home):
    path = save_seat(home, routes=["first"])
    before, last = path.read_bytes(), framing.frame(routes_record("last"))
    for lost in range(4, len(last) + 1):
        for torn in (last[:-lost], last[:-lost] + bytes(lost)):
            path.write_bytes(before + torn)
            assert routes_of_newest(home) == "first"
            assert path.read_bytes() == before


def test_a_seat_that_has_lost_any_of_what_was_synced_is_refused_and_left_alone(home):
    path = save_seat(home)
    whole = path.read_bytes()
    for lost in (1, len(framing.frame(routes_record("last"))), 100, len(whole) - 20):
        path.write_bytes(whole[:-lost])
        with pytest.raises(Problem, match="sign twice"):
            SeatFile.take_newest(home)
        assert path.read_bytes() == whole[:-lost]


@pytest.mark.parametrize(
    ("refusal", "calls"), [(None, ["full"]), (errno.ENOTSUP, ["full", "plain"]), (errno.EIO, None)]
)
def test_every_sync_is_a_full_one_where_the_system_has_that(home, monkeypatch, refusal, calls):
    made = []

    def fcntl(descriptor, command):
        made.append({51: "full"}[command])
        if refusal:
            raise OSError(refusal, os.strerror(refusal))

    monkeypatch.setattr(disk, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=fcntl))
    monkeypatch.setattr(os, "fsync", lambda descriptor: made.append("plain"))
    for save in (lambda: home.save("file", b""), lambda: save_seat(home, routes=[])):
        made.clear()
        if calls:
            save()
            assert made == calls * 2, "the file, and its folder"
        else:
            with pytest.raises(Problem, match="Cannot write"):
                save()


def test_a_damaged_seat_is_refused_and_left_alone(home):
    path = save_seat(home)
    damaged = path.read_bytes().replace(b"last", b"lost")
    path.write_bytes(damaged)
    with pytest.raises(Problem, match="sign twice"):
        SeatFile.take_newest(home)
    assert path.read_bytes() == damaged


def test_resume_takes_networked_games_first_and_then_the_newest(home):
    for seed, (people, name) in enumerate([(2, "old"), (2, "new"), (1, "bots")]):
        os.utime(save_seat(home, people=people, seed=seed, routes=[name]), (9 - seed, 9 - seed))
    taken = [SeatFile.take_newest(home) for _ in range(3)]
    assert [seat.journal.routes for seat in taken] == ["new", "old", "bots"]
    assert SeatFile.take_newest(home) is None
    for seat in taken:
        seat.close()


def test_a_write_that_the_disk_cuts_short_leaves_no_trace(home):
    resource = pytest.importorskip("resource")
    path = save_seat(home, routes=["first"])
    seat = SeatFile.take_newest(home)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 40, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            seat.file.append([routes_record("whole"), routes_record("x" * 100)], sync=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    seat.file.append([routes_record("b")], sync=True)
    seat.close()
    assert routes_of_newest(home) == "b" and b"whole" not in path.read_bytes()


def test_the_identity_lasts_is_private_and_is_never_replaced(home):
    first = identity.load_identity(home).public
    path = home.path / "identity.key"
    assert path.stat().st_mode & 0o077 == 0
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert identity.load_identity(home).public == first

    path.write_text("oops")
    with pytest.raises(Problem, match="damaged"):
        identity.load_identity(home)
    assert path.read_text() == "oops"


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"k": 5}', b"\xff", b"[" * 100_000], ids=len)
def test_a_broken_list_of_friends_is_named_left_as_it_is_and_stops_nothing(home, content):
    (path := home.path / "friends.json").write_bytes(content)
    friends = Friends(home, "mine")
    friends.remember({"hers": "Ada"})
    assert str(path) in str(friends.fault) and path.read_bytes() == content
    assert friends.judge("Anyone", "hers") is Acquaintance.FRIEND, "for this evening"


def test_a_list_of_friends_opens_as_notepad_saves_it(home):
    (home.path / "friends.json").write_bytes('\ufeff{\r\n "hers": "Zoë"\r\n}\r\n'.encode())
    assert Friends(home, "mine").judge("Zoë", "other") is Acquaintance.NEW_KEY


@pytest.mark.parametrize("unseen", " \u200b\u034f\u2800\u3164\uffa0\ufe0f\U000e0100", ids=ascii)
def test_an_invisible_character_does_not_hide_a_new_key(home, unseen):
    friends = Friends(home, "mine")
    friends.remember({"hers": "Ada"})
    assert friends.judge(f"A{unseen}da", "other") is Acquaintance.NEW_KEY


@pytest.mark.parametrize(
    ("name", "key", "verdict"),
    [
        ("Ada", "hers", Acquaintance.FRIEND),
        ("Benjamin", "his", Acquaintance.FRIEND),
        ("Ada", "his", Acquaintance.NEW_KEY),
        ("\uff21DA", "other", Acquaintance.NEW_KEY),
        ("Adam", "other", Acquaintance.UNKNOWN),
        ("Sam", "one Sam", Acquaintance.FRIEND),
        ("Sam", "another Sam", Acquaintance.FRIEND),
        ("Ada", "mine", Acquaintance.YOU),
    ],
)
def test_a_friends_name_is_pointed_out_on_any_key_but_theirs(home, name, key, verdict):
    friends = Friends(home, "mine")
    friends.remember({"hers": "Ada", "his": "Ben", "one Sam": "Sam", "another Sam": "sam"})
    assert friends.judge(name, key) is verdict
