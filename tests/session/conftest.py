import asyncio

import pytest

from tests.support.sessions import Evening


@pytest.fixture
async def evening(tmp_path):
    made = Evening(tmp_path)
    yield made
    await asyncio.gather(*(each.close() for each in made.sessions))
