"""The form for the player's settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from netcore.storage.settings import CHARACTERS, MAX_BOO_WINDOW, THEMES, Settings, read_typed
from netcore.text import NAME
from tui.language import _, pgettext, sentences
from tui.present.choices import (
    ChangeSettings,
    level_choices,
    pace_choices,
    pace_note,
    time_choices,
)
from tui.present.form import Field, FormPresenter, FormShown
from tui.present.presenter import ActionList

OWN_WINDOWS = (0.0, 5.0, 10.0, 20.0)


class SettingsForm(FormPresenter):
    """Edits the settings. A choice takes effect at once, and typed text when the form is sent.

    Each field's id is a setting's key. An empty value clears that setting.
    """

    def __init__(
        self,
        settings: Settings,
        change: ChangeSettings,
        languages: Mapping[str, str],
        first_installed: Callable[[Iterable[str]], str | None],
        *,
        any_window: bool = False,
    ) -> None:
        """`languages` and `first_installed` are as in `tui.locales`.

        With `any_window`, the time to shout is typed, not chosen.
        """
        super().__init__("", "")
        self._settings = replace(settings, language=first_installed([settings.language or ""]))
        self._change = change
        self._languages, self._any_window = languages, any_window

    def build(self, actions: ActionList) -> FormShown:
        self._title, self._submit_label = _("Settings"), _("Save")  # the language may be new
        return super().build(actions)

    def fields(self) -> Iterable[Field]:
        now = self._settings
        note = _("What the other players call you.")
        yield Field("name", _("Your name"), now.name or "", note, cells=NAME.cells)
        yield self._language_field()
        yield from self._fields_for_the_app()
        note = _("How good the bots are, unless you choose otherwise.")
        yield Field("level", _("Bots"), now.level, note, level_choices())
        yield Field("pace", _("Pace"), now.pace, pace_note(), pace_choices())
        note = _("Taunts, and what the bots say.")
        yield _switch("table_talk", _("Table talk"), now.table_talk, note)
        yield self._window_field()
        yield from self._fields_for_few()

    def changed(self, id: str, value: str) -> None:
        self._save({id: _read(id, value)})

    def submitted(self, values: Mapping[str, str]) -> None:
        typed = (f for f in self.fields() if not f.choices and values[f.id] != f.value)
        self._save({field.id: _read(field.id, values[field.id]) for field in typed})

    def _save(self, changes: Mapping[str, Any]) -> None:
        if changes:
            self._change(**changes)
            self._settings = replace(self._settings, **changes)

    def _language_field(self) -> Field:
        choices = (("", _("as the system")), *self._languages.items())
        # Translators: this is about every translation, so keep it true of yours.
        origin = _("Languages other than English are translated by a model.")
        note = sentences(_("Each player can have their own."), origin)
        return Field("language", _("Language"), self._settings.language or "", note, choices)

    def _fields_for_the_app(self) -> Iterator[Field]:
        now = self._settings
        words = {
            "dark": pgettext("colours", "dark"),
            "light": pgettext("colours", "light"),
            "terminal": pgettext("colours", "terminal"),
        }
        note = _("The last choice keeps your terminal's own colours.")
        yield Field("theme", _("Colours"), now.theme, note, tuple((t, words[t]) for t in THEMES))
        note = _("Switch it off if the screen is slow.")
        yield _switch("animation", _("Animation"), now.animation, note)
        yield _switch("bell", _("Bell"), now.bell, _("It rings when it is your turn."))

    def _window_field(self) -> Field:
        seconds, label = self._settings.boo_window or 0.0, _("Time to shout")
        note = _("A longer time to shout Boo, for you alone.")
        if self._any_window:
            limit = _("A number of seconds, up to {most}.", most=MAX_BOO_WINDOW)
            value = f"{seconds:g}" if seconds else ""
            return Field("boo_window", label, value, sentences(note, limit))
        choices = time_choices((*OWN_WINDOWS, seconds), pgettext("time to shout", "usual"))
        return Field("boo_window", label, f"{seconds:g}", note, (choices[-1], *choices[:-1]))

    def _fields_for_few(self) -> Iterator[Field]:
        now = self._settings
        words = {
            "auto": pgettext("characters", "automatic"),
            "unicode": pgettext("characters", "Unicode"),
            "ascii": pgettext("characters", "ASCII"),
        }
        choices = tuple((each, words[each]) for each in CHARACTERS)
        note = _("Choose ASCII if the cards look broken.")
        yield Field("characters", _("Characters"), now.characters, note, choices, more=True)
        note = _("The URLs of your own iroh relays. Your friends need the same.")
        yield _text("online_relays", _("Online relays"), now.online_relays, note, _("public ones"))
        note = _("The URL of a monsterboo site. An online room then has a link for browsers.")
        yield _text("site", _("Site"), now.site, note, pgettext("site", "none"))
        note = _("HOST:PORT of a relay, to host without going online.")
        yield _text("relay", _("Transit relay"), now.relay, note, pgettext("relay", "none"))
        note = _("HOST:PORT on this machine. Most people leave it empty.")
        yield _text("listen", _("Listen on"), now.listen, note, _("every network"))


def _switch(id: str, label: str, is_on: bool, note: str) -> Field:
    choices = (("on", pgettext("a setting", "on")), ("off", pgettext("a setting", "off")))
    return Field(id, label, "on" if is_on else "off", note, choices)


def _text(id: str, label: str, value: object, note: str, if_empty: str) -> Field:
    return Field(id, label, str(value or ""), note, placeholder=if_empty, more=True)


def _read(key: str, text: str) -> object:
    return read_typed(key, NAME.whole(text) if key == "name" else text) if text else None
