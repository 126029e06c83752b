"""The site from its start: the menu, a session, the menu again."""

import asyncio
import traceback
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from netcore.client import flows
from netcore.client.scenes import RoomOffered, RoomScene, Scene, TableScene, is_playing
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.link.invite import read_invite
from netcore.ports.platform import Platform
from netcore.storage.rooms import saved_rooms
from netcore.storage.seat import saved_seats
from tui.crashes import CRASH_FILE, bug_handler, crash_note
from tui.language import _, say
from tui.present.hosting import reopening
from tui.present.join import JoinPlan
from tui.present.presenter import Sequel
from tui.present.question import AnswerOption, Question, statement
from tui.present.session_questions import about_a_saved_room
from tui.web.frames import ScreenKind
from tui.web.screens import WebScreen
from website.app.forms import online_only
from website.app.front_end import SiteFrontEnd
from website.app.menu import SiteMenuPresenter
from website.app.page import (
    Page,
    PageVisit,
    SaveFile,
    StorageMessage,
    Whereabouts,
    WhereaboutsMessage,
)
from website.app.session import BrowserSession
from website.platform.saver import StorageFault
from website.platform.store import BrowserStore


class SiteApp:
    """Runs one tab. The page's taps go to `front_end`."""

    def __init__(self, platform: Platform, page: Page, visit: PageVisit) -> None:
        assert isinstance(platform.store, BrowserStore)
        self._platform, self._store, self._page = platform, platform.store, page
        self._link, self._whereabouts = visit.link, visit.whereabouts
        self._menu: SiteMenuPresenter | None = None  # unless there is a session
        self._told_fault: StorageFault | None = None
        self._was_seated = False  # in the last session
        self.front_end = SiteFrontEnd(self._store, platform.workers, page, visit)
        self._tell_of_bug = bug_handler(self.front_end.note, self._store)

    async def run(self) -> NoReturn:
        """Run until cancelled."""
        asyncio.get_running_loop().set_exception_handler(self._on_bug)
        self._store.saver.listeners.add(self._tell_of_storage)
        async with self.front_end.running():
            chosen: flows.Flow | JoinPlan | None = self._way_back()
            failure = await self._play(chosen) if chosen else None
            while True:
                chosen = await self._ask_at_the_menu(chosen, failure)
                failure = await self._play(chosen)

    def follow_link(self, link: str) -> None:
        """Offer to join by what follows "#" in a link, as soon as the player is at the menu."""
        self._link = link
        if self._menu:
            self.front_end.open_over_the_first(self._take_link(self._menu))
        else:
            self.front_end.note(_("You can follow that link once you have left here."))

    def _way_back(self) -> flows.Flow | None:
        """Return what leads back to where this tab was before it was loaded again."""
        room, game = self._whereabouts.room, self._whereabouts.game
        seatings = (seating for _name, seating in saved_seats(self._store) if seating)
        if any(seating.signed.charter.game_id.hex() == game for seating in seatings):
            return flows.resume(game_id=game)
        if any(saved.summary.id == room for saved in saved_rooms(self._store)[0]):
            return flows.reopen(room, reopening(self.front_end.settings))
        return None

    async def _ask_at_the_menu(
        self, last: flows.Flow | JoinPlan | None, failure: Exception | None
    ) -> flows.Flow | JoinPlan:
        self._be(Whereabouts())
        has_update = await self._page.has_update()
        is_free = not (failure or self._store.saver.fault or flows.resumable(self._store))
        if has_update and is_free:
            with suppress(Problem):  # saving has just failed, so the menu offers it for later
                await self.front_end.update(self._link)
        menu = self._menu = SiteMenuPresenter(self.front_end, has_update=has_update)
        dialog = self._about(menu, last, failure) if failure else self._take_link(menu)
        chosen = await self.front_end.ask(WebScreen(ScreenKind.MENU, menu), dialog)
        self._menu = None
        assert isinstance(chosen, JoinPlan) or callable(chosen)
        return chosen

    def _take_link(self, menu: SiteMenuPresenter) -> Sequel:
        link, self._link = self._link, ""
        try:
            return menu.join(link=online_only(read_invite(link))) if link else None
        except Problem as problem:
            return _with_another_try(menu, problem, link)

    def _about(
        self, menu: SiteMenuPresenter, last: flows.Flow | JoinPlan | None, failure: Exception
    ) -> Question:
        if not isinstance(failure, Problem):
            report = AnswerOption("report", _("Save the report"), self._crash_report)
            text = crash_note(failure, self._store)
            return Question(_("That is all"), text, [AnswerOption("ok", _("OK")), report])
        if isinstance(last, JoinPlan) and not self._was_seated:
            return _with_another_try(menu, failure, last.typed)
        if isinstance(failure, RoomOffered):
            return about_a_saved_room(failure, partial(menu.open_room, failure.offer.id))
        return statement(_("That is all"), say(failure))

    def _crash_report(self) -> SaveFile:
        with self._store.open(CRASH_FILE) as file:
            return SaveFile(CRASH_FILE, file.read())

    async def _play(self, chosen: flows.Flow | JoinPlan) -> Exception | None:
        """Show a session until it ends, and return why it has failed, if it has."""
        settings, self._was_seated = self.front_end.settings, False
        name = settings.name or flows.DEFAULT_NAME
        me = flows.Me(name, window=settings.boo_window, pace=settings.pace)
        flow = chosen.flow(None) if isinstance(chosen, JoinPlan) else chosen
        try:
            async with BrowserSession(Session(self._platform, me, flow), self._store) as owner:
                async for scene in owner.scenes():
                    self._was_seated = owner.seated
                    self._be(_whereabouts_in(scene, owner.session) or self._whereabouts)
                    self.front_end.show(owner, scene)
        except Problem as problem:
            return problem
        except Exception as bug:
            traceback.print_exception(bug)
            return bug
        return None

    def _on_bug(self, loop: object, context: dict[str, Any]) -> None:
        """Pyodide also reports, with no message, each task that fails before it is awaited."""
        if "message" in context and (bug := context.get("exception")):
            traceback.print_exception(bug)
            self._tell_of_bug(loop, context)

    def _be(self, whereabouts: Whereabouts) -> None:
        if whereabouts != self._whereabouts:
            self._whereabouts = whereabouts
            self.front_end.tell_page(WhereaboutsMessage(whereabouts))

    def _tell_of_storage(self) -> None:
        if (fault := self._store.saver.fault) is not self._told_fault:
            self._told_fault = fault
            self.front_end.tell_page(_on_storage(fault))


