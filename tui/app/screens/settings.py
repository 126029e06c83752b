"""The form for the player's settings."""

from collections.abc import Iterable

from textual.widget import Widget

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, RelayUrl
from netcore.bots.base import LEVELS
from netcore.pace import PACES
from netcore.storage.settings import CHARACTERS, THEMES
from netcore.text import NAME
from tui.app.screens.dialogs import Form
from tui.app.widgets.form import FormRow, Selector, word_selector
from tui.app.widgets.text_input import TextInput
from tui.present.words import PACE_NOTE


class SettingsForm(Form[None]):
    """Edits the settings. Choices take effect at once, and typed text on Enter."""

    submit_label = "Save"

    def __init__(self) -> None:
        super().__init__("Settings")

    def rows(self) -> Iterable[Widget]:
        now = self.app.settings
        switch = {True: "on", False: "off"}
        windows = {
            seconds or None: f"{seconds:g} s" if seconds else "usual"
            for seconds in sorted({0, 5.0, 10.0, 20.0, now.boo_window or 0})
        }
        name = TextInput("name", now.name or "", rule=NAME)
        yield FormRow("Name", name, "What the other players see.")
        theme = word_selector("theme", THEMES, now.theme)
        yield FormRow("Theme", theme, "Terminal keeps your own colours.")
        characters = word_selector("characters", CHARACTERS, now.characters)
        yield FormRow("Characters", characters, "Choose ascii if the cards look broken.")
        animation = Selector("animation", switch, now.animation)
        yield FormRow("Animation", animation, "Off suits a slow line.")
        yield FormRow("Bell", Selector("bell", switch, now.bell), "Rings when it is your turn.")
        level = word_selector("level", LEVELS, now.level)
        yield FormRow("Bots", level, "The level that is offered first.")
        yield FormRow("Pace", word_selector("pace", PACES, now.pace), PACE_NOTE)
        talk = Selector("table_talk", switch, now.table_talk)
        yield FormRow("Table talk", talk, "Taunts, and what the bots say. M switches it in a game.")
        window = Selector("boo_window", windows, now.boo_window)
        yield FormRow("Time to shout", window, "A longer time to shout Boo, for you alone.")
        relays = TextInput("online_relays", now.online_relays or "", "iroh's public ones")
        note = "URLs of your own iroh relays. Your friends need the same."
        yield FormRow("Online relays", relays, note)
        relay = TextInput("relay", str(now.relay or ""), "none")
        yield FormRow("Transit relay", relay, "HOST:PORT of one, to host without going online.")
        listen = TextInput("listen", str(now.listen or ""), "every interface")
        yield FormRow("Listen on", listen, "HOST:PORT on this machine. Most people leave it empty.")

    def on_selector_changed(self, event: Selector.Changed) -> None:
        self.app.change_settings(**{event.name: event.value})

    def submitted(self) -> None:
        RelayUrl.parse_list(relays := self.typed("online_relays"))  # only to check them
        typed = {
            "name": NAME.clean(self.typed("name")) or None,
            "online_relays": relays or None,
            "relay": self._address("relay", DEFAULT_RELAY_PORT),
            "listen": self._address("listen", DEFAULT_PORT),
        }
        now = self.app.settings
        self.app.change_settings(**{k: v for k, v in typed.items() if v != getattr(now, k)})

    def _address(self, id: str, port: int) -> Address | None:
        return Address.parse(self.typed(id), port) if self.typed(id) else None
