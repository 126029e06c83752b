"""A game's presenter and board with no screen around them."""

import json
from dataclasses import dataclass, fields

from netcore.client.scenes import Ask, Player
from netcore.errors import Problem
from netcore.storage.friends import Acquaintance
from tui.app.widgets.board_view import BoardView
from tui.drawing.canvas import Canvas
from tui.games.catalog import presenter_for
from tui.language import say
from tui.present.board import BoardShown
from tui.present.data import Presentation
from tui.present.game import Position
from tui.present.keys import by_key
from tui.present.presenter import Presenter


def position_of(view, names, step=0, *, live=True):
    """Return a seat's position at a table, or if not `live`, in a replay."""
    players = tuple(Player(name, False, "", Acquaintance.UNKNOWN) for name in names if live)
    ask = Ask(step, 0.0, None) if view.prompt and live else None
    return Position(view, tuple(names), players, ask)


@dataclass(frozen=True, slots=True, kw_only=True)
class BareTableShown(Presentation):
    board: BoardShown


def _fields_of(data):
    return {field.name: getattr(data, field.name) for field in fields(data)}


class BareTable(Presenter):
    """Offers only a game's own actions. One that completes a move returns it."""

    def __init__(self, position, *, animated=False):
        self.game = presenter_for(type(position.view.game))(position, lambda move: move, by_key)
        self.view, self.animated, self.bubbles = BoardView(), animated, {}
        self.view.post_message = lambda _message: False  # there is no app to hear it
        self._refresh()

    def build(self, actions):
        ask, board = self.game.position.ask, self.game.build(actions, 1.0, self.bubbles)
        return BareTableShown(title="", step=str(ask and ask.step), board=board)

    def show(self, position):
        self.game.show(position)
        self._refresh()

    def as_json(self):
        """Return the presentation after a trip through JSON. `asdict` is slower."""
        return json.loads(json.dumps(self.present(), default=_fields_of))

    def touch(self, id):
        """Act as a screen does, and return any move."""
        try:
            return self.act(self.shown.step, id)
        except Problem as problem:
            self.view.object(say(problem))
            return None
        finally:
            self._refresh()

    def press(self, key):
        return self.touch(action.id) if (action := self.shown.action_for(key)) else None

    def drawn(self, size=(80, 22), notices=(), *, plain=False):
        self._refresh(notices)
        self.view.draw_table(canvas := Canvas(*size, plain=plain))
        return canvas

    def _refresh(self, notices=()):
        self.shown = shown = self.present()
        position = self.game.position
        self.view.show(position, shown.board, shown.actions, notices, animated=self.animated)
