"""What a release stored opens whole in every later one. These fixtures never change."""

import asyncio
import json
import shutil
import time
from contextlib import closing
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

import netcore
from netcore.client import flows
from netcore.client.me import Me
from netcore.client.membership import Membership
from netcore.crypto import group
from netcore.platform.home import Home
from netcore.room.chat import ChatLog
from netcore.room.consent import PlayerKind
from netcore.room.ledger import Ledger
from netcore.room.memory import recall
from netcore.room.news import SeriesDropped
from netcore.room.ports import RoomPorts
from netcore.room.room import Room
from netcore.storage import settings
from netcore.storage.friends import Acquaintance, Friends
from netcore.storage.identity import load_identity, own_fingerprint
from netcore.storage.names import ROOMS, files_in
from tests.games.referees import Boo2Referee, BooReferee, DuelReferee
from tests.support.processes import ROOT, assert_one_finished_game, run_here, verify
from tests.support.sessions import Person, ending, in_memory

V1, V1_BOO_SEATS, V2, V2_EVENING, V3 = (
    ROOT / "tests" / "fixtures" / name for name in ("v1", "v1-boo-seats", "v2", "v2-evening", "v3")
)
REMOVED = [("Ben", "silent", False), ("Cy", "left", True)]
CURVE_OPERATIONS = (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_sub",
    "crypto_core_ed25519_is_valid_point",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
)


@pytest.fixture(scope="module", autouse=True)
def each_operation_once():
    """The curve is the real one, but all the players and readers of a log check the same proofs."""
    remembered = {name: cache(getattr(group.sodium, name)) for name in CURVE_OPERATIONS}
    with patch.multiple(group.sodium, **remembered):
        yield


@pytest.mark.parametrize(
    ("version", "name", "winner", "steps", "final_hash", "removed"),
    [
        (1, "boo", "Newt", 139, "2ea81b95aea4b42a", []),
        (1, "terrible", "Ada", 63, "9670cb603b697138", []),
        (1, "removal", "Ada", 107, "acea13c96014dba9", REMOVED),
        (2, "boo", "Moth", 133, "fc3a512f30a159af", []),
        (2, "terrible", "Ada", 48, "3d2bcf73dcda0eab", []),
        (2, "removal", "Zoë", 106, "785a2d3800dd4cf9", REMOVED),
        (3, "boo", "Ada", 122, "7385520b81caabaa", []),
        (3, "terrible", "山田", 50, "9ca797bd1114692a", []),
        (3, "removal", "Ada", 105, "343962a1322482a6", REMOVED),
    ],
)
def test_a_log_verifies_and_replays(version, name, winner, steps, final_hash, removed):
    replay = netcore.load_replay(V1.with_name(f"v{version}") / f"{name}.boolog")
    report = replay.report
    assert report.protocol == version
    assert (report.status, report.winner, report.steps) == ("finished", winner, steps)
    assert report.final_hash.startswith(final_hash)
    assert [(each.name, each.reason, each.proven) for each in report.removed] == removed
    assert list(replay.transcript())[-1].startswith(f"{winner} wins")


@pytest.mark.parametrize(
    ("log", "referee"),
    [
        (V1 / "boo.boolog", lambda facts: BooReferee(facts, 4, "boo")),
        (V1 / "terrible.boolog", lambda facts: DuelReferee(facts, 2)),
        (V2 / "boo.boolog", lambda facts: Boo2Referee(facts, 4, "boo")),
        (V2 / "terrible.boolog", lambda facts: DuelReferee(facts, 2)),
    ],
)
def test_the_json_replay_is_enough_to_referee_the_game(tmp_path, log, referee):
    lines = run_here(tmp_path, "replay", "--json", log).stdout.splitlines()
    table, *facts, verdict = map(json.loads, lines)
    assert (table["event"], table["cards_open"], verdict["event"]) == ("table", True, "verdict")
    assert facts[-1]["winner"] == verdict["winner_seat"]
    referee([{k: v for k, v in fact.items() if k != "step"} for fact in facts]).judge()


