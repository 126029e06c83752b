import asyncio

PATIENCE = 90


async def until(condition):
    now = asyncio.get_running_loop().time
    deadline = now() + PATIENCE
    while not (result := condition()):
        assert now() < deadline, "waited too long"
        await asyncio.sleep(0.005)
    return result
