"""One session in line mode: which question is open, and which question a line was meant for."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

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
from tui.games.prompts import Prompt
from tui.lifecycle import Lifecycle
from tui.plain import prompts
from tui.plain.asking import MAX_NONSENSE
from tui.plain.commands import Commands, GetUp, command_in
from tui.plain.console import Console, Line
from tui.plain.narrator import Narrator
from tui.plain.prompts import Action, game_prompts
from tui.plain.room_news import seconds_until
from tui.plain.study import Study
from tui.score_words import own_duels
from tui.words import COMING_BACK, on_the_absent

LATE = 1.5  # seconds after a question lapses in which an answer is still taken to be for it
LAST_MOVE = 2.0  # seconds for a script's last move to play out at a table with people
SETTLING = 10.0  # seconds to stay after an ending, for those who are here and lack it
HOSTING, IN_ROOM = "hosting", "in the room"  # occasions that never lapse
_CHANGING = (
    "start",
    "bot",
    "remove",
    "rematch",
    "game",
    "series",
    "watch",
    "room",
    "resign",
    "finish",
)
_HURRY = "Ctrl+C closes it now."


class Conversation:
    def __init__(self, console: Console, lifecycle: Lifecycle) -> None:
        self._console, self._lifecycle, self._session = console, lifecycle, lifecycle.session
        self._bell = settings.load(lifecycle.home)[0].bell
        self._commands = Commands(self._say, lifecycle, self._study)
        lifecycle.on_claim = self._commands.in_room.ask_about
        self._was_ready = False
        self._narrator = Narrator(lifecycle.guest)
        self._scene: Scene = Waiting("")  # as last told
        self._changed = asyncio.Condition()
        self._described: list[str] = []
        self._nonsense = 0
        self._occasion: Hashable = None  # what the questions are about
        self._first: Prompt[Action] | None = None
        self._open: Prompt[Action] | None = None  # `_first`, or one that follows from it
        self._meant_after = 0.0  # an answer that came before this was for an earlier question

    async def run(self) -> None:
        """Returns when the player gets up. Raises Problem if the session fails."""
        async with self._lifecycle as lifecycle:
            jobs = [asyncio.create_task(job) for job in (self._follow(), self._listen())]
            try:
                done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
                for job in jobs:
                    job.cancel()
                how = GetUp()
                try:
                    done.pop().result()
                except GetUp as getting_up:
                    how = getting_up
                await self._leave(how)
            except asyncio.CancelledError:
                if lifecycle.farewell:
                    self._say("", lifecycle.farewell)
                raise
            finally:
                for job in jobs:
                    job.cancel()
                await asyncio.gather(*jobs, return_exceptions=True)

    async def _leave(self, how: GetUp) -> None:
        lifecycle, scene = self._lifecycle, self._session.scene
        if self._session.lacking and not is_playing(scene):
            self._say(on_the_absent(self._session.lacking), f"Staying for the grace time. {_HURRY}")
            await lifecycle.see_out()
        if _is_the_end(self._scene):
            await lifecycle.see_out(patience=SETTLING, linger=self._console.scripted)
        else:
            self._say(f"You leave the {'room' if isinstance(scene, RoomScene) else 'table'}.")
            if isinstance(scene, TableScene) and (
                how.keep_seat or scene.silent_opponent is not None
            ):
                self._say("Your seat is kept.")
            elif isinstance(scene, TableScene) and scene.only_ssh_guests:
                self._say(f"It stays open until your SSH guests have their result. {_HURRY}")
        if (
            isinstance(scene, RoomScene)
            and scene.is_saved
            and not (how.for_good or lifecycle.guest)
        ):
            self._say(COMING_BACK)
        await lifecycle.leave(for_good=how.for_good, keep_seat=how.keep_seat)

    async def _follow(self) -> None:
        async for scene in self._lifecycle.scenes():
            if self._has_let_it_pass(scene):
                self._say("Time is up: you pass.")
            taunts = self._commands.table_talk
            bots = taunts and not self._console.scripted
            self._say(*self._narrator.news(scene, taunts=taunts, bots=bots))
            self._commands.in_room.announce_door()
            self._scene = scene
            if self._console.scripted and _is_the_end(scene):
                return
            if self._console.scripted and isinstance(scene, TableScene) and scene.ending:
                self._session.go_back()  # for the next game of its series
            self._join_as_script()
            self._ask(scene)
            async with self._changed:
                self._changed.notify_all()

    def _join_as_script(self) -> None:
        """For a script, joining is `ready`. An SSH guest is known to be one only once it types."""
        scene = self._scene
        if not isinstance(scene, RoomScene):
            return
        self._was_ready |= scene.is_ready
        if self._console.scripted and not self._was_ready and scene.can_be_ready:
            with suppress(Problem):  # the room may have moved on from this scene
                self._session.room.set_ready(True)

    def _ask(self, scene: Scene) -> None:
        occasion = _occasion(scene)
        if occasion == self._occasion:
            return
        now = time.monotonic()
        lapsed = self._open is not None and self._occasion not in (HOSTING, IN_ROOM)
        self._meant_after = max(self._meant_after, now + LATE * lapsed)
        self._occasion, self._first = occasion, None
        match scene:
            case RoomScene() if occasion == HOSTING:
                self._first = prompts.for_host()
            case RoomScene() if occasion and (self._was_ready or not self._console.scripted):
                self._first = prompts.for_member()
            case TableScene(ending=ending) if ending and not self._console.scripted:
                self._first = prompts.for_ending(ending, scene.in_room)
            case TableScene(ending=ending) if ending:
                pass
            case TableScene(dilemma=dilemma) if dilemma:
                self._first = prompts.for_dilemma(dilemma)
            case TableScene() if occasion:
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

    def _has_let_it_pass(self, scene: Scene) -> bool:
        """By saying nothing in a race. A turn that runs out is an event, and is told as one."""
        before = self._scene
        if not (self._open and isinstance(before, TableScene) and before.ask):
            return False
        racing = before.view.prompt and before.view.prompt.manner is Manner.RACE
        due = before.ask.deadline and time.monotonic() >= before.ask.deadline
        return bool(racing and due and _occasion(scene) != self._occasion)

    def _repeat(self) -> None:
        if self._open:
            self._say(*self._open.lines())

    async def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                line = await self._console.read()
                try:
                    await self._take(line)
                    self._nonsense = 0
                except Problem as problem:
                    self._say(str(problem))
                    self._nonsense += self._console.scripted
                    if self._nonsense >= MAX_NONSENSE:
                        raise Problem(
                            f"{MAX_NONSENSE} lines in a row answered nothing; check the script."
                        ) from problem
        if self._console.scripted:
            await self._until(lambda: self._lifecycle.seated)
            solo = isinstance(self._scene, TableScene) and self._scene.solo
            with suppress(TimeoutError):
                async with asyncio.timeout(None if solo else LAST_MOVE):
                    await self._until(self._at_rest)

    async def _take(self, line: Line) -> None:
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
            await self._obey(line.text)
            return
        self._commands.never_mind()
        if not self._console.scripted and line.at < self._meant_after:
            if line.text:
                self._say("Too late: that was for a question that has closed.")
                self._repeat()
            return
        occasion, asked = self._occasion, self._open
        answers = line.text.split()
        for answer in answers if answers and all(map(str.isdigit, answers)) else [line.text]:
            await self._answer(answer)
        if self._occasion == occasion and self._open is not asked:
            self._repeat()

    def _is_due(self, command: str | None, text: str) -> bool:
        """A script types ahead, so each of its lines waits until it has something to act on."""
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
            return bool(command or (self._open and (self._was_ready or self._occasion == HOSTING)))
        if command in ("say", "wait", "leave", "pause", "away", "resign", "admit") and isinstance(
            scene, TableScene
        ):
            return self._at_rest() or not scene.solo
        return bool(self._open or (command and self._watching()))

    def _watching(self) -> bool:
        return isinstance(self._scene, TableScene) and self._scene.view.seat is None

    def _at_rest(self) -> bool:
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
                await self._obey(command)
            case follow_up:
                self._open = follow_up()

    async def _obey(self, text: str) -> None:
        command, scene = command_in(text), self._session.scene
        await self._commands.obey(text, sure=self._console.scripted)
        if command in ("look", "count", "rules", "help", "replay", "review", "page", "share"):
            self._repeat()
        elif command in ("rematch", "room"):  # or a 1 that came just after would mean Leave
            self._open = self._first = None
        if command in _CHANGING and self._console.scripted:
            # The script's next line is meant for the table that this one brings about.
            with suppress(TimeoutError):
                async with asyncio.timeout(SETTLING):
                    await self._until(lambda: self._has_moved_on(scene, command == "start"))

    async def _study(self, command: str, log: str) -> None:
        lifecycle, scene = self._lifecycle, self._scene
        study = Study(self._console, lifecycle.home, Path(log), guest=lifecycle.guest)
        if command == "review":
            await study.review(lingering=isinstance(scene, TableScene) and scene.solo)
        else:
            await (study.save_page() if command == "page" else study.say_result())

    def _has_moved_on(self, before: Scene, started: bool) -> bool:
        scene = self._scene
        if started and isinstance(scene, RoomScene) and not (scene.in_series or scene.tables):
            return False
        return scene is self._session.scene is not before

    async def _until(self, condition: Callable[[], bool]) -> None:
        async with self._changed:
            await self._changed.wait_for(condition)

    def _say(self, *lines: str) -> None:
        self._console.say(*map(self._lifecycle.discreet, lines))


def _is_the_end(scene: Scene) -> bool:
    """Of a game, unless it is part of a series; or of a series."""
    if isinstance(scene, TableScene):
        return scene.ending is not None and not scene.series
    return ends_a_series(scene) is not None


def _occasion(scene: Scene) -> Hashable:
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
