"""Past games in line mode: their list, their replay, the ways to share one, and the record."""

import asyncio
from pathlib import Path

from netcore.analysis.study.history import History
from netcore.analysis.study.past_game import totals
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.platform.log_files import load_replay
from tui.language import _, ngettext
from tui.plain.asking import Prompt, Reply, answer, choose
from tui.plain.console import Console
from tui.plain.study import LogActions
from tui.present.history import HistoryPresenter
from tui.present.log_actions import PastGameRequest, SavePage, ShowReplay, ShowReview
from tui.present.record import record_in_sentences
from tui.present.transcript import transcript
from tui.present.verdict import explain
from tui.wiring import new_workers

MAX_PAST_GAMES = 9  # so that one digit chooses


async def serve_log_request(
    console: Console,
    home: Home,
    request: PastGameRequest,
    *,
    guest: bool = False,
    interactive: bool = True,
) -> None:
    """Do what has been asked of a log. A review that is not `interactive` asks nothing."""
    log = LogActions(console, home, Path(request.log), guest=guest)
    match request:
        case ShowReplay():
            loaded = await asyncio.to_thread(load_replay, request.log)
            console.say(*transcript(loaded), *explain(loaded.report))
        case ShowReview():
            await log.review(request.seat, interactive=interactive)
        case SavePage():
            await log.save_page()
        case _:
            await log.say_result()


async def history(console: Console, home: Home) -> None:
    past, games = await _latest(home)
    games.show(past, totals(await asyncio.to_thread(past.checked)))
    console.say(*games.scores)
    if older := past.unchecked():
        console.say(
            ngettext(
                "To check and count {count:,} older game, run: {command}",
                "To check and count {count:,} older games, run: {command}",
                len(older),
                command="monsterboo --plain history",  # not translated
            )
        )
    await _choose_game(console, games, _("Replay which game? Type 0 for none."))
    await _act(console, home, games, "replay")


async def review(console: Console, home: Home) -> None:
    games = (await _latest(home))[1]
    await _choose_game(console, games, _("Review which game?"))
    await _act(console, home, games, "review")


async def share(console: Console, home: Home) -> None:
    games = (await _latest(home))[1]
    await _choose_game(console, games, _("Share which game?"))
    ways = {_("As a web page"): "page", _("As a few lines for a chat"): "share"}
    await _act(console, home, games, await choose(console, _("How?"), ways))


async def record(console: Console, home: Home) -> None:
    past = await asyncio.to_thread(History, home)
    if len(waiting := await asyncio.to_thread(past.unstudied)) > MAX_PAST_GAMES:
        console.say(
            ngettext(
                "Checking {count:,} game first, which takes about a second.",
                "Checking {count:,} games first, at about a second each.",
                len(waiting),
            )
        )
    for at in waiting:
        await new_workers().run_in_pieces(past.study(at))
    console.say(*record_in_sentences(past.career()))


async def _latest(home: Home) -> tuple[History, HistoryPresenter]:
    """Check the latest games, and return all the games with a presenter of those few."""
    if not (past := await asyncio.to_thread(History, home)):
        raise Problem(_("No games yet. Each one you play is kept here."))
    for at in range(min(len(past), MAX_PAST_GAMES)):
        await new_workers().run_in_pieces(past.check(at))
    games = HistoryPresenter(MAX_PAST_GAMES)
    games.show(past)
    return past, games


async def _choose_game(console: Console, games: HistoryPresenter, question: str) -> None:
    replies = tuple(Reply(row.sentence, row.at) for row in games.present().rows)
    games.choose(await answer(console, Prompt(question, replies)))


async def _act(console: Console, home: Home, games: HistoryPresenter, id: str) -> None:
    request = games.act(games.present().step, id)
    assert isinstance(request, PastGameRequest)
    await serve_log_request(console, home, request)
