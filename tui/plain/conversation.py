"""One session in line mode: which question is open, and which question a line was meant for."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from netcore.client.scenes import RoomScene, Scene, TableScene, Waiting, ends_a_series, is_playing
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.tasks import until_one_ends
from tui.language import _, ngettext, pgettext, say
from tui.lifecycle import Lifecycle
from tui.plain.asking import MAX_BAD_LINES, Prompt, Reply, split_answers
from tui.plain.commands import Commands, LeaveRequest
from tui.plain.console import Console, InputLine
from tui.plain.prompts import for_board, numbered
from tui.plain.room_conversation import RoomConversation
from tui.plain.scene_news import SceneNews
from tui.plain.vocabulary import command_in, word_for
from tui.present.leaving import LeaveSession
from tui.present.presenter import TOO_LATE
from tui.present.room.narration import RoomQuestion
from tui.present.table.farewell import on_going, on_staying
from tui.present.table.news import TableNews, what_now
from tui.present.table.seat import PLAY_ON

LATE = 1.5  # seconds after a question lapses in which an answer is still taken to be for it
LAST_MOVE_TIME = 2.0  # seconds for a script's last move to play out at a table with people
SETTLING_TIME = 10.0  # seconds to stay after an ending, for those who are here and lack it
GO_BACK = "0"  # to the first question of a move
_READING = ("look", "count", "rules", "help", "replay", "review", "page", "share")
_ROOM_CHANGING = ("bot", "remove", "game", "series")
_TABLE_CHANGING = ("start", "rematch", "watch", "room", "resign", "finish")
_FOR_A_SEAT = ("pause", "away", "resign")
_DURING_PLAY = ("say", "taunt", "wait", "leave", "admit", *_FOR_A_SEAT)


class _StoredPreferences:
    """The player's settings, with each change stored at once."""

    def __init__(self, home: Home) -> None:
        self._home, self.settings = home, settings.load(home)[0]

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        settings.change(self._home, **changes)


