"""One session on screen, from the first scene until the player gets up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from netcore.address import Address
from netcore.errors import Problem
from netcore.session.scenes import Failed, LobbyScene, Scene, TableScene, Waiting, is_playing
from tui.app.screens.dialogs import NameForm, Question
from tui.app.screens.lobby import LobbyScreen
from tui.app.screens.seated import AnySeatedPage, WaitingScreen
from tui.app.screens.table import TableScreen
from tui.words import for_a_guest, on_the_absent

if TYPE_CHECKING:
    from netcore.session.session import Session
    from tui.app.application import MonsterBoo
    from tui.ssh.door import Door

MAX_CLOSING_SECONDS = 10


async def sit_down(
    app: "MonsterBoo",
    start: "Callable[[str], Session]",
    *,
    name: str | None = None,
    listen: Address | None = None,
    ssh_port: int | None = None,
    banner: str | None = None,
    coached: bool = False,
) -> None:
    """Show a session to its end. Raises Problem if it fails before there is anything to show."""
    name = name or app.settings.name
    if not name:
        if not (name := await app.push_screen_wait(NameForm())):
            return
        app.change_settings(name=name)
    app.visit = Visit(app, start(name), listen, banner, coached)
    await app.visit.run(ssh_port)
    app.visit = None


class Visit:
    def __init__(
        self,
        app: "MonsterBoo",
        session: "Session",
        listen: Address | None,
        banner: str | None,
        coached: bool,
    ) -> None:
        self.session = session
        self.banner = banner
        self.coached = coached
        self.door: Door | None = None
        self._app = app
        self._listen = listen
        self._depth = len(app.screen_stack)  # the screens below ours
        self._page: AnySeatedPage | None = None
        self._seated = False
        self._closing: asyncio.Task[None] | None = None
        self._seeing_out: asyncio.Task[None] | None = None

    async def run(self, ssh_port: int | None) -> None:
        try:
            async for scene in self.session.scenes():
                if isinstance(scene, Failed):
                    await self._fail(scene.text)
                    break
                if isinstance(scene, LobbyScene) and ssh_port is not None and not self._seated:
                    await self.open_door(ssh_port)
                await self._show(scene)
        except Problem:
            await self._get_up()
            raise
        await self._get_up()

    async def open_door(self, port: int | None = None) -> None:
        """With no port, the usual one if it is free, or else any."""
        from tui.ssh.door import USUAL_PORT, Door

        if port is None:
            with suppress(Problem):
                return await self.open_door(USUAL_PORT)
        self.door = await Door.open(self.session, self._app.home, self._listen, port or 0)
        return None

    def leave(self) -> None:
        """Give up the seat."""
        scene = self.session.scene
        if isinstance(scene, TableScene) and scene.only_lodgers:
            # This lasts as long as their game, so it is not timed, and `put_aside` can end it.
            self._seeing_out = self._seeing_out or asyncio.create_task(self.session.leave())
        else:
            self._stop(for_good=True)

    def put_aside(self) -> None:
        """Stop, and keep the seat if its game could go on."""
        self._stop(for_good=False)

    def go_if_unneeded(self) -> None:
        """Between games. It asks first if going would cost someone else their result."""
        cost = on_the_absent(self.session.lacking)
        if self._seeing_out and not self._seeing_out.done():
            cost = "Your SSH guests are still playing, and would lose their seats."
        if not cost:
            self.put_aside()  # a stopped game keeps its seat
            return
        question = Question("Leave the table?", cost, {"Stay": False, "Leave anyway": True})
        self._app.push_screen(question, lambda sure: self.put_aside() if sure else None)

    async def close(self) -> None:
        """The app is going down."""
        if is_playing(self.session.scene) and not self._closing and not self._app.guest:
            self._app.parting = "Your seat is kept; run `monsterboo resume` to take it again."
        await self._stop(for_good=False)

    def discreet(self, text: str) -> str:
        return for_a_guest(text, self._app.home) if self._app.guest else text

    def _stop(self, *, for_good: bool) -> asyncio.Task[None]:
        async def stop() -> None:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(MAX_CLOSING_SECONDS):
                        await (self.session.leave() if for_good else self.session.close())
            finally:
                if self.door:
                    await self.door.close()

        self._closing = self._closing or asyncio.create_task(stop())
        return self._closing

    async def _get_up(self) -> None:
        await asyncio.shield(self._stop(for_good=False))
        await self._clear()

    async def _fail(self, text: str) -> None:
        if not self._seated:
            raise Problem(self.discreet(text))
        await self._app.push_screen_wait(
            Question("The table is closed", self.discreet(text), {"OK": True})
        )

    async def _show(self, scene: Scene) -> None:
        if self._page and self._page.suits(scene):
            self._page.show(scene)
            return
        match scene:
            case Waiting():
                self._page = WaitingScreen(self, scene)
            case LobbyScene():
                self._page, self._seated = LobbyScreen(self, scene), True
            case TableScene():
                self._page, self._seated = TableScreen(self, scene), True
        assert self._page
        with self._app.batch_update():
            await self._clear()
            await self._app.push_screen(self._page)

    async def _clear(self) -> None:
        while len(self._app.screen_stack) > self._depth:
            await self._app.pop_screen()
