import subprocess
import sys

import pytest

from tests.support.networks import NO_UDP
from tests.support.processes import PATIENCE, ROOT, patched, run


@pytest.mark.parametrize(
    "check",
    [
        "reads_that_are_cancelled_lose_nothing",
        "a_peer_that_never_reads_is_dropped",
        "a_second_stream_ends_the_connection",
        "anothers_pass_opens_nothing",
        "a_member_gets_in_when_strangers_have_used_up_the_limit",
        "after_too_many_strangers_it_starts_afresh",
        "the_public_relays_are_set_up_as_iroh_itself_would",
    ],
)
def test_endpoints(internet, check):
    internet.relay()
    internet.home("Ada", NO_UDP)
    command = [*internet.inside("Ada"), sys.executable, "-m", "tests.system.endpoints", check]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("task", ["online.Online._watch", "binding.Binding._serve"])
def test_a_bug_in_staying_online_ends_in_a_report(internet, tmp_path, task):
    internet.relay()
    internet.home("Ada")
    sabotage = patched(
        "from netcore.platform.online import binding; from netcore.link import online; "
        "import asyncio; "
        f"{task} = lambda _: asyncio.to_thread(lambda: 1 / 0)"
    )
    arguments = ("host", "--online", "--players", 2, "--auto", "easy")
    done = run(tmp_path, *arguments, prefix=(*internet.on("Ada"), *sabotage))
    assert done.returncode == 1 and "fault of its own (ZeroDivisionError)" in done.stderr
    assert "ZeroDivisionError" in (tmp_path / "crash.txt").read_text()
