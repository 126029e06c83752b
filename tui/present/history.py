"""The player's past games, and their score against each friend."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Protocol

from netcore.analysis.study.past_game import PastGame, PastResult
from netcore.formats.standings import Rival
from netcore.phrases import phrase_in
from netcore.text import CHAT
from tui.language import _, ngettext, pgettext, say, sentences
from tui.present.data import Line, Placement, Presentation, Tone
from tui.present.dates import DateForm, date_in_words
from tui.present.keys import HELP_KEYS, back_keys
from tui.present.log_actions import ShowReplay, offer_log
from tui.present.log_text import printable
from tui.present.presenter import ActionList, Close, Presenter, Request
from tui.present.score import rivals_section
from tui.present.text import TextPresenter, TextShown, key_help
from tui.present.titles import title_of
from tui.present.verdict import explain

FRIENDS_IN_SIGHT = 3  # the others are a key away
KEPT_ROWS = 256  # in words, so that a key need not word the whole window again

_RESULTS = {
    PastResult.WON: (phrase_in("past game", "won"), Tone.STRONG),
    PastResult.LOST: (phrase_in("past game", "lost"), Tone.PLAIN),
    PastResult.DRAW: (phrase_in("past game", "draw"), Tone.PLAIN),
    PastResult.WATCHED: (phrase_in("past game", "watched"), Tone.PLAIN),
    # Translators: someone else won before the player had made a move.
    PastResult.UNPLAYED: (phrase_in("past game", "unplayed"), Tone.PLAIN),
    PastResult.UNFINISHED: (phrase_in("past game", "unfinished"), Tone.PLAIN),
    PastResult.ABANDONED: (phrase_in("past game", "abandoned"), Tone.PLAIN),
    PastResult.CHEATING: (phrase_in("past game", "cheating"), Tone.BAD),
    # Translators: its file is damaged.
    PastResult.BROKEN: (phrase_in("past game", "broken"), Tone.BAD),
    PastResult.UNCHECKED: (phrase_in("past game", "checking…"), Tone.QUIET),
}


class GameList(Protocol):
    """Past games, newest first. Looking one up may be slow, so few are asked for."""

    def __len__(self) -> int: ...
    def game(self, at: int) -> PastGame: ...


@dataclass(frozen=True, slots=True)
class ShowRecord(Request):
    """Show the player's record."""


@dataclass(frozen=True, slots=True)
class GameRow:
    """One past game, both in cells and as a `sentence`."""

    at: int  # its place among all the games
    action: str  # the id of what touching it does
    when: str
    game: str
    result: Line
    opponents: tuple[str, ...]
    sentence: str


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryShown(Presentation):
    """The few past games that are in view, with more on the chosen one."""

    rows: tuple[GameRow, ...]
    chosen: int  # the `at` of one of them
    place: str  # of the chosen game, such as "3 of 40"
    verdict: str
    friends_title: str
    friends: tuple[Line, ...]  # those played most


