import asyncio
from dataclasses import replace

import pytest

from netcore.platform.home import Home
from tests.tui.app.driver import pretend_rich_terminal
from tests.tui.app.loop_clock import follow_the_loop


@pytest.fixture
def home(request, tmp_path, monkeypatch):
    """Ada's, for an app that runs in this process."""
    pretend_rich_terminal(monkeypatch)
    marked = request.node.get_closest_marker
    if marked("virtual_time") and not marked("real_time"):
        follow_the_loop(monkeypatch)
    return Home(tmp_path)


@pytest.fixture
async def evening(fast, home, evening):
    """Ada's client keeps its files in `home`, where the app reads them."""
    await asyncio.sleep(1_000)  # virtual time starts at 0, which to the app is long ago
    evening.platforms["Ada"] = replace(evening.someone("Ada").platform, store=home)
    return evening
