import asyncio
from dataclasses import replace

import pytest
from textual.css.stylesheet import Stylesheet

from netcore.platform.home import Home
from netcore.storage import settings
from tests.support.cached_crypto import cached_curve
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
    settings.change(home, animation=False)
    evening.platforms["Ada"] = replace(evening.someone("Ada").platform, store=home)
    return evening


@pytest.fixture
def remembered_arithmetic():
    """These tests verify the same few logs many times. Each sum on the curve is worked out once."""
    with cached_curve():
        yield


_PARSED = {}


@pytest.fixture(autouse=True)
def remembered_styles(monkeypatch):
    """Every app would parse the same style sheets again."""
    parse = Stylesheet._parse_rules

    def parse_once(sheet, *source, **how):
        key = (source, *how.items(), *sheet._variables.items())
        if key not in _PARSED:
            _PARSED[key] = parse(sheet, *source, **how)
        return _PARSED[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
