"""The client that was released with protocol 1, taken from this repository's history."""

import io
import subprocess
import tarfile

import pytest

from tests.support.processes import (
    LOOPBACK,
    ROOT,
    assert_one_finished_game,
    run,
    verify,
    wait_until,
)
from tests.tui.plain.program import Programs

RELEASE = "8b7d46aa510885cb205c11b23d566d31e600cf85"


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    try:
        command = ["git", "archive", RELEASE, "netcore", "tui"]
        packed = subprocess.run(command, cwd=ROOT, capture_output=True, check=True, timeout=60)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("it needs git, and the project's history")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.mark.parametrize(("game", "old_host"), [("terrible", True), ("boo", False)])
def test_it_hosts_us_joins_us_and_verifies_our_log(crowd, release, game, old_host):
    roots = (release, ROOT) if old_host else (ROOT, release)
    host = crowd.auto("Ada", "host", game, "--players", 2, *LOOPBACK, root=roots[0])
    guest = crowd.auto("Ben", "join", host.event("invite")["invite"], root=roots[1])
    ours, theirs = (guest, host) if old_host else (host, guest)
    assert (ours.event("started")["protocol"], "protocol" in theirs.event("started")) == (1, False)

    report = assert_one_finished_game([ours, theirs])

    code, (old_report,) = verify(theirs.home, report["log"], root=release)
    assert (code, old_report["final_hash"], report["protocol"]) == (0, report["final_hash"], 1)


def test_it_is_told_to_upgrade_where_it_cannot_follow(crowd, release):
    host = crowd.auto("Ada", "host", "--players", 2, "--bots", 1, *LOOPBACK, "--auto-delay", 600)
    invite = host.event("invite")["invite"]
    assert host.event("started")["protocol"] == 2
    watching = run(crowd.folder / "Ben", "join", invite, "--watch", "--auto", "easy", root=release)
    assert watching.returncode == 1 and "upgrade" in watching.stderr
    _, (report,) = verify(host.home, ROOT / "tests/fixtures/v2/terrible.boolog", root=release)
    assert "upgrade" in report["problem"]


def test_it_sits_at_an_online_table_on_the_hosts_network(internet, crowd, release):
    internet.relay()
    internet.home("Ada", others=["Ben"])
    internet.home("Cy")
    host = crowd.auto("Ada", "host", "--online", "--players", 3, prefix=internet.on("Ada"))
    ways = host.event("invite")
    players = [
        crowd.auto("Ben", "join", ways["invite"], prefix=internet.on("Ben"), root=release),
        crowd.auto("Cy", "join", ways["online_invite"], prefix=internet.on("Cy")),
    ]
    wait_until(lambda: all(player.log_size() > 40_000 for player in players))
    assert players[1].event("started")["protocol"] == 1


@pytest.mark.parametrize("old_host", [True, False], ids=["at an old host", "at our host"])
def test_there_is_a_rematch_either_way(tmp_path, release, old_host):
    roots = (release, ROOT) if old_host else (ROOT, release)
    with Programs(tmp_path) as programs:
        how = "terrible --players 2 --turn-clock 0.01"
        host, invite = programs.host(how, terminal=True, root=roots[0])
        guest = programs.monsterboo("Ben", f"join {invite}", terminal=True, root=roots[1])
        games = []
        for _ in range(2):
            games.append({each.expect(r"Game id: (\w+)\n")[1] for each in (host, guest)})
            for each in (guest, host):
                each.expect("What now")
                each.type("rematch")
        assert [len(ids) for ids in games] == [1, 1] and games[0] != games[1]
        assert "older client" in (guest if old_host else host).text
