"""The commands that read logs: verify, replay, review, history and record."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from netcore.errors import Problem
from netcore.phrases import phrase, phrase_in
from netcore.platform.home import Home
from tui.cli import options
from tui.cli.commands import argument, command, option
from tui.cli.terminal import has_screen, is_interactive, write
from tui.cli.values import whole_number
from tui.language import _, say, speaking

if TYPE_CHECKING:
    from netcore.analysis.study.career import Career
    from netcore.formats.comparison import Comparison
    from netcore.formats.replay import Replay
    from netcore.formats.report import Report
    from netcore.storage.friends import Acquaintance
    from netcore.table.table import Table

PROGRESS_AFTER = 1.0  # seconds
_BAR_STEPS, _BAR_CELLS = 1_000, 24
_RESULT_CELLS = 10  # of the first column in the list of games

_LOG = phrase_in("value in --help", "LOG")
_ABOUT_LOG = phrase("LOG is a file, or the start of a game's id. With none, your latest.")
_one_log = argument("log", value=_LOG, required=False, type=click.Path(readable=False))


@command(
    phrase("Check logs offline, and compare those of one game."),
    _ABOUT_LOG,
    phrase(
        "Exits 0 if every game is finished, 3 if one is unfinished or abandoned, 4 if one proves "
        "cheating, and 1 if one is corrupt."
    ),
)
@argument("logs", value=_LOG, nargs=-1, type=click.Path(readable=False))
@options.as_json
def verify(logs: tuple[str, ...], as_json: bool) -> int:
    from netcore.analysis.study.history import find_log
    from netcore.formats.comparison import compare
    from netcore.formats.report import Status
    from netcore.platform.log_files import read_log
    from netcore.storage.friends import Friends
    from netcore.storage.identity import own_fingerprint
    from tui.present.log_text import verification

    home = Home.default()
    friends = Friends(home, own_fingerprint(home))
    if friends.fault:
        click.echo(say(friends.fault), err=True)
    earlier: dict[bytes, list[tuple[str, Table]]] = {}
    statuses = set()
    for path in [find_log(home, log) for log in logs or [None]]:
        with _progress(path) as advance:
            reading = read_log(path, lambda _table, fraction: advance(fraction))
        statuses.add(reading.report.status)
        compared = []
        if table := reading.table:
            same_game = earlier.setdefault(table.charter.game_id, [])
            compared = [(other, compare(theirs, table)) for other, theirs in same_game]
            same_game.append((path, table))
        found = path, reading.report, friends.judge_players(reading.report), compared
        if as_json:
            _write_json([_facts(*found)])
        else:
            write("\n".join(verification(*found)))
    return next(status for status in Status if status in statuses).exit_code


@command(phrase("Watch a game again."), _ABOUT_LOG)
@_one_log
@option("--text", is_flag=True, about=phrase("Print the game as sentences."))
@options.as_json
@option(
    "--html",
    type=click.Path(readable=False),
    value=phrase_in("value in --help", "FILE"),
    about=phrase("Write a web page."),
)
@option("--force", is_flag=True, about=phrase("Let --html replace a file."))
def replay(log: str | None, text: bool, as_json: bool, html: str | None, force: bool) -> int:
    from netcore.analysis.study.history import find_log
    from netcore.formats.report import Status
    from netcore.platform.log_files import load_replay
    from tui.present.log_text import heading, printable
    from tui.present.transcript import transcript
    from tui.present.verdict import explain

    if (outputs := text + as_json + (html is not None)) > 1:
        raise click.UsageError(_("Choose one of --text and --json, or --html."))
    if force and html is None:
        raise click.UsageError(_("--force goes with --html FILE."))
    home = Home.default()
    path = Path(find_log(home, log))
    if has_screen() and not outputs:
        from tui.app.launch import run_replay

        return run_replay(home, path)

    with _progress(str(path)) as advance:
        game = load_replay(path, advance)
    report, problem = game.report, game.report.problem or ""
    if report.game is None:
        shown = printable(str(path))
        raise Problem(_("{path} cannot be replayed: {problem}.", path=shown, problem=problem))
    if html is not None:
        from tui.web import replay_page as page
        from tui.web import saving

        saving.save(page.render(game, path, home), Path(html), replace=force)
        write("\n".join(map(printable, saving.on_saving(game, path, Path(html).absolute()))))
    elif as_json:
        _write_json(_events(game))
    else:
        verdict = explain(report, exact=True)
        write("\n".join([heading(report, report.started), "", *transcript(game), "", *verdict]))
    if report.status is Status.CORRUPT:
        raise Problem(_("The replay stops early: {problem}.", problem=problem))
    return 0


@command(phrase("Judge your choices in a game, and try again from any."), _ABOUT_LOG)
@_one_log
@option(
    "--seat",
    type=whole_number(),
    value=options.NUMBER,
    about=phrase("Whose choices, from 0. By default your own."),
)
@option("--text", is_flag=True, about=phrase("Print every choice."))
@options.as_json
def review(log: str | None, seat: int | None, text: bool, as_json: bool) -> int:
    from netcore.analysis.study.history import find_log
    from netcore.analysis.study.pooled_review import PooledReview
    from netcore.formats.report import Status
    from tui.plain.study import failure_as_problem
    from tui.present.review_text import review_events, review_lines

    if text and as_json:
        raise click.UsageError(_("Choose one of --text and --json."))
    home = Home.default()
    path = Path(find_log(home, log))
    if is_interactive() and not (text or as_json):
        if has_screen():
            from tui.app.launch import run_review
        else:
            from tui.plain.launch import run_review
        return run_review(home, path, seat)

    with PooledReview(home, path, seat) as judged, failure_as_problem(judged, home):
        if as_json:
            _write_json(review_events(judged))
        else:
            for line in review_lines(judged, every_choice=True):
                write(line)
    if (report := judged.report).status is Status.CORRUPT:
        raise Problem(_("The review stops early: {problem}.", problem=report.problem or ""))
    return 0


@command(phrase("Your past games, and your score against each friend."))
@options.as_json
def history(as_json: bool) -> int:
    from netcore.analysis.study.history import past_games
    from netcore.analysis.study.past_game import totals
    from tui.present.history import result_of
    from tui.present.log_text import heading, printable, score_with_key

    home = Home.default()
    if has_screen() and not as_json:
        from tui.app.launch import run_history

        return run_history(home)
    games = []
    for game in past_games(home):
        games.append(game)
        report = game.report
        if as_json:
            ours = {"log": str(game.path), "seat": game.seat, "result": game.result}
            _write_json([{"type": "game", **ours, **asdict(report)}])
        else:
            what = heading(report, game.when) if report.game else say(report.problem or "")
            write(f"{result_of(game).text:{_RESULT_CELLS}} {what}")
            write(f"{'':{_RESULT_CELLS}} {printable(str(game.path))}")
    for rival in totals(games):
        write(json.dumps({"type": "friend", **asdict(rival)}) if as_json else score_with_key(rival))
    if not games and not as_json:
        write(_("No games yet; start one with `monsterboo play`."))
    return 0


@command(phrase("Your wins and streaks, your habits, and your friends'."))
@options.as_json
def record(as_json: bool) -> int:
    from netcore.analysis.study.history import whole_career
    from tui.present.record import record_in_sentences

    home = Home.default()
    if has_screen() and not as_json:
        from tui.app.launch import run_record

        return run_record(home)
    career = whole_career(home)
    if as_json:
        _write_json(_figures(career))
    else:
        write("\n".join(record_in_sentences(career)))
    return 0


def _write_json(objects: Iterable[dict[str, object]]) -> None:
    for each in objects:
        write(json.dumps(each))


def _facts(
    path: str,
    report: "Report",
    keys: "Sequence[Acquaintance]",
    compared: "Sequence[tuple[str, Comparison]]",
) -> dict[str, object]:
    from tui.present.verdict import comparison_in_words

    facts = asdict(report)
    for player, key in zip(facts["players"], keys, strict=True):
        player["key"] = key
    with speaking(None):
        others = [
            {"log": log, "agree": c.agree, "text": comparison_in_words(c)} for log, c in compared
        ]
    return {**facts, "log": path, "compared": others}


def _events(game: "Replay") -> Iterator[dict[str, object]]:
    report = game.report
    opening = {"game": report.game, "game_id": report.game_id, "options": game.options}
    players = [asdict(player) for player in report.players]
    yield {"event": "table", **opening, "players": players, "cards_open": game.has_keys}
    yield from game.events()
    yield {"event": "verdict", **asdict(report)}


def _figures(career: "Career") -> Iterator[dict[str, object]]:
    yield from ({"type": "results", **asdict(results)} for results in career.results)
    for player in (career.own, *career.friends):
        who = {"name": player.name or None, "fingerprint": player.fingerprint or None}
        for game, habits in player.habits.items():
            for habit, rate in habits.items():
                yield {"type": "habit", **who, "game": game, "habit": habit, **rate._asdict()}


@contextmanager
def _progress(path: str) -> Iterator[Callable[[float], None]]:
    """Show a progress bar on a terminal, once the work has taken long enough to need one."""
    from tui.present.log_text import printable

    began = time.monotonic()
    bar = None
    with ExitStack() as stack:

        def advance(fraction: float) -> None:
            nonlocal bar
            if bar is None and sys.stderr.isatty() and time.monotonic() - began > PROGRESS_AFTER:
                label = _("Checking {file}", file=printable(Path(path).name)[:_BAR_CELLS])
                made = click.progressbar(
                    length=_BAR_STEPS, label=label, file=sys.stderr, width=_BAR_CELLS
                )
                bar = stack.enter_context(made)
            if bar:
                bar.update(round(fraction * _BAR_STEPS) - bar.pos)

        yield advance
