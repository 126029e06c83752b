"""The part of a saved page that needs no script. All text reaches it only through `escape`."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from string import Template
from typing import NamedTuple

from netcore.avatars import Avatar
from netcore.formats.report import Report
from tui.present.art import AVATAR_INKS, MONSTERS
from tui.present.replay_page import GameSummary, PlayerSummary, summary_words, where_the_log_is
from tui.web.document import FOLDER

MOST_NAMED = 3  # players whose names fit over the figures on a phone


class Download(NamedTuple):
    """A file that a page holds: its name, and its content as a data URL."""

    name: str
    address: str


def summary_markup(
    summary: GameSummary, report: Report, notes: Sequence[str], log_name: str, log: Download | None
) -> str:
    """Return the summary as HTML, with these notes on what the page lacks."""
    words = summary_words()
    texts = words | {
        "title": summary.title,
        "day": summary.day,
        "goal": summary.goal,
        "verdict": summary.verdict,
        "log_name": log_name,
        "game_id": str(report.game_id),
        "final_hash": str(report.final_hash),
        "credit": summary.credit,
    }
    safe = {place: escape(text) for place, text in texts.items()}
    link = escape(where_the_log_is(in_the_page=bool(log)))
    winner_first = sorted(summary.players, key=lambda player: not player.has_won)
    return Template((FOLDER / "replay" / "summary.html").read_text(encoding="utf-8")).substitute(
        safe,
        notes=_items([*summary.particulars, *notes]),
        players="".join(_player(player, safe["winner"]) for player in winner_first),
        figures=_figures(summary, safe["figures_title"]),
        story=_story(summary, safe["big_moments_title"], safe["story_title"]),
        link=_tag("a", link, id="log", download=log.name, href=log.address) if log else link,
    )


def _player(player: PlayerSummary, winner: str) -> str:
    sign = _tag("p.winner-sign", winner) * player.has_won
    award = _tag("p", _tag("b", escape(player.award))) + _tag("p.muted", escape(player.reason))
    about = _tag("div", sign + _name(player) + award * bool(player.award))
    return _tag("li.winner" if player.has_won else "li", _monster(player.avatar) + about)


def _figures(summary: GameSummary, title: str) -> str:
    """Return a row for each figure, since a phone fits six seats but not seven headings."""
    if not summary.figures:
        return ""
    heads = (
        _tag("th", _monster(each.avatar) + _name(each), scope="col") for each in summary.players
    )
    rows = [_tag("td", "") + "".join(heads)]
    for heading, *figures in summary.figures:
        cells = "".join(_tag("td", escape(figure)) for figure in figures)
        rows.append(_tag("th", escape(heading), scope="row") + cells)
    name = "table.crowded" if len(summary.players) > MOST_NAMED else "table"
    return _tag("h2", title) + _tag(name, "".join(_tag("tr", row) for row in rows), id="figures")


def _story(summary: GameSummary, big_title: str, whole_title: str) -> str:
    big = _tag("h2", big_title) + _tag("ul", _items(summary.big_moments), id="big-moments")
    lines = "".join(_tag(f"p.{line.tone}", escape(line.text)) for line in summary.story)
    whole = _tag("details", _tag("summary", whole_title) + _tag("div", lines))
    return big * bool(summary.big_moments) + whole * bool(summary.story)


def _name(player: PlayerSummary) -> str:
    return _tag(f"bdi.{AVATAR_INKS[player.avatar.colour]}", escape(player.name))


def _monster(avatar: Avatar) -> str:
    rows = MONSTERS[avatar.shape]
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("#+", row))
    outline = "".join(f"M{run.start()},{y}H{run.end()}v1H{run.start()}z" for y, run in runs)
    frame = {"viewBox": f"0 0 {len(rows[0])} {len(rows)}", "aria-hidden": "true"}
    name = f"svg.sprite.monster.{AVATAR_INKS[avatar.colour]}"
    return _tag(name, _tag("path", "", d=outline), **frame)


def _items(texts: Iterable[str]) -> str:
    return "".join(_tag("li", escape(text)) for text in texts)


def _tag(name: str, markup: str, **attributes: str) -> str:
    """Return an element around some markup. `name` is its tag and its classes, as in "p.quiet"."""
    tag, *classes = name.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    given = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{tag}{given}>{markup}</{tag}>"
