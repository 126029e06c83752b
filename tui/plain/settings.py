"""The settings, in line mode."""

from netcore.platform.home import Home
from netcore.storage import settings
from tui import locales
from tui.language import _, pgettext
from tui.plain.asking import Back, Prompt, Reply, answer, attempt, pick
from tui.plain.console import Console
from tui.present.form import Field
from tui.present.settings import SettingsForm

NONE = "none"
# Scripts choose by number, so a new setting comes last.
_ORDER = (
    *("name", "boo_window", "pace", "level", "table_talk", "bell", "online_relays", "relay"),
    *("listen", "theme", "characters", "animation", "language", "site"),
)


async def edit(console: Console, home: Home) -> None:
    """Let the player change settings until they go back, which raises Back."""

    def change(**changes: object) -> None:
        settings.change(home, **changes)
        if "language" in changes:
            locales.choose(settings.load(home)[0].language)

    languages = locales.installed(), locales.first_installed
    while True:
        form = SettingsForm(settings.load(home)[0], change, *languages, any_window=True)
        form.act("", "more")
        fields = sorted(form.present().fields, key=lambda field: _ORDER.index(field.id))
        rows = tuple(Reply(f"{field.label}: {_said(field)}", field) for field in fields)
        field = await answer(console, Prompt(_("Change which setting? Type 0 for none."), rows))
        with attempt(console):
            form.act("", "submit", {field.id: await _ask(console, field)})
            console.say(_("Saved."))


async def _ask(console: Console, field: Field) -> str:
    if field.choices:
        return await pick(console, f"{field.label}: {field.note}", field)
    none = pgettext("command", "none")
    how = _("Type it, or {none} to clear it. Enter alone leaves it as it is.", none=none)
    console.say(field.note, how)
    if (text := (await console.read()).text) in ("", "0"):
        raise Back
    return "" if text.casefold() in (NONE, none) else text


def _said(field: Field) -> str:
    return dict(field.choices)[field.value] if field.choices else field.value or _("not set")
