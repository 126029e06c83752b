"""What a game's saved web page says: its replay, and its result for a reader with no scripts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from netcore.avatars import Avatar
from netcore.formats.replay import Replay
from netcore.formats.report import Status
from tui.language import _, pgettext
from tui.present.data import Line, Tone
from tui.present.dates import DateForm, date_in_words
from tui.present.game import Position
from tui.present.presenter import ActionList
from tui.present.replay import ReplayPresenter, ReplayShown
from tui.present.replay_cursor import caption_of, onlooker, stops_of
from tui.present.text import TextPresenter, TextShown
from tui.present.titles import credit_of, goal_of, title_of
from tui.present.verdict import explain

MAX_BIG_MOMENTS = 5  # the last so many are told
MAX_STORY_LINES = 250  # a longer story is told only by the script, which has it packed
NEED_THE_PROGRAM = ("review", "page", "share", "back")  # the ids of actions


class SavedReplayPresenter(ReplayPresenter):
    """Presents a replay with only those actions that a saved page can do by itself."""

    def __init__(self, replay: Replay, avatars: tuple[Avatar, ...]) -> None:
        super().__init__("", lambda _replay: avatars)
        self.show_whole(replay)
        self._replay = replay

    def build(self, actions: ActionList) -> ReplayShown:
        shown, report = super().build(actions), self._replay.report
        for id in NEED_THE_PROGRAM:
            del actions.by_id[id]
        actions.add(
            "result",
            _("The result"),
            lambda: TextPresenter(TextShown(title=_("The result"))),
            pgettext("key on replay: the result", "r"),
            about=_("See who won, and how to check that."),
        )
        # It never says "checked", since anyone can edit a page.
        status = () if report.status is Status.FINISHED else shown.status
        return replace(shown, title=title_of(str(report.game), report.variant), status=status)


class PlayerSummary(NamedTuple):
    """How one player did. A game that stopped early has no awards."""

    name: str
    avatar: Avatar
    has_won: bool
    award: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class GameSummary:
    """A past game, to be read and not watched."""

    title: str
    day: str
    goal: str
    verdict: str
    particulars: tuple[str, ...]  # such as who left
    players: tuple[PlayerSummary, ...]  # by seat
    figures: tuple[tuple[str, ...], ...]  # each a heading, and then a figure for each seat
    big_moments: tuple[str, ...]
    story: tuple[Line, ...]  # whole, or not at all
    credit: str


def summary_of(replay: Replay, avatars: Sequence[Avatar]) -> GameSummary:
    view, seats = replay.view(-1, open_cards=True), len(replay.names)
    game, facts = onlooker(Position(view, replay.names)), (seats, view.history, view.faces)
    tally, awards = view.game.tally(*facts), view.game.awards(*facts) if view.game.outcome else ()
    earned = [game.award_words(award) for award in awards] or [("", "")] * seats
    captions = [caption_of(events, game) for _index, events in stops_of(replay)]
    big = [each for each in captions if any(line.tone is Tone.NOTABLE for line in each)]
    story = tuple(line for caption in captions for line in caption)
    verdict, *particulars = explain(report := replay.report)
    return GameSummary(
        title=title_of(str(report.game), report.variant),
        day=date_in_words(report.started, DateForm.DAY),
        goal=goal_of(type(view.game)),
        verdict=verdict,
        particulars=tuple(particulars),
        players=tuple(
            PlayerSummary(name, avatars[seat], seat == report.winner_seat, *earned[seat])
            for seat, name in enumerate(replay.names)
        ),
        figures=tuple(
            (game.column_title(column), *map(str, figures))
            for column, *figures in zip(tally.columns, *tally.rows, strict=True)
        ),
        big_moments=tuple(
            " ".join(line.text for line in caption if line.tone is not Tone.QUIET)
            for caption in big[-MAX_BIG_MOMENTS:]
        ),
        story=story if len(story) <= MAX_STORY_LINES else (),
        credit=credit_of(type(view.game)),
    )


def summary_words() -> dict[str, str]:
    """Return the words that are the same on every page, by their places in its markup."""
    return {
        "no_replay": _(
            "The replay needs a browser of 2023 or later, with scripts allowed. "
            "If this is a preview, open the file in one."
        ),
        "winner": _("Winner"),
        "figures_title": _("The figures"),
        "big_moments_title": _("The last big moments"),
        "story_title": _("The whole story"),
        "is_it_true": _("Is it true?"),
        "no_proof": _(
            "This page proves nothing by itself: anyone can edit it. "
            "The proof is the game's log, which its players signed."
        ),
        "run_verify": _("With the monsterboo program, run:"),
        "run_replay": _(
            "See that it gives the result above, and the id and hash below. "
            "What really happened is then shown by:"
        ),
        "game_id_title": _("Game id"),
        "final_hash_title": _("Final hash"),
        "unofficial": _("This program is unofficial, and its art is its own."),
    }


def where_the_log_is(*, in_the_page: bool) -> str:
    return _("Download the log.") if in_the_page else _("Ask whoever sent this page for the log.")


def on_stopping_early() -> str:
    return _("The game is too long for one page, so the replay stops before its end.")
