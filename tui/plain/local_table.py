"""The games that need no session, in line mode: practice from a review, and a guided game."""

from collections.abc import Awaitable, Sequence

from netcore.analysis.study.forks import Fork
from netcore.analysis.study.lesson import Lesson
from netcore.errors import Problem
from tui.language import _, say
from tui.plain.asking import MAX_BAD_LINES, Back, split_answers
from tui.plain.console import Console
from tui.plain.prompts import for_board, rules_lines
from tui.plain.vocabulary import by_command, command_in, word_for
from tui.present.lesson import LessonPresenter
from tui.present.local_table import GO_ON, OTHERS_MOVE, LocalTablePresenter
from tui.present.practice import HINT, PracticePresenter, about_practice
from tui.present.presenter import Sequel
from tui.present.story import in_full
from tui.present.titles import title_of
from tui.wiring import new_workers


async def try_again(console: Console, fork: Fork, names: Sequence[str], level: str) -> None:
    """Play on against bots from one choice of a review. Raises Back if the player leaves."""
    presenter = PracticePresenter(fork, names, (), level, by_command, new_workers())
    help_ = _(
        "Type a choice's number; or {hint}, {look}, {count}, or {leave} to go back to the review.",
        **{command: word_for(command) for command in (HINT, "look", "count", "leave")},
    )
    game, table = presenter.game, _TypedTable(console, presenter, help_)
    console.say("", about_practice(), help_)
    table.describe()
    if (question := game.question(game.game, game.voice)) not in presenter.present().board.question:
        console.say(question)  # a short prompt leans on what was said just before it
    await table.play()


async def learn(console: Console, lesson: Lesson) -> None:
    """Lead the player through a lesson. Raises Back if they leave before the end."""
    presenter = LessonPresenter(lesson, by_command, by_numbers=True)
    help_ = _(
        "Type a choice's number; or {look}, {count}, or {leave} to go back to the menu.",
        **{command: word_for(command) for command in ("look", "count", "leave")},
    )
    table = _TypedTable(console, presenter, help_)
    console.say("", _("A guided game of {game}.", game=title_of(presenter.game.game.key)), help_)
    table.describe()
    await table.play()


class _TypedTable:
    """Reads out a local table, and sends it the actions that are typed."""

    def __init__(self, console: Console, presenter: LocalTablePresenter, help_: str) -> None:
        self._console, self._presenter, self._help = console, presenter, help_
        self._game = presenter.game
        self._told = len(self._game.view.history)
        self._described: Sequence[str] = ()

    def describe(self) -> None:
        """Say what has changed on the table since it was last described."""
        table = self._presenter.present().board.description
        self._console.say(*(line for line in table if line not in self._described))
        self._described = table

    async def play(self) -> None:
        """Go on until nothing more is asked."""
        game = self._game
        while True:
            lines = (in_full(event, game.voice) for event in game.view.history[self._told :])
            self._console.say(*(line.text for line in lines if line))
            self._told, shown = len(game.view.history), self._presenter.present()
            if shown.pause is not None:
                await self._act(OTHERS_MOVE)
                continue
            if not (shown.coach or game.topic):
                return
            if game.topic and game.describes(game.topic):
                self.describe()
            if shown.coach:
                progress, remark = shown.status[0].text, shown.coach.lines[0].text
                self._console.say(
                    "", _("Coach, {progress}: {remark}", progress=progress, remark=remark)
                )
            await self._ask(shown.step)

    async def _ask(self, step: str) -> None:
        """Ask until the step is over."""
        for _try in range(MAX_BAD_LINES):
            shown = self._presenter.present()
            if shown.step != step:
                return
            if shown.board.question:
                self._console.say(*for_board(shown, shown.board).lines())
            if shown.instruction and not shown.offers("again"):  # it counts from the first question
                self._console.say(shown.instruction)
            text = (await self._console.read()).text
            try:
                await self._obey(text, step)
            except Problem as problem:
                self._console.say(say(problem))
        raise Back

    async def _obey(self, text: str, step: str) -> None:
        game, shown = self._game, self._presenter.present()
        match command_in(text):
            case "leave":
                raise Back
            case "look":
                self._console.say(*shown.board.description)
            case "count":
                self._console.say(*game.count(game.view, game.voice))
            case "rules":
                self._console.say(*rules_lines(game.game.key))
            case "hint" if shown.offers(HINT):
                await self._act(HINT)
                (hint,) = self._presenter.present().notices
                self._console.say(f"{hint.title}: {hint.lines[0].text}")
            case _ if shown.offers(GO_ON) and text == "0":
                raise Back
            case _ if shown.offers(GO_ON) and not text:
                await self._act(GO_ON)
            case _:
                for answer in split_answers(text):
                    if self._presenter.present().step == step:
                        await self._answer(answer)

    async def _answer(self, answer: str) -> None:
        shown = self._presenter.present()
        choice = for_board(shown, shown.board).find(answer)
        if id := choice.then if choice else dict(shown.board.shortcuts).get(answer.casefold()):
            await self._act(id)
        elif answer != "0":
            raise Problem(self._help)

    async def _act(self, id: str) -> None:
        sequel: Sequel = self._presenter.act(self._presenter.present().step, id)
        if isinstance(sequel, Awaitable):
            await sequel
