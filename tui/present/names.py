"""The forms that ask for a name."""

from collections.abc import Callable, Iterable, Mapping

from netcore.text import NAME, TextRule
from tui.language import _, pgettext
from tui.present.form import Field, FormPresenter
from tui.present.presenter import Close, Sequel


def name_question() -> str:
    return _("What should the others call you?")


def on_no_name(name: str) -> str:
    return _("Enter alone means {name}.", name=name)


class NameForm(FormPresenter):
    """Asks a new player for their name. An SSH guest's user name, `guest`, is the default."""

    def __init__(self, guest: str | None = None, then: Callable[[str], Sequel] = Close) -> None:
        super().__init__(_("Welcome!"), _("That's me"), name_question())
        self._guest, self._then = guest, then
        # Translators: 16 letters at most.
        self._usual = NAME.clean(guest or pgettext("name of someone who gave none", "Player"))

    def fields(self) -> Iterable[Field]:
        note = on_no_name(self._guest) if self._guest else _("You can change it in the settings.")
        yield Field("name", _("Your name"), "", note, placeholder=self._usual, cells=NAME.cells)

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        return self._then(NAME.whole(values["name"]) or self._usual)


class RenameForm(FormPresenter):
    """Asks for a new name for a player or a room. An empty one changes nothing."""

    def __init__(self, title: str, old: str, rule: TextRule, then: Callable[[str], Sequel]) -> None:
        super().__init__(title, _("OK"))
        self._old, self._rule, self._then = old, rule, then

    def fields(self) -> Iterable[Field]:
        yield Field("name", _("Name"), self._old, cells=self._rule.cells)

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        name = self._rule.whole(values["name"])
        return self._then(name) if name else None
