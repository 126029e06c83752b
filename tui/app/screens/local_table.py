"""The base of the practice and lesson screens."""

from collections.abc import Sequence
from typing import Any

from textual import events

from netcore.avatars import Avatar
from netcore.client.scenes import Ask, Player
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.storage.friends import Acquaintance
from tui.app.screens.board_page import BoardPage
from tui.app.screens.help import HelpScreen
from tui.app.screens.page import T
from tui.drawing.canvas import KeyHint
from tui.games.board import Snapshot
from tui.games.catalog import board_for


class LocalTable(BoardPage[T]):
    """A board for a game that the open dealer runs in this process, with no session."""

    help_notes: Sequence[str] = ()  # shown at the top of the help

    def __init__(self, names: Sequence[str], avatars: Sequence[Avatar]) -> None:
        super().__init__()
        self._names, self._avatars = tuple(names), tuple(avatars)

    def lay_out(self, view: View[Game], step: int | None) -> None:
        """Start a new board and story. `step` is None unless the player is to choose."""
        self.board = board_for(type(view.game))(self._table(view, step))
        self.board.animated = self.app.settings.animation
        self.story = self.board.story()
        self.story.follow(view, self._names)

    def show(self, view: View[Game], step: int | None) -> bool:
        """Show a new view, and return whether something big has happened since the last."""
        fresh = self.story.follow(view, self._names)
        self.board.show(self._table(view, step), fresh)
        self.redraw()
        return any(event.highlight for event in fresh)

    def take(self, move: Move) -> None:
        """Act on a move that the player has made."""
        raise NotImplementedError

    def _table(self, view: View[Game], step: int | None) -> Snapshot[Any]:
        players = tuple(
            Player(name, seat != view.seat, "", Acquaintance.UNKNOWN)
            for seat, name in enumerate(self._names)
        )
        ask = Ask(step, 0.0, None) if step is not None and view.prompt else None
        return Snapshot(view, self._names, players, ask, avatars=self._avatars)

    def key_hints(self) -> list[KeyHint]:
        if self.board.in_suspense:
            return super().key_hints()[-2:]  # only help and leave, which give nothing away
        return [*([] if self.board.game.outcome else self.board.key_hints()), *super().key_hints()]

    async def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        event.stop()
        await self.press(event.key.lower(), event.time)

    async def press(self, name: str, at: float) -> None:
        if name in self.active_bindings:
            await super().press(name, at)
            return
        self.board.objection = ""
        if (move := self.board.press(name)) and self.board.table.ask:
            self.take(move)
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(type(self.board.game), self.help_notes, alone=True))
