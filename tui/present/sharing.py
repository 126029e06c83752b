"""A game for those who have nothing installed: what is said of its web page, and lines to paste."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from netcore.errors import Problem
from netcore.formats.replay import Replay
from netcore.formats.report import Status
from tui.games.catalog import presenter_for
from tui.language import _, sentences
from tui.present.dates import DateForm, date_in_words
from tui.present.presenter import Copy
from tui.present.question import AnswerOption, Question
from tui.present.titles import title_of
from tui.present.verdict import explain

ID_DIGITS = 12  # of a game's id, in a file's name and in a chat


def check_it_shows_something(replay: Replay) -> None:
    if not replay.moments:
        raise Problem(sentences(_("There is nothing to show."), explain(replay.report)[0]))


def game_and_day(replay: Replay) -> str:
    report = replay.report
    day = date_in_words(report.started, DateForm.DAY)
    return f"{title_of(str(report.game), report.variant)}, {day}"


def result_for_chat(replay: Replay, chart: Callable[[Sequence[float]], str]) -> list[str]:
    """Return the result as lines to paste. `chart` draws how a player stood, as shares of the most.

    No line begins with a name, which a chat program might take for a command.
    """
    check_it_shows_something(replay)
    report, standings = replay.report, replay.standings
    in_words = presenter_for(type(replay.moments[0].game)).standing_words
    top, out = max(map(max, standings), default=1), {each.seat for each in report.removed}
    lines = [f"{game_and_day(replay)}: {explain(report)[0]}"]
    for seat, name in enumerate(replay.names if standings else ()):
        final = _("out of the game") if seat in out else in_words(standings[-1][seat])
        lines.append(f"{chart([standing[seat] / top for standing in standings])} {name}: {final}")
    return [*lines, _("Game {id}, played in monsterboo", id=str(report.game_id)[:ID_DIGITS])]


def what_a_page_lacks(replay: Replay, *, holds_the_log: bool) -> Iterator[str]:
    """Yield a sentence for each thing that a game's page cannot show or hold."""
    if replay.report.status is Status.CORRUPT:
        yield _("The log is damaged, so the replay stops where the damage begins.")
    elif not replay.moments[-1].game.outcome:
        yield _("The log ends before the game does.")
    if not replay.has_keys:
        yield _("The hidden cards cannot be shown, since the log lacks the keys to them.")
    elif replay.report.removed or replay.report.unsigned:
        yield _("Some cards stay hidden, since not every player showed theirs at the end.")
    if not holds_the_log:
        yield _("The log is too large for the page to carry, so it has to be sent by itself.")


def where_the_page_is(path: str) -> list[str]:
    return [
        _("The page is at {path}", path=path),
        _("Send that one file to anyone: it opens in a browser, with no network."),
    ]


def page_saved(path: str, news: Iterable[str]) -> Question:
    """Tell the `news` of a page that has been saved, and offer to copy its path."""
    answers = [
        AnswerOption("ok", _("OK")),
        AnswerOption("copy", _("Copy where it is"), partial(Copy, path)),
    ]
    return Question(_("Web page"), "\n\n".join(news), answers)
