"""A past game, stop by stop and from any seat, even while its log is still being checked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from netcore.avatars import Avatar
from netcore.errors import Problem
from netcore.formats.replay import Replay
from netcore.formats.report import Status
from tui.language import _, pgettext, sentences
from tui.present.board import BoardShown, Meter
from tui.present.data import Line, Placement, Presentation, Tone
from tui.present.game_pages import help_page, story_page
from tui.present.keys import HELP_KEYS, back_keys
from tui.present.log_actions import offer_log
from tui.present.presenter import ActionList, Close, Effect, Presenter, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.replay_cursor import ReplayCursor, StopKind, stops_of, viewpoint_in_words
from tui.present.verdict import explain, status_word

SPEEDS = (0.5, 1, 2, 4, 8)
SECONDS_A_STOP = 1.4  # at the usual speed
TENTHS = 10  # each digit jumps to that many tenths of the way


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplayShown(Presentation):
    """One stop of a replay. The action "seek" takes the value "to", which is a stop's place."""

    checking: Meter | None  # how much of the log is checked, until all is
    board: BoardShown | None = None  # as soon as there is a stop
    viewpoints: tuple[str, ...] = ()  # the title is one of them
    stops: tuple[StopKind, ...] = ()
    at: int = 0
    animated: bool = False  # whether to act out what has happened since the stop before
    seconds: float | None = None  # while it plays: how often to send "tick"


def earlier_key() -> str:
    return pgettext("key on replay: previous big moment", "p")


def later_key() -> str:
    return pgettext("key on replay: next big moment", "n")


def viewpoint_key() -> str:
    return pgettext("key on replay: view", "v")


def speed_in_words(speed: float) -> str:
    # Translators: half speed, with your language's decimal mark.
    return pgettext("speed of a replay", "0.5×") if speed < 1 else f"{speed}×"


