"""The presenter of a game's result: who won, each player's award, and what can be done next."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from netcore.avatars import Avatar
from netcore.client.scenes import Ending, Role, Scene, TableScene
from netcore.formats.report import Status
from netcore.games.base import AtLeast
from tui.language import _, is_english, ngettext, pgettext, sentences
from tui.present.board import Mention, Meter, StoryLine
from tui.present.data import Line, Placement, Presentation, Tone
from tui.present.ending import ending_words
from tui.present.game import GamePresenter
from tui.present.game_pages import help_page
from tui.present.keys import HELP_KEYS
from tui.present.log_actions import offer_log
from tui.present.presenter import ActionList, Close, How
from tui.present.series import series_in_words
from tui.present.session import SessionOwner, SessionPresenter
from tui.present.table.details import identifiers
from tui.present.table.leaving import offer_ways_out
from tui.present.table.talk import chat_refusal
from tui.present.table.words import who_wants_more
from tui.present.talk.moods import Mood
from tui.present.text import TextPresenter, TextShown
from tui.present.titles import title_with
from tui.present.verdict import explain

CHAT_LINES = 2
MAX_HIGH_POINTS = 12


@dataclass(frozen=True, slots=True)
class PlayerResult:
    """How one player has done."""

    name: str
    avatar: Avatar
    face: str  # the value of a Mood
    award: str  # its title. A game that stopped early has no awards
    reason: str
    wins: str  # tonight, if any
    figures: tuple[str, ...]  # one for each of the result's `columns`
    in_words: str  # the same, as a sentence
    course: tuple[int, ...] = ()  # their standing over time, once the log has been read
    final: str = ""  # the last of those, or a word if they went out


@dataclass(frozen=True, slots=True, kw_only=True)
class ResultShown(Presentation):
    """A game's result. It has a chart if `chart_title` is set, and otherwise `high_points`."""

    headline: str
    detail: str
    winner: int | None
    players: tuple[PlayerResult, ...]  # by seat
    columns: tuple[str, ...]
    chart_title: str = ""
    reading: Meter | None = None  # the log, for the chart
    high_points: tuple[StoryLine, ...] = ()
    chat: tuple[Line, ...] = ()  # the latest, since the game ended
    verdict: Line  # whether the game was fair
    next_game: str = ""  # how the series stands, or who wants to play again


