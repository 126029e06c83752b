"""A replay as one web page that fetches nothing.

All text reaches the markup only through `escape`, and the script only as packed data.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from netcore.errors import Problem, cause_of
from netcore.formats.replay import Replay
from netcore.platform.home import Home
from netcore.storage.game_notes import avatars_of
from netcore.storage.names import LOG_SUFFIX
from tui import locales
from tui.drawing.faces import ink_of
from tui.drawing.palette import INKS, colour
from tui.games.catalog import presenter_for
from tui.language import _
from tui.present.replay_page import (
    ReplayFrames,
    on_stopping_early,
    page_keys,
    page_words,
    where_the_log_is,
)
from tui.present.sharing import ID_DIGITS, check_it_shows_something, game_and_day, what_a_page_lacks
from tui.present.titles import credit_of, title_of
from tui.present.verdict import explain

MAX_PAGE = 1_000_000  # bytes
MAX_LOG = 660_000  # bytes, which grow by a third in the page: about 220 plays of Monster Boo


def stem(replay: Replay) -> str:
    """Return the file name, without a suffix, for a game's page and for its log."""
    return f"{replay.report.game}-{str(replay.report.game_id)[:ID_DIGITS]}"


def what_is_missing(replay: Replay, log: Path) -> Iterator[str]:
    """Yield a sentence for each thing that the page cannot show or hold."""
    return what_a_page_lacks(replay, holds_the_log=_log_to_embed(log) is not None)


def render(replay: Replay, log: Path, home: Home) -> bytes:
    """Return the page as HTML. A game that is too long for `MAX_PAGE` loses its end."""
    check_it_shows_something(replay)
    report = replay.report
    inks = [ink_of(avatar) for avatar in avatars_of(home, report.game_id, replay.names)]
    names = [
        f'<bdi class="{ink}">{escape(name)}</bdi>'  # not translated
        for name, ink in zip(replay.names, inks, strict=True)
    ]
    stops = ReplayFrames(replay, inks)
    style, script = _palette() + _asset("page.css"), _asset("page.js")
    verdict, *particulars = explain(report)
    name = escape(stem(replay) + LOG_SUFFIX)
    embedded = _log_to_embed(log)
    link = escape(where_the_log_is(in_the_page=bool(embedded)))
    if embedded:
        address = f"data:application/octet-stream;base64,{b64encode(embedded).decode()}"
        link = f'<a id="log" download="{name}" href="{address}">{link}</a>'
    notes = [*particulars, *what_a_page_lacks(replay, holds_the_log=bool(embedded))]
    fields = {place: escape(words) for place, words in page_words().items()} | {
        "language": escape(locales.current_code()),
        "keys": _keys(),
        "style": style,
        "script": script,
        "style_hash": _hash(style),
        "script_hash": _hash(script),
        "title": escape(game_and_day(replay)),
        "game": escape(title_of(str(report.game), report.variant)),
        "players": ", ".join(names),
        "verdict": escape(verdict),
        "tally": _tally(replay, names),
        "link": link,
        "log_name": name,
        "game_id": escape(str(report.game_id)),
        "final_hash": escape(str(report.final_hash)),
        "credit": escape(credit_of(type(replay.moments[0].game))),
    }
    template, count = Template(_asset("page.html")), len(stops.frames)
    cut: list[str] = []
    while True:
        packed = b64encode(gzip.compress(json.dumps(stops.data(count)).encode(), mtime=0)).decode()
        told = "".join(f"<li>{escape(note)}</li>" for note in notes + cut)
        if len(whole := template.substitute(fields, frames=packed, notes=told).encode()) < MAX_PAGE:
            return whole
        count, cut = count // 2, [on_stopping_early()]


def _log_to_embed(log: Path) -> bytes | None:
    """Return the log's content, or None if it is too large to go into the page."""
    try:
        with log.open("rb") as file:
            content = file.read(MAX_LOG + 1)
    except OSError as error:
        reason = _("Cannot read the log ({cause}); put it back, and retry.", cause=cause_of(error))
        raise Problem(reason) from error
    return content if len(content) <= MAX_LOG else None


def _tally(replay: Replay, names: list[str]) -> str:
    """Return an HTML row for each figure, since a phone fits six seats but not seven headings."""
    view = replay.view(-1, open_cards=True)
    tally = view.game.tally(len(replay.names), view.history, view.faces)
    title = presenter_for(type(view.game)).column_title
    heads = "".join(f'<th scope="col">{name}</th>' for name in names)  # not translated
    rows = [f"<tr><td></td>{heads}</tr>"]
    for column, *figures in zip(tally.columns, *tally.rows, strict=True):
        cells = "".join(f"<td>{figure!s}</td>" for figure in figures)
        head = f'<th scope="row">{escape(title(column))}</th>'  # not translated
        rows.append(f"<tr>{head}{cells}</tr>")
    return "".join(rows) if tally.columns else ""


def _keys() -> str:
    return " · ".join(
        " ".join([*(f"<kbd>{escape(key)}</kbd>" for key in keys), escape(does)])
        for keys, does in page_keys()
    )


def _palette() -> str:
    dark, light = ("".join(f"--{ink}:{colour(t, ink)};" for ink in INKS) for t in ("dark", "light"))
    classes = "".join(f".{ink}{{color:var(--{ink})}}" for ink in INKS)
    return f":root{{{dark}}}@media (prefers-color-scheme:light){{:root{{{light}}}}}{classes}\n"


def _asset(name: str) -> str:
    return (files(__package__) / "old" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
