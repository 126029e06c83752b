"""A presentation as lines: a question with numbered choices, or a page to read."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from netcore.client.scenes import Decision, Dilemma, Ending, RoomScene, Scene, TableScene
from netcore.games.needs import Move
from tui.games.catalog import prompts_for
from tui.games.prompts import Prompt, Prompts, Reply
from tui.locales import rules_page
from tui.present.data import Presentation
from tui.present.ending import dilemma_in_words
from tui.present.game import BoardShown
from tui.present.question import QuestionShown
from tui.present.text import TextShown


def numbered(
    question: str,
    shown: Presentation,
    ids: Iterable[str],
    shortcuts: Iterable[tuple[str, str]] = (),
) -> Prompt[str]:
    """Offer those of the actions that can be done. A shortcut is a word to type, and an id."""
    labels = {action.id: action.label for action in shown.actions if not action.refusal}
    words = dict(shortcuts)
    choices = (
        Reply(labels[id], id, tuple(word for word in words if words[word] == id))
        for id in ids
        if id in labels
    )
    return Prompt(question, tuple(choices))


def for_question(shown: QuestionShown) -> Prompt[str]:
    return numbered(shown.text or shown.title, shown, (action.id for action in shown.actions))


def for_board(shown: Presentation, board: BoardShown) -> Prompt[str]:
    """Ask for a move, or for its next part. The board is that of the presentation."""
    return numbered(board.question, shown, board.choices, getattr(board, "shortcuts", ()))


def text_lines(page: TextShown) -> list[str]:
    """Read out a page, without its keys."""
    return [*(line.text for line in page.lines), *(rules_lines(page.rules) if page.rules else ())]


def rules_lines(game: str) -> list[str]:
    """Return the rules page without its Markdown, which a screen reader would spell out."""
    lines = (line for line in rules_page(game).splitlines() if not re.fullmatch(r"[-|: ]+", line))
    return [re.sub(r"^#+ |\*\*|`", "", line).strip("| ").replace(" | ", "; ") for line in lines]


_DECISIONS = {
    Decision.WAIT: "Keep waiting",
    Decision.STOP: "Stop, and keep the seat",
    Decision.GO_ON: "Go on without them",
}


# What a choice at a table comes to. A string is a command, and a callable gives the next question.
Action = Move | Decision | str | Callable[[], "Prompt[Action]"]


def game_prompts(scene: Scene) -> Prompts[Any]:
    """Return the prompts of the game that is being played, or that the room will play next."""
    match scene:
        case RoomScene():
            return prompts_for(scene.rules)
        case TableScene():
            return prompts_for(type(scene.view.game))
    return Prompts()


def for_dilemma(dilemma: Dilemma) -> Prompt[Action]:
    return Prompt(
        dilemma_in_words(dilemma), tuple(Reply(_DECISIONS[d], d) for d in dilemma.choices)
    )


def for_host() -> Prompt[Action]:
    """Return the host's choices, which are fixed so that no arrival changes a number's meaning."""
    choices = (
        Reply("Start the game", "start"),
        Reply("Add a bot", "bot"),
        Reply("Open the SSH door", "ssh"),
        Reply("Leave", "leave"),
        Reply("Choose the next game or series", "game"),
    )
    return Prompt("Start when everyone is ready.", choices)


def for_member() -> Prompt[Action]:
    choices = (
        Reply("Ready to play", "ready"),
        Reply("Watch a table", "watch"),
        Reply("Hear the score", "score"),
        Reply("Leave", "leave"),
    )
    return Prompt("In the room:", choices)


def for_ending(ending: Ending, in_room: bool) -> Prompt[Action]:
    choices = (
        Reply("Leave", "leave"),
        *[Reply("Rematch", "rematch")] * ending.rematch,
        *[Reply("Hear the replay, with the cards open", "replay")] * bool(ending.log),
        *[Reply("Back to the room; Enter alone does this", "room", ("",))] * in_room,
        *[Reply("Review your choices", "review")] * bool(ending.log),
    )
    return Prompt("What now?", choices)