class ResultPresenter(SessionPresenter[TableScene, ResultShown]):
    """Presents the result of a game. Its table's presenter makes it, and keeps it up to date."""

    def __init__(
        self, owner: SessionOwner, scene: TableScene, how: How, game: GamePresenter[Any]
    ) -> None:
        super().__init__(owner, scene, how)
        assert scene.ending
        self.ending: Ending = scene.ending
        self._game = game
        self._chat: deque[Line] = deque(maxlen=CHAT_LINES)
        self._standings: Sequence[Sequence[int]] = ()
        self._read: float | None = None
        moments = game.high_points(scene.view.history, game.voice)
        self._has_chart = moments is None
        mentions = (*game.mentions(), *map(Mention, scene.names, range(len(scene.names))))
        self._high_points = tuple(
            StoryLine(f"{when}: {what}", Tone.QUIET, mentions=mentions)
            for when, what in (moments or [])[-MAX_HIGH_POINTS:]
        )

    def can_show(self, scene: Scene) -> bool:
        return isinstance(scene, TableScene) and scene.game_id == self.scene.game_id

    def show(self, scene: TableScene) -> None:
        self.scene, self.ending = scene, scene.ending or self.ending

    def hear(self, lines: Iterable[Line]) -> None:
        self._chat += lines

    def show_log(self, standings: Sequence[Sequence[int]], read: float | None) -> bool:
        """Take the log's standings over time, or the share read. Return whether that is news."""
        known = self._standings, self._read
        self._standings, self._read = standings, read
        return known != (standings, read)

    def build(self, actions: ActionList) -> ResultShown:
        scene, has_chart = self.scene, self._has_chart
        self._offer(actions)
        headline, detail = ending_words(scene)
        read = self._read if has_chart and not self._standings else None
        return ResultShown(
            title=_("{game} · result", game=title_with(scene.terms.game, scene.terms.options)),
            step=scene.game_id,
            headline=headline,
            detail=self.owner.hide_paths(detail),
            winner=self.ending.report.winner_seat,
            players=self._players(),
            columns=self._columns(),
            chart_title=self._game.chart_title() if has_chart else "",
            reading=None if read is None else Meter(_("Looking back"), read),
            high_points=self._high_points,
            chat=tuple(self._chat),
            verdict=self._verdict(),
            next_game=self._next_game(actions),
        )

    def _offer(self, actions: ActionList) -> None:
        scene, ending = self.scene, self.ending
        actions.add(
            "rematch",
            pgettext("in the bar of keys", "rematch"),
            self.session.rematch,
            pgettext("key on result: rematch", "r"),
            refusal=None if ending.rematch else _("There can be no rematch from here."),
            about=_("Play again."),
        )
        self.offer_chat(actions, chat_refusal(scene))
        if ending.log:
            keys = [pgettext("key on result: replay", "v")]
            offer_log(actions, ending.log, guest=self.owner.guest, replay_keys=keys)
        actions.add(
            "board",
            pgettext("in the bar of keys", "board"),
            Close,
            pgettext("key on result: the board", "b"),
            about=_("Look at the board again."),
        )
        actions.add(
            "details",
            _("details"),
            self._details,
            pgettext("key on result: details", "d"),
            about=_("See all the figures, and how the game was checked."),
        )
        help = partial(help_page, scene.terms.game, actions.by_id.values())
        actions.add("help", _("help"), help, *HELP_KEYS, placement=Placement.MORE)
        offer_ways_out(actions, self.owner, scene, "enter", "escape")

    def _columns(self) -> tuple[str, ...]:
        titles = map(self._game.column_title, self.ending.tally.columns)
        return (*titles, pgettext("column", "Wins"))

    def _players(self) -> tuple[PlayerResult, ...]:
        return tuple(self._player(seat) for seat in range(len(self.scene.players)))

    def _player(self, seat: int) -> PlayerResult:
        player, ending = self.scene.players[seat], self.ending
        winner, wins = ending.report.winner_seat, player.wins
        mood = Mood.CALM if winner is None else Mood.TRIUMPHANT if seat == winner else Mood.BEATEN
        award, reason = self._game.award_words(ending.awards[seat]) if ending.awards else ("", "")
        figures = (*ending.tally.rows[seat], wins)
        spoken = ", ".join(map(_figure_in_words, self._columns(), figures))
        course = tuple(standing[seat] for standing in self._standings)
        final = str(course[-1]) if course else ""
        if course and any(removed.seat == seat for removed in ending.report.removed):
            final = pgettext("a player who did not finish", "out")  # "0" would look like a win
        return PlayerResult(
            player.name,
            player.avatar,
            mood.value,
            award,
            reason,
            ngettext("{count} win", "{count} wins", wins) if wins else "",
            tuple(map(str, figures)),
            f"{player.name}: {spoken}.",
            course,
            final,
        )

    def _verdict(self) -> Line:
        match self.ending.report.status:
            case Status.FINISHED:
                return Line(_("Every move was checked, and nobody cheated."), Tone.GOOD)
            case Status.UNFINISHED:
                return Line(_("Every move so far was checked, and nobody cheated."), Tone.GOOD)
            case Status.CHEATING:
                return Line(_("Every move was checked, and someone cheated."), Tone.BAD)
        return Line(_("This game does not count."), Tone.BAD)

    def _next_game(self, actions: ActionList) -> str:
        if not (series := self.scene.series):
            return who_wants_more(self.scene)
        room, going_on = actions.by_id.get("room"), ""
        if room and series.role is Role.PLAYING and not series.over:
            going_on = _("{press} to go on with the series.", press=self.how(room))
        return sentences(series_in_words(series), going_on)

    def _details(self) -> TextPresenter:
        return TextPresenter(TextShown(title=_("About this game"), lines=(*self._detail_lines(),)))

    def _detail_lines(self) -> Iterator[Line]:
        yield from (Line(player.in_words) for player in self._players())
        yield Line("")
        verdict = explain(self.ending.report, exact=True)
        yield from (Line(self.owner.hide_paths(text)) for text in verdict)
        if self.ending.log and not self.owner.guest:
            yield Line(_("The game is kept under Past games."))
        yield Line("")
        yield from (Line(text, Tone.QUIET) for text in identifiers(self.scene, self.ending))


def _figure_in_words(title: str, figure: int) -> str:
    if is_english():  # as scripts read it. Other languages may need their capitals.
        title = title.lower()
    if isinstance(figure, AtLeast):
        return _("{title} at least {number}", title=title, number=int(figure))
    return f"{title} {figure}"
