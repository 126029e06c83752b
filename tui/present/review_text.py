"""A whole review from start to end, as lines to read or as JSON. Both wait for each judgement."""

from collections.abc import Iterator

from netcore.analysis.review.judge import Grade, Judgement
from netcore.analysis.review.timeline import Timeline
from netcore.analysis.study.forks import Fork
from tui.language import _, sentences, speaking
from tui.present import review_words as words
from tui.present.review_words import ReviewSource, percent
from tui.present.titles import title_of

SAMPLES = 10  # points of a graph that are read out
DIGITS = 4  # of a chance in JSON


def review_lines(review: ReviewSource, *, every_choice: bool) -> Iterator[str]:
    """Yield the review line by line. Without `every_choice`, the good ones are left out."""
    game = title_of(str(review.report.game), review.report.variant)
    yield _("{game}, as {name} saw it.", game=game, name=review.names[review.seat])
    yield words.on_points()
    yield sentences(*(words.on_a_grade(grade) for grade in Grade if grade is not Grade.GOOD))
    for number, (fork, judgement) in enumerate(review, 1):
        if every_choice or judgement.grade is not Grade.GOOD:
            yield from _on_a_choice(review, number, fork, judgement)
    timeline = review.timeline()
    yield from _on_the_chances(review, timeline)
    for swing in timeline.turning_points:
        turn = _("A turning point came after choice {number}.", number=swing.at + 1)
        yield sentences(turn, words.on_a_swing(review, swing))
    yield words.on_the_choices(timeline, in_part=words.is_in_part(review))
    yield from filter(None, [words.on_luck(timeline), *words.what_is_missing(review)])


def _on_a_choice(review: ReviewSource, number: int, fork: Fork, judgement: Judgement) -> list[str]:
    if not judgement.played:
        return []
    view, names, chance = fork.view(), review.names, percent(judgement.chances[review.seat])
    place = _("Choice {number}, at {chance}.", number=number, chance=chance)
    grade = words.grade_word(judgement.grade)
    # Translators: as in "Mistake: Play Fireball."
    played = _(
        "{grade}: {move}", grade=grade, move=words.sentence_at(view, names, judgement.played)
    )
    why = words.on_a_choice(view, names, judgement)
    return [
        sentences(place, words.question_at(view, names)),
        f"  {sentences(played, why)}",
    ]


def _on_the_chances(review: ReviewSource, timeline: Timeline) -> Iterator[str]:
    if (last := len(timeline.points) - 1) > 0:
        yield _("The chance of winning, from the start to the end:")
        places = sorted({round(n * last / (SAMPLES - 1)) for n in range(SAMPLES)})
        for seat, name in enumerate(review.names):
            yield f"  {name}: {', '.join(percent(timeline.points[at][seat]) for at in places)}."


def review_events(review: ReviewSource) -> Iterator[dict[str, object]]:
    """Yield the objects of `review --json`, which are in English whatever the language."""
    seat = review.seat
    for fork, judgement in review:
        chances = [round(chance, DIGITS) for chance in judgement.chances]
        place = {"step": fork.step, "seat": seat, "chance": chances[seat], "chances": chances}
        if not judgement.played:
            yield {"event": "position", **place}
            continue
        with speaking(None):
            said = words.judgement_words(fork.view(), review.names, judgement)._asdict()
        loss = round(judgement.loss, DIGITS)
        yield {"event": "decision", **place, **said, "loss": loss, "grade": judgement.grade}
    timeline = review.timeline()
    with speaking(None):
        missing = words.what_is_missing(review, exact=True)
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
        "missing": missing,
    }
