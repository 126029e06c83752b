"""The settings. Choices take effect at once, and typed lines on Enter."""

from collections.abc import Callable, Iterable

from textual.widget import Widget

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, RelayUrl
from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.pace import PACES
from netcore.storage.settings import CHARACTERS, THEMES, Settings
from netcore.text import NAME
from tui.app.screens.dialogs import Form
from tui.app.widgets.form import Row, Selector, line
from tui.words import PACE_NOTE


class SettingsForm(Form[None]):
    submit_label = "Save"

    def __init__(self, settings: Settings, change: Callable[..., None]) -> None:
        super().__init__("Settings")
        self._settings = settings
        self._change = change

    def rows(self) -> Iterable[Widget]:
        now = self._settings
        switch = {True: "on", False: "off"}
        windows = {
            seconds or None: f"{seconds:g} s" if seconds else "usual"
            for seconds in sorted({0, 5.0, 10.0, 20.0, now.boo_window or 0})
        }
        name = line("name", now.name or "", rule=NAME)
        yield Row("Name", name, "What the other players see.")
        yield Row("Theme", _words("theme", THEMES, now.theme), "Terminal keeps your own colours.")
        characters = _words("characters", CHARACTERS, now.characters)
        yield Row("Characters", characters, "Choose ascii if the cards look broken.")
        yield Row(
            "Animation", Selector("animation", switch, now.animation), "Off suits a slow line."
        )
        yield Row("Bell", Selector("bell", switch, now.bell), "Rings when it is your turn.")
        yield Row("Bots", _words("level", LEVELS, now.level), "The level that is offered first.")
        yield Row("Pace", _words("pace", tuple(PACES), now.pace), PACE_NOTE)
        talk = Selector("table_talk", switch, now.table_talk)
        yield Row("Table talk", talk, "Taunts, and what the bots say. M switches it in a game.")
        window = Selector("boo_window", windows, now.boo_window)
        yield Row("Time to shout", window, "A longer time to shout Boo, for you alone.")
        relays = line("online_relays", now.online_relays or "", "iroh's public ones")
        yield Row(
            "Online relays", relays, "URLs of your own iroh relays. Your friends need the same."
        )
        relay = line("relay", str(now.relay or ""), "none")
        yield Row("Transit relay", relay, "HOST:PORT of one, to host without going online.")
        listen = line("listen", str(now.listen or ""), "every interface")
        yield Row("Listen on", listen, "HOST:PORT on this machine. Most people leave it empty.")

    def on_selector_changed(self, event: Selector.Changed) -> None:
        self._change(**{event.name: event.value})

    def action_submit(self) -> None:
        try:
            typed = {
                "name": NAME.clean(self.typed("name")) or None,
                "online_relays": self._relays(),
                "relay": self._address("relay", DEFAULT_RELAY_PORT),
                "listen": self._address("listen", DEFAULT_PORT),
            }
        except Problem as problem:
            self.complain(str(problem))
        else:
            self._change(**{k: v for k, v in typed.items() if v != getattr(self._settings, k)})
            self.answer(None)

    def _relays(self) -> str | None:
        RelayUrl.parse_list(typed := self.typed("online_relays"))
        return typed or None

    def _address(self, id: str, port: int) -> Address | None:
        return Address.parse(self.typed(id), port) if self.typed(id) else None


def _words(name: str, values: tuple[str, ...], value: str) -> Selector[str]:
    return Selector(name, {word: word for word in values}, value)
