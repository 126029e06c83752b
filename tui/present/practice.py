"""Trying again from a choice in a review, against bots."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from netcore.analysis.study.forks import Fork
from netcore.analysis.study.practice import Practice
from netcore.avatars import Avatar
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.ports.workers import Workers
from tui.games.catalog import presenter_for
from tui.language import _, pgettext
from tui.present.data import Action, Line, Notice, Placement, Tone
from tui.present.game import Position
from tui.present.hint import hint_in_words
from tui.present.local_table import (
    OTHERS_MOVE,
    LocalTablePresenter,
    LocalTableShown,
    local_position,
)
from tui.present.presenter import ActionList, How, Sequel
from tui.present.titles import level_word, title_of

PAUSE, BIG_PAUSE = 0.8, 2.0  # seconds before the bots go on
HINT, REDEAL = "hint", "redeal"  # ids of actions


def about_practice() -> str:
    return _(
        "Practice: the cards that you could not see are dealt afresh. This game does not count."
    )


class PracticePresenter(LocalTablePresenter):
    """Plays on from one choice of a past game, with no log and no score."""

    def __init__(
        self,
        fork: Fork,
        names: Sequence[str],
        avatars: Sequence[Avatar],
        level: str,
        how: How,
        workers: Workers,
    ) -> None:
        self._fork, self._names, self._avatars, self._level = fork, names, avatars, level
        self._how, self._workers = how, workers
        self._step = 0
        self._deal()

    def build(self, actions: ActionList) -> LocalTableShown:
        board, game = self.game.build(actions), self.game.game
        if self._pause is not None:
            actions.add(OTHERS_MOVE, "", self._play, placement=Placement.BODY)
        if not game.outcome:
            actions.add(
                HINT,
                pgettext("in the bar of keys", "hint"),
                self._ask_for_hint,
                pgettext("key on table: hint", "h"),
                refusal=None if self.game.topic else _("A hint is for when it is your move."),
                about=_("Get a hint and its reason."),
            )
        actions.add(
            REDEAL,
            _("new deal"),
            self._deal,
            pgettext("key on practice: new deal", "n"),
            about=_("Try the same choice again, with the hidden cards dealt afresh."),
            lasting=True,
        )
        self.offer_pages(actions, [Line(about_practice())])
        return LocalTableShown(
            title=_("{game} · practice", game=title_of(game.key, game.variant)),
            status=(Line(_("Bots: {level}", level=level_word(self._level)), Tone.QUIET),),
            step=str(self._step),
            board=board,
            notices=self._notices(actions.by_id),
            pause=self._pause,
        )

    def _notices(self, offered: dict[str, Action]) -> tuple[Notice, ...]:
        if self.game.game.outcome:
            again = _("{press} to try again.", press=self._how(offered[REDEAL]))
            back = _("{press} for the review.", press=self._how(offered["leave"]))
            return (Notice(_("Game over"), (Line(again), Line(back)), Tone.NOTABLE),)
        return (Notice(_("Hint"), (Line(self._hint),), Tone.GOOD),) if self._hint else ()

    def _deal(self) -> None:
        self.practice = Practice(self._fork, self._names, self._level, Random())
        position = self._next_position(may_choose=True)
        self.game = presenter_for(type(position.view.game))(position, self._play, self._how)
        self.game.add_to_story(Line(about_practice(), Tone.GOOD))

    def _next_position(self, *, may_choose: bool) -> Position[Any]:
        """Begin a new step, which has no hint yet and nothing to wait for."""
        self._step += 1
        self._hint = ""
        self._pause: float | None = None
        step = self._step if may_choose else None
        return local_position(self.practice.view(), self._names, step, self._avatars)

    def _play(self, move: Move | None = None) -> Sequel:
        """Answer one prompt: the bots do, and the player if they have made a move."""
        self.game.show(self._next_position(may_choose=False))
        return self._play_on(self._step, partial(self.practice.go_on, move))

    async def _play_on(self, step: int, go_on: Callable[[], None]) -> None:
        await self._workers.run(go_on)
        if step == self._step:  # or else there has been a new deal
            fresh = self.game.show(self._next_position(may_choose=True))
            if not (self.game.topic or self.game.game.outcome):
                self._pause = BIG_PAUSE if any(event.highlight for event in fresh) else PAUSE

    def _ask_for_hint(self) -> Sequel:
        self._hint = _("Thinking…")
        return self._fetch_hint(self._step, self.game.view)

    async def _fetch_hint(self, step: int, view: View[Game]) -> None:
        advice = await self._workers.run_in_pieces(self.practice.hint(view))
        if step == self._step:
            self._hint = hint_in_words(advice, view, self._names)
            self.game.suggest(advice.move)
