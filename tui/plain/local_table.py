"""Asking for a move where there is no session: in practice, and in a guided game."""

import asyncio
from collections.abc import Callable, Sequence

from netcore.games.base import Game, View
from netcore.games.needs import Move
from tui.games.catalog import prompts_for
from tui.plain.asking import MAX_BAD_LINES, Back, split_answers
from tui.plain.commands import command_in
from tui.plain.console import Console


def answer_query(console: Console, text: str, view: View[Game], names: Sequence[str]) -> bool:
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


async def ask_for_move(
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
        elif not answer_query(console, text, view, names):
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
