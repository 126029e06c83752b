from pathlib import Path

import pytest

from tests.tui.shortcuts import patches
from tests.tui.web_door.pages import open_room


@pytest.fixture(autouse=True)
def only_the_first_spare(monkeypatch):
    """The others would cost the suite half a second each, and mostly go unused."""
    monkeypatch.setattr("tui.web_door.process.SPARE_DELAY", 600)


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
