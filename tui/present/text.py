"""A page to read: some lines, what the keys do, and a game's rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from tui.language import _
from tui.present.data import Action, Line, Presentation
from tui.present.keys import HELP_KEYS, back_keys, key_name
from tui.present.presenter import ActionList, Close, Presenter


@dataclass(frozen=True, slots=True, kw_only=True)
class TextShown(Presentation):
    """A page of text. The front end adds the rules page of the game that `rules` names."""

    lines: tuple[Line, ...] = ()
    keys: tuple[tuple[str, str], ...] = ()  # each some keys' names, and what they do
    mouse: tuple[tuple[str, str], ...] = ()  # more such rows, for a terminal
    rules: str | None = None
    from_the_end: bool = False  # the newest lines are last, so it opens there


class TextPresenter(Presenter[TextShown]):
    """Presents a page that does not change."""

    def __init__(self, page: TextShown) -> None:
        self._page = page

    def build(self, actions: ActionList) -> TextShown:
        actions.add("back", _("back"), Close, *back_keys(), "enter", *HELP_KEYS)
        return self._page


def key_help(actions: Iterable[Action]) -> tuple[tuple[str, str], ...]:
    """List the keys of the actions that have an `about`. Those with the same one share a row."""
    rows: dict[str, dict[str, None]] = {}
    for action in actions:
        if action.about and action.keys:
            rows.setdefault(action.about, {})[key_name(action.keys[0])] = None
    return tuple((" ".join(keys), about) for about, keys in rows.items())
