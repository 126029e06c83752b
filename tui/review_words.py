"""A game's review and a player's record in sentences, for the app, line mode and the commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from netcore.analysis.review.judge import LEAST_LOSS, Grade, Judgement
from netcore.analysis.review.timeline import Swing, Timeline
from netcore.analysis.study.career import Career, PlayerHabits, WinRecord
from netcore.analysis.study.forks import Fork
from netcore.analysis.study.review import Review
from netcore.catalog import title
from netcore.errors import Problem
from netcore.formats.report import Status
from netcore.games.base import Frequency
from netcore.games.wording import counted, listed, stopped
from netcore.platform.home import Home
from tui.crashes import crash_note
from tui.present.verdict import explain

MAX_EVENTS = 2  # told for each turning point
SAMPLES = 10  # points of a graph that are read out
POINTS = "Points measure your chance of winning: from 50% down to 40% is 10 points."
NOT_FINISHED = "The review is not finished."
NO_RECORD = "No finished games yet. Each one that you play to a result is counted here."

_PLURALS = {Grade.BLUNDER: "blunders", Grade.MISTAKE: "mistakes", Grade.INACCURACY: "inaccuracies"}


def points(chance: float) -> str:
    return counted(round(100 * abs(chance)), "point")


def on_the_choices(timeline: Timeline, *, in_part: bool = False) -> str:
    """Sum up the grades. Pass `in_part` if the log lets only some of the choices be judged."""
    grades, choices = timeline.grades, counted(len(timeline.decisions), "choice")
    faults = [
        f"{grades[grade]} {grade if grades[grade] == 1 else plural}"
        for grade, plural in _PLURALS.items()
        if grades[grade]
    ]
    if not timeline.finished:
        return NOT_FINISHED
    if faults:
        return f"{choices}, with {listed(faults)}."
    if not timeline.decisions:
        return "No choice could be judged." if in_part else "There is no choice to judge."
    if in_part:
        return f"Only {choices} could be judged, with no fault so far."
    return f"{choices}, and no fault to find."


def is_in_part(review: Review) -> bool:
    """Return whether damage or missing keys leave some of the choices unjudged."""
    return review.report.status is Status.CORRUPT or any(f.seat is None for f in review.forks)


def on_a_failure(error: BaseException, home: Home, *, for_guest: bool = False) -> str:
    return f"The review is not finished: {crash_note(error, home, for_guest=for_guest)}"


@contextmanager
def failure_as_problem(review: Review, home: Home, *, for_guest: bool = False) -> Iterator[None]:
    """Turn a review's failure into a Problem, so that it does not end the player's room too."""
    try:
        yield
    except Exception as error:
        if not review.failure:
            raise
        raise Problem(on_a_failure(error, home, for_guest=for_guest)) from error


def on_luck(timeline: Timeline) -> str:
    """Say how much of the change in the chance of winning was luck, and how much was choice."""
    if not timeline.finished:
        return f"It has looked at {counted(len(timeline.judgements), 'choice')} so far."
    if not timeline.swings:
        return ""
    first, last = round(100 * timeline.swings[0].before), round(100 * timeline.swings[-1].after)
    journey = f"From {first}% to {last}%"
    if not timeline.decisions:
        return f"{journey}, as a spectator saw it."
    luck = last - first + round(100 * timeline.loss)  # from rounded figures, so that they add up
    did = f"{'gave' if luck > 0 else 'took'} {abs(luck)}"
    return f"{journey}: your choices cost {points(timeline.loss)}, and luck {did}."


def what_is_missing(review: Review) -> list[str]:
    """Return a sentence for each reason why the review does not cover a whole game."""
    report, name = review.report, review.names[review.seat]
    notes = [] if report.status is Status.FINISHED else explain(report)[:1]
    if report.status is Status.CORRUPT:
        notes.append("The review stops there.")
    if closed := sum(fork.seat is None for fork in review.forks):
        notes.append(
            f"The log lacks the keys that open {name}'s cards at {counted(closed, 'choice')}: "
            "those are not judged, and their chances are a spectator's."
        )
    return notes


def on_a_choice(judgement: Judgement) -> str:
    if not judgement.played:
        return "The log does not open your cards here, so this choice is not judged."
    if not judgement.loss:
        return judgement.why
    return f"Better by {points(judgement.loss)}: {stopped(judgement.best)} {judgement.why}"


def question(review: Review, fork: Fork) -> str:
    return fork.game.question(fork.view().voice(review.names))


def on_a_swing(review: Review, swing: Swing) -> str:
    """Describe a turning point: how far the chance of winning moved, and why."""
    change = f"from {swing.before:.0%} to {swing.after:.0%}"
    if swing.loss > abs(swing.luck):
        return f"{change}, mostly by your own choice."
    fork, *later = review.forks[swing.at : swing.at + 2]
    events = fork.events_until(later[0] if later else None)
    voice = (later[0] if later else fork).view().voice(review.names)
    told = [(event.highlight, text) for event in events if (text := event.tell(voice))]
    first = next((at for at, (big, _) in enumerate(told) if big), max(len(told) - MAX_EVENTS, 0))
    story = " ".join(text for _, text in told[first : first + MAX_EVENTS])
    cause = "good luck" if swing.luck > 0 else "bad luck"
    if swing.luck < 0 and swing.loss >= LEAST_LOSS[Grade.INACCURACY]:
        cause = "your choice and bad luck"
    return f"{change}, by {cause}. {story}".strip()


def review_in_full(review: Review, *, every_choice: bool) -> Iterator[str]:
    """Yield the whole review line by line, blocking until each judgement is ready."""
    yield f"{review.title}, as {review.names[review.seat]} saw it."
    yield POINTS
    for number, (fork, each) in enumerate(review, 1):
        if each.played and (every_choice or each.grade is not Grade.GOOD):
            yield f"Choice {number}, at {each.chances[review.seat]:.0%}. {question(review, fork)}"
            yield f"  {each.grade.capitalize()}: {stopped(each.played)} {on_a_choice(each)}"
    timeline = review.timeline()
    if len(timeline.points) > 1:
        yield "The chance of winning, from the start to the end:"
        last = len(timeline.points) - 1
        places = sorted({round(n * last / (SAMPLES - 1)) for n in range(SAMPLES)})
        for seat, name in enumerate(review.names):
            yield f"  {name}: {', '.join(f'{timeline.points[at][seat]:.0%}' for at in places)}."
    for swing in timeline.turning_points:
        yield f"A turning point after choice {swing.at + 1}: {on_a_swing(review, swing)}"
    yield on_the_choices(timeline, in_part=is_in_part(review))
    yield from filter(None, [on_luck(timeline), *what_is_missing(review)])


def in_words(rate: Frequency) -> str:
    return f"{rate.times / rate.chances:.0%} ({rate.times:,} of {rate.chances:,})"


def habits_of(player: PlayerHabits) -> Iterator[tuple[str, list[tuple[str, Frequency]]]]:
    """Yield a heading and the habits for each game, except those that never had a chance."""
    for game, habits in sorted(player.habits.items()):
        if seen := [(name, rate) for name, rate in habits.items() if rate.chances]:
            who = f"{player.name} against you" if player.name else "You"
            yield f"{who}, at {title(game)}", seen


def record_in_full(career: Career) -> Iterator[str]:
    yield from map(_on_results, career.results) if career.results else [NO_RECORD]
    for player in (career.own, *career.friends):
        for whose, habits in habits_of(player):
            yield f"{whose}:"
            yield from (f"  {name}: {in_words(rate)}." for name, rate in habits)


def _on_results(results: WinRecord) -> str:
    won = f"won {results.won} of {results.games}"
    streaks = f"{results.streak} in a row now, and {results.best_streak} at best"
    return f"{title(results.game)} against {results.against}: {won}; {streaks}."