class HistoryPresenter(Presenter[HistoryShown]):
    """Presents any number of past games through a `window` of rows that follows the chosen one."""

    def __init__(self, window: int = 1) -> None:
        self.window, self.first, self._chosen = window, 0, 0
        self._games: GameList | None = None  # until they have been listed
        self.scores: Sequence[str] = ()  # a sentence for each friend
        self._unchecked = 0
        self._row_of = lru_cache(KEPT_ROWS)(_row_of)

    def show(self, games: GameList, rivals: Sequence[Rival] = (), unchecked: int = 0) -> None:
        """Take the games, the score so far, and how many games are yet to be checked."""
        self._games, self._unchecked = games, unchecked
        self.scores = rivals_section(rivals).sentences

    def resize(self, window: int) -> None:
        self.window = max(window, 1)
        self.choose(self._chosen)

    def choose(self, at: int) -> None:
        """Choose the game nearest to this place, and bring it into the window."""
        count = len(self._games or ())
        self._chosen = max(min(at, count - 1), 0)
        first = max(min(self.first, self._chosen), self._chosen - self.window + 1)
        self.first = max(min(first, count - self.window), 0)

    def build(self, actions: ActionList) -> HistoryShown:
        games, rows, place, verdict = self._games, [], "", ""
        if games:
            chosen = games.game(self._chosen)
            in_view = range(self.first, min(self.first + self.window, len(games)))
            rows = [self._offer_row(actions, at, games.game(at)) for at in in_view]
            place = _("{number:,} of {all:,}", number=self._chosen + 1, all=len(games))
            verdict = _verdict(chosen)
            self._offer_moves(actions, len(games))
            offer_log(actions, str(chosen.path), guest=False, replay_keys=("enter",))
            actions.add(
                "details",
                _("details"),
                partial(_details, chosen),
                pgettext("key on history: details", "d"),
                placement=Placement.MORE,
                about=_("See where this game is kept, and what was checked."),
            )
        elif games is not None:
            verdict = _("No games yet. Each one you play is kept here.")
        self._offer_the_rest(actions)
        friends = tuple(map(Line, self.scores[:FRIENDS_IN_SIGHT]))
        return HistoryShown(
            title=_("Past games"),
            status=games_counted(None if games is None else len(games), self._unchecked),
            step=str(self._chosen),
            rows=tuple(rows),
            chosen=self._chosen,
            place=place,
            verdict=verdict,
            friends_title=_("Friends, so far") if self._unchecked else _("Friends"),
            friends=friends or (Line(_("Games with people are counted here."), Tone.QUIET),),
        )

    def _offer_row(self, actions: ActionList, at: int, game: PastGame) -> GameRow:
        def replay() -> ShowReplay:
            self.choose(at)
            return ShowReplay(str(game.path))

        row = self._row_of(at, game)
        actions.add(row.action, row.sentence, replay, placement=Placement.BODY, lasting=True)
        return row

    def _offer_moves(self, actions: ActionList, count: int) -> None:
        def offer(id: str, label: str, at: int, *keys: str, about: str = "") -> None:
            choose = partial(self.choose, at)
            # Without keys or a wheel, "More" is the way to the games that are out of sight.
            is_page = id in ("newer", "older") and count > self.window
            where = Placement.MORE if is_page else Placement.BODY
            actions.add(id, label, choose, *keys, placement=where, about=about, lasting=True)

        offer("previous", _("a newer game"), self._chosen - 1, "up", about=_("Choose a game."))
        offer("next", _("an older game"), self._chosen + 1, "down", about=_("Choose a game."))
        offer("newer", _("newer games"), self._chosen - self.window, "pageup")
        offer("older", _("older games"), self._chosen + self.window, "pagedown")
        offer("newest", _("the newest game"), 0, "home", "ctrl+home")
        offer("oldest", _("the oldest game"), count - 1, "end", "ctrl+end")

    def _offer_the_rest(self, actions: ActionList) -> None:
        def friends() -> TextPresenter:
            return TextPresenter(TextShown(title=_("Friends"), lines=tuple(map(Line, self.scores))))

        def help() -> TextPresenter:
            keys = key_help(actions.by_id.values())
            return TextPresenter(TextShown(title=_("Past games"), keys=keys))

        if self.scores:
            key, about = pgettext("key on history: friends", "f"), _("See every friend's score.")
            actions.add("friends", _("friends"), friends, key, about=about, lasting=True)
        key, about = pgettext("key on history: your record", "y"), _("See your wins and habits.")
        actions.add("record", _("your record"), ShowRecord, key, about=about, lasting=True)
        actions.add("help", _("help"), help, *HELP_KEYS, lasting=True)
        actions.add("back", _("back"), Close, *back_keys(), lasting=True)


def games_counted(games: int | None, unchecked: int) -> tuple[Line, ...]:
    """Return the status of a screen whose games are checked as it shows. None: none is read yet."""
    if games is None:
        return (Line(_("reading…"), Tone.QUIET),)
    counted = Line(ngettext("{count:,} game", "{count:,} games", games))
    left = ngettext("{count:,} still to check", "{count:,} still to check", unchecked)
    return (counted, Line(left, Tone.QUIET)) if unchecked else (counted,)


def result_of(game: PastGame) -> Line:
    word, tone = _RESULTS[game.result]
    return Line(say(word), tone)


def _row_of(at: int, game: PastGame) -> GameRow:
    report = game.report
    return GameRow(
        at=at,
        action=f"game:{at}",
        when=date_in_words(game.when, DateForm.MINUTE),
        game=title_of(report.game, report.variant) if report.game else "",
        result=result_of(game),
        opponents=game.opponents,
        sentence=_in_a_sentence(game),
    )


def _in_a_sentence(game: PastGame) -> str:
    report = game.report
    if report.game is None:
        return _("A log that cannot be read: {problem}", problem=report.problem or "")
    return _(
        "{game} with {names}, {day}: {result}",
        game=title_of(report.game, report.variant),
        names=game.opponents,
        day=date_in_words(game.when, DateForm.DAY),
        result=result_of(game).text,
    )


def _verdict(game: PastGame) -> str:
    if not game.checked:
        return _("Not checked yet.")
    file = _("Its file is {name}.", name=CHAT.clean(game.path.name))
    return sentences(*explain(game.report), file if game.result is PastResult.BROKEN else None)


def _details(game: PastGame) -> TextPresenter:
    report = game.report
    lines = explain(report, exact=True) if game.checked else [_("Not checked yet.")]
    if report.game_id:
        lines.append(_("Game id: {id}", id=report.game_id))
    lines.append(_("Its file is {name}.", name=printable(str(game.path))))
    return TextPresenter(TextShown(title=_("Details"), lines=tuple(map(Line, lines))))
