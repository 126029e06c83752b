"""The commands that read logs: verify, replay, review, history and record."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from netcore.errors import Problem
from netcore.platform.home import Home
from tui.cli import options
from tui.cli.terminal import has_screen, is_interactive, say
from tui.present.verdict import comparison_in_words

if TYPE_CHECKING:
    from netcore.analysis.study.career import Career
    from netcore.analysis.study.review import Review
    from netcore.formats.report import Report
    from netcore.storage.friends import Friends
    from netcore.table.table import Table

PROGRESS_AFTER = 1.0  # seconds
DIGITS = 4  # of a chance, in JSON
_BAR_STEPS = 1_000
_KEYS = {
    "you": "your key",
    "friend": "a friend's key",
    "unknown": "an unknown key",
    "new key": "a friend's name, but NOT their key",
}


@click.command()
@click.argument("logs", metavar="[LOG]...", nargs=-1, type=click.Path(readable=False))
@options.as_json
def verify(logs: tuple[str, ...], as_json: bool) -> int:
    """Check logs offline, and compare those of one game.

    LOG is a file, or the start of a game's id. With none, your latest.

    Exits 0 if every game is finished, 3 if one is unfinished or abandoned, 4 if one proves
    cheating, and 1 if one is corrupt.
    """
    from netcore.analysis.study.history import find_log
    from netcore.formats.comparison import compare
    from netcore.formats.report import Status
    from netcore.platform.log_files import read_log
    from netcore.storage.friends import Friends
    from netcore.storage.identity import own_fingerprint

    home = Home.default()
    friends = Friends(home, own_fingerprint(home))
    if friends.fault:
        click.echo(friends.fault, err=True)
    earlier: dict[bytes, list[tuple[str, Table]]] = {}
    statuses = set()
    for path in [find_log(home, log) for log in logs or [None]]:
        with _progress(path) as advance:
            reading = read_log(path, lambda _table, fraction: advance(fraction))
        statuses.add(reading.report.status)
        comparisons = []
        if table := reading.table:
            same_game = earlier.setdefault(table.charter.game_id, [])
            for other, theirs in same_game:
                agree, how = (c := compare(theirs, table)).agree, comparison_in_words(c)
                comparisons.append({"log": other, "agree": agree, "text": how})
            same_game.append((path, table))
        facts = {**_facts(reading.report, friends), "log": path, "compared": comparisons}
        say(json.dumps(facts) if as_json else "\n".join(_sentences(reading.report, facts)))
    return next(status for status in Status if status in statuses).exit_code


@click.command()
@click.argument("log", required=False, type=click.Path(readable=False))
@click.option("--text", is_flag=True, help="Print a transcript.")
@options.as_json
@click.option("--html", type=click.Path(readable=False), metavar="FILE", help="Write a web page.")
@click.option("--force", is_flag=True, help="Let --html replace a file.")
def replay(log: str | None, text: bool, as_json: bool, html: str | None, force: bool) -> int:
    """Watch a game again.

    LOG is a file, or the start of a game's id. With none, your latest.
    """
    from netcore.analysis.study.history import find_log
    from netcore.formats.report import Status
    from netcore.platform.log_files import load_replay
    from tui.present.verdict import explain

    if (outputs := text + as_json + (html is not None)) > 1:
        raise click.UsageError("Choose one of --text and --json, or --html.")
    if force and html is None:
        raise click.UsageError("--force goes with --html FILE.")
    home = Home.default()
    path = Path(find_log(home, log))
    if has_screen() and not outputs:
        from tui.app.launch import run_replay

        return run_replay(home, path)

    with _progress(str(path)) as advance:
        game = load_replay(path, advance)
    report = game.report
    if report.game is None:
        raise Problem(f"{_shown(str(path))} cannot be replayed: {report.problem}.")
    if html is not None:
        from tui.web import page, saving

        saving.save(page.render(game, path, home), Path(html), replace=force)
        say("\n".join(map(_shown, saving.on_saving(game, path, Path(html).absolute()))))
    elif as_json:
        opening = {"game": report.game, "game_id": report.game_id, "options": game.options}
        players = [asdict(player) for player in report.players]
        events = [
            {"event": "table", **opening, "players": players, "cards_open": game.has_keys},
            *game.events(),
            {"event": "verdict", **asdict(report)},
        ]
        say("\n".join(map(json.dumps, events)))
    else:
        heading = _heading(report, report.started)
        say("\n".join([heading, "", *game.transcript(), "", *explain(report, exact=True)]))
    if report.status is Status.CORRUPT:
        raise Problem(f"The replay stops early: {report.problem}.")
    return 0


@click.command()
@click.argument("log", required=False, type=click.Path(readable=False))
@click.option("--seat", type=int, metavar="N", help="Whose choices, from 0. By default your own.")
@click.option("--text", is_flag=True, help="Print every choice.")
@options.as_json
def review(log: str | None, seat: int | None, text: bool, as_json: bool) -> int:
    """Judge your choices in a game, and try again from any.

    LOG is a file, or the start of a game's id. With none, your latest.
    """
    from netcore.analysis.study.history import find_log
    from netcore.analysis.study.review import Review
    from netcore.formats.report import Status
    from tui.review_words import failure_as_problem, review_in_full

    if text and as_json:
        raise click.UsageError("Choose one of --text and --json.")
    home = Home.default()
    path = Path(find_log(home, log))
    if is_interactive() and not (text or as_json):
        if has_screen():
            from tui.app.launch import run_review
        else:
            from tui.plain.launch import run_review
        return run_review(home, path, seat)

    with Review(home, path, seat) as judged, failure_as_problem(judged, home):
        events = map(json.dumps, _events(judged))
        for line in events if as_json else review_in_full(judged, every_choice=True):
            say(line)
    if judged.report.status is Status.CORRUPT:
        raise Problem(f"The review stops early: {judged.report.problem}.")
    return 0


@click.command()
@options.as_json
def history(as_json: bool) -> int:
    """Your past games, and your score against each friend."""
    from netcore.analysis.study.history import past_games
    from netcore.analysis.study.past_game import totals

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
            say(json.dumps({"type": "game", **ours, **asdict(report)}))
        else:
            what = _heading(report, game.when) if report.game else report.problem
            say(f"{game.result:10} {what}\n{'':10} {_shown(str(game.path))}")
    for rival in totals(games):
        score = f"you won {rival.won} and they won {rival.lost} of {rival.games}"
        line = f"{rival.name} ({rival.fingerprint[:9]}): {score}."
        say(json.dumps({"type": "friend", **asdict(rival)}) if as_json else line)
    if not games and not as_json:
        say("No games yet; start one with `monsterboo play`.")
    return 0


@click.command()
@options.as_json
def record(as_json: bool) -> int:
    """Your wins and streaks, your habits, and your friends'."""
    from netcore.analysis.study.history import whole_career
    from tui.present.record import record_in_sentences

    home = Home.default()
    if has_screen() and not as_json:
        from tui.app.launch import run_record

        return run_record(home)
    career = whole_career(home)
    for line in map(json.dumps, _figures(career)) if as_json else record_in_sentences(career):
        say(line)
    return 0