class ReplayPresenter(Presenter[ReplayShown]):
    """Presents the replay of one log, which it is given in parts or whole."""

    def __init__(
        self, log: str, avatars_in: Callable[[Replay], tuple[Avatar, ...]], *, guest: bool = False
    ) -> None:
        self._log, self._avatars_in, self._guest = log, avatars_in, guest
        self.cursor: ReplayCursor | None = None
        self._checked: float | None = 0.0
        self._speed, self._playing, self._stepped = SPEEDS.index(1), False, False

    def show_part(self, checked: float, so_far: Replay | None) -> None:
        """Take the share of the log that has been checked, and any replay of that much."""
        self._checked = checked
        if so_far and (self.cursor or any(stops_of(so_far, whole=False))):
            self._take(so_far, whole=False)

    def show_whole(self, replay: Replay) -> Sequel:
        """Take the whole replay. With nothing to show, the screen closes with the reason."""
        verdict, self._checked = sentences(*explain(replay.report)), None
        if not replay.moments:
            return Close(verdict)
        self._take(replay, whole=True)
        if replay.report.status is Status.FINISHED or self._guest:
            return None
        go_on = AnswerOption("ok", _("OK, show what there is"))
        return Question(_("About this game"), verdict, [go_on])

    def _take(self, replay: Replay, *, whole: bool) -> None:
        if self.cursor:
            self.cursor.extend(replay, whole=whole)
        else:
            self.cursor = ReplayCursor(replay, self._avatars_in(replay), whole=whole)

    def build(self, actions: ActionList) -> ReplayShown:
        cursor, checked, speed = self.cursor, self._checked, SPEEDS[self._speed]
        checking = None if checked is None else Meter(_("Checking every move…"), checked)
        if cursor:
            self._offer_moves(actions, cursor)
            self._offer_the_rest(actions, cursor)
        actions.add("back", _("back"), Close, *back_keys())
        if not cursor:
            return ReplayShown(title=_("Replay"), checking=checking)
        return ReplayShown(
            title=viewpoint_in_words(cursor.viewpoint, cursor.replay),
            status=(_status(cursor.replay, checked),),
            checking=checking,
            board=cursor.board,
            viewpoints=tuple(viewpoint_in_words(v, cursor.replay) for v in cursor.viewpoints),
            stops=cursor.kinds,
            at=cursor.at,
            animated=self._stepped and speed <= 1,
            seconds=SECONDS_A_STOP / speed if self._playing else None,
        )

    def _offer_moves(self, actions: ActionList, cursor: ReplayCursor) -> None:
        def to(at: int) -> Effect:
            return partial(self._go, cursor, at)

        def step(by: int) -> None:
            self._playing = False
            self._go(cursor, cursor.at + by)

        def play() -> None:
            self._playing = not self._playing
            if self._playing:
                self._go(cursor, 0 if cursor.at_end else cursor.at + 1)

        def seek() -> None:
            try:
                self._go(cursor, int(actions.values.get("to", "")))
            except ValueError:
                raise Problem(_("The game has no such moment. Choose another.")) from None

        label, about = pgettext("action in a replay", "step"), _("One step back, or forward.")
        actions.add("previous", label, partial(step, -1), "left", about=about)
        actions.add("next", label, partial(step, 1), "right", about=about)
        actions.add("play", self._play_label(), play, "space", about=_("Play, or pause."))
        more, about = partial(actions.add, placement=Placement.MORE), _("Jump to a big moment.")
        earlier, later = to(cursor.nearest_big(-1)), to(cursor.nearest_big(1))
        more("earlier", _("previous big moment"), earlier, earlier_key(), "pageup", about=about)
        actions.add("later", _("big moment"), later, later_key(), "pagedown", about=about)
        about = _("Jump to the start, or to the end.")
        more("first", _("to the start"), to(0), "home", about=about)
        more("last", _("to the end"), to(cursor.last), "end", about=about)
        unseen = partial(actions.add, placement=Placement.BODY)
        for tenth in range(TENTHS):
            unseen(f"tenth:{tenth}", "", to(round(cursor.last * tenth / TENTHS)), str(tenth))
        unseen("seek", "", seek)
        if self._playing:
            unseen("tick", "", to(cursor.at + 1))

    def _offer_the_rest(self, actions: ActionList, cursor: ReplayCursor) -> None:
        def look() -> None:
            self._stepped = False
            cursor.next_viewpoint()

        def help() -> Sequel:
            timeline = _(
                "The line at the top is the whole game: ! is a big moment, and ~ a bluff. "
                "Click or drag on it, or press a number, to jump."
            )
            game = cursor.game.game.key
            return help_page(game, actions.by_id.values(), [Line(timeline)])

        actions.add(
            "view",
            pgettext("action in a replay", "view"),
            look,
            viewpoint_key(),
            "tab",
            refusal=_why_one_viewpoint(cursor),
            about=_("Watch as another player, or with all cards open."),
        )
        self._offer_speeds(actions)
        offer_log(actions, self._log, guest=self._guest, seat=cursor.viewpoint.seat)
        actions.add(
            "story",
            _("the game so far"),
            lambda: story_page(cursor.game.story),
            pgettext("key on replay: list of all that happened", "l"),
            placement=Placement.MORE,
            about=_("Read all that has happened so far."),
        )
        actions.add("help", _("help"), help, *HELP_KEYS)

    def _play_label(self) -> str:
        labels = pgettext("action in a replay", "play"), pgettext("action in a replay", "pause")
        label, speed = labels[self._playing], SPEEDS[self._speed]
        return label if speed == 1 else f"{label} ({speed_in_words(speed)})"

    def _go(self, cursor: ReplayCursor, at: int) -> None:
        before = cursor.at
        cursor.go(at)
        self._stepped = cursor.at == before + 1
        self._playing &= not cursor.at_end

    def _offer_speeds(self, actions: ActionList) -> None:
        def change(by: int) -> None:
            self._speed = min(max(self._speed + by, 0), len(SPEEDS) - 1)

        add = partial(actions.add, placement=Placement.MORE, about=_("Play slower, or faster."))
        add("slower", _("slower"), partial(change, -1), "minus")
        add("faster", _("faster"), partial(change, 1), "plus", "equals_sign")


def _status(replay: Replay, checked: float | None) -> Line:
    if checked is not None:
        # Translators: about 12 cells.
        return Line(_("{percent}% checked", percent=int(100 * checked)), Tone.QUIET)
    if replay.report.status is Status.FINISHED:
        return Line(f"✓ {pgettext('a past game', 'checked')}", Tone.GOOD)
    return Line(f"! {status_word(replay.report.status)}", Tone.BAD)


def _why_one_viewpoint(cursor: ReplayCursor) -> str | None:
    if not cursor.whole:
        return _("The hidden cards open once the whole game is checked.")
    if len(cursor.viewpoints) == 1:
        return _("The hidden cards cannot be shown, since the log lacks the keys to them.")
    return None
