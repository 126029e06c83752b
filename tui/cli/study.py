"""The commands that learn from logs: review and record."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from netcore.errors import Problem
from netcore.platform.home import Home
from tui.cli import options
from tui.cli.terminal import has_screen, is_interactive, say

if TYPE_CHECKING:
    from netcore.analysis.study.career import Career
    from netcore.analysis.study.review import Review

DIGITS = 4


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
def record(as_json: bool) -> int:
    """Your wins and streaks, your habits, and your friends'."""
    from netcore.analysis.study.career import Career
    from tui.review_words import record_in_full

    home = Home.default()
    if has_screen() and not as_json:
        from tui.app.launch import run_record

        return run_record(home)
    career = Career.in_full(home)
    for line in map(json.dumps, _figures(career)) if as_json else record_in_full(career):
        say(line)
    return 0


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