class Conversation:
    """Prints a session's news and questions, while it reads the player's answers and commands."""

    def __init__(self, console: Console, lifecycle: Lifecycle) -> None:
        self._console, self._lifecycle, self._session = console, lifecycle, lifecycle.session
        self._preferences = _StoredPreferences(lifecycle.home)
        self._room = RoomConversation(self._say, lifecycle)
        lifecycle.on_claim = self._room.ask_about
        self._news = SceneNews(lifecycle, self._room, self._preferences, time.monotonic)
        self._commands = Commands(console, self._say, lifecycle, self._news, self._room)
        self._scene: Scene = Waiting()  # as last told
        self._changed = asyncio.Condition()
        self._bad_lines = 0
        self._question_key: Hashable = None  # changes with each new question
        self._open: Prompt[str] | None = None  # each choice is a command, or a table's action
        self._meant_after = 0.0  # an answer that came before this was for an earlier question

    async def run(self) -> None:
        """Run until the player leaves. Raises Problem if the session fails."""
        async with self._lifecycle as lifecycle:
            try:
                how = LeaveSession()
                try:
                    await until_one_ends(self._follow(), self._listen())
                except LeaveRequest as request:
                    how = request.how
                await self._leave(how)
            except asyncio.CancelledError:
                if lifecycle.interruption_note:
                    self._say("", lifecycle.interruption_note)
                raise

    async def _leave(self, how: LeaveSession) -> None:
        lifecycle, is_the_end = self._lifecycle, _is_the_end(self._scene)
        if staying := on_staying(lifecycle):
            self._say(staying)
            await lifecycle.wait_for_others()
        if is_the_end:
            await lifecycle.wait_for_others(timeout=SETTLING_TIME, linger=self._console.scripted)
        self._say(*on_going(lifecycle, how, early=not is_the_end))
        await lifecycle.leave(for_good=how.for_good, keep_seat=how.keep_seat)

    async def _follow(self) -> None:
        async for scene in self._lifecycle.scenes():
            scripted = self._console.scripted
            self._say(*self._news.lines_for(scene, scripted=scripted))
            self._scene = scene
            if scripted and _is_the_end(scene):
                return
            if scripted and isinstance(scene, TableScene) and scene.ending:
                self._act_if_offered("room")  # for the next game of its series
            self._join_as_script()
            self._ask()
            async with self._changed:
                self._changed.notify_all()

    def _join_as_script(self) -> None:
        """For a script, joining means ready. An SSH guest is known to be one only once it types."""
        if self._console.scripted:
            self._room.join_as_script()

    def _act_if_offered(self, id: str) -> bool:
        table = self._news.table
        if not (table and (shown := table.presenter.present()).offers(id)):
            return False
        table.presenter.act(shown.step, id)
        return True

    # Asking

    def _ask(self) -> None:
        """Put the question that the scene calls for, unless it has been put already."""
        scene, table, scripted = self._scene, self._news.table, self._console.scripted
        key = _table_question_key(scene) if isinstance(scene, TableScene) else self._room.question()
        if key == self._question_key:
            return
        lapsed = self._open is not None and not isinstance(self._question_key, RoomQuestion)
        self._meant_after = max(self._meant_after, time.monotonic() + LATE * lapsed)
        self._question_key, self._open = key, None
        if isinstance(key, RoomQuestion):
            if key.hosting or self._room.was_ready or not scripted:
                self._open = Prompt(key.text, tuple(Reply(*choice) for choice in key.choices))
        elif table and key and not (scripted and table.presenter.result):
            self._open = _prompt_at(table)
            self._lead_up_to_a_move(table)
        self._repeat()

    def _lead_up_to_a_move(self, table: TableNews) -> None:
        shown, among_people = table.presenter.present(), not table.presenter.scene.solo
        if not shown.dilemma:
            self._say(*table.before_the_question())
            if shown.your_turn and among_people and self._preferences.settings.bell:
                self._console.ring()

    def _repeat(self) -> None:
        if prompt := self._open:
            if table := self._news.table:
                prompt = replace(prompt, question=table.with_time_left(prompt.question))
            self._say(*prompt.lines())

    # Listening

    async def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                line = await self._console.read()
                try:
                    await self._handle_line(line)
                    self._bad_lines = 0
                except Problem as problem:
                    self._say(say(problem))
                    self._bad_lines += self._console.scripted
                    if self._bad_lines >= MAX_BAD_LINES:
                        stuck = ngettext(
                            "{count} line in a row answered nothing; check the script.",
                            "{count} lines in a row answered nothing; check the script.",
                            MAX_BAD_LINES,
                        )
                        raise Problem(stuck) from problem
        if self._console.scripted:
            await self._until(lambda: self._lifecycle.seated)
            solo = isinstance(self._scene, TableScene) and self._scene.solo
            await self._until(self._at_rest, timeout=None if solo else LAST_MOVE_TIME)

    async def _handle_line(self, line: InputLine) -> None:
        """Act on a line of input, which is a command or answers to the open question."""
        command = command_in(line.text)
        self._join_as_script()
        if not self._console.scripted and self._act_if_offered(PLAY_ON) and not command:
            return
        if self._console.scripted:
            try:
                await self._until(lambda: self._is_due(command, line.text))
            except asyncio.CancelledError:  # the session is over, so the line is the menu's
                self._console.put_back(line)
                raise
        if command:
            await self._execute(line.text)
            return
        self._commands.cancel_confirmation()
        if not self._console.scripted and line.at < self._meant_after:
            if line.text:
                self._say(say(TOO_LATE))
                self._repeat()
            return
        key, asked = self._question_key, self._open
        for answer in split_answers(line.text):
            await self._answer(answer)
        if self._question_key == key and self._open != asked:
            self._repeat()

    def _is_due(self, command: str | None, text: str) -> bool:
        """Return whether a script's line has something to act on yet, since scripts type ahead."""
        scene, key = self._scene, self._question_key
        if command in _FOR_A_SEAT and not is_playing(scene):
            return False
        if isinstance(scene, RoomScene):
            hosting = isinstance(key, RoomQuestion) and key.hosting
            if not self._room.is_due("start" if text == "1" else command):
                return False
            return bool(command or (self._open and (hosting or self._room.was_ready)))
        if self._open or not isinstance(scene, TableScene):
            return bool(self._open)
        return (
            not scene.solo if command in _DURING_PLAY else bool(command and scene.view.seat is None)
        )

    def _at_rest(self) -> bool:
        """Return whether nothing is playing out: a question is open, or there is no table."""
        return bool(self._open) or not isinstance(self._scene, TableScene)

    async def _answer(self, answer: str) -> None:
        table, prompt = self._news.table, self._open
        if not prompt:
            if answer:
                raise Problem(
                    _(
                        "There is nothing to answer just now. Type {help} for the commands.",
                        help=word_for("help"),
                    )
                )
            return
        if answer.casefold() in ("back", pgettext("command", "back")):
            answer = GO_BACK
        choice = prompt.find(answer)
        if table and not table.presenter.result and self._play(table, choice, answer):
            return
        if choice:
            await self._execute(choice.then)
        elif answer != GO_BACK:
            self._repeat()
            raise Problem(_advice(prompt))

    def _play(self, table: TableNews, choice: Reply[str] | None, answer: str) -> bool:
        """Send the table a choice, or a word of its game's. Return whether it was either."""
        shown = table.presenter.present()
        shortcuts = {} if shown.dilemma else dict(shown.board.shortcuts)
        id = choice.then if choice else shortcuts.get(answer.casefold())
        if id:
            if not shown.offers(id):
                self._repeat()  # before the refusal
            table.presenter.act(shown.step, id)
            self._open = None if shown.dilemma else _prompt_at(table)
        return id is not None

    async def _execute(self, text: str) -> None:
        command, scene = command_in(text), self._session.scene
        await self._commands.execute(text)
        if command in _READING:
            self._repeat()
        elif command in ("rematch", "room"):  # or a 1 that came just after would mean Leave
            self._open = None
        elif command == "hint" and (table := self._news.table):  # which may undo a picked card
            asked, self._open = self._open, _prompt_at(table)
            if self._open != asked:
                self._repeat()
        if command in _ROOM_CHANGING + _TABLE_CHANGING and self._console.scripted:
            # The script's next line is meant for the table that this one brings about.
            await self._until(lambda: self._has_moved_on(scene, command == "start"), SETTLING_TIME)

    def _has_moved_on(self, before: Scene, started: bool) -> bool:
        scene = self._scene
        if started and isinstance(scene, RoomScene) and not (scene.in_series or scene.tables):
            return False
        return scene is self._session.scene is not before

    async def _until(self, condition: Callable[[], bool], timeout: float | None = None) -> None:
        """Wait until a scene makes the condition true, or until the timeout has passed."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout), self._changed:
                await self._changed.wait_for(condition)

    def _say(self, *lines: str) -> None:
        self._console.say(*map(self._lifecycle.hide_paths, lines))


def _is_the_end(scene: Scene) -> bool:
    """Return whether the scene ends a series, or a game that is not part of one."""
    if isinstance(scene, TableScene):
        return scene.ending is not None and not scene.series
    return ends_a_series(scene) is not None


def _table_question_key(scene: TableScene) -> Hashable:
    """Return a value that changes whenever there is a new question, or None if there is none."""
    if scene.ending:
        return scene.game_id
    return scene.dilemma or (scene.ask and (scene.game_id, scene.ask.step))


def _prompt_at(table: TableNews) -> Prompt[str] | None:
    if result := table.presenter.result:
        (question, labels), offers = what_now(), result.present().offers
        choices = (Reply(labels[id], id, ("",) * (id == "room")) for id in labels if offers(id))
        return Prompt(question, tuple(choices))
    shown = table.presenter.present()
    if shown.dilemma:
        return numbered(shown.dilemma.text, shown, shown.dilemma.answers)
    return for_board(shown, shown.board) if shown.board.choices else None


def _advice(prompt: Prompt[str]) -> str:
    return ngettext(
        "Type {count}, {say} and some words, or {help}.",
        "Type a number from 1 to {count}, {say} and some words, or {help}.",
        len(prompt.choices),
        say=word_for("say"),
        help=word_for("help"),
    )
