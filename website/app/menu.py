"""The site's menu, and where its entries lead.

The menu closes with whatever starts a session: a flow, or a `JoinPlan`.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from netcore.analysis.study.lesson import Lesson
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.games.base import Game
from netcore.link.invite import OnlineInvite
from tui import locales
from tui.games.catalog import LESSONS
from tui.language import _
from tui.present.data import Placement
from tui.present.hosting import reopening
from tui.present.keys import by_touch
from tui.present.lesson import LessonPresenter
from tui.present.menu import MenuItem, MenuPresenter, MenuShown
from tui.present.menu_facts import menu_facts
from tui.present.names import NameForm
from tui.present.presenter import ActionList, Close, Sequel
from tui.present.question import confirmation
from tui.present.saved_rooms import SavedRoomsPresenter
from tui.present.setup import PlayForm, after_the_lesson, rules_of, which_game
from tui.web.frames import ScreenKind
from tui.web.past_games import WebPractice
from tui.web.screens import WebScreen
from website.app.forms import JoinForm, SiteHostForm, SiteSettingsForm
from website.app.front_end import SiteFrontEnd
from website.app.history import WebHistory
from website.app.identity import IdentityPresenter
from website.app.log import WebChosenLog
from website.app.page import FILE

_LEFT_OUT = (MenuItem.RECORD, MenuItem.QUIT)
_OPEN_LOG = f"{FILE}:log"


class SiteMenuPresenter(MenuPresenter):
    """Presents the terminal's menu, with a way to open a log and to keep the player's identity."""

    def __init__(self, front_end: SiteFrontEnd, *, has_update: bool) -> None:
        super().__init__()
        self._front_end, self._store = front_end, front_end.store
        self._has_update = has_update
        self.facts = menu_facts(self._store)

    def build(self, actions: ActionList) -> MenuShown:
        self.name = self._front_end.settings.name
        self.is_translated = locales.current_code() != locales.ENGLISH
        usual = super().build(offered := ActionList())
        listed = [id for id in usual.entries if id not in _LEFT_OUT]
        for id in sorted(listed, key=lambda id: id != MenuItem.RESUME):
            action = offered.by_id[id]
            open_it = partial(self._open, id, action.label)
            actions.add(id, action.label, open_it, *action.keys, about=action.about)
        self._offer_the_rest(actions)
        return replace(usual, entries=tuple(actions.by_id))

    def join(self, typed: str = "", link: OnlineInvite | None = None) -> Sequel:
        front_end = self._front_end
        if link and not front_end.settings.name:  # the first thing that a newcomer sees
            naming = NameForm(then=lambda name: front_end.change_settings(name=name))
            return JoinForm(front_end.settings, link=link, naming=naming)
        return self._named(lambda: JoinForm(front_end.settings, typed, link))

    def open_room(self, room: object) -> Sequel:
        """Close the menu, to open the saved room with this id, if one was chosen."""
        how = reopening(self._front_end.settings)
        return Close(flows.reopen(room, how)) if isinstance(room, str) else None

    def _offer_the_rest(self, actions: ActionList) -> None:
        def open_log() -> Sequel:
            return WebChosenLog(self._front_end, Path(actions.values[FILE]))

        def open_identity() -> Sequel:
            return WebScreen(ScreenKind.LIST, IdentityPresenter(self._store))

        def ask_to_update() -> Sequel:
            text = _("Your saved game stays, but its players may need the new version too.")
            return confirmation(_("Switch to the new version?"), text, self._front_end.update)

        add = partial(actions.add, placement=Placement.BODY)
        add(_OPEN_LOG, _("Check a log"), open_log, about=_("Verify and replay a .boolog file."))
        add("identity", _("Your identity"), open_identity, about=_("Save it, or load a saved one."))
        if self._has_update and self.facts.resumable:
            about = _("It waits until your saved game is over.")
            add("update", _("A new version is ready"), ask_to_update, about=about)
        elif self._has_update:  # it has waited, so that the player could read of a failure
            add("update", _("A new version is ready"), self._front_end.update)

    def _open(self, id: str, title: str) -> Sequel:
        front_end = self._front_end
        match id.partition(":"):
            case MenuItem.PLAY, _colon, game:
                return self._play(GAMES[game])
            case MenuItem.RESUME, *_rest:
                return Close(flows.resume())
            case MenuItem.LEARN, *_rest:
                return which_game(title, LESSONS, self._learn)
            case MenuItem.HOST, *_rest:
                return self._named(partial(which_game, title, GAMES.values(), self._host))
            case MenuItem.JOIN, *_rest:
                return self.join()
            case MenuItem.ROOMS, *_rest:
                rooms = WebScreen(ScreenKind.ROOMS, SavedRoomsPresenter(self._store))
                rooms.on_close = self.open_room
                return rooms
            case MenuItem.HISTORY, *_rest:
                return WebHistory(front_end)
            case MenuItem.RULES, *_rest:
                return which_game(title, GAMES.values(), rules_of)
        assert id == MenuItem.SETTINGS
        return SiteSettingsForm(front_end.settings, self._change_settings)

    def _change_settings(self, **changes: object) -> None:
        self._front_end.change_settings(**changes)
        self.facts = menu_facts(self._store)  # which are in words

    def _named(self, then: Callable[[], Sequel]) -> Sequel:
        """Go on, after asking for the player's name if that has never been done."""

        def take(name: str) -> Sequel:
            self._front_end.change_settings(name=name)
            return then()

        return then() if self._front_end.settings.name else NameForm(then=take)

    def _play(self, rules: type[Game]) -> Sequel:
        front_end = self._front_end
        return self._named(lambda: PlayForm(rules, front_end.settings, front_end.change_settings))

    def _host(self, rules: type[Game]) -> Sequel:
        return SiteHostForm(rules, self._front_end.settings)

    def _learn(self, rules: type[Game]) -> Sequel:
        lesson = Lesson(LESSONS[rules], self._front_end.settings.name)
        screen = WebPractice(LessonPresenter(lesson, by_touch), ScreenKind.LESSON)
        play = partial(self._play, rules)
        screen.on_close = lambda finished: after_the_lesson(rules, play) if finished else None
        return screen
