"""The settings, in line mode."""

from netcore.bots.base import LEVELS
from netcore.pace import PACES
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.text import NAME
from tui.games.prompts import Prompt, Reply
from tui.plain.asking import Back, answer, attempt, choose
from tui.plain.console import Console

_SWITCH = ("on", "off")
NONE = "none"

# Each has a label, and either its values or what to type.
_ROWS: dict[str, tuple[str, tuple[str, ...] | str]] = {
    "name": ("Your name", "what the others should call you"),
    "boo_window": ("Time to shout", f"a number of seconds up to {settings.MAX_BOO_WINDOW}"),
    "pace": ("Pace against bots", tuple(PACES)),
    "level": ("Level of the bots in practice", LEVELS),
    "table_talk": ("Taunts and what the bots say", _SWITCH),
    "bell": ("Bell", _SWITCH),
    "online_relays": ("Online relays", "the URLs of your own iroh relays"),
    "relay": ("Transit relay", "HOST:PORT"),
    "listen": ("Listen on", "HOST:PORT on this machine"),
    "theme": ("The app's theme", settings.THEMES),
    "characters": ("The app's characters", settings.CHARACTERS),
    "animation": ("The app's animation", _SWITCH),
}


async def edit(console: Console, home: Home) -> None:
    """Let the player change settings until they go back, which raises Back."""
    while True:
        saved = settings.load(home)[0]
        rows = (Reply(f"{label}: {_said(getattr(saved, k))}", k) for k, (label, _) in _ROWS.items())
        key = await answer(console, Prompt("Change which setting? Type 0 for none.", tuple(rows)))
        with attempt(console):
            settings.change(home, **{key: await _ask(console, key)})
            console.say("Saved.")


async def _ask(console: Console, key: str) -> object:
    label, values = _ROWS[key]
    if isinstance(values, tuple):
        text = await choose(console, f"{label}?", {value.capitalize(): value for value in values})
        return settings.read_typed(key, text)
    console.say(f"Type {values}, or {NONE} to clear it. Enter alone leaves it as it is.")
    if (text := (await console.read()).text) in ("", "0"):
        raise Back
    text = NAME.whole(text) if key == "name" else text
    return None if text.casefold() == NONE else settings.read_typed(key, text)


def _said(value: object) -> str:
    match value:
        case None:
            return "not set"
        case bool():
            return _SWITCH[not value]
        case float():
            return f"{value:g} seconds"
    return str(value)
