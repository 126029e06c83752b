"""Keys by name, and those that mean the same on every screen.

A letter is a message of the catalog, so that it can stay an initial. Its context is "key on
SCREEN: what it does", or "key: what it does" for every screen. No two on one screen may be alike.
"""

from collections.abc import Callable

from tui.language import _, pgettext
from tui.present.data import Action

HELP_KEYS = ("question_mark", "f1")


def back_keys() -> tuple[str, ...]:
    return ("escape", leave_key())


def leave_key() -> str:
    return pgettext("key: leave, or go back", "q")


def chat_key() -> str:
    return pgettext("key: chat", "t")


def more_key() -> str:
    return pgettext("key: more", "m")


def key_name(key: str) -> str:
    """Return what a key is called on screen."""
    match key:
        case "enter":
            return pgettext("name of a key", "Enter")
        case "escape":
            return pgettext("name of a key", "Esc")
        case "space":
            return pgettext("name of a key", "Space")
        case "tab":
            return pgettext("name of a key", "Tab")
        case "home":
            return pgettext("name of a key", "Home")
        case "end":
            return pgettext("name of a key", "End")
    return _SIGNS.get(key, key.upper())


def by_key(action: Action) -> str:
    """Say how to do an action on a keyboard, as the start of a sentence."""
    if not action.keys:
        return _("Press {key} and choose “{label}”", key=key_name(more_key()), label=action.label)
    return _("Press {key}", key=key_name(action.keys[0]))


def by_touch(action: Action) -> str:
    """Say how to do an action where each has a button, as the start of a sentence."""
    return _("Tap “{label}”", label=action.label[:1].upper() + action.label[1:])


def has_keyboard(how: Callable[[Action], str]) -> bool:
    """Return whether a front end that says how in this way is sure to have a keyboard."""
    return how is not by_touch


_SIGNS = {
    "question_mark": "?",
    "plus": "+",
    "minus": "-",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}
