"""The screens of the web front end: a presenter each, and what it does as time passes."""

import asyncio
import secrets
from collections.abc import Callable
from time import monotonic
from typing import Any, Generic, TypeVar

from netcore.ports.workers import Workers
from tui.language import _
from tui.log_reader import FinishedGameLog
from tui.present.data import Presentation
from tui.present.form import FormPresenter
from tui.present.presenter import Presenter, Request, Sequel
from tui.present.question import Question
from tui.present.room.pages import ChampionPresenter, ScorePresenter
from tui.present.room.presenter import RoomPresenter
from tui.present.room.shown import RoomShown
from tui.present.room.site_link import SiteLinkPresenter
from tui.present.table.presenter import RESULT_DELAY, TablePresenter, TableShown
from tui.present.table.result import ResultPresenter, ResultShown
from tui.present.text import TextPresenter, TextShown
from tui.web.frames import BoardSetting, RulesNode, ScreenKind, ScreenShown, Tap
from tui.web.rules import rules_tree

P = TypeVar("P", bound=Presentation)

DIALOGS = (ScreenKind.QUESTION, ScreenKind.FORM)
_KINDS: dict[type, ScreenKind] = {
    Question: ScreenKind.QUESTION,
    FormPresenter: ScreenKind.FORM,
    SiteLinkPresenter: ScreenKind.INVITE_LINK,
    ScorePresenter: ScreenKind.SCORE,
    ChampionPresenter: ScreenKind.CHAMPION,
}


class WebScreen(Request, Generic[P]):
    """A screen, which as a sequel asks to be opened.

    This base class suits any presenter that changes only when it is acted on.
    """

    def __init__(self, kind: ScreenKind, presenter: Presenter[P]) -> None:
        self.id, self.kind, self.presenter = secrets.token_hex(6), kind, presenter
        self.shown = presenter.present()
        self.must_be_seen = False  # since its last update, so the screens over it have to close
        self.awaited: set[asyncio.Future[Sequel]] = set()  # the sequels that are still to come
        self.on_close: Callable[[object], Sequel] = lambda _result: None
        self._rules: tuple[RulesNode, ...] = ()

    @property
    def is_ticking(self) -> bool:
        """Whether it has to be presented again as time passes."""
        return False

    @property
    def call(self) -> str:
        """What it is asking the player, if that cannot wait while other screens cover it."""
        return ""

    def start(self) -> Sequel:
        """Return any work that begins as it opens."""
        return None

    def update(self, *, on_top: bool) -> Sequel:
        """Present it again, and return whatever is then due without the player's asking."""
        self.shown = self.presenter.present()
        return None

    def act(self, tap: Tap) -> Sequel:
        return self.presenter.act(tap.step, tap.action, tap.values)

    def do(self, action: str) -> Sequel:
        """Do an action for the player."""
        return self.presenter.act(self.shown.step, action)

    def serve(self, presenter: Presenter[Any]) -> "WebScreen[Any]":
        """Return the screen for a presenter that one of its actions has opened."""
        if isinstance(presenter, TextPresenter):
            return WebText(presenter)
        kind = next(kind for base, kind in _KINDS.items() if isinstance(presenter, base))
        return WebScreen(kind, presenter)

    def for_the_page(self) -> ScreenShown:
        return ScreenShown(self.id, self.kind, self.shown, self._setting(), self._rules)

    def close(self) -> None:
        for sequel in self.awaited:
            sequel.cancel()

    def _setting(self) -> BoardSetting | None:
        """Return the setting of its board, if it has one."""
        return None


class WebText(WebScreen[TextShown]):
    """A page to read, with any rules that it names."""

    def __init__(self, presenter: TextPresenter) -> None:
        super().__init__(ScreenKind.TEXT, presenter)
        self._rules = rules_tree(self.shown.rules) if self.shown.rules else ()


class WebRoom(WebScreen[RoomShown]):
    """A room between games. Nobody is seated without seeing the countdown."""

    def __init__(self, presenter: RoomPresenter) -> None:
        super().__init__(ScreenKind.ROOM, presenter)

    @property
    def is_ticking(self) -> bool:
        return bool(self.shown.countdown)

    def update(self, *, on_top: bool) -> Sequel:
        before = self.shown.countdown
        super().update(on_top=on_top)
        self.must_be_seen = self.shown.countdown not in ("", before)
        return self.do(self.shown.unasked) if on_top and self.shown.unasked else None


class WebTable(WebScreen[TableShown]):
    """A game in progress, which goes on to its result by itself."""

    presenter: TablePresenter

    def __init__(self, presenter: TablePresenter, workers: Workers) -> None:
        super().__init__(ScreenKind.TABLE, presenter)
        self._workers = workers
        self.game_log: FinishedGameLog | None = None  # once the game has ended
        self._result_is_due: float | None = None

    @property
    def is_ticking(self) -> bool:
        return self.shown.ticking or self._result_is_due is not None

    @property
    def call(self) -> str:
        if self.shown.board.urgent:
            return self.shown.board.headline.text
        return _("It is your move.") if self.shown.your_turn else ""

    def update(self, *, on_top: bool) -> Sequel:
        before = self.shown.dilemma
        super().update(on_top=on_top)
        shown, result = self.shown, self.presenter.result
        self.must_be_seen = bool(shown.dilemma and not before)
        if result and not self.game_log:
            self.game_log = FinishedGameLog(self._workers)
            self._result_is_due = monotonic() + RESULT_DELAY
            log, settled = result.ending.log, self.presenter.session.settled
            return self.game_log.load(log, settled) if log else None
        if on_top and self._result_is_due and monotonic() >= self._result_is_due:
            return self.do("result")
        return None

    def act(self, tap: Tap) -> Sequel:
        self.presenter.pressed_at = monotonic()
        return super().act(tap)

    def serve(self, presenter: Presenter[Any]) -> WebScreen[Any]:
        if not isinstance(presenter, ResultPresenter):
            return super().serve(presenter)
        assert self.game_log
        self._result_is_due = None
        return WebResult(presenter, self.game_log)

    def _setting(self) -> BoardSetting:
        return BoardSetting.of(self.presenter.game, self.shown.board)


class WebResult(WebScreen[ResultShown]):
    """A game's result, whose chart fills in once the log has been read."""

    presenter: ResultPresenter

    def __init__(self, presenter: ResultPresenter, game_log: FinishedGameLog) -> None:
        super().__init__(ScreenKind.RESULT, presenter)
        self.game_log = game_log

    @property
    def is_ticking(self) -> bool:
        return self.game_log.reader.progress is not None

    def update(self, *, on_top: bool) -> Sequel:
        self.presenter.show_log(self.game_log.standings, self.game_log.reader.progress)
        return super().update(on_top=on_top)