@pytest.mark.parametrize("folder", [V1, V2], ids=["1", "2"])
def test_a_replay_shows_each_seat_only_what_it_had_seen_by_then(folder):
    replay = netcore.load_replay(folder / "boo.boolog")
    index = next(i for i, moment in enumerate(replay.moments) if all(moment.game.hands))
    game = replay.moments[index].game
    public = replay.view(index).faces.keys()
    for seat, hand in enumerate(game.hands):
        assert replay.view(index, seat).faces.keys() - public == set(hand)
    assert set(game.reserves[0]) <= replay.view(index, open_cards=True).faces.keys()


async def resumed_to_the_end(folder, *names):
    """In this process, from their homes on disk. Gives the report that all their logs share."""
    listeners = {}
    platforms = [replace(in_memory(listeners), store=Home(folder / name)) for name in names]
    sessions = [
        Person(Me(name, auto="normal"), platform).start(flows.resume())
        for name, platform in zip(names, platforms, strict=True)
    ]
    try:
        endings = [await ending(session) for session in sessions]
    finally:
        await asyncio.gather(*(session.close() for session in sessions))
    code, reports = verify(folder / names[0], *(each.log for each in endings))
    assert code == 0
    assert {report["final_hash"] for report in reports} == {endings[0].report.final_hash}
    return reports[0]


def test_an_identity_and_a_saved_seat_of_format_1_finish_their_game(crowd):
    shutil.copytree(V1 / "homes", crowd.folder, dirs_exist_ok=True)
    assert own_fingerprint(Home(crowd.folder / "Ada")) == "d097-bdbf-86f8-b376-4b14-9a48-abc9-6000"
    report = assert_one_finished_game([crowd.auto(name, "resume") for name in ("Ada", "Dot")])
    assert report["game_id"].startswith("f846ab15")
    assert [player["key"] for player in report["players"]] == ["you", "friend"]


@pytest.mark.parametrize(("folder", "protocol"), [(V2, 2), (V3, 3)], ids=["2", "3"])
@pytest.mark.virtual_time
async def test_saved_seats_of_a_duel_finish_their_game(tmp_path, folder, protocol):
    shutil.copytree(folder / "homes", tmp_path, dirs_exist_ok=True)
    (log,) = tmp_path.glob("Ada/logs/*")
    report = await resumed_to_the_end(tmp_path, "Ada", "Dot")
    assert (report["protocol"], report["game_id"][:16] in log.name) == (protocol, True)


@pytest.mark.parametrize(("moment", "removed"), [("mid-game", []), ("after-removal", ["Cy"])])
@pytest.mark.virtual_time
async def test_saved_seats_of_monster_boo_in_format_1_finish_their_game(tmp_path, moment, removed):
    shutil.copytree(V1_BOO_SEATS / moment, tmp_path, dirs_exist_ok=True)
    report = await resumed_to_the_end(tmp_path, "Ada", "Dot")
    assert (report["protocol"], [each["name"] for each in report["removed"]]) == (1, removed)


@pytest.mark.parametrize("homes", [V1_BOO_SEATS / "mid-game", V2 / "homes"], ids=["1", "2"])
def test_a_seat_that_has_lost_its_end_says_so_and_signs_nothing(tmp_path, homes):
    shutil.copytree(homes / "Dot", tmp_path, dirs_exist_ok=True)
    (seat,), (log,) = tmp_path.glob("seats/*.seat"), tmp_path.glob("logs/*")
    seat.write_bytes(short := seat.read_bytes()[:-4096])
    whole = log.read_bytes()
    refused = run_here(tmp_path, "resume", "--auto", "easy")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert seat.name in refused.stderr and "sign twice" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert short.startswith(seat.read_bytes()) and log.read_bytes() == whole


def printed(home, command):
    lines = run_here(home, command, "--json").stdout.replace(f"{home}/", "").splitlines()
    return list(map(json.loads, lines))


