"""A past game in line mode: its review, and the ways to share it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.worker_pool import MAX_WORKERS
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.platform.log_files import load_replay
from netcore.storage import settings
from tui.crashes import crash_note
from tui.language import _
from tui.plain.asking import Back, answer, attempt, choose
from tui.plain.console import Console
from tui.plain.local_table import try_again
from tui.plain.prompts import for_question, text_lines
from tui.present.presenter import Close
from tui.present.question import Question
from tui.present.review import ReviewPresenter, TryAgain
from tui.present.review_text import review_lines
from tui.present.review_words import on_a_failure
from tui.present.text import TextPresenter


@contextmanager
def failure_as_problem(
    review: PooledReview, home: Home, *, for_guest: bool = False
) -> Iterator[None]:
    """Turn a review's failure into a Problem, so that it does not end the player's room too."""
    try:
        yield
    except Exception as error:
        if not review.failure:
            raise
        raise Problem(on_a_failure(crash_note(error, home, for_guest=for_guest))) from error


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
                opening = asyncio.to_thread(PooledReview, self._home, self._path, seat, workers)
                with await opening as review:
                    await self._tell(review)
                    if not interactive:
                        return
                    seat = await self._follow_up(review)

    async def save_page(self) -> None:
        from tui.web import saving

        if self._guest:
            raise Problem(_("The page would land on the host's machine; ask the host to send it."))
        loaded = await asyncio.to_thread(load_replay, self._path)
        target = await asyncio.to_thread(saving.save_beside_others, loaded, self._path, self._home)
        self._console.say(*saving.on_saving(loaded, self._path, target))

    async def say_result(self) -> None:
        from tui.web.summary import for_chat

        lines = for_chat(await asyncio.to_thread(load_replay, self._path), drawn=False)
        self._console.say(_("Copy these lines into any chat:"), "", *lines, "")

    async def _tell(self, review: PooledReview) -> None:
        lines = review_lines(review, every_choice=False)
        with failure_as_problem(review, self._home, for_guest=self._guest):
            while line := await asyncio.to_thread(next, lines, ""):
                self._console.say(line)

    async def _follow_up(self, review: PooledReview) -> int:
        """Offer what can follow a review, and return the seat to review next. Raises Back."""
        note = partial(crash_note, home=self._home, for_guest=self._guest)
        presenter = ReviewPresenter(review, note)
        shown = presenter.present()
        answers = {action.about: id for id in shown.answers if (action := shown.action(id))}
        while (id := await choose(self._console, shown.question, answers)) != "back":
            with attempt(self._console):
                if (seat := await self._do(presenter, id)) is not None:
                    return seat
        raise Back

    async def _do(self, presenter: ReviewPresenter, id: str) -> int | None:
        """Do one of a review's actions, and return the seat to review next, if it names one."""
        console, shown = self._console, presenter.present()
        if id == "practise" and (choice := shown.action("choice")) and not choice.refusal:
            console.say(choice.asks)
            presenter.act(shown.step, choice.id, {"text": (await console.read()).text})
        match presenter.act(presenter.step, id):
            case TryAgain(fork, names):
                await try_again(console, fork, names, settings.load(self._home)[0].level)
            case TextPresenter() as page:
                console.say(*text_lines(page.present()))
            case Question() as question:
                asked = question.present()
                match question.act(asked.step, await answer(console, for_question(asked))):
                    case Close(int(seat)):
                        return seat
        return None
