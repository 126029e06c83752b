"""Trying again from a choice in a review, in line mode."""

import asyncio
from collections.abc import Sequence
from random import Random

from netcore.analysis.study.forks import Fork
from netcore.analysis.study.practice import Practice
from tui.games.catalog import prompts_for
from tui.plain.console import Console
from tui.plain.local_table import ask_for_move
from tui.words import PRACTICE

HELP = "Type a choice's number; or hint, look, count, or leave to go back to the review."


async def try_again(console: Console, fork: Fork, names: Sequence[str], level: str) -> None:
    """Play on against bots from one choice of a review. Raises Back if the player leaves."""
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
            move = await ask_for_move(console, view, names, HELP, hint=practice.hint)
        await asyncio.to_thread(practice.go_on, move)
        view = practice.view()
        voice = view.voice(names)
        console.say(*filter(None, (event.tell(voice) for event in view.history[told:])))
