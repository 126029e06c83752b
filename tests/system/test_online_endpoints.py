import subprocess
import sys

import pytest

from tests.support.networks import NO_UDP
from tests.support.processes import PATIENCE, ROOT, patched, run

pytestmark = pytest.mark.usefixtures("cheap")


def test_endpoints(internet):
    internet.relay()
    internet.home("Ada", NO_UDP)
    command = [*internet.inside("Ada"), sys.executable, "-m", "tests.system.endpoints"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr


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
