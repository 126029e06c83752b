"""Matches that the player has gone on from, kept running for whoever still lacks the result."""

import asyncio

from netcore.session.match import Match

MAX_RESULTS_SERVED = 4  # at once; a further one ends the oldest


class Results:
    def __init__(self) -> None:
        self._serving: dict[Match, asyncio.Task[None]] = {}  # oldest first

    @property
    def matches(self) -> list[Match]:
        return list(self._serving)

    async def serve(self, match: Match) -> None:
        """Close the match once it has settled."""

        async def serve() -> None:
            try:
                await match.until_settled()
            finally:
                try:
                    await match.close()
                finally:
                    del self._serving[match]

        self._serving[match] = asyncio.create_task(serve())
        await asyncio.sleep(0)  # cancelled before it has begun, it would leave the match running
        for task in list(self._serving.values())[:-MAX_RESULTS_SERVED]:
            task.cancel()

    async def until_settled(self) -> None:
        if self._serving:
            await asyncio.wait(self._serving.values())

    async def close(self) -> None:
        for task in self._serving.values():
            task.cancel()
        await asyncio.gather(*self._serving.values(), return_exceptions=True)
