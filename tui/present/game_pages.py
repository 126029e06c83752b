"""The pages to read about a game: its help, and its story so far."""

from collections.abc import Iterable

from tui.language import _
from tui.present.data import Action, Line
from tui.present.text import TextPresenter, TextShown, key_help
from tui.present.titles import title_of


def help_page(
    game: str,
    actions: Iterable[Action],
    about: Iterable[Line] = (),
    board_keys: Iterable[tuple[str, str]] = (),
) -> TextPresenter:
    """Return a page with the lines `about` this screen, its keys, and a game's rules."""
    mouse = _("Mouse"), _("Click or tap a card, a button, or a word in the bottom bar.")
    title = _("{game} · help", game=title_of(game))
    keys = (*board_keys, *key_help(actions), mouse)
    return TextPresenter(TextShown(title=title, lines=tuple(about), keys=keys, rules=game))


def story_page(story: Iterable[Line]) -> TextPresenter:
    return TextPresenter(
        TextShown(title=_("The game so far"), lines=tuple(story), from_the_end=True)
    )
