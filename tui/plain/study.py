"""A past game in line mode: its review, and the ways to share it."""

import asyncio
from contextlib import suppress
from pathlib import Path

from netcore.analysis.study.review import Review
from netcore.analysis.study.worker_pool import MAX_WORKERS
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.platform.log_files import load_replay
from netcore.storage import settings
from tui import review_words
from tui.plain.asking import Back, choose
from tui.plain.console import Console
from tui.plain.local_table import try_again


class LogActions:
    """What a player can do with one game's log: review it, save it as a page, or share it."""

    def __init__(self, console: Console, home: Home, path: Path, *, guest: bool = False) -> None:
        self._console, self._home, self._path, self._guest = console, home, path, guest

    async def review(self, seat: int | None = None, *, interactive: bool = True) -> None:
        """Print a review, and if `interactive`, offer to go through it.

        In a room it must not be interactive, since the room may need the player at any time.
        """
        workers = 1 if self._guest else MAX_WORKERS
        with suppress(Back):
            while True:
                opening = asyncio.to_thread(Review, self._home, self._path, seat, workers)
                with await opening as review:
                    await self._tell(review, every_choice=False)
                    if not interactive:
                        return
                    seat = await self._follow_up(review)

    async def save_page(self) -> None:
        from tui.web import saving

        if self._guest:
            raise Problem("The page would land on the host's machine; ask the host to send it.")
        loaded = await asyncio.to_thread(load_replay, self._path)
        target = await asyncio.to_thread(saving.save_beside_others, loaded, self._path, self._home)
        self._console.say(*saving.on_saving(loaded, self._path, target))

    async def say_result(self) -> None:
        from tui.web.summary import for_chat

        lines = for_chat(await asyncio.to_thread(load_replay, self._path), drawn=False)
        self._console.say("Copy these lines into any chat:", "", *lines, "")

    async def _tell(self, review: Review, *, every_choice: bool) -> None:
        parts = review_words.review_in_full(review, every_choice=every_choice)
        with review_words.failure_as_problem(review, self._home, for_guest=self._guest):
            while line := await asyncio.to_thread(next, parts, ""):
                self._console.say(line)

    async def _follow_up(self, review: Review) -> int:
        """Offer what can follow a review, and return the seat to review next. Raises Back."""
        actions = {
            "Try again from a choice": "practise",
            "Hear every choice": "all",
            "Review another seat": "seat",
            "Go back": None,
        }
        while action := await choose(self._console, "What next?", actions):
            with suppress(Back):
                if action == "practise":
                    await self._try_again(review)
                elif action == "all":
                    await self._tell(review, every_choice=True)
                else:
                    seats = {name: seat for seat, name in enumerate(review.names)}
                    return await choose(self._console, "Whose choices?", seats)
        raise Back

    async def _try_again(self, review: Review) -> None:
        forks = {str(n): fork for n, fork in enumerate(review.forks, 1) if fork.seat is not None}
        if not forks:
            self._console.say("The log opens none of these cards, so there is no hand to play.")
            return
        first, last = min(forks, key=int), max(forks, key=int)
        self._console.say(f"From which choice? Type its number, from {first} to {last}.")
        if fork := forks.get((await self._console.read()).text):
            level = settings.load(self._home)[0].level
            await try_again(self._console, fork, review.names, level)
        else:
            self._console.say("No choice has that number.")
