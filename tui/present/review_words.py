"""The sentences of a review: on one choice, on a turning point, and on the whole game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from netcore.analysis.review.judge import LEAST_LOSS, Advice, Excuse, Grade, Judgement
from netcore.analysis.review.timeline import Swing, Timeline
from netcore.analysis.study.forks import Fork
from netcore.avatars import Avatar
from netcore.formats.report import Report, Status
from netcore.games.base import Game, View, Voice
from netcore.games.needs import Move, Seat
from tui.games.catalog import presenter_for
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.reader import names_for_the_reader
from tui.present.verdict import explain

MAX_EVENTS = 2  # told for each turning point


class ReviewSource(Protocol):
    """What is read of a `netcore.analysis.study.review.Review`, while it fills in."""

    report: Report
    seat: Seat
    forks: list[Fork]

    @property
    def names(self) -> Sequence[str]: ...
    @property
    def avatars(self) -> Sequence[Avatar]: ...
    @property
    def failure(self) -> BaseException | None: ...
    def timeline(self) -> Timeline: ...
    def __iter__(self) -> Iterator[tuple[Fork, Judgement]]: ...


class JudgementWords(NamedTuple):
    """A judged choice in words. In English, these are also the values in the review's JSON."""

    played: str
    best: str
    why: str


def question_at(view: View[Game], names: Sequence[str]) -> str:
    return presenter_for(type(view.game)).question(view.game, _voice(view, names))


def label_at(view: View[Game], names: Sequence[str], move: Move) -> str:
    return presenter_for(type(view.game)).short_label(view.game, move, _voice(view, names))


def sentence_at(view: View[Game], names: Sequence[str], move: Move) -> str:
    return presenter_for(type(view.game)).as_a_sentence(view.game, move, _voice(view, names))


def judgement_words(view: View[Game], names: Sequence[str], judgement: Judgement) -> JudgementWords:
    played, best = judgement.played, judgement.best
    assert played and best
    if judgement.excuse is Excuse.OUT_OF_TIME:
        why = _("Time ran out, so a bot chose.")
    elif judgement.excuse is Excuse.CUT_SHORT:
        why = _("Someone else spoke up, which ends the wait for the rest.")
    else:
        advice, worse = Advice(best, judgement.findings), played if judgement.loss else None
        why = presenter_for(type(view.game)).reason(view, _voice(view, names), advice, worse)
        if judgement.close_call:
            why = sentences(_("Nothing was clearly better."), why)
    return JudgementWords(label_at(view, names, played), label_at(view, names, best), why)


def on_a_choice(view: View[Game], names: Sequence[str], judgement: Judgement) -> str:
    if not judgement.played:
        return _("The log does not show your cards here, so this choice is not judged.")
    why = judgement_words(view, names, judgement).why
    return sentences(on_the_better_move(view, names, judgement), why)


def on_the_better_move(view: View[Game], names: Sequence[str], judgement: Judgement) -> str:
    """Name the move that would have been better, if there was one."""
    if not (judgement.loss and judgement.best):
        return ""
    # Translators: {move} is a whole sentence, such as "Play Fireball."
    return ngettext(
        "Better by {count} point: {move}",
        "Better by {count} points: {move}",
        _points(judgement.loss),
        move=sentence_at(view, names, judgement.best),
    )


def on_points() -> str:
    return _(
        "Points measure your chance of winning: from {before} down to {after} is 10 points.",
        before=percent(0.5),
        after=percent(0.4),
    )


def grade_word(grade: Grade | None) -> str:
    """Name a grade. A choice that could not be judged has none."""
    return {
        None: pgettext("grade of a choice", "Not judged"),
        Grade.GOOD: pgettext("grade of a choice", "Good"),
        Grade.INACCURACY: pgettext("grade of a choice", "Slip"),
        Grade.MISTAKE: pgettext("grade of a choice", "Mistake"),
        Grade.BLUNDER: pgettext("grade of a choice", "Big mistake"),
    }[grade]


