"""Does what any screen asks of a log: replay it, review it, save its page or copy its result."""

import asyncio
from pathlib import Path
from typing import Any

from netcore.errors import Problem
from netcore.formats.replay import Replay
from tui.app.clipboard import copy
from tui.app.presenter_screen import PresenterScreen
from tui.app.screens.replay import ReplayScreen
from tui.app.screens.review import show_review
from tui.app.shell import Shell
from tui.language import _
from tui.log_reader import LogReader
from tui.present.log_actions import PastGameRequest, SavePage, ShowReplay, ShowReview
from tui.present.question import Question, statement
from tui.present.sharing import page_saved
from tui.web import saving
from tui.web.summary import for_chat
from tui.wiring import new_workers

WORKER_GROUP = "log"


async def watch(app: Shell, path: Path, loaded: Replay | None = None) -> None:
    """Show the replay of a log. Raise Problem if the file holds nothing to show."""
    if problem := await app.push_screen_wait(ReplayScreen(app, path, loaded, serve_log_request)):
        raise Problem(problem)


def serve_log_request(
    screen: PresenterScreen[Any], request: PastGameRequest, loaded: Replay | None = None
) -> None:
    """Start on a request, unless this screen's last one is still under way.

    It ends with the screen. `loaded` is the log's replay, if that has been read already.
    """

    async def serve() -> None:
        with screen.app.showing_problems():
            screen.follow(await _served(screen.app, request, loaded))

    own = (each for each in screen.workers if each.node is screen and each.group == WORKER_GROUP)
    if all(worker.is_finished for worker in own):
        screen.run_worker(serve(), group=WORKER_GROUP)


async def _served(app: Shell, request: PastGameRequest, loaded: Replay | None) -> Question | None:
    log = Path(request.log)
    match request:
        case ShowReplay():
            await watch(app, log, loaded)
        case ShowReview():
            await show_review(app, log, request.seat)
        case SavePage():
            replay = await _checked(app, log)
            target = await asyncio.to_thread(saving.save_beside_others, replay, log, app.home)
            return page_saved(str(target), saving.on_saving(replay, log, target))
        case _:
            text = "\n".join(for_chat(await _checked(app, log)))
            return statement(_("Copied"), f"{text}\n\n{copy(app, text)}")
    return None


async def _checked(app: Shell, log: Path) -> Replay:
    app.notify(_("Checking the game first…"), timeout=2, markup=False)
    replay = await LogReader(new_workers()).read(log)
    app.clear_notifications()
    return replay
