"""The site's screen for one log: what it proves."""

from pathlib import Path
from tempfile import gettempdir

from netcore.formats.report import Report, Status
from netcore.platform.log_files import read_log_in_pieces
from netcore.ports.store import Store
from netcore.storage.friends import Friends
from netcore.storage.identity import own_fingerprint
from netcore.text import CHAT
from tui.language import _
from tui.present.board import Meter
from tui.present.data import Line, Tone
from tui.present.keys import back_keys
from tui.present.log_actions import offer_log
from tui.present.log_text import verification
from tui.present.presenter import ActionList, Close, Presenter, Sequel
from tui.present.verdict import status_word
from tui.web.frames import ScreenKind
from tui.web.screens import WebScreen
from website.app.front_end import SiteFrontEnd
from website.app.listing import ListShown
from website.app.page import SaveFile

_TONES = {Status.FINISHED: Tone.GOOD, Status.CORRUPT: Tone.BAD, Status.CHEATING: Tone.BAD}


class LogPresenter(Presenter[ListShown]):
    """Presents a log in the words of `verify`, and until there is a `report`, how far that is."""

    def __init__(self, store: Store, path: Path, *, is_own: bool) -> None:
        self.report: Report | None = None
        self.share_read = 0.0
        self._path, self._is_own = path, is_own
        self._friends = Friends(store, own_fingerprint(store))

    def build(self, actions: ActionList) -> ListShown:
        report, name = self.report, CHAT.clean(self._path.name)
        if report and report.game:
            offer_log(actions, str(self._path), guest=False, replay_keys=("enter",))
        if self._is_own:
            actions.add("save", _("Save the log"), self._download)
        actions.add("back", _("back"), Close, *back_keys())
        title = _("Past games") if self._is_own else name
        if not report:
            return ListShown(
                title=title, progress=Meter(_("Checking every move…"), self.share_read)
            )
        _heading, *lines = verification(name, report, self._friends.judge_players(report), ())
        return ListShown(
            title=title,
            headline=Line(status_word(report.status), _TONES.get(report.status, Tone.NOTABLE)),
            lines=tuple(Line(line.strip()) for line in lines),
        )

    def _download(self) -> SaveFile:
        return SaveFile(self._path.name, self._path.read_bytes())


class WebLog(WebScreen[ListShown]):
    """One log, which is verified while the player waits, unless its report is `known`."""

    presenter: LogPresenter

    def __init__(
        self, front_end: SiteFrontEnd, path: Path, *, is_own: bool, known: Report | None = None
    ) -> None:
        presenter = LogPresenter(front_end.store, path, is_own=is_own)
        presenter.report = known
        super().__init__(ScreenKind.LIST, presenter)
        self._path, self._workers = path, front_end.workers

    @property
    def is_ticking(self) -> bool:
        return not self.presenter.report

    def start(self) -> Sequel:
        return None if self.presenter.report else self._verify()

    async def _verify(self) -> None:
        def watch(_table: object, share: float) -> None:
            self.presenter.share_read = share

        reading = await self._workers.run_in_pieces(read_log_in_pieces(self._path, watch))
        self.presenter.report = reading.report


class WebChosenLog(WebLog):
    """A log from outside. It keeps the page's copy to itself, or the next file would replace it."""

    def __init__(self, front_end: SiteFrontEnd, copy: Path) -> None:
        super().__init__(front_end, copy.rename(Path(gettempdir(), copy.name)), is_own=False)

    def close(self) -> None:
        super().close()
        self._path.unlink()
