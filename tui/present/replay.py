"""A past game, stop by stop and from any seat, even while its log is still being checked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from netcore.avatars import Avatar
from netcore.errors import Problem
from netcore.formats.replay import Replay, Viewpoint
from netcore.formats.report import Status
from tui.language import _, pgettext, sentences
from tui.present.board import BoardShown, Meter
from tui.present.data import Line, Placement, Presentation, Tone
from tui.present.game_pages import help_page, story_page
from tui.present.keys import HELP_KEYS, back_keys
from tui.present.log_actions import offer_log
from tui.present.presenter import ActionList, Close, Effect, Inform, Presenter, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.replay_cursor import ReplayCursor, StopKind, stops_of, viewpoint_in_words
from tui.present.titles import goal_of
from tui.present.verdict import explain, status_word

SPEEDS = (0.5, 1, 2, 4, 8)
SECONDS_A_STOP = 1.4  # at the usual speed
TENTHS = 10  # each digit jumps to that many tenths of the way


class ViewpointShown(NamedTuple):
    """One way to watch a replay, and the id of the action that chooses it."""

    label: str
    seat: int | None
    action: str


class Speed(NamedTuple):
    """How fast a replay plays."""

    label: str
    seconds: float  # for each stop
    animated: bool  # whether that leaves time to act things out


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplayShown(Presentation):
    """One stop of a replay. The action "seek" takes the value "to", which is a stop's place."""

    checking: Meter | None  # how much of the log is checked, until all is
    board: BoardShown | None = None  # as soon as there is a stop
    caption: tuple[Line, ...] = ()  # all that has happened since the stop before
    goal: str = ""  # of the game, in a sentence
    viewpoints: tuple[ViewpointShown, ...] = ()
    viewpoint: int = 0  # among those. Its label is the title
    stops: tuple[StopKind, ...] = ()
    at: int = 0
    animated: bool = False  # whether to act out what has happened since the stop before
    seconds: float | None = None  # while it plays: how often to send "tick"
    speed: str = ""


def speed_of(times: float) -> Speed:
    # Translators: half speed, with your language's decimal mark.
    label = pgettext("speed of a replay", "0.5×") if times < 1 else f"{times}×"
    return Speed(label, SECONDS_A_STOP / times, times <= 1)


def on_no_bluff(direction: int) -> str:
    if direction > 0:
        return _("No bluff is known after this moment.")
    return _("No bluff is known before this moment.")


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
        cursor, checked, speed = self.cursor, self._checked, speed_of(SPEEDS[self._speed])
        checking = None if checked is None else Meter(_("Checking every move…"), checked)
        if cursor:
            self._offer_moves(actions, cursor)
            self._offer_jumps(actions, cursor)
            self._offer_the_rest(actions, cursor)
        actions.add("back", _("back"), Close, *back_keys())
        if not cursor:
            return ReplayShown(title=_("Replay"), checking=checking)
        viewpoints = self._offer_viewpoints(actions, cursor)
        return ReplayShown(
            title=viewpoint_in_words(cursor.viewpoint, cursor.replay),
            status=(_status(cursor.replay, checked),),
            checking=checking,
            board=cursor.board,
            caption=cursor.caption,
            goal=goal_of(type(cursor.game.game)),
            viewpoints=viewpoints,
            viewpoint=cursor.viewpoints.index(cursor.viewpoint),
            stops=cursor.kinds,
            at=cursor.at,
            animated=self._stepped and speed.animated,
            seconds=speed.seconds if self._playing else None,
            speed=speed.label,
        )

    def _offer_moves(self, actions: ActionList, cursor: ReplayCursor) -> None:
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
        actions.add("seek", "", seek, placement=Placement.BODY)
        if self._playing:
            tick = partial(self._go, cursor, cursor.at + 1)
            actions.add("tick", "", tick, placement=Placement.BODY)

    def _offer_jumps(self, actions: ActionList, cursor: ReplayCursor) -> None:
        def to(at: int) -> Effect:
            return partial(self._go, cursor, at)

        def to_a_big_moment(direction: int, end: int) -> None:
            at = cursor.nearest(StopKind.BIG, direction)
            self._go(cursor, end if at is None else at)

        def to_a_bluff(direction: int) -> Sequel:
            if (at := cursor.nearest(StopKind.BLUFF, direction)) is None:
                return Inform(on_no_bluff(direction))
            self._go(cursor, at)
            return None

        more, about = partial(actions.add, placement=Placement.MORE), _("Jump to a big moment.")
        key = pgettext("key on replay: previous big moment", "p")
        earlier = partial(to_a_big_moment, -1, 0)
        more("earlier", _("previous big moment"), earlier, key, "pageup", about=about)
        key = pgettext("key on replay: next big moment", "n")
        later = partial(to_a_big_moment, 1, cursor.last)
        actions.add("later", _("big moment"), later, key, "pagedown", about=about)
        if cursor.game.has_bluffs:
            more("earlier_bluff", _("previous bluff"), partial(to_a_bluff, -1))
            actions.add(
                "later_bluff",
                pgettext("action in a replay", "bluff"),
                partial(to_a_bluff, 1),
                pgettext("key on replay: next bluff", "b"),
                about=_("Jump to the next bluff, whether or not it is caught."),
            )
        about = _("Jump to the start, or to the end.")
        more("first", _("to the start"), to(0), "home", about=about)
        more("last", _("to the end"), to(cursor.last), "end", about=about)
        unseen = partial(actions.add, placement=Placement.BODY)
        for tenth in range(TENTHS):
            unseen(f"tenth:{tenth}", "", to(round(cursor.last * tenth / TENTHS)), str(tenth))

    def _offer_viewpoints(
        self, actions: ActionList, cursor: ReplayCursor
    ) -> tuple[ViewpointShown, ...]:
        shown = []
        for at, each in enumerate(cursor.viewpoints):
            label, look = viewpoint_in_words(each, cursor.replay), partial(self._look, cursor, each)
            action = actions.add(f"view:{at}", label, look, placement=Placement.BODY)
            shown.append(ViewpointShown(label, each.seat, action.id))
        return tuple(shown)

    def _offer_the_rest(self, actions: ActionList, cursor: ReplayCursor) -> None:
        def look() -> None:
            following = cursor.viewpoints.index(cursor.viewpoint) + 1
            self._look(cursor, cursor.viewpoints[following % len(cursor.viewpoints)])

        def help() -> Sequel:
            timeline = _(
                "The long line is the whole game: ! is a big moment, and ~ a bluff. "
                "To jump, touch it, drag on it, or press a number."
            )
            game = cursor.game.game.key
            return help_page(game, actions.by_id.values(), [Line(timeline)])

        actions.add(
            "view",
            pgettext("action in a replay", "view"),
            look,
            pgettext("key on replay: view", "v"),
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
        return label if speed == 1 else f"{label} ({speed_of(speed).label})"

    def _go(self, cursor: ReplayCursor, at: int) -> None:
        before = cursor.at
        cursor.go(at)
        self._stepped = cursor.at == before + 1
        self._playing &= not cursor.at_end

    def _look(self, cursor: ReplayCursor, viewpoint: Viewpoint) -> None:
        self._stepped = False
        cursor.look_from(viewpoint)

    def _offer_speeds(self, actions: ActionList) -> None:
        def change(by: int) -> None:
            self._speed = min(max(self._speed + by, 0), len(SPEEDS) - 1)

        def go_round() -> None:
            self._speed = (self._speed + 1) % len(SPEEDS)

        label = pgettext("button of a replay", "Speed")
        actions.add("speed", label, go_round, placement=Placement.BODY)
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
