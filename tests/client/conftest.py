import asyncio

import pytest

from netcore.room import consent, host
from tests.support.sessions import Evening


@pytest.fixture
async def evening(tmp_path):
    made = Evening(tmp_path)
    yield made
    await asyncio.gather(*(each.close() for each in made.sessions))


@pytest.fixture(autouse=True)
def short_countdown(monkeypatch):
    for module in (host, consent):
        monkeypatch.setattr(module, "COUNTDOWN", 0.05)
