import pytest

from tests.tui.web_door.pages import open_room


@pytest.fixture(autouse=True)
def only_the_first_spare(monkeypatch):
    """The others would cost the suite half a second each, and mostly go unused."""
    monkeypatch.setattr("tui.web_door.process.SPARE_DELAY", 600)


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as opened:
        yield opened
