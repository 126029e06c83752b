"""The terminal's forms as a browser needs them: it plays only online, and has no terminal."""

from collections.abc import Iterable, Mapping
from functools import partial

from netcore.errors import Problem
from netcore.games.base import Game
from netcore.link.invite import MAX_INVITE, Invite, OnlineInvite
from netcore.storage.settings import Settings
from tui import locales
from tui.language import _, pgettext, sentences
from tui.present import spelling
from tui.present.choices import ChangeSettings
from tui.present.form import Field, FormPresenter
from tui.present.hosting import FriendsLocation, meaning_of
from tui.present.join import INVITE, JoinPlan, way_field
from tui.present.names import NameForm
from tui.present.presenter import Close, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.settings import SettingsForm
from tui.present.setup import HostForm
from tui.present.waiting import online_notice

_SETTINGS = ("name", "language", "level", "pace", "table_talk", "boo_window", "online_relays")


class SiteHostForm(HostForm):
    """Sets up a new room, which is always online."""

    def __init__(self, rules: type[Game], settings: Settings) -> None:
        super().__init__(rules, settings)
        self._text = meaning_of(FriendsLocation.ANYWHERE, settings)

    def fields(self) -> Iterable[Field]:
        return (field for field in super().fields() if field.id != "where")

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        return super().submitted({**values, "where": FriendsLocation.ANYWHERE})


class SiteSettingsForm(SettingsForm):
    """Edits the settings that mean something in a browser."""

    def __init__(self, settings: Settings, change: ChangeSettings) -> None:
        super().__init__(settings, change, locales.installed(), locales.first_installed)

    def fields(self) -> Iterable[Field]:
        fixed = ("online_relays",) if self._settings.relays_variable else ()  # by the site
        return (each for each in super().fields() if each.id in _SETTINGS and each.id not in fixed)


class JoinForm(FormPresenter):
    """Asks for an invite, or whether to follow a link's. Its result is a `JoinPlan`."""

    def __init__(
        self,
        settings: Settings,
        typed: str = "",
        link: OnlineInvite | None = None,
        naming: NameForm | None = None,
    ) -> None:
        """`naming` is asked as a part of this form, of a player who has no name yet."""
        text = _("A friend has invited you to their room.") if link else ""
        super().__init__(_("Join a room"), pgettext("button", "Join"), text)
        self._own, self._typed, self._link, self._naming = settings.relays(), typed, link, naming
        if not (link and self._is_strange(link)):
            self._text = sentences(text, online_notice(self._own))

    def fields(self) -> Iterable[Field]:
        if self._naming:
            yield from self._naming.fields()
        if not self._link:
            note = _("Type or paste the host's invite. A word's first letters will do.")
            example = _("seven words, or a link")
            yield Field(INVITE, _("Invite"), self._typed, note, (), example, MAX_INVITE)
        yield way_field(watch=False)

    def submitted(self, values: Mapping[str, str]) -> Sequel:
        if self._naming:
            self._naming.submitted(values)
        typed = str(self._link or values[INVITE])
        invite = online_only(self._link or spelling.read_completed(typed))
        join = partial(Close, JoinPlan(invite, typed, values["way"] == "watch"))
        if not self._is_strange(invite):
            return join()
        text = _(
            "This invite leads through the relay {relay}, which is not one of yours. It would see "
            "your address, but never your cards or your chat.",
            relay=str(invite.relay),
        )
        answers = [AnswerOption("no", _("No")), AnswerOption("yes", _("Use that relay"), join)]
        return Question(_("Another relay"), text, answers)

    def _is_strange(self, invite: OnlineInvite) -> bool:
        return invite.relay is not None and invite.relay not in self._own


def online_only(invite: Invite) -> OnlineInvite:
    if not isinstance(invite, OnlineInvite):
        raise Problem(
            _(
                "A browser cannot use an invite of four words. Ask the host to go online, and "
                "for the seven words."
            )
        )
    return invite
