"""What a lesson and a practice table share: a game that runs in this process, with no session."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from netcore.avatars import Avatar
from netcore.client.scenes import Ask, Player
from netcore.games.base import Game, View
from netcore.storage.friends import Acquaintance
from tui.language import _
from tui.present.board import BoardShown
from tui.present.data import Line, Notice, Presentation
from tui.present.game import GamePresenter, Position
from tui.present.game_pages import help_page, offer_story
from tui.present.keys import HELP_KEYS, back_keys
from tui.present.presenter import ActionList, Close, Presenter, Sequel

OTHERS_MOVE, GO_ON = "others_move", "go_on"  # ids of actions


@dataclass(frozen=True, slots=True, kw_only=True)
class LocalTableShown(Presentation):
    """A lesson or a practice table."""

    board: BoardShown
    notices: tuple[Notice, ...] = ()
    coach: Notice | None = None  # to show once the board has stopped moving
    instruction: str = ""  # what the coach asks the player to press or type
    pointed_at: str = ""  # the id of the action that the coach means next
    pause: float | None = None  # seconds, after which the front end sends OTHERS_MOVE


class LocalTablePresenter(Presenter[LocalTableShown]):
    """The base of the presenters of a lesson and of a practice table."""

    game: GamePresenter[Any]

    def offer_pages(self, actions: ActionList, about: Sequence[Line] = ()) -> None:
        """Add the story, the help with these lines at its top, and the way out."""
        game = self.game
        offer_story(actions, lambda: game.story)

        def help_() -> Sequel:
            return help_page(game.game.key, actions.by_id.values(), about, game.key_help())

        actions.add("help", _("help"), help_, *HELP_KEYS, lasting=True)
        actions.add("leave", _("back"), Close, *reversed(back_keys()), lasting=True)


def local_position(
    view: View[Game], names: Sequence[str], step: int | None, avatars: Sequence[Avatar] = ()
) -> Position[Any]:
    """Seat the player among bots. `step` is None unless the player may choose."""
    players = tuple(
        Player(name, seat != view.seat, "", Acquaintance.UNKNOWN) for seat, name in enumerate(names)
    )
    ask = Ask(step, 0.0, None) if step is not None and view.prompt else None
    return Position(view, tuple(names), players, ask, avatars=tuple(avatars))
