"""A replay as data for a saved page: each stop from each viewpoint, as changes to the stop before.

A change is either a number, which stands for one of the recording's `parts`, or a dictionary of
changes by field or by index. A list that grows or shrinks also has a change to its "length".
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from netcore.avatars import Avatar
from netcore.formats.replay import Replay
from netcore.games.base import Event, View
from tui.present.board import BoardShown, CardShown
from tui.present.data import Line
from tui.present.game import GamePresenter, Position
from tui.present.replay import SPEEDS, ReplayShown, Speed, on_no_bluff, speed_of
from tui.present.replay_cursor import board_of, caption_of, onlooker, stops_of
from tui.present.replay_page import SavedReplayPresenter
from tui.present.text import TextPresenter
from tui.web.frames import BoardSetting, ScreenKind, ScreenShown, field_names
from tui.web.rules import rules_tree

WHOLE = (CardShown, Line)  # these come again and again, so each is one part
# The actions that open a page. The script fills in the story, and the result is in the markup.
_PAGES = {"help": ScreenKind.TEXT, "story": ScreenKind.TEXT, "result": ScreenKind.RESULT}


class RecordedStop(NamedTuple):
    """One stop from one viewpoint. Its board has no story, and its setting has every card."""

    step: int  # of the log
    caption: tuple[Line, ...]
    board: BoardShown
    setting: BoardSetting


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordedReplay:
    """All that a saved page's script needs in order to stand in for the replay's presenter."""

    shown: ReplayShown  # what is the same at every stop
    pages: Mapping[str, ScreenShown]  # by the id of the action that opens each
    speeds: tuple[Speed, ...]
    no_bluff: tuple[str, str]  # what to say if there is none before, and none after
    parts: Sequence[object]
    changes: Sequence[Sequence[object]]  # by stop, and then by viewpoint


class Recorder:
    """Plays a replay through once from each viewpoint, and keeps what changes."""

    def __init__(self, replay: Replay, avatars: tuple[Avatar, ...]) -> None:
        self._replay, self._avatars = replay, avatars
        self._presenter = SavedReplayPresenter(replay, avatars)
        self._parts: list[object] = []
        self._numbers: dict[Hashable, int] = {}  # of the parts
        self._changes: list[list[object]] = []
        self._part_counts: list[int] = []  # how many are needed up to each stop
        before: Sequence[RecordedStop | None] = [None] * len(replay.viewpoints())
        for stop in self._stops():
            self._changes.append(list(map(self._change, before, stop)))
            self._part_counts.append(len(self._parts))
            before = stop

    def __len__(self) -> int:
        return len(self._changes)

    def first(self, count: int) -> RecordedReplay:
        """Return a recording of so many stops."""
        shown = self._presenter.present()
        return RecordedReplay(
            shown=replace(shown, board=None, caption=(), stops=shown.stops[:count]),
            pages={action: self._page(action) for action in _PAGES},
            speeds=tuple(map(speed_of, SPEEDS)),
            no_bluff=(on_no_bluff(-1), on_no_bluff(1)),
            parts=self._parts[: self._part_counts[count - 1]],
            changes=self._changes[:count],
        )

    def _page(self, action: str) -> ScreenShown:
        opened = self._presenter.act("", action)
        assert isinstance(opened, TextPresenter)
        shown = opened.present()
        rules = rules_tree(shown.rules) if shown.rules else ()
        return ScreenShown(action, _PAGES[action], shown, rules=rules)

    def _stops(self) -> Iterator[list[RecordedStop]]:
        """Yield what a cursor would show from each viewpoint, doing what they share only once."""
        replay, viewpoints = self._replay, self._replay.viewpoints()
        events_at, verdicts = dict(stops_of(replay)), 0
        history: list[Event] = []
        games: list[GamePresenter[Any]] = []  # by viewpoint
        for index, seen in enumerate(zip(*map(replay.faces_by_moment, viewpoints), strict=True)):
            if (events := events_at.get(index)) is None:
                continue
            moment, history = replay.moments[index], history + events
            views = (
                View(moment.game, each.seat, dict(faces), history)
                for each, faces in zip(viewpoints, seen, strict=True)
            )
            positions = [Position(view, replay.names, avatars=self._avatars) for view in views]
            games = games or list(map(onlooker, positions))
            verdicts += sum(isinstance(event, games[0].verdicts) for event in events)
            every_face = range(len(moment.game.faces))
            cards = {face: games[0].card_art(moment.game, face) for face in every_face}
            stop = []
            for game, position in zip(games, positions, strict=True):
                game.show(position)
                board = replace(board_of(game), story=())
                setting = BoardSetting(moment.game.key, game.seat, verdicts, cards)
                stop.append(RecordedStop(moment.step, caption_of(events, game), board, setting))
            yield stop

    def _change(self, old: Any, new: Any) -> object:
        """Return what makes `new` of `old`."""
        kind: type = type(new)
        if (names := field_names(kind)) and kind is type(old) and kind not in WHOLE:
            fields = ((name, getattr(old, name), getattr(new, name)) for name in names)
            return {name: self._change(was, now) for name, was, now in fields if was != now}
        if kind is tuple and isinstance(old, tuple):
            items = ((at, old[at] if at < len(old) else None, now) for at, now in enumerate(new))
            changes = {str(at): self._change(was, now) for at, was, now in items if was != now}
            return changes | ({} if len(old) == len(new) else {"length": self._part(len(new))})
        return self._part(new)

    def _part(self, value: object) -> int:
        """Return the number of a part, which is added if it is new."""
        key = value if isinstance(value, WHOLE) else repr(value)
        if (number := self._numbers.setdefault(key, len(self._parts))) == len(self._parts):
            self._parts.append(value)
        return number
