"""A request by a guest to be given back a seat that they were cut off from."""

import asyncio

from netcore.tasks import finishes_within
from tui.language import _

ANSWER_TIME = 60.0  # seconds for the host to decide


class SeatClaim:
    """Someone with only the invite's words says that a waiting seat is theirs.

    The front end shows `question` to the host, and calls `answer`.
    """

    def __init__(self, name: str, address: str) -> None:
        self.question = _(
            "Someone at {address} says that they are {name}, whose seat is waiting. "
            "They would see {name}'s cards, so ask {name} if you are not sure.",
            address=address,
            name=name,
        )
        self._answer: asyncio.Future[bool] = asyncio.Future()

    @property
    def is_open(self) -> bool:
        return not self._answer.done()

    def answer(self, let_in: bool | None) -> None:
        if self.is_open:
            self._answer.set_result(bool(let_in))

    async def granted(self) -> bool:
        """Wait for the host's answer. No answer in time counts as a refusal."""
        return await finishes_within(ANSWER_TIME, self._answer) and self._answer.result()
