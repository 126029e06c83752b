"""A guided game in line mode."""

from netcore.analysis.study.lesson import Lesson, Task, Tell
from netcore.games.needs import Move
from tui.games.catalog import prompts_for
from tui.games.prompts import MoveOrPrompt, Prompt
from tui.plain.asking import MAX_BAD_LINES, Back
from tui.plain.console import Console
from tui.plain.local_table import answer_query, ask_for_move

HELP = "Type a choice's number; or look, count, or leave to go back to the menu."


async def learn(console: Console, lesson: Lesson) -> None:
    """Lead the player through a lesson. Raises Back if they leave before the end."""
    console.say("", f"A guided game of {lesson.view().game.title}. {HELP}")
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
        if not answer_query(console, text, lesson.view(), lesson.names):
            console.say(HELP)
    raise Back


async def _ask(console: Console, lesson: Lesson) -> None:
    view, wanted = lesson.view(), lesson.wanted()
    prompt = prompts_for(type(view.game)).for_move(view, view.voice(lesson.names))
    advice = f"Coach: type {' '.join(map(str, _numbers_for(prompt, wanted)))}."
    for _ in range(MAX_BAD_LINES):
        if await ask_for_move(console, view, lesson.names, HELP, advice=advice) == wanted:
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
