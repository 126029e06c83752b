"""The review of a game: a graph of the chances, every choice judged, and the board at each."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from textual.widget import Widget

from netcore.analysis.review.judge import Grade
from netcore.analysis.review.timeline import Timeline
from netcore.analysis.study.review import Review
from netcore.analysis.study.worker_pool import MAX_WORKERS
from tui import review_words
from tui.app.screens.dialogs import Question
from tui.app.screens.page import Page, key
from tui.app.screens.practice import PracticeScreen
from tui.app.shell import Shell
from tui.app.widgets.columns import Columns
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Run, fit
from tui.drawing.chances import MARKS, draw_chances
from tui.drawing.faces import ink_of
from tui.drawing.notes import draw_notes, wrapped
from tui.games.board import Snapshot
from tui.games.catalog import board_for

TICK = 0.1  # seconds between looks at the review, which fills in by itself
STORY_EVENTS = 100  # more than any window shows

KEYS = f"""\
↑ ↓      the choice before or after
P N      the previous or next fault or turning point
Enter    the table as you saw it then
T        try again from there, against bots
V        review another seat

?! inaccuracy, ? mistake, ?? blunder; 1 2 3 are turning points.
{review_words.POINTS} A choice is judged on what you could know then. \
Luck is all the rest: the cards, and what the others did."""


async def show_review(app: Shell, path: Path, seat: int | None = None) -> None:
    """Show the review of a log. Raise Problem if it cannot be reviewed."""
    workers = 1 if app.guest else MAX_WORKERS  # a guest is on someone else's machine
    while True:
        with await asyncio.to_thread(Review, app.home, path, seat, workers) as review:
            if (seat := await app.push_screen_wait(ReviewScreen(review))) is None:
                return


class _ReviewPage(Page[int | None]):
    """The keys that the review's two screens share. Its result is the next seat to review."""

    def __init__(self, review: Review, choices: Columns) -> None:
        super().__init__()
        self.review, self.choices = review, choices
        self.heading = f"Review · {review.names[review.seat]}"
        self.timeline: Timeline = review.timeline()

    def on_mount(self) -> None:
        self._ticks = self.set_interval(TICK, self._poll)

    def _poll(self) -> None:
        failure, self.timeline = self.review.failure, self.review.timeline()
        self.choices.row_count = len(self.timeline.judgements)
        self.redraw()
        if failure or self.timeline.finished:
            self._ticks.stop()
            self.when_over(failure)

    def when_over(self, failure: BaseException | None) -> None:
        """Act on the end of the judging, which a `failure` may have cut short."""

    def status(self) -> list[Run]:
        if self.review.failure:
            return [("! stopped by a fault", "bold bad")]
        if not self.timeline.finished:
            return [(f"judging… {len(self.timeline.judgements)} so far", "muted")]
        if review_words.what_is_missing(self.review):
            return [("! not all of it", "bold bad")]
        return [("✓ verified", "good")]

    def allows(self, action: str) -> bool:
        return bool(self.timeline.judgements) or action in ("dismiss", "help", "seat")

    def action_step(self, by: int) -> None:
        self.choices.action_move(by)
        self.redraw()

    def action_jump(self, by: int) -> None:
        faults = (at for at, j in enumerate(self.timeline.judgements) if j.grade is not Grade.GOOD)
        stops = {*faults, *(swing.at for swing in self.timeline.turning_points)}
        ahead = (at - self.choices.cursor for at in stops)
        self.action_step(min((far for far in ahead if far * by > 0), key=abs, default=0))

    def action_try_again(self) -> None:
        fork = self.review.forks[self.choices.cursor]
        if fork.seat is None:
            self.app.warn("The log does not open your cards here, so there is no hand to play.")
        else:
            self.app.push_screen(PracticeScreen(fork, self.review.names, self.review.avatars))

    def action_help(self) -> None:
        self.app.push_screen(Question("Review", KEYS, {"OK": True}))


