"""A presentation as lines: a question with numbered choices, or a page to read."""

import re
from collections.abc import Iterable

from tui import locales
from tui.plain.asking import Prompt, Reply
from tui.present.board import BoardShown
from tui.present.data import Presentation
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
    return numbered(board.question, shown, board.choices, board.shortcuts)


def text_lines(page: TextShown) -> list[str]:
    """Read out a page, without its keys."""
    return [*(line.text for line in page.lines), *(rules_lines(page.rules) if page.rules else ())]


def rules_lines(game: str) -> list[str]:
    """Return the rules page without its Markdown, which a screen reader would spell out."""
    lines = (
        line for line in locales.rules_page(game).splitlines() if not re.fullmatch(r"[-|: ]+", line)
    )
    return [re.sub(r"^#+ |\*\*|`", "", line).strip("| ").replace(" | ", "; ") for line in lines]
