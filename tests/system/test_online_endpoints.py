import subprocess
import sys

import pytest

from tests.support.networks import NO_UDP
from tests.support.processes import PATIENCE, ROOT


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
