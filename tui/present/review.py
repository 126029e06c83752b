"""The review of a game: a graph of the chances, every choice judged, and the table at each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from netcore.analysis.review.judge import Grade
from netcore.analysis.study.forks import Fork
from netcore.avatars import Avatar
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.games.needs import Seat
from tui.games.catalog import presenter_for
from tui.language import _, pgettext, sentences
from tui.present import review_words as words
from tui.present.board import BoardShown
from tui.present.data import Line, Notice, Placement, Presentation, Tone
from tui.present.game import Position
from tui.present.keys import HELP_KEYS, back_keys, by_key
from tui.present.presenter import ActionList, Close, Presenter, Request
from tui.present.question import AnswerOption, Question, statement
from tui.present.review_text import review_lines
from tui.present.review_words import ReviewSource, percent
from tui.present.text import TextPresenter, TextShown, key_help

PAGE = 10  # choices that Page Up and Page Down pass over
# A grade's sign, as in chess, and its tone. A choice that could not be judged has no grade.
SIGNS = {
    None: ("", Tone.QUIET),
    Grade.GOOD: ("", Tone.GOOD),
    Grade.INACCURACY: ("?!", Tone.NOTABLE),
    Grade.MISTAKE: ("?", Tone.BAD),
    Grade.BLUNDER: ("??", Tone.BAD),
}


@dataclass(frozen=True, slots=True)
class TryAgain(Request):
    """Play on from this choice, against bots."""

    fork: Fork
    names: Sequence[str]
    avatars: Sequence[Avatar]


@dataclass(frozen=True, slots=True)
class ChoiceShown:
    """One choice in the list."""

    chance: str  # of winning, before it
    loss: float
    sign: str
    grade: Line
    played: str  # empty if it is not judged
    question: str  # empty if `played` says enough


@dataclass(frozen=True, slots=True)
class CurveShown:
    """A seat's chance of winning at each choice, and then at the end if there was one."""

    name: str
    avatar: Avatar
    chances: tuple[float, ...]
    own: bool  # it is the seat whose choices are judged


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewShown(Presentation):
    """A review as far as it has come. The action "choice" goes to one by its number, from 1."""

    summary: tuple[Line, ...]
    curves: tuple[CurveShown, ...]
    turning_points: tuple[int, ...]  # these and `chosen` are indexes into `choices`
    heading: str  # of the list
    choices: tuple[ChoiceShown, ...]
    chosen: int
    reason: tuple[Line, ...]  # on the chosen one
    question: str  # for a front end with no list, once it has read the review out
    answers: tuple[str, ...]  # ids of actions, each to be listed by its `about`


@dataclass(frozen=True, slots=True, kw_only=True)
class ChoiceTableShown(Presentation):
    """The table as the player saw it at one choice, and the judgement of that choice."""

    board: BoardShown
    judgement: Notice
    in_brief: Notice  # the same without its reason, for where that would cover the board


