"""A replay as one web page that fetches nothing: its summary, its recording and its log."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from netcore.errors import Problem, cause_of
from netcore.formats.replay import Replay
from netcore.platform.home import Home
from netcore.storage.game_notes import avatars_of
from netcore.storage.names import LOG_SUFFIX
from tui.language import _
from tui.present.replay_page import on_stopping_early, summary_of
from tui.present.sharing import ID_DIGITS, check_it_shows_something, game_and_day, what_a_page_lacks
from tui.web.document import document
from tui.web.frames import plain
from tui.web.recording import Recorder
from tui.web.summary_markup import Download, summary_markup

MAX_PAGE = 1_000_000  # bytes
MAX_LOG = 660_000  # bytes, which grow by a third in the page: about 220 plays of Monster Boo

_RECORDING = '<script id="recording" type="application/gzip">{}</script>'  # not translated


def stem(replay: Replay) -> str:
    """Return the file name, without a suffix, for a game's page and for its log."""
    return f"{replay.report.game}-{str(replay.report.game_id)[:ID_DIGITS]}"


def what_is_missing(replay: Replay, log: Path) -> Iterator[str]:
    """Yield a sentence for each thing that the page cannot show or hold."""
    return what_a_page_lacks(replay, holds_the_log=_log_to_embed(log) is not None)


def render(replay: Replay, log: Path, home: Home) -> bytes:
    """Return the page as HTML. To fit `MAX_PAGE` it packs the log, and then drops the end."""
    check_it_shows_something(replay)
    avatars = avatars_of(home, replay.report.game_id, replay.names)
    summary, recorder = summary_of(replay, avatars), Recorder(replay, avatars)
    name, content = stem(replay) + LOG_SUFFIX, _log_to_embed(log)
    lacks = list(what_a_page_lacks(replay, holds_the_log=content is not None))

    def page(stops: int, download: Download | None) -> bytes:
        notes = lacks if stops == len(recorder) else [*lacks, on_stopping_early()]
        recording = json.dumps(plain(recorder.first(stops)), separators=(",", ":")).encode()
        body = summary_markup(summary, replay.report, notes, name, download)
        body += _RECORDING.format(b64encode(_packed(recording)).decode())
        return document("replay/saved.js", game_and_day(replay), body).html.encode()

    stops, download = len(recorder), _download(name, content) if content else None
    while len(whole := page(stops, download)) >= MAX_PAGE and stops > 1:
        if content and download and download.name == name:
            download = _download(f"{name}.gz", _packed(content))
        else:
            stops = stops * 3 // 4
    return whole


def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _download(name: str, content: bytes) -> Download:
    return Download(name, f"data:application/octet-stream;base64,{b64encode(content).decode()}")


def _log_to_embed(log: Path) -> bytes | None:
    """Return the log's content, or None if it is too large to go into the page."""
    try:
        with log.open("rb") as file:
            content = file.read(MAX_LOG + 1)
    except OSError as error:
        reason = _("Cannot read the log ({cause}); put it back, and retry.", cause=cause_of(error))
        raise Problem(reason) from error
    return content if len(content) <= MAX_LOG else None