def _facts(report: "Report", friends: "Friends") -> dict[str, Any]:
    """Return the report as JSON data, with what is known about each player's key."""
    facts = asdict(report)
    for seat, player in enumerate(facts["players"]):
        if player["keeper"] == seat:
            player["key"] = friends.judge(player["name"], player["fingerprint"])
        else:  # a bot or an SSH guest has no key of its own that its name could be held to
            player["key"] = friends.judge_key(player["fingerprint"])
    return facts


def _sentences(report: "Report", facts: dict[str, Any]) -> Iterator[str]:
    from tui.present.verdict import explain

    yield f"{_shown(facts['log'])}: {report.status}"
    yield from (f"  {line}" for line in explain(report, exact=True))
    if report.game:
        yield f"  {_heading(report, report.started)}"
        for seat, player in enumerate(facts["players"]):
            keeper = report.names[player["keeper"]]
            if player["bot"]:
                about = f"a bot run by {keeper}"
            elif player["keeper"] != seat:
                about = f"by SSH, with cards on {keeper}'s machine"
            else:
                about = f"{player['fingerprint']}, {_KEYS[player['key']]}"
            yield f"    {report.names[seat]}: {about}"
        yield f"  Game id    {report.game_id}"
        yield f"  Final hash {report.final_hash}"
    for other in facts["compared"]:
        yield f"  Same game as {_shown(other['log'])}. {other['text']}"


def _heading(report: "Report", seconds: float | None) -> str:
    from netcore.catalog import title
    from netcore.platform.local_time import local_time

    when = local_time(seconds, "%Y-%m-%d %H:%M")
    return f"{title(str(report.game), report.variant)}, {when}: {', '.join(report.names)}"


def _events(review: "Review") -> Iterator[dict[str, object]]:
    from tui.review_words import what_is_missing

    seat = review.seat
    for fork, judgement in review:
        chances = [round(chance, DIGITS) for chance in judgement.chances]
        place = {"step": fork.step, "seat": seat, "chance": chances[seat], "chances": chances}
        if not judgement.played:
            yield {"event": "position", **place}
            continue
        words = {"played": judgement.played, "best": judgement.best, "why": judgement.why}
        loss = round(judgement.loss, DIGITS)
        yield {"event": "decision", **place, **words, "loss": loss, "grade": judgement.grade}
    timeline = review.timeline()
    yield {
        "event": "summary",
        "seat": seat,
        "decisions": len(timeline.decisions),
        "mean_loss": round(timeline.mean_loss, DIGITS),
        "loss": round(timeline.loss, DIGITS),
        "luck": round(timeline.luck, DIGITS),
        "grades": timeline.grades,
        "turning_points": [review.forks[swing.at].step for swing in timeline.turning_points],
        "status": review.report.status,
        "missing": what_is_missing(review),
    }


def _figures(career: "Career") -> Iterator[dict[str, object]]:
    yield from ({"type": "results", **asdict(results)} for results in career.results)
    for player in (career.own, *career.friends):
        who = {"name": player.name or None, "fingerprint": player.fingerprint or None}
        for game, habits in player.habits.items():
            for habit, rate in habits.items():
                yield {"type": "habit", **who, "game": game, "habit": habit, **rate._asdict()}


def _shown(path: str) -> str:
    """Replace unprintable characters in a path, since a stranger may have chosen its name."""
    return "".join(c if c.isprintable() else "?" for c in path)


@contextmanager
def _progress(path: str) -> Iterator[Callable[[float], None]]:
    """Show a progress bar on a terminal, once the work has taken long enough to need one."""
    began = time.monotonic()
    bar = None
    with ExitStack() as stack:

        def advance(fraction: float) -> None:
            nonlocal bar
            if bar is None and sys.stderr.isatty() and time.monotonic() - began > PROGRESS_AFTER:
                label = f"Checking {_shown(Path(path).name)[:24]}"
                made = click.progressbar(length=_BAR_STEPS, label=label, file=sys.stderr, width=24)
                bar = stack.enter_context(made)
            if bar:
                bar.update(round(fraction * _BAR_STEPS) - bar.pos)

        yield advance
