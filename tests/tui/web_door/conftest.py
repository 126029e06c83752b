from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from tests.tui.shortcuts import patches
from tests.tui.web_door.pages import open_room
from tui.web_door.process import Launcher


@pytest.fixture(autouse=True)
def no_spares(request, monkeypatch):
    """Each would cost the suite half a second, and most would go unused."""
    if "spares" not in request.fixturenames:
        monkeypatch.setattr(Launcher, "_start_spare", AsyncMock())


@pytest.fixture
def spares():
    """The door keeps a process ready, as it does outside the tests."""


@pytest.fixture(autouse=True)
def shortcuts(monkeypatch):
    """In the host, and in its guests' processes, which are given its path."""
    monkeypatch.syspath_prepend(Path(patches.__file__).parent)
    with patches.shortcuts():
        yield


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as opened:
        yield opened
