"""Matches that the player has gone on from, and whose result someone else still needs."""

import asyncio

from netcore.client.match import Match
from netcore.tasks import cancel_once, contained

MAX_RESULTS_SERVED = 4  # at once; a further one ends the oldest


class FinishedMatches:
    """Closes each match once everyone has its result, or its grace time is over."""

    def __init__(self) -> None:
        self._serving: dict[Match, asyncio.Task[None]] = {}  # oldest first

    @property
    def matches(self) -> list[Match]:
        return list(self._serving)

    async def serve(self, match: Match) -> None:
        """Take a match over, and close it once it has settled."""

        async def serve() -> None:
            try:
                await match.until_settled()
            finally:
                try:
                    with contained():  # the player may be in another game by now
                        await match.close()
                finally:
                    del self._serving[match]

        self._serving[match] = asyncio.create_task(serve())
        await asyncio.sleep(0)  # cancelled before it has begun, it would leave the match running
        cancel_once(*list(self._serving.values())[:-MAX_RESULTS_SERVED])

    async def until_settled(self) -> None:
        if self._serving:
            await asyncio.wait(self._serving.values())

    async def close(self) -> None:
        cancel_once(*self._serving.values())
        await asyncio.gather(*self._serving.values(), return_exceptions=True)