def opened(home):
    """The one room that is saved there, which this also saves again in today's format."""
    (name,) = files_in(home, ROOMS)
    with closing(Membership.take(home, name, time.time())) as saved:
        ports = RoomPorts(time.monotonic, time.time, Random(0), None, None, ChatLog())
        room = Room(
            saved.room, saved.keys, load_identity(home), saved.name, PlayerKind.PERSON, ports
        )
        recall(room, saved.memory)
        saved.save(home, room, time.time())
    return room


@pytest.mark.parametrize("saved", [V2 / "friday.room", V3 / "friday.room"], ids=["2", "3"])
def test_a_saved_room_opens_with_its_members_score_and_signatures(tmp_path, saved):
    home = Home(tmp_path)
    (tmp_path / ROOMS).mkdir()
    shutil.copy(saved, tmp_path / ROOMS)
    (listed,) = printed(tmp_path, "rooms")
    names = [listed["name"], *(each["name"] for each in listed["members"])]
    assert names == ["Friday", "Eve", "Fay"]
    room = opened(home)
    assert [asdict(row) for row in room.scoreboard().rows] == listed["standings"] != []
    afresh = Ledger(room.ledger.room)
    assert all(map(afresh.add, room.ledger.facts.values())) and not room.ports.chat.lines
    assert afresh.members == room.ledger.members


@pytest.mark.parametrize("name", ["Ada", "Ben", "Cy", "Eve"])
def test_a_home_of_format_2_shows_all_that_it_did(tmp_path, name):
    home = Home(Path(shutil.copytree(V2_EVENING / "friday" / name, tmp_path / name)))
    told = opened(home).ports.chat.lines
    assert [line.text for line in told] == [SeriesDropped()] * (name in ("Ada", "Ben"))
    room = opened(home)
    assert (
        not room.ports.chat.lines
        and not room.agenda.series
        and not room.gossip.log_index.shareable_offers()
    )
    assert [room.given_name(key) for key in room.ledger.old_removals] == ["Eve"] * (name != "Cy")
    for command in ("rooms", "history") if name in ("Ada", "Cy") else ("rooms",):
        lines = (V2_EVENING / "printed" / name / f"{command}.jsonl").read_text().splitlines()
        now = printed(home.path, command)
        assert len(now) == len(lines)
        for then in map(json.loads, lines):
            assert any(then.items() <= each.items() for each in now), then


def test_settings_and_friends_of_format_2_open_whole():
    home = Home(V2_EVENING / "friday" / "Ada")
    saved, complaints = settings.load(home)
    assert (saved.name, saved.level, saved.bell, saved.pace) == ("Ada", "hard", False, "fast")
    friends = Friends(home, own_fingerprint(home))
    bens = own_fingerprint(Home(V2_EVENING / "friday" / "Ben"))
    assert friends.judge("Ben", bens) is Acquaintance.FRIEND and not (complaints or friends.fault)


def test_a_room_of_format_2_finishes_its_games_and_plays_on_with_its_score(crowd):
    shutil.copytree(V2_EVENING / "friday", crowd.folder, dirs_exist_ok=True)
    for command, games, protocol in ((("resume",), 6, 2), (("room", "--players", 2), 7, 3)):
        players = [crowd.auto(name, *command) for name in ("Ada", "Ben")]
        assert assert_one_finished_game(players)["protocol"] == protocol
        for player in players:
            (room,) = printed(player.home, "rooms")
            assert {row["name"]: row["played"] for row in room["standings"]}["Ada"] == games
    assert assert_one_finished_game([crowd.auto("Ada", "resume")])["protocol"] == 2, "against a bot"


@pytest.mark.virtual_time
async def test_saved_seats_of_monster_boo_in_format_2_finish_their_game_and_it_counts(tmp_path):
    shutil.copytree(V2_EVENING / "boo-seats", tmp_path, dirs_exist_ok=True)
    report = await resumed_to_the_end(tmp_path, "Ada", "Fay", "Gus")
    (room,) = printed(tmp_path / "Gus", "rooms")
    assert (report["protocol"], room["standings"][0]["name"]) == (2, report["winner"])