class ReviewPresenter(Presenter[ReviewShown]):
    """Presents one seat's review. It closes with the seat to review next, if any."""

    def __init__(self, review: ReviewSource, crash_note: Callable[[BaseException], str]) -> None:
        self.review, self._crash_note = review, crash_note
        self.chosen = 0
        self.choices: tuple[ChoiceShown, ...] = ()
        self._moved = False
        self._reasons: dict[int, str] = {}
        self.refresh()

    @property
    def is_over(self) -> bool:
        """Nothing more will be judged."""
        return self.timeline.finished or self._failure is not None

    def refresh(self) -> None:
        """Take in new judgements. With the last, go to the worst choice, unless one is chosen."""
        review = self.review
        self._failure, self.timeline = review.failure, review.timeline()
        timeline = self.timeline
        self.choices += tuple(map(self._row, range(len(self.choices), len(timeline.judgements))))
        self._missing = words.what_is_missing(review) if timeline.finished else []
        self._curves = tuple(
            CurveShown(name, avatar, tuple(p[seat] for p in timeline.points), seat == review.seat)
            for seat, (name, avatar) in enumerate(zip(review.names, review.avatars, strict=True))
        )
        self._turning_points = timeline.turning_points
        self._summary = self._sum_up()
        if timeline.finished and self.choices and not self._moved:
            self.chosen = max(range(len(self.choices)), key=lambda at: self.choices[at].loss)

    def warning(self) -> Question | None:
        """Say why a review that is over does not cover the whole game, if it does not."""
        if self._failure:
            return statement(_("Review"), words.on_a_failure(self._crash_note(self._failure)))
        return statement(_("About this log"), sentences(*self._missing)) if self._missing else None

    def build(self, actions: ActionList) -> ReviewShown:
        wait = None if self.choices else _("No choice has been judged.")
        self.offer_moving(actions, ("up", "left"), ("down", "right"))
        actions.add(
            "choice",
            _("go to a choice"),
            lambda: self._go_to_number(actions.values.get("text", "")),
            refusal=wait,
            placement=Placement.BODY,
            asks=_("From which choice? Type its number, from 1 to {last}.", last=len(self.choices)),
            lasting=True,
        )
        keys, about = ("enter", _table_key()), _("See the table as you saw it then")
        label = pgettext("in the review: see the table", "table")
        actions.add("table", label, self._show_table, *keys, refusal=wait, about=about)
        self.offer_trying_again(actions)
        actions.add(
            "all",
            _("read it all"),
            self._in_full,
            refusal=None if self.timeline.finished else _("The review is not finished."),
            placement=Placement.MORE,
            about=_("Hear every choice"),
            lasting=True,
        )
        key, about = pgettext("key on review: another player", "v"), _("Review another player")
        label = pgettext("in the review: another player", "player")
        actions.add("seat", label, self._ask_for_a_seat, key, about=about, lasting=True)
        self.offer_help_and_back(actions)
        return ReviewShown(
            title=self.title,
            status=(self._status(),),
            step=self.step,
            summary=self._summary,
            curves=self._curves,
            turning_points=tuple(swing.at for swing in self._turning_points),
            heading=_("Choices"),
            choices=self.choices,
            chosen=self.chosen,
            reason=tuple(self._on_the_chosen()) if self.choices else (),
            question=_("What next?"),
            answers=("practise", "all", "seat", "back"),
        )

    # What the table at a choice shares with the list

    @property
    def title(self) -> str:
        return _("Review · {name}", name=self.review.names[self.review.seat])

    @property
    def step(self) -> str:
        return f"{self.review.seat}:{self.chosen}"

    def reason(self) -> str:
        """Return the reason for the chosen choice's grade."""
        if (at := self.chosen) not in self._reasons:
            view, judgement = self.review.forks[at].view(), self.timeline.judgements[at]
            self._reasons[at] = words.on_a_choice(view, self.review.names, judgement)
        return self._reasons[at]

    def offer_moving(self, actions: ActionList, back: tuple[str, ...], on: tuple[str, ...]) -> None:
        """Offer the ways through the choices. The keys are for a single step."""
        add, at = partial(actions.add, lasting=True), self.chosen
        step = partial(add, about=_("Go to the choice before or after"))
        step("previous", _("choose"), partial(self._go, at - 1), *back)
        step("next", _("choose"), partial(self._go, at + 1), *on)
        jump = partial(add, about=_("Go to the mistake or turning point before or after"))
        key, effect = pgettext("key on review: previous mistake", "p"), partial(self._jump, -1)
        jump("previous_mistake", _("previous mistake"), effect, key, placement=Placement.MORE)
        key, effect = pgettext("key on review: next mistake", "n"), partial(self._jump, 1)
        jump("next_mistake", _("next mistake"), effect, key)
        for id, label, to, key in (
            ("first", _("first choice"), 0, "home"),
            ("last", _("last choice"), len(self.choices), "end"),
            ("earlier", _("earlier choices"), at - PAGE, "pageup"),
            ("later", _("later choices"), at + PAGE, "pagedown"),
        ):
            add(id, label, partial(self._go, to), key, placement=Placement.BODY)

    def offer_trying_again(self, actions: ActionList) -> None:
        refusal = None
        if not self.choices:
            refusal = _("No choice has been judged.")
        elif self.review.forks[self.chosen].seat is None:
            refusal = _("The log does not show your cards here, so there is no hand to play.")
        key, about = (
            pgettext("key on review: try again", "r"),
            _("Try again from a choice, against bots"),
        )
        actions.add("practise", _("try again"), self._try_again, key, refusal=refusal, about=about)

    def offer_help_and_back(self, actions: ActionList, *more_back_keys: str) -> None:
        actions.add("help", _("help"), partial(self._help, actions), *HELP_KEYS, lasting=True)
        keys = (*back_keys(), *more_back_keys)
        actions.add("back", _("back"), Close, *keys, about=_("Go back"), lasting=True)

    # Its words

    def _row(self, at: int) -> ChoiceShown:
        view, names = self.review.forks[at].view(), self.review.names
        judgement = self.timeline.judgements[at]
        move = judgement.played
        grade = judgement.grade if move else None
        sign, tone = SIGNS[grade]
        return ChoiceShown(
            chance=percent(judgement.chances[self.review.seat]),
            loss=judgement.loss,
            sign=sign,
            grade=Line(words.grade_word(grade), tone),
            played=words.label_at(view, names, move) if move else "",
            question="" if move and move.cards else words.question_at(view, names),
        )

    def _sum_up(self) -> tuple[Line, ...]:
        timeline = self.timeline
        if not (timeline.points or self.is_over):
            return (Line(_("Looking back over the game…"), Tone.QUIET),)
        lines = (
            Line(
                words.on_the_choices(timeline, in_part=words.is_in_part(self.review)), Tone.STRONG
            ),
            Line(words.on_luck(timeline)),
            Line(words.on_points() if timeline.decisions else "", Tone.QUIET),
        )
        return tuple(line for line in lines if line.text)

    def _status(self) -> Line:
        if self._failure:
            return Line(_("! stopped by a fault"), Tone.BAD)
        if not self.timeline.finished:
            return Line(_("looking… {number} so far", number=len(self.choices)), Tone.QUIET)
        if self._missing:
            return Line(_("! not all of it"), Tone.BAD)
        return Line(_("✓ all done"), Tone.GOOD)

    def _on_the_chosen(self) -> Iterator[Line]:
        judgement = self.timeline.judgements[self.chosen]
        yield Line(self.reason(), Tone.STRONG if judgement.loss else Tone.PLAIN)
        if judgement.grade is not Grade.GOOD:
            yield Line(words.on_a_grade(judgement.grade), Tone.QUIET)
        for number, swing in enumerate(self._turning_points, 1):
            if swing.at == self.chosen:
                title = _("Turning point {number}.", number=number)
                yield Line(sentences(title, words.on_a_swing(self.review, swing)), Tone.NOTABLE)

    # Its actions

    def _go(self, at: int) -> None:
        if self.choices:
            self.chosen, self._moved = min(max(at, 0), len(self.choices) - 1), True

    def _go_to_number(self, text: str) -> None:
        numbers = {str(at + 1): at for at in range(len(self.choices))}
        if (at := numbers.get(text.strip())) is None:
            raise Problem(
                _("No choice has that number. They go from 1 to {last}.", last=len(numbers))
            )
        self._go(at)

    def _jump(self, direction: int) -> None:
        stops = {at for at, choice in enumerate(self.choices) if choice.sign}
        stops |= {swing.at for swing in self._turning_points}
        ahead = (at - self.chosen for at in stops)
        self._go(self.chosen + min((d for d in ahead if d * direction > 0), key=abs, default=0))

    def _show_table(self) -> "ChoiceTablePresenter":
        self._moved = True
        return ChoiceTablePresenter(self)

    def _try_again(self) -> TryAgain:
        self._moved = True
        return TryAgain(self.review.forks[self.chosen], self.review.names, self.review.avatars)

    def _in_full(self) -> TextPresenter:
        lines = tuple(map(Line, review_lines(self.review, every_choice=True)))
        return TextPresenter(TextShown(title=self.title, lines=lines))

    def _ask_for_a_seat(self) -> Question:
        def change_to(seat: Seat) -> Close | None:
            return None if seat == self.review.seat else Close(seat)

        answers = (
            AnswerOption(f"seat:{seat}", name, partial(change_to, seat), str(seat + 1))
            for seat, name in enumerate(self.review.names)
        )
        return Question(_("Review"), _("Whose choices?"), answers)

    def _help(self, actions: ActionList) -> TextPresenter:
        lines = (
            *(Line(note, Tone.BAD) for note in self._missing),
            Line(_("The graph shows each player's chance of winning, as the game went on.")),
            Line(_("The numbers under it are turning points, where your chance changed most.")),
            Line(_("A choice is judged on what you could know then.")),
            Line(_("Luck is all the rest: the cards, and what the others did.")),
            Line(""),
            Line(words.on_points()),
            *(Line(f"{SIGNS[g][0]:2} {words.on_a_grade(g)}", SIGNS[g][1]) for g in Grade),
        )
        keys = key_help(actions.by_id.values())
        return TextPresenter(TextShown(title=_("Review"), lines=lines, keys=keys))