class ReviewScreen(_ReviewPage):
    """Shows the graph of chances above the list of choices, as they are judged."""

    AUTO_FOCUS = "#choices"
    BINDINGS: ClassVar = [
        key("left", "step(-1)"),
        key("right", "step(1)", "choose", "↑ ↓"),
        key("p", "jump(-1)"),
        key("n", "jump(1)", "faults", "P N"),
        key("b", "board", "board", "Enter"),
        key("t", "try_again", "try again"),
        key("v", "seat", "seat"),
        key("question_mark,f1", "help", "help", "?"),
        key("q,escape", "dismiss", "back"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__(review, Columns("Choices", (4, 4, 13), self._cells, id="choices"))
        self._moved = False

    def body(self) -> Iterable[Widget]:
        yield Picture(self._draw_graph, id="graph")
        yield self.choices
        yield Picture(self._draw_reason, id="reason")

    def when_over(self, failure: BaseException | None) -> None:
        answer = {"OK, show what there is": True}
        if failure:
            note = review_words.on_a_failure(failure, self.app.home, for_guest=bool(self.app.guest))
            self.app.push_screen(Question("Review", note, answer))
            return
        losses = [each.loss for each in self.timeline.judgements]
        if losses and not self._moved:
            self.action_step(losses.index(max(losses)))
        if (missing := review_words.what_is_missing(self.review)) and self.is_active:
            self.app.push_screen(Question("About this log", " ".join(missing), answer))

    def _draw_graph(self, canvas: Canvas) -> None:
        area, timeline, review = canvas.region.shrink((0, 1, 0, 1)), self.timeline, self.review
        if not (timeline.points or timeline.finished or review.failure):
            canvas.centre(area, area.height // 2, "Looking back over the game…", "muted")
            return
        verdict = review_words.on_the_choices(timeline, in_part=review_words.is_in_part(review))
        canvas.write(area.x, 0, verdict, "bold")
        canvas.write(area.x, 1, fit(review_words.on_luck(timeline), area.width))
        if timeline.decisions:
            canvas.write(area.x, 2, review_words.POINTS, "muted")
        if timeline.points:
            graph = area.shrink((3, 0, 0, 0))
            players = list(zip(review.names, map(ink_of, review.avatars), strict=True))
            draw_chances(canvas, graph, players, review.seat, timeline, self.choices.cursor)

    def _cells(self, row: int) -> list[Run]:
        judgement, fork = self.timeline.judgements[row], self.review.forks[row]
        mark, ink = MARKS[judgement.grade]
        grade = (f"{mark:2} {judgement.grade}", ink)
        if not judgement.played:
            grade = ("not judged", "muted")
        told = [judgement.played]
        if not (fork.move and fork.move.cards):
            told.append(review_words.question(self.review, fork))
        chance = f"{judgement.chances[self.review.seat]:4.0%}"
        summary = " · ".join(filter(None, told))
        return [(f"{row + 1:4}", "muted"), (chance, ""), grade, (summary, "")]

    def _draw_reason(self, canvas: Canvas) -> None:
        if not self.timeline.judgements:
            return
        at, area = self.choices.cursor, canvas.region.shrink((0, 1, 0, 1))
        judgement = self.timeline.judgements[at]
        ink = "bold" if judgement.loss > 0 else ""
        rows = canvas.paragraph(area, review_words.on_a_choice(judgement), ink)
        for number, swing in enumerate(self.timeline.turning_points, 1):
            if swing.at == at:
                text = f"Turning point {number}: {review_words.on_a_swing(self.review, swing)}"
                canvas.paragraph(area.shrink((rows, 0, 0, 0)), text, "magic")

    def on_columns_moved(self) -> None:
        self._moved = True
        self.redraw()

    def on_columns_chosen(self) -> None:
        self.action_board()

    def action_board(self) -> None:
        if self.is_active:
            self._moved = True
            self.app.push_screen(ChoiceScreen(self.review, self.choices))

    def action_seat(self) -> None:
        self.start(self._ask_for_a_seat)

    async def _ask_for_a_seat(self) -> None:
        seats = {f"{seat + 1}  {name}": seat for seat, name in enumerate(self.review.names)}
        seat = await self.app.push_screen_wait(Question("Review", "Whose choices?", seats))
        if seat not in (None, self.review.seat):
            self.dismiss(seat)


class ChoiceScreen(_ReviewPage):
    """Shows the board as it was at one choice, with the judgement beside it."""

    BINDINGS: ClassVar = [
        key("left,up", "step(-1)"),
        key("right,down", "step(1)", "choose", "← →"),
        key("p", "jump(-1)"),
        key("n", "jump(1)", "faults", "P N"),
        key("t", "try_again", "try again"),
        key("question_mark,f1", "help", "help", "?"),
        key("q,escape,enter,b", "dismiss", "back"),
    ]

    def status(self) -> list[Run]:
        at, judgements = self.choices.cursor, self.timeline.judgements
        chance = judgements[at].chances[self.review.seat]
        place = f"choice {at + 1} of {len(judgements)}"
        if not self.timeline.finished:
            place = f"choice {at + 1}, review not finished"
        return [(f"{place}   ", "muted"), (f"{chance:.0%} to win", "")]

    def draw_body(self, canvas: Canvas) -> None:
        at, names = self.choices.cursor, self.review.names
        view, judgement = self.review.forks[at].view(), self.timeline.judgements[at]
        board = board_for(type(view.game))(Snapshot(view, names, avatars=self.review.avatars))
        side = board.draw(canvas)
        mark, ink = MARKS[judgement.grade]
        played = [(line, "bold") for line, _ in wrapped(side.width - 2, judgement.played)]
        title = f"{mark} {judgement.grade.capitalize()}".strip() if played else "Not judged"
        note = (title, played + wrapped(side.width - 2, review_words.on_a_choice(judgement)), ink)
        story = board.story()
        story.tell(view.history[-STORY_EVENTS:], view, names)
        story.draw(canvas, draw_notes(canvas, side, [note]))
