"""The open screens: scenes and taps go in, and messages for the page come out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from time import monotonic
from typing import Any, Self

from netcore.client.scenes import RoomScene, Scene, TableScene, Waiting
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.ports.workers import Workers
from netcore.storage.settings import Settings
from netcore.tasks import finishes_within
from tui.language import _, say
from tui.present.data import Tone
from tui.present.keys import by_touch
from tui.present.leaving import LeaveSession
from tui.present.presenter import Close, Copy, Inform, Presenter, Request, Sequel
from tui.present.question import statement
from tui.present.room.presenter import RoomPresenter
from tui.present.session import SessionOwner, SessionPresenter
from tui.present.table.leaving import Quit
from tui.present.table.presenter import TablePresenter
from tui.present.table.waiting import WaitingPresenter
from tui.web.frames import NoteMessage, ScreenKind, ScreensMessage, Tap, encode
from tui.web.screens import DIALOGS, WebRoom, WebScreen, WebTable

TICK = 0.2  # seconds between looks at the clocks
DISMISS = "dismiss"  # the action that closes any dialog unanswered
UNCOVER = "uncover"  # the action that closes all that covers a table
_CLOSE_A_FORM = ("submit", DISMISS)


class WebFrontEnd:
    """Keeps the screens that are open, whether or not a page is there to show them."""

    def __init__(self, home: Home, workers: Workers, send: Callable[[str], None]) -> None:
        """`send` is given each message, as a line of JSON."""
        self.settings = Settings()
        self._home, self._workers, self._send = home, workers, send
        self._tasks = asyncio.TaskGroup()
        self.scene: Scene | None = None  # the latest
        self._owner: SessionOwner | None = None
        self._screens: list[WebScreen[Any]] = []
        self._changed = asyncio.Event()
        self._last_sent = ""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        """Keep the page up to date for the length of the block."""
        async with self._tasks:
            sending = self._tasks.create_task(self._run())
            try:
                yield self
            finally:
                self.close_all()
                sending.cancel()

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    async def ask(self, screen: WebScreen[Any], over_it: Sequel = None) -> object:
        """Show a screen in place of all others, and return the result that it closes with."""
        result = asyncio.Future[object]()
        screen.on_close, self._owner = result.set_result, None
        self._open_alone(screen)
        self._follow(screen, over_it)
        return await result

    def open_over_the_first(self, sequel: Sequel) -> None:
        """Close all but the lowest screen, and follow a sequel as if that had given it."""
        self._close_over(self._screens[0])
        self._follow(self._screens[0], sequel)
        self._changed.set()

    def show(self, owner: SessionOwner, scene: Scene) -> None:
        """Show a session's next scene."""
        self.scene = scene
        presenter = self._screens[0].presenter if self._screens else None
        if isinstance(presenter, SessionPresenter) and presenter.can_show(scene):
            presenter.show(scene)
            self._changed.set()
        else:
            self._owner = owner
            self._open_alone(self._screen_for(owner, scene))

    def resend(self) -> None:
        """Send the screens even if they are unchanged, for a page that has just connected."""
        self._last_sent = ""
        self._changed.set()

    def tap(self, tap: Tap) -> None:
        """Do what the player has chosen. On a screen that has gone or is covered, do nothing."""
        if not self._screens or (screen := self._screens[-1]).id != tap.screen:
            return
        with self._noting_problems():
            if tap.action == UNCOVER:
                self._close_over(self._screens[0])
                return
            is_dialog = screen.kind in DIALOGS
            sequel = None if is_dialog and tap.action == DISMISS else screen.act(tap)
            if is_dialog and (screen.kind is ScreenKind.QUESTION or tap.action in _CLOSE_A_FORM):
                self._close(screen)
                screen = self._screens[-1]  # a dialog's sequel is for the screen that opened it
            self._follow(screen, sequel)
        self._changed.set()

    def note(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self._send(encode(NoteMessage(self._owner.hide_paths(text) if self._owner else text, tone)))

    async def _run(self) -> None:
        """Send the screens whenever they have changed, until cancelled."""
        while True:
            is_ticking = any(screen.is_ticking for screen in self._screens)
            await finishes_within(TICK if is_ticking else None, self._changed.wait())
            self._changed.clear()
            self._update()
            if self._screens:
                self._send_screens()

    def _update(self) -> None:
        """Update each screen from the lowest up, including any that this opens."""
        at = 0
        while at < len(self._screens):
            screen = self._screens[at]
            with self._noting_problems():
                self._follow(screen, screen.update(on_top=screen is self._screens[-1]))
            if screen.must_be_seen:
                self._close_over(screen)
            at += 1

    def _send_screens(self) -> None:
        lowest = max(at for at, screen in enumerate(self._screens) if screen.kind not in DIALOGS)
        shown = tuple(screen.for_the_page() for screen in self._screens[lowest:])
        if len(self._screens) > 1:
            shown = (*shown[:-1], replace(shown[-1], call=self._screens[0].call))
        if (line := encode(ScreensMessage(shown))) != self._last_sent:
            self._last_sent = line
            self._send(line)

    def _screen_for(self, owner: SessionOwner, scene: Scene) -> WebScreen[Any]:
        match scene:
            case RoomScene():
                return WebRoom(RoomPresenter(owner, scene, by_touch, lambda: self.settings))
            case TableScene():
                return WebTable(
                    TablePresenter(owner, scene, by_touch, self, monotonic), self._workers
                )
        assert isinstance(scene, Waiting)
        return WebScreen(ScreenKind.WAITING, WaitingPresenter(owner, scene, by_touch))

    def _follow(self, screen: WebScreen[Any], sequel: Sequel) -> None:
        """Do what has come of an action on this screen."""
        match sequel:
            case None:
                pass
            case WebScreen():
                self._open(sequel)
            case Presenter():
                self._open(screen.serve(sequel))
            case Close(result):
                self._close(screen)
                if sequel := screen.on_close(result):
                    self._follow(self._screens[-1], sequel)
            case Inform(text):
                self.note(text)
            case LeaveSession(for_good, keep_seat) if self._owner:
                self._owner.leave(for_good=for_good, keep_seat=keep_seat)
            case Quit() if self._owner:
                self._owner.start_closing()
            case Request():
                self._follow(screen, self._serve(sequel))
            case _:
                screen.awaited.add(later := asyncio.ensure_future(sequel))
                later.add_done_callback(screen.awaited.discard)
                self._tasks.create_task(self._await(screen, later))

    def _serve(self, request: Request) -> Sequel:
        """Return what comes of a request that concerns neither the screens nor the session."""
        if isinstance(request, Copy):  # a page over plain http has no clipboard
            return statement(_("Copy this"), request.text)
        from tui.web import past_games  # late, to keep a guest's memory small until then

        return past_games.serve(request, self._home, self._workers, self.settings)

    async def _await(self, screen: WebScreen[Any], later: Awaitable[Sequel]) -> None:
        with self._noting_problems():
            sequel = await later
            # Only the top screen opens another, or a double tap would open two.
            if screen in (self._screens[-1:] if isinstance(sequel, Presenter) else self._screens):
                self._follow(screen, sequel)
        self._changed.set()

    def _open(self, screen: WebScreen[Any]) -> None:
        self._screens.append(screen)
        self._follow(screen, screen.start())

    def _open_alone(self, screen: WebScreen[Any]) -> None:
        self.close_all()
        self._open(screen)
        self._changed.set()

    def close_all(self) -> None:
        while self._screens:
            self._screens.pop().close()

    def _close_over(self, screen: WebScreen[Any]) -> None:
        while self._screens[-1] is not screen:
            self._screens.pop().close()

    def _close(self, screen: WebScreen[Any]) -> None:
        self._close_over(screen)
        self._screens.pop().close()

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        """Tell the player of a Problem that the block raises."""
        try:
            yield
        except Problem as problem:
            self.note(say(problem), Tone.BAD)
