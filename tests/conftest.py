import asyncio
import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from hatch_build import compile_catalogs  # noqa: E402
from tests.support.cheap_command import cheap_slow_hash  # noqa: E402
from tests.support.made_up_language import MadeUpLanguage  # noqa: E402
from tests.support.virtual_time import VirtualLoop  # noqa: E402
from tui import language  # noqa: E402

gc.set_threshold(100_000)  # at the usual rate, collecting takes a tenth of the time

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Whole games on the real cryptography, other processes, and the long simulations.
SLOW = (
    "tests/bots/test_arena.py",
    "tests/node/test_cheats.py",
    "tests/node/test_deadlines.py",
    "tests/node/test_simulation.py",
    "tests/node/test_tricks.py",
    "tests/storage/test_moving.py",
    "tests/room/test_debts.py",
    "tests/room/test_evenings.py",
    "tests/room/test_score.py",
    "tests/client/test_real_ports.py",
    "tests/client/test_whole_evening.py",
    "tests/analysis/study/",
    "tests/system/",
    "tests/table/",
    "tests/tui/app/test_keyboards.py",
    "tests/tui/app/test_play.py",
    "tests/tui/app/test_replay.py",
    "tests/tui/app/test_review.py",
    "tests/tui/app/test_terminal.py",
    "tests/tui/plain/test_processes.py",
    "tests/tui/plain/test_study.py",
    "tests/tui/ssh/",
    "tests/tui/test_bugs.py",
    "tests/tui/web/",
    "tests/tui/web_door/",
)

# Where a host in the test's own process meets a guest in another, or the other way round.
REAL_HASH = ("tests/system/", "tests/tui/ssh/")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Twice the cores, since tests of networks spend much of their time waiting."""
    return 2 * len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None


def pytest_asyncio_loop_factories(config, item):
    if item.get_closest_marker("virtual_time") and not item.get_closest_marker("real_time"):
        return {"virtual": VirtualLoop}
    return {"real": asyncio.new_event_loop}


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        compile_catalogs()


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def never_the_real_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MONSTERBOO_HOME", str(tmp_path_factory.getbasetemp() / "unused-home"))


@pytest.fixture(autouse=True)
def never_online_here(monkeypatch):
    """iroh calls out to the router and beyond, so it runs only in a namespace."""
    monkeypatch.setitem(sys.modules, "iroh", None)
    monkeypatch.delenv("MONSTERBOO_RELAYS", raising=False)


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever this machine speaks, and whatever the last test chose."""
    monkeypatch.setenv("LANGUAGE", "en")
    language.use(None)


@pytest.fixture
def made_up_language():
    language.use(MadeUpLanguage())


@pytest.fixture
def real_hash():
    """Invites are made and checked with Argon2id, as in any other process."""


@pytest.fixture(autouse=True)
def cheap_hash(request, monkeypatch):
    """Otherwise each host and each guest would spend a tenth of a second on an invite's key."""
    if not ("real_hash" in request.fixturenames or request.node.nodeid.startswith(REAL_HASH)):
        monkeypatch.setattr("netcore.platform.threads.argon2", cheap_slow_hash)


@pytest.fixture
async def evening(tmp_path):
    from tests.support.sessions import Evening

    made = Evening(tmp_path)
    yield made
    await made.close()


@pytest.fixture
def short_countdown(monkeypatch):
    for module in ("host", "consent"):
        monkeypatch.setattr(f"netcore.room.{module}.COUNTDOWN", 0.05)


@pytest.fixture
def fast():
    """For tests of what is done with the cards, and not of their cryptography."""
    from tests.support.fast_group import fast_group

    with fast_group():
        yield


@pytest.fixture(autouse=True)
def bugs(monkeypatch):
    """Those that a session outlived, or that nobody saw. A test takes out any that it expects."""
    seen = []

    def handle(loop, context):
        if bug := context.get("exception"):
            seen.append(bug)
        as_usual(loop, context)

    as_usual = asyncio.BaseEventLoop.call_exception_handler
    monkeypatch.setattr(asyncio.BaseEventLoop, "call_exception_handler", handle)
    yield seen
    if seen:
        raise seen[0]
