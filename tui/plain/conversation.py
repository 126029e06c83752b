"""One session in line mode: which question is open, and which question a line was meant for."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from netcore.client.scenes import (
    Decision,
    RoomScene,
    Scene,
    TableScene,
    Waiting,
    ends_a_series,
    is_playing,
)
from netcore.errors import Problem
from netcore.games.needs import Manner, Move
from netcore.storage import settings
from netcore.tasks import until_one_ends
from tui.games.prompts import Prompt
from tui.lifecycle import Lifecycle
from tui.plain import prompts
from tui.plain.asking import MAX_BAD_LINES, split_answers
from tui.plain.commands import Commands, LeaveRequest
from tui.plain.console import Console, InputLine
from tui.plain.prompts import Action, game_prompts
from tui.plain.room_news import seconds_until
from tui.plain.scene_news import SceneNews
from tui.plain.vocabulary import command_in
from tui.present.score_words import own_duels
from tui.present.words import COMING_BACK, on_the_absent

LATE = 1.5  # seconds after a question lapses in which an answer is still taken to be for it
LAST_MOVE_TIME = 2.0  # seconds for a script's last move to play out at a table with people
SETTLING_TIME = 10.0  # seconds to stay after an ending, for those who are here and lack it
HOSTING, IN_ROOM = "hosting", "in the room"  # the keys of questions that never lapse
_ROOM_CHANGING = ("bot", "remove", "game", "series")
_TABLE_CHANGING = ("start", "rematch", "watch", "room", "resign", "finish")
_CTRL_C = "Ctrl+C closes it now."


class Conversation:
    """Prints a session's news and questions, while it reads the player's answers and commands."""

    def __init__(self, console: Console, lifecycle: Lifecycle) -> None:
        self._console, self._lifecycle, self._session = console, lifecycle, lifecycle.session
        self._bell = settings.load(lifecycle.home)[0].bell
        self._commands = Commands(console, self._say, lifecycle)
        lifecycle.on_claim = self._commands.room.ask_about
        self._was_ready = False
        self._news = SceneNews(lifecycle.guest)
        self._scene: Scene = Waiting()  # as last told
        self._changed = asyncio.Condition()
        self._described: list[str] = []  # the table as last told, in this game
        self._bad_lines = 0
        self._question_key: Hashable = None  # changes with each new question
        self._first: Prompt[Action] | None = None
        self._open: Prompt[Action] | None = None  # `_first`, or one that follows from it
        self._meant_after = 0.0  # an answer that came before this was for an earlier question

    async def run(self) -> None:
        """Run until the player leaves. Raises Problem if the session fails."""
        async with self._lifecycle as lifecycle:
            try:
                how = LeaveRequest()
                try:
                    await until_one_ends(self._follow(), self._listen())
                except LeaveRequest as request:
                    how = request
                await self._leave(how)
            except asyncio.CancelledError:
                if lifecycle.interruption_note:
                    self._say("", lifecycle.interruption_note)
                raise

    async def _leave(self, how: LeaveRequest) -> None:
        lifecycle, scene = self._lifecycle, self._session.scene
        if self._session.lacking and not is_playing(scene):
            self._say(on_the_absent(self._session.lacking))
            self._say(f"Staying for the grace time. {_CTRL_C}")
            await lifecycle.wait_for_others()
        if _is_the_end(self._scene):
            await lifecycle.wait_for_others(timeout=SETTLING_TIME, linger=self._console.scripted)
        else:
            self._say(f"You leave the {'room' if isinstance(scene, RoomScene) else 'table'}.")
            if isinstance(scene, TableScene):
                if how.keep_seat or scene.silent_opponent is not None:
                    self._say("Your seat is kept.")
                elif scene.only_ssh_guests:
                    self._say(f"It stays open until your SSH guests have their result. {_CTRL_C}")
        can_come_back = not (how.for_good or lifecycle.guest)
        if isinstance(scene, RoomScene) and scene.is_saved and can_come_back:
            self._say(COMING_BACK)
        await lifecycle.leave(for_good=how.for_good, keep_seat=how.keep_seat)

    async def _follow(self) -> None:
        async for scene in self._lifecycle.scenes():
            if self._has_missed_race(scene):
                self._say("Time is up: you pass.")
            taunts = self._commands.table_talk
            bots = taunts and not self._console.scripted
            self._say(*self._news.lines_for(scene, taunts=taunts, bots=bots))
            self._commands.room.announce_door()
            self._scene = scene
            if not is_playing(scene):
                self._described = []
            if self._console.scripted and _is_the_end(scene):
                return
            if self._console.scripted and isinstance(scene, TableScene) and scene.ending:
                self._session.go_back()  # for the next game of its series
            self._join_as_script()
            self._ask(scene)
            async with self._changed:
                self._changed.notify_all()

    def _join_as_script(self) -> None:
        """Make a script ready as soon as it can be, since for a script joining means ready.

        An SSH guest is known to be a script only once it types.
        """
        scene = self._scene
        if not isinstance(scene, RoomScene):
            return
        self._was_ready |= scene.is_ready
        if self._console.scripted and not self._was_ready and scene.can_be_ready:
            with suppress(Problem):  # the room may have moved on from this scene
                self._session.room.set_ready(True)

    def _ask(self, scene: Scene) -> None:
        """Put the question that this scene calls for, unless it has been put already."""
        key = _question_key(scene)
        if key == self._question_key:
            return
        now = time.monotonic()
        lapsed = self._open is not None and self._question_key not in (HOSTING, IN_ROOM)
        self._meant_after = max(self._meant_after, now + LATE * lapsed)
        self._question_key, self._first = key, None
        match scene:
            case RoomScene() if key == HOSTING:
                self._first = prompts.for_host()
            case RoomScene() if key and (self._was_ready or not self._console.scripted):
                self._first = prompts.for_member()
            case TableScene(ending=ending) if ending:
                if not self._console.scripted:
                    self._first = prompts.for_ending(ending, scene.in_room)
            case TableScene(dilemma=dilemma) if dilemma:
                self._first = prompts.for_dilemma(dilemma)
            case TableScene() if key:
                self._first = self._ask_for_move(scene)
        self._open = self._first
        self._repeat()

    def _ask_for_move(self, scene: TableScene) -> Prompt[Action]:
        view, voice = scene.view, scene.view.voice(scene.names)
        assert view.prompt and scene.ask
        wording = game_prompts(scene)
        if wording.describes(view.prompt.topic):
            table = view.game.describe(voice)
            self._say("", *(line for line in table if line not in self._described))
            self._described = table
        if self._bell and view.prompt.manner is Manner.TURN and not scene.solo:
            self._console.ring()
        prompt = wording.for_move(view, voice)
        if scene.ask.deadline is None:
            return prompt
        return replace(prompt, question=f"{prompt.question} ({seconds_until(scene.ask.deadline)})")

    def _has_missed_race(self, scene: Scene) -> bool:
        """Return whether the player's time to answer in a race has just run out.

        A turn that runs out is an event of the game, and is told as one.
        """
        before = self._scene
        if not (self._open and isinstance(before, TableScene) and before.ask):
            return False
        racing = before.view.prompt and before.view.prompt.manner is Manner.RACE
        due = before.ask.deadline and time.monotonic() >= before.ask.deadline
        return bool(racing and due and _question_key(scene) != self._question_key)

    def _repeat(self) -> None:
        if self._open:
            self._say(*self._open.lines())

    async def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                line = await self._console.read()
                try:
                    await self._handle_line(line)
                    self._bad_lines = 0
                except Problem as problem:
                    self._say(str(problem))
                    self._bad_lines += self._console.scripted
                    if self._bad_lines >= MAX_BAD_LINES:
                        raise Problem(
                            f"{MAX_BAD_LINES} lines in a row answered nothing; check the script."
                        ) from problem
        if self._console.scripted:
            await self._until(lambda: self._lifecycle.seated)
            solo = isinstance(self._scene, TableScene) and self._scene.solo
            await self._until(self._at_rest, timeout=None if solo else LAST_MOVE_TIME)

    async def _handle_line(self, line: InputLine) -> None:
        """Act on a line of input, which is a command or answers to the open question."""
        command, scene = command_in(line.text), self._scene
        self._join_as_script()
        if isinstance(scene, TableScene) and scene.has_stand_in and not self._console.scripted:
            self._session.stand_in(False)
            if not command:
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
                self._say("Too late: that was for a question that has closed.")
                self._repeat()
            return
        key, asked = self._question_key, self._open
        for answer in split_answers(line.text):
            await self._answer(answer)
        if self._question_key == key and self._open is not asked:
            self._repeat()

    def _is_due(self, command: str | None, text: str) -> bool:
        """Return whether a script's line has something to act on yet, since scripts type ahead."""
        scene = self._scene
        if command in ("pause", "away", "resign") and not is_playing(scene):
            return False
        if isinstance(scene, RoomScene):
            starting = command == "start" or text == "1"
            if starting and scene.hosting and not scene.can_start:
                return False
            if command == "watch" and not scene.tables:
                return False
            if command in ("finish", "calloff") and not own_duels(scene):
                return False
            may_answer = self._was_ready or self._question_key == HOSTING
            return bool(command or (self._open and may_answer))
        if self._open or not isinstance(scene, TableScene):
            return bool(self._open)
        during_play = command in ("say", "wait", "leave", "pause", "away", "resign", "admit")
        return not scene.solo if during_play else bool(command and scene.view.seat is None)

    def _at_rest(self) -> bool:
        """Return whether nothing is playing out: a question is open, or there is no table."""
        return bool(self._open) or not isinstance(self._scene, TableScene)

    async def _answer(self, answer: str) -> None:
        if not self._open:
            if answer:
                raise Problem("There is nothing to answer just now. Type help for the commands.")
            return
        if answer in ("0", "back"):
            self._open = self._first
            return
        if not (choice := self._open.find(answer)):
            self._repeat()
            objection = game_prompts(self._scene).objection(answer.casefold())
            raise Problem(objection or f"{self._open.advice}, say and some words, or help.")
        match choice.then:
            case Move() as move:
                assert isinstance(self._scene, TableScene) and self._scene.ask
                self._session.move(self._scene.ask.step, move)
                self._open = self._first = None
            case Decision() as decision:
                self._session.decide(decision)
                self._open = self._first = None
            case str() as command:
                await self._execute(command)
            case follow_up:
                self._open = follow_up()

    async def _execute(self, text: str) -> None:
        command, scene = command_in(text), self._session.scene
        await self._commands.execute(text)
        if command in ("look", "count", "rules", "help", "replay", "review", "page", "share"):
            self._repeat()
        elif command in ("rematch", "room"):  # or a 1 that came just after would mean Leave
            self._open = self._first = None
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


def _question_key(scene: Scene) -> Hashable:
    """Return a value that changes whenever there is a new question, or None if there is none."""
    match scene:
        case RoomScene() if scene.can_lead and not (scene.starts_when_full or scene.plays_series):
            return HOSTING
        case RoomScene() if scene.can_be_ready and not scene.is_ready:
            return IN_ROOM
        case TableScene() if scene.ending:
            return scene.game_id
        case TableScene() if scene.dilemma:
            return scene.dilemma
        case TableScene(ask=ask) if ask:
            return scene.game_id, ask.step
    return None
