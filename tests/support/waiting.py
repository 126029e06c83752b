import asyncio
from time import monotonic

PATIENCE = 90


async def until(condition):
    deadline = monotonic() + PATIENCE
    while not (result := condition()):
        assert monotonic() < deadline, "waited too long"
        await asyncio.sleep(0.005)
    return result
