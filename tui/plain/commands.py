"""Sends typed commands to the presenter that offers them, and says what comes of them."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple

from netcore.client.scenes import RoomScene, TableScene, Waiting, is_playing
from netcore.errors import Problem
from tui.games.catalog import presenter_for
from tui.language import _, sentences
from tui.lifecycle import Lifecycle
from tui.plain.console import Console
from tui.plain.past_games import serve_log_request
from tui.plain.prompts import rules_lines
from tui.plain.room_conversation import RoomConversation
from tui.plain.scene_news import SceneNews
from tui.plain.vocabulary import argument_in, command_help, command_in, word_for
from tui.present.leaving import LeaveSession
from tui.present.log_actions import PastGameRequest
from tui.present.presenter import Inform, Presenter, Sequel
from tui.present.question import Question
from tui.present.table.details import details_of
from tui.present.table.leaving import Quit
from tui.present.waiting import waiting_in_words


class LeaveRequest(Exception):
    """Raised by a command to end the conversation, because the player has asked to leave."""

    def __init__(self, how: LeaveSession) -> None:
        self.how = how


class _Warned(NamedTuple):
    """A command that waits to be typed a second time."""

    line: str
    about: object  # the presenter that asked, or in a room, the words that it asked in
    question: Question | None = None  # as it was put then

    def repeats(self, before: "_Warned") -> bool:
        return self.line == before.line and self.about == before.about


class Commands:
    """Carries out typed commands. One that asks first has to be typed twice, except by a script."""

    def __init__(
        self,
        console: Console,
        say: Callable[..., None],
        lifecycle: Lifecycle,
        news: SceneNews,
        room: RoomConversation,
    ) -> None:
        self._console, self._say, self._lifecycle = console, say, lifecycle
        self._news, self._room = news, room
        self._warned: _Warned | None = None

    def cancel_confirmation(self) -> None:
        """Forget the command that was waiting to be typed a second time."""
        self._warned = None

    async def execute(self, text: str) -> None:
        """Carry out a command. Raises Problem if it cannot be done just now."""
        command, argument = command_in(text), argument_in(text)
        assert command
        line, warned = f"{command} {argument}", self._warned
        self._warned = None
        if (lines := self._reading(command)) is not None:
            self._say(*lines)
        elif presenter := self._presenter_of(command):
            sequel = presenter.act(presenter.present().step, command, {"text": argument})
            if isinstance(sequel, Question) and command == "taunt":
                sequel = self._taunt(sequel, argument)
            elif isinstance(sequel, Question):
                sequel = self._confirm(command, _Warned(line, presenter, sequel), warned)
            await self._follow(sequel)
            if command == "hint" and (table := self._news.table) and table.presenter.hint:
                self._say(_("Hint: {hint}", hint=table.presenter.hint))
        else:

            def is_sure(warning: str) -> bool:
                return self._is_sure(_Warned(line, warning), warned, warning)

            if await self._room.execute(command, argument, is_sure):
                raise LeaveRequest(LeaveSession(for_good=True))

    def _presenters(self) -> list[Presenter[Any]]:
        table = self._news.table.presenter if self._news.table else None
        return [each for each in (table and table.result, table, self._news.anywhere) if each]

    def _presenter_of(self, command: str) -> Presenter[Any] | None:
        if command == "say":  # unlike a table's, this one is for games against bots too
            return self._news.anywhere
        return next((each for each in self._presenters() if each.present().action(command)), None)

    def _reading(self, command: str) -> Iterable[str] | None:
        """Return the answer to a command that changes nothing, unless the room has to give it."""
        scene, table = self._news.anywhere.scene, self._news.table
        match command, scene:
            case "help", _:
                return self._help()
            case "look" | "who" | "rules", Waiting():
                return [waiting_in_words(scene)]
            case "rules", RoomScene() | TableScene():
                return rules_lines(scene.terms.game)
            case "look", _ if table:
                return table.overview()
            case "who", _ if table:
                return details_of(table.presenter.scene)
            case "count", _ if table:
                game = table.presenter.game
                return game.count(game.view, game.voice)
        return None

    def _help(self) -> list[str]:
        scene, table = self._news.anywhere.scene, self._news.table
        tip = presenter_for(scene.rules).tip() if isinstance(scene, RoomScene) else ""
        actions = [action for each in self._presenters() for action in each.present().actions]
        return [
            sentences(
                _("Type a choice's number, then Enter."),
                table.presenter.game.tip() if table else tip,
            ),
            *command_help(actions, "look", "who", "rules", "help", *["count"] * bool(table)),
            *self._room.help(),
            *filter(None, [self._lifecycle.banner]),
        ]

    def _taunt(self, taunts: Question, number: str) -> Sequel:
        shown = taunts.present()
        numbered = {str(n): action for n, action in enumerate(shown.actions, 1)}
        if chosen := numbered.get(number):
            return taunts.act(shown.step, chosen.id)
        self._say(*(f"{word_for('taunt')} {n}: {each.label}" for n, each in numbered.items()))
        if number:
            raise Problem(_("No taunt has that number."))
        return None

    def _confirm(self, command: str, asked: _Warned, before: _Warned | None) -> Sequel:
        """Give the question's answer that has the command's id, once the player is sure of it."""
        assert asked.question
        scene, text = self._news.anywhere.scene, asked.question.present().text
        word = word_for(command)
        again = _("Type {command} again if you are sure.", command=word)
        loses_seat = isinstance(scene, TableScene) and scene.silent_opponent is None
        if command == "leave" and is_playing(scene) and loses_seat:
            again = _(
                "Type {command} again to give up your seat, or press Ctrl+C to keep it.",
                command=word,
            )
        if text and not self._is_sure(asked, before, sentences(text, again)):
            return None
        question = before.question if before and asked.repeats(before) else None
        return (question or asked.question).act("", command)

    def _is_sure(self, asked: _Warned, before: _Warned | None, warning: str) -> bool:
        """Return whether the command has come twice. If it has not, warn, and wait for that."""
        if self._console.scripted or (before and asked.repeats(before)):
            return True
        self._warned = asked
        self._say(warning)
        return False

    async def _follow(self, sequel: Sequel) -> None:
        lifecycle, scene = self._lifecycle, self._news.anywhere.scene
        match sequel:
            case Inform(text):
                self._say(text)
            case LeaveSession():
                raise LeaveRequest(sequel)
            case Quit():
                raise LeaveRequest(LeaveSession())
            case PastGameRequest():
                solo = isinstance(scene, TableScene) and scene.solo
                await serve_log_request(
                    self._console, lifecycle.home, sequel, guest=lifecycle.guest, interactive=solo
                )
            case Awaitable():
                await self._follow(await sequel)
