"""Trying again from a choice in a review, in line mode."""

import asyncio
from collections.abc import Sequence
from random import Random

from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.study.forks import Fork
from netcore.study.practice import Practice
from tui.games.catalog import prompts_for
from tui.plain.asking import MAX_NONSENSE, Back
from tui.plain.commands import command_in
from tui.plain.console import Console
from tui.words import PRACTICE

HELP = "Type a choice's number; or hint, look, or leave to go back to the review."


async def try_again(console: Console, fork: Fork, names: Sequence[str], level: str) -> None:
    """Raises Back if the player leaves before the end."""
    practice = Practice(fork, names, level, Random())
    view = practice.view()
    voice, wording = view.voice(names), prompts_for(type(view.game))
    described = view.game.describe(voice)
    console.say("", PRACTICE, HELP, *described)
    if (question := view.game.question(voice)) not in wording.for_move(view, voice).question:
        console.say(question)  # a short prompt leans on what was said just before it
    while not view.game.outcome:
        move, told = None, len(view.history)
        if view.prompt:
            if wording.describes(view.prompt.topic):
                table = view.game.describe(voice)
                console.say(*(line for line in table if line not in described))
                described = table
            move = await _ask(console, practice, view)
        await asyncio.to_thread(practice.go_on, move)
        view = practice.view()
        voice = view.voice(names)
        console.say(*filter(None, (event.tell(voice) for event in view.history[told:])))


async def _ask(console: Console, practice: Practice, view: View[Game]) -> Move:
    voice = view.voice(practice.names)
    prompt = first = prompts_for(type(view.game)).for_move(view, voice)
    for _ in range(MAX_NONSENSE):
        console.say(*prompt.lines())
        text = (await console.read()).text
        command, numbers = command_in(text), text.split()
        if command == "leave":
            break
        if command == "hint":
            console.say(f"Hint: {await asyncio.to_thread(practice.hint, view)}")
        elif command == "look":
            console.say(*view.game.describe(voice))
        else:
            for answer in numbers if numbers and all(map(str.isdigit, numbers)) else [text]:
                if answer == "0":
                    prompt = first
                elif not (choice := prompt.find(answer)):
                    console.say(HELP)
                    break
                elif isinstance(choice.then, Move):
                    return choice.then
                else:
                    prompt = choice.then()
    raise Back