def _with_another_try(menu: SiteMenuPresenter, problem: Problem, typed: str) -> Question:
    answers = [AnswerOption("again", _("Try again"), partial(menu.join, typed))]
    if isinstance(problem, RoomOffered):
        label = _("Open {room}", room=problem.offer.name)
        answers.append(AnswerOption("open", label, partial(menu.open_room, problem.offer.id)))
    return Question(_("Could not join"), say(problem), [*answers, AnswerOption("ok", _("OK"))])


def _whereabouts_in(scene: Scene, session: Session) -> Whereabouts | None:
    """Return None for a scene that lies between two places."""
    match scene:
        case TableScene() if is_playing(scene):
            return Whereabouts(session.room_id, scene.game_id)
        case TableScene() | RoomScene():
            return Whereabouts(session.room_id)
    return None


def _on_storage(fault: StorageFault | None) -> StorageMessage:
    match fault:
        case StorageFault.FULL:
            return StorageMessage(
                _(
                    "This browser's storage is full. Nothing is sent until it can be saved, so "
                    "free some space on this device."
                )
            )
        case StorageFault.REFUSED:
            return StorageMessage(
                _(
                    "This browser refuses to save. Nothing is sent until it does; allow site "
                    "data, or load the page again."
                )
            )
        case StorageFault.CLEARED:
            text = _(
                "This browser has cleared what the game had saved. Nothing is sent until it is "
                "saved again; if you close this tab first, it is gone."
            )
            return StorageMessage(text, _("Save it all again"))
    return StorageMessage("")  # if another tab has taken over, the page itself says so
