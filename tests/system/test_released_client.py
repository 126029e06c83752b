"""The clients that were released, taken from this repository's history."""

import io
import subprocess
import tarfile

import pytest

from tests.support.processes import LOOPBACK, ROOT, run, run_here, verify, wait_until
from tests.tui.plain.program import Programs

RELEASES = {
    "1.0.0": "8b7d46aa510885cb205c11b23d566d31e600cf85",
    "1.1.0": "736f0b25ea939945db823fa090ef922980db35fd",
}


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    try:
        command = ["git", "archive", RELEASES[request.param], "netcore", "tui"]
        packed = subprocess.run(command, cwd=ROOT, capture_output=True, check=True, timeout=60)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("it needs git, and the project's history")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def assert_told_to_upgrade(done):
    assert (done.returncode, "upgrade monsterboo" in done.stderr) == (1, True), done.stderr


@pytest.mark.parametrize("old_host", [True, False], ids=["as host", "as guest"])
def test_the_guest_is_told_to_upgrade_whichever_side_is_older(crowd, release, old_host):
    hosts, guests = (release, ROOT) if old_host else (ROOT, release)
    host = crowd.auto("Ada", "host", "terrible", "--players", 2, *LOOPBACK, root=hosts)
    joining = ("join", host.event("invite")["invite"], "--auto", "easy")
    for how in ((), ("--watch",)):
        assert_told_to_upgrade(run(crowd.folder / "Ben", *joining, *how, root=guests))
    assert host.popen.poll() is None and not host.said("started")


def test_it_says_that_our_logs_need_an_upgrade(tmp_path, release):
    _, (report,) = verify(tmp_path, ROOT / "tests/fixtures/v3/terrible.boolog", root=release)
    assert "upgrade" in report["problem"]


@pytest.mark.parametrize("release", ["1.1.0"], indirect=True)
@pytest.mark.parametrize("old_host", [True, False], ids=["as host", "as guest"])
def test_so_it_is_online(internet, crowd, release, old_host):
    internet.relay()
    for name in ("Ada", "Ben"):
        internet.home(name)
    hosts, guests = (release, ROOT) if old_host else (ROOT, release)
    hosting = ("host", "--online", "--players", 2)
    host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"), root=hosts)
    joining = ("join", host.event("invite")["online_invite"], "--auto", "easy")
    assert_told_to_upgrade(
        run(crowd.folder / "Ben", *joining, prefix=internet.on("Ben"), root=guests)
    )


@pytest.mark.parametrize("release", ["1.1.0"], indirect=True)
def test_a_member_is_told_of_a_friend_who_opens_their_room_with_it(crowd, release):
    host = crowd.auto("Ada", "host", "--room", "Friday", "--players", 3, *LOOPBACK, root=release)
    guest = crowd.auto("Ben", "join", invite := host.event("invite")["invite"], root=release)
    wait_until(lambda: "Ben" in run_here(host.home, "rooms").stdout)
    wait_until(lambda: "Ada" in run_here(guest.home, "rooms").stdout)  # or he has nobody to dial
    host.kill()
    with Programs(crowd.folder) as programs:
        programs.monsterboo(
            "Ada", f"room --listen {invite.partition('@')[2]}", terminal=True
        ).expect("another version.*upgrade")
