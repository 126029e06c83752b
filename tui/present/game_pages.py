"""The pages to read about a game: its help, and its story so far."""

from collections.abc import Callable, Iterable

from tui.language import _, pgettext
from tui.present.data import Action, Line
from tui.present.presenter import ActionList
from tui.present.text import TextPresenter, TextShown, key_help
from tui.present.titles import title_of

STORY = "story"  # the id of the action that shows it


def help_page(
    game: str,
    actions: Iterable[Action],
    about: Iterable[Line] = (),
    board_keys: Iterable[tuple[str, str]] = (),
) -> TextPresenter:
    """Return a page with the lines `about` this screen, its keys, and a game's rules."""
    mouse = _("Mouse"), _("Click or tap a card, a button, or a word in the bottom bar.")
    title = _("{game} · help", game=title_of(game))
    keys = (*board_keys, *key_help(actions))
    page = TextShown(title=title, lines=tuple(about), keys=keys, mouse=(mouse,), rules=game)
    return TextPresenter(page)


def story_page(story: Iterable[Line]) -> TextPresenter:
    return TextPresenter(
        TextShown(title=_("The game so far"), lines=tuple(story), from_the_end=True)
    )


def offer_story(actions: ActionList, story: Callable[[], Iterable[Line]]) -> None:
    """Offer a table's story, which is asked for only when it is to be shown."""
    actions.add(
        STORY,
        pgettext("in the bar of keys", "story"),
        lambda: story_page(story()),
        pgettext("key on table: the story, or log", "l"),
        about=_("Read all that has happened in this game."),
        lasting=True,
    )
