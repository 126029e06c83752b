"""The site's list of the player's past games."""

import io
import zipfile
from collections.abc import Callable
from functools import partial

from netcore.analysis.study.history import History
from netcore.analysis.study.past_game import PastGame
from netcore.ports.store import Store
from netcore.storage.names import LOGS, files_in
from tui.language import _
from tui.present.data import Line, Placement
from tui.present.dates import DateForm, date_in_words
from tui.present.history import games_counted, result_of
from tui.present.keys import back_keys
from tui.present.presenter import ActionList, Close, Presenter, Sequel
from tui.present.titles import title_of
from tui.web.frames import ScreenKind
from tui.web.screens import WebScreen
from website.app.front_end import SiteFrontEnd
from website.app.listing import ListRow, ListShown
from website.app.log import WebLog
from website.app.page import SaveFile

GAMES_AT_ONCE = 20  # that are listed, and checked, before the player asks for more
ALL_LOGS = "monsterboo-logs.zip"


class PastGamesPresenter(Presenter[ListShown]):
    """Lists the newest games, and more on request."""

    def __init__(self, store: Store, history: History, show: Callable[[PastGame], Sequel]) -> None:
        self._store, self._history, self._show = store, history, show
        self._listed = GAMES_AT_ONCE

    @property
    def games(self) -> list[PastGame]:
        return list(map(self._history.game, range(min(self._listed, len(self._history)))))

    def build(self, actions: ActionList) -> ListShown:
        games = self.games
        rows = [self._offer(actions, at, game) for at, game in enumerate(games)]
        if len(games) < len(self._history):
            rows.append(ListRow("older"))
            actions.add("older", _("older games"), self._list_more, placement=Placement.BODY)
        if games:
            actions.add("save", _("Save all logs"), self._download_all)
        actions.add("back", _("back"), Close, *back_keys())
        return ListShown(
            title=_("Past games"),
            status=games_counted(len(self._history), sum(not game.checked for game in games)),
            lines=() if games else (Line(_("No games yet. Each one you play is kept here.")),),
            rows=tuple(rows),
        )

    def _offer(self, actions: ActionList, at: int, game: PastGame) -> ListRow:
        report = game.report
        label = title_of(report.game, report.variant) if report.game else game.path.name
        day = date_in_words(game.when, DateForm.MINUTE)
        about = _("{day}, with {names}", day=day, names=game.opponents) if report.game else ""
        show = partial(self._show, game)
        actions.add(f"game:{at}", label, show, placement=Placement.BODY, about=about)
        return ListRow(f"game:{at}", result_of(game))

    def _list_more(self) -> None:
        self._listed += GAMES_AT_ONCE

    def _download_all(self) -> SaveFile:
        with zipfile.ZipFile(content := io.BytesIO(), "w", strict_timestamps=False) as archive:
            for name in files_in(self._store, LOGS):
                archive.write(self._store.locate(name), name)
        return SaveFile(ALL_LOGS, content.getvalue())


class WebHistory(WebScreen[ListShown]):
    """Past games, which are checked one by one for as long as nothing covers them."""

    presenter: PastGamesPresenter

    def __init__(self, front_end: SiteFrontEnd) -> None:
        def show(game: PastGame) -> WebLog:
            known = game.report if game.checked else None
            return WebLog(front_end, game.path, is_own=True, known=known)

        self._history, self._workers = History(front_end.store), front_end.workers
        super().__init__(ScreenKind.LIST, PastGamesPresenter(front_end.store, self._history, show))
        self._is_checking = False

    def update(self, *, on_top: bool) -> Sequel:
        super().update(on_top=on_top)
        if self._is_checking or not on_top:
            return None
        unchecked = [at for at, game in enumerate(self.presenter.games) if not game.checked]
        self._is_checking = bool(unchecked)
        return self._check(unchecked[0]) if unchecked else None

    async def _check(self, at: int) -> None:
        await self._workers.run_in_pieces(self._history.check(at))
        self._is_checking = False
