"""Someone with only the invite's words says that a waiting seat is theirs. The host decides."""

import asyncio
from contextlib import suppress

PATIENCE = 60.0


class Claim:
    def __init__(self, name: str, address: str) -> None:
        self.question = (
            f"Someone at {address} says that they are {name}, whose seat is waiting. "
            f"They would see {name}'s cards, so ask {name} if you are not sure."
        )
        self._answer: asyncio.Future[bool] = asyncio.Future()

    @property
    def is_open(self) -> bool:
        return not self._answer.done()

    def answer(self, let_in: bool | None) -> None:
        if self.is_open:
            self._answer.set_result(bool(let_in))

    async def granted(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await self._answer
        return False