def on_a_grade(grade: Grade) -> str:
    """Say what earns a grade."""
    slip, mistake, big = (
        _points(LEAST_LOSS[each]) for each in (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
    )
    match grade:
        case Grade.GOOD:
            return _("A good choice costs less than {least} points.", least=slip)
        case Grade.INACCURACY:
            return _("A slip costs {least} to {most} points.", least=slip, most=mistake - 1)
        case Grade.MISTAKE:
            return _("A mistake costs {least} to {most} points.", least=mistake, most=big - 1)
        case Grade.BLUNDER:
            return _("A big mistake costs {least} points or more.", least=big)


def on_a_swing(review: ReviewSource, swing: Swing) -> str:
    """Describe a turning point: how far the chance of winning moved, and why."""
    span = {"before": percent(swing.before), "after": percent(swing.after)}
    if swing.loss > abs(swing.luck):
        return _("From {before} to {after}, mostly by your own choice.", **span)
    if swing.luck > 0:
        change = _("From {before} to {after}, by good luck.", **span)
    elif swing.loss >= LEAST_LOSS[Grade.INACCURACY]:
        change = _("From {before} to {after}, by your choice and bad luck.", **span)
    else:
        change = _("From {before} to {after}, by bad luck.", **span)
    fork, *later = review.forks[swing.at : swing.at + 2]
    events = fork.events_until(later[0] if later else None)
    voice = _voice((later[0] if later else fork).view(), review.names)
    told = [(event.highlight, say(text)) for event in events if (text := event.tell(voice))]
    first = next((at for at, (big, _text) in enumerate(told) if big), len(told) - MAX_EVENTS)
    return sentences(change, *(text for _big, text in told[max(first, 0) :][:MAX_EVENTS]))


def on_the_choices(timeline: Timeline, *, in_part: bool = False) -> str:
    """Sum up the grades. Pass `in_part` if the log lets only some of the choices be judged."""
    if not timeline.finished:
        return _("The review is not finished.")
    grades, choices = timeline.grades, len(timeline.decisions)
    counts = {
        Grade.BLUNDER: ngettext(
            "{count} big mistake", "{count} big mistakes", grades[Grade.BLUNDER]
        ),
        Grade.MISTAKE: ngettext("{count} mistake", "{count} mistakes", grades[Grade.MISTAKE]),
        Grade.INACCURACY: ngettext("{count} slip", "{count} slips", grades[Grade.INACCURACY]),
    }
    if faults := tuple(words for grade, words in counts.items() if grades[grade]):
        # Translators: {faults} is a list, such as "1 mistake and 2 slips".
        return ngettext(
            "{count} choice: {faults}.", "{count} choices: {faults}.", choices, faults=faults
        )
    if not choices:
        return _("No choice could be judged.") if in_part else _("There is no choice to judge.")
    if in_part:
        return ngettext(
            "Only {count} choice could be judged, with no fault so far.",
            "Only {count} choices could be judged, with no fault so far.",
            choices,
        )
    return ngettext(
        "{count} choice, and no fault to find.", "{count} choices, and no fault to find.", choices
    )


def on_luck(timeline: Timeline) -> str:
    """Say how much of the change in the chance of winning was luck, and how much was choice."""
    if not timeline.finished:
        return ngettext(
            "It has looked at {count} choice so far.",
            "It has looked at {count} choices so far.",
            len(timeline.judgements),
        )
    if not timeline.swings:
        return ""
    first, last = _points(timeline.swings[0].before), _points(timeline.swings[-1].after)
    span = {"before": percent(first / 100), "after": percent(last / 100)}
    if not timeline.decisions:
        return _("From {before} to {after}, as a spectator saw it.", **span)
    cost = _points(timeline.loss)
    if (luck := last - first + cost) > 0:  # from rounded figures, so that they add up
        return ngettext(
            "From {before} to {after}: your choices cost {count} point, and luck gave {luck}.",
            "From {before} to {after}: your choices cost {count} points, and luck gave {luck}.",
            cost,
            luck=luck,
            **span,
        )
    return ngettext(
        "From {before} to {after}: your choices cost {count} point, and luck took {luck}.",
        "From {before} to {after}: your choices cost {count} points, and luck took {luck}.",
        cost,
        luck=-luck,
        **span,
    )


def is_in_part(review: ReviewSource) -> bool:
    """Return whether damage or missing keys leave some of the choices unjudged."""
    return review.report.status is Status.CORRUPT or any(f.seat is None for f in review.forks)


def what_is_missing(review: ReviewSource, *, exact: bool = False) -> list[str]:
    """Say each reason why the review does not cover a whole game. `exact` is for JSON."""
    report, name = review.report, review.names[review.seat]
    notes = [] if report.status is Status.FINISHED else explain(report, exact=exact)[:1]
    if report.status is Status.CORRUPT:
        notes.append(_("The review stops there."))
    if closed := sum(fork.seat is None for fork in review.forks):
        notes.append(_on_missing_keys(name, closed) if exact else _on_hidden_cards(name, closed))
    return notes


def _on_hidden_cards(name: str, choices: int) -> str:
    hidden = ngettext(
        "The log does not show {name}'s cards at {count} choice, so that is not judged.",
        "The log does not show {name}'s cards at {count} choices, so those are not judged.",
        choices,
        name=name,
    )
    return sentences(hidden, _("The chances there are as a spectator saw them."))


def _on_missing_keys(name: str, choices: int) -> str:
    where = "1 choice" if choices == 1 else f"{choices} choices"  # not translated
    return (
        f"The log lacks the keys that open {name}'s cards at {where}: "  # not translated
        "those are not judged, and their chances are a spectator's."
    )


def on_a_failure(crash_note: str) -> str:
    return sentences(_("The review is not finished."), crash_note)


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def _points(chance: float) -> int:
    return round(100 * chance)


def _voice(view: View[Game], names: Sequence[str]) -> Voice:
    return view.voice(names_for_the_reader(names))