class ChoiceTablePresenter(Presenter[ChoiceTableShown]):
    """Presents the table at a review's chosen choice, and moves through the same list."""

    def __init__(self, review: ReviewPresenter) -> None:
        self._list = review
        self._at, position = review.chosen, self._position()
        self.game = presenter_for(type(position.view.game))(position, lambda _move: None, by_key)

    def _position(self) -> Position[Game]:
        review = self._list.review
        view = review.forks[self._list.chosen].view()
        return Position(view, tuple(review.names), avatars=tuple(review.avatars))

    def build(self, actions: ActionList) -> ChoiceTableShown:
        review = self._list
        if self._at != review.chosen:  # the list holds the choice, and the game follows it
            self._at = review.chosen
            self.game.show(self._position())
        review.offer_moving(actions, ("left", "up"), ("right", "down"))
        review.offer_trying_again(actions)
        review.offer_help_and_back(actions, "enter", _table_key())
        choice, number = review.choices[review.chosen], review.chosen + 1
        if review.timeline.finished:
            place = _("choice {number} of {last}", number=number, last=len(review.choices))
        else:
            place = _("choice {number}", number=number)
        played = (Line(choice.played, Tone.STRONG),) if choice.played else ()
        title = f"{choice.sign} {choice.grade.text}".strip()
        judgement, names = review.timeline.judgements[review.chosen], review.review.names
        why = _("{press} to read why.", press=by_key(actions.by_id["back"]))
        brief = Line(words.on_the_better_move(self.game.view, names, judgement))
        return ChoiceTableShown(
            title=review.title,
            status=(Line(place, Tone.QUIET), Line(_("{chance} to win", chance=choice.chance))),
            step=review.step,
            board=self.game.build(ActionList()),
            judgement=Notice(title, (*played, Line(review.reason())), choice.grade.tone),
            in_brief=Notice(title, (*played, brief, Line(why, Tone.QUIET)), choice.grade.tone),
        )


def _table_key() -> str:
    return pgettext("key on review: the table", "b")
