"""The games that need no session, in line mode: practice from a review, and a guided game."""

import asyncio
from collections.abc import Callable, Sequence
from random import Random

from netcore.analysis.study.forks import Fork
from netcore.analysis.study.lesson import Lesson, Task, Tell
from netcore.analysis.study.practice import Practice
from netcore.games.base import Game, View
from netcore.games.needs import Move
from tui.games.catalog import prompts_for
from tui.games.prompts import MoveOrPrompt, Prompt
from tui.plain.asking import MAX_BAD_LINES, Back, split_answers
from tui.plain.console import Console
from tui.plain.vocabulary import command_in
from tui.present.words import PRACTICE

PRACTICE_HELP = "Type a choice's number; or hint, look, count, or leave to go back to the review."
LESSON_HELP = "Type a choice's number; or look, count, or leave to go back to the menu."


async def try_again(console: Console, fork: Fork, names: Sequence[str], level: str) -> None:
    """Play on against bots from one choice of a review. Raises Back if the player leaves."""
    practice = Practice(fork, names, level, Random())
    view = practice.view()
    voice, wording = view.voice(names), prompts_for(type(view.game))
    described = view.game.describe(voice)
    console.say("", PRACTICE, PRACTICE_HELP, *described)
    if (question := view.game.question(voice)) not in wording.for_move(view, voice).question:
        console.say(question)  # a short prompt leans on what was said just before it
    while not view.game.outcome:
        move, told = None, len(view.history)
        if view.prompt:
            if wording.describes(view.prompt.topic):
                table = view.game.describe(voice)
                console.say(*(line for line in table if line not in described))
                described = table
            move = await _ask_for_move(console, view, names, PRACTICE_HELP, hint=practice.hint)
        await asyncio.to_thread(practice.go_on, move)
        view = practice.view()
        voice = view.voice(names)
        console.say(*filter(None, (event.tell(voice) for event in view.history[told:])))


async def learn(console: Console, lesson: Lesson) -> None:
    """Lead the player through a lesson. Raises Back if they leave before the end."""
    console.say("", f"A guided game of {lesson.view().game.title}. {LESSON_HELP}")
    told = len(lesson.view().history)
    while step := lesson.step:
        view = lesson.view()
        voice = view.voice(lesson.names)
        console.say(*filter(None, (event.tell(voice) for event in view.history[told:])))
        told = len(view.history)
        if isinstance(step, Tell | Task):
            heading = "Coach, {} of {}".format(*lesson.progress)
            console.say("", f"{heading}: {step.text.format(count='Type count')}")
            await (_wait(console, lesson) if isinstance(step, Tell) else _ask(console, lesson))
        if not lesson.at:
            console.say(*view.game.describe(voice))
        lesson.go_on()


async def _wait(console: Console, lesson: Lesson) -> None:
    for _ in range(MAX_BAD_LINES):
        console.say("Press Enter to go on.")
        if not (text := (await console.read()).text):
            return
        if text == "0":
            break
        if not _answer_query(console, text, lesson.view(), lesson.names):
            console.say(LESSON_HELP)
    raise Back


async def _ask(console: Console, lesson: Lesson) -> None:
    view, wanted = lesson.view(), lesson.wanted()
    prompt = prompts_for(type(view.game)).for_move(view, view.voice(lesson.names))
    advice = f"Coach: type {' '.join(map(str, _numbers_for(prompt, wanted)))}."
    for _ in range(MAX_BAD_LINES):
        if await _ask_for_move(console, view, lesson.names, LESSON_HELP, advice=advice) == wanted:
            return
        console.say("Not this time.")
    raise Back


def _numbers_for(prompt: Prompt[MoveOrPrompt], wanted: Move | None) -> list[int]:
    """Return the numbers to type in order to make a move, or none if it is not on offer."""
    for number, choice in enumerate(prompt.choices, 1):
        if choice.then == wanted:
            return [number]
        if callable(choice.then) and (rest := _numbers_for(choice.then(), wanted)):
            return [number, *rest]
    return []


def _answer_query(console: Console, text: str, view: View[Game], names: Sequence[str]) -> bool:
    """Answer `look` or `count`, and return whether the line was one. Raises Back for `leave`."""
    match command_in(text):
        case "leave":
            raise Back
        case "look":
            console.say(*view.game.describe(view.voice(names)))
        case "count":
            console.say(*prompts_for(type(view.game)).count(view, view.voice(names)))
        case _:
            return False
    return True


async def _ask_for_move(
    console: Console,
    view: View[Game],
    names: Sequence[str],
    help_: str,
    *,
    advice: str = "",
    hint: Callable[[View[Game]], object] | None = None,
) -> Move:
    """Ask until the player has chosen a move. `advice` is printed after the first question."""
    prompt = first = prompts_for(type(view.game)).for_move(view, view.voice(names))
    for _ in range(MAX_BAD_LINES):
        console.say(*prompt.lines(), *[advice] * (bool(advice) and prompt is first))
        text = (await console.read()).text
        if hint and command_in(text) == "hint":
            console.say(f"Hint: {await asyncio.to_thread(hint, view)}")
        elif not _answer_query(console, text, view, names):
            for answer in split_answers(text):
                if answer == "0":
                    prompt = first
                elif not (choice := prompt.find(answer)):
                    console.say(help_)
                    break
                elif isinstance(choice.then, Move):
                    return choice.then
                else:
                    prompt = choice.then()
    raise Back
