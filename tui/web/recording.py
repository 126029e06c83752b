"""A replay as data for a saved page: each stop from each viewpoint, as changes to the stop before.

A change is either a number, which stands for one of the recording's `parts`, or a dictionary of
changes by field or by index. A list that grows or shrinks also has a change to its "length".
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from netcore.avatars import Avatar
from netcore.formats.replay import Replay, Viewpoint
from netcore.games.base import Event, View
from netcore.games.needs import Face
from tui.present.art import CardArt
from tui.present.board import BoardShown, CardShown
from tui.present.data import Line
from tui.present.game import GamePresenter, Position
from tui.present.replay import SPEEDS, ReplayShown, Speed, on_no_bluff, speed_of
from tui.present.replay_cursor import board_of, caption_of, onlooker, stops_of
from tui.present.replay_page import SavedReplayPresenter
from tui.present.text import TextPresenter
from tui.web.frames import BoardSetting, ScreenKind, ScreenShown, field_names, plain
from tui.web.rules import rules_tree

WHOLE = (CardShown, Line)  # these come again and again, so each is one part
# The actions that open a page. The script fills in the story, and the result is in the markup.
_PAGES = {"help": ScreenKind.TEXT, "story": ScreenKind.TEXT, "result": ScreenKind.RESULT}


class RecordedStop(NamedTuple):
    """One stop from one viewpoint. Its board has no story, and its setting no cards."""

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
    cards: Mapping[Face, CardArt]
    parts: Sequence[object]
    changes: Sequence[Sequence[object]]  # by stop, and then by viewpoint


class Recorder:
    """Plays a replay through once from each viewpoint, and keeps what changes."""

    def __init__(self, replay: Replay, avatars: tuple[Avatar, ...]) -> None:
        self._replay, self._avatars = replay, avatars
        self._presenter = SavedReplayPresenter(replay, avatars)
        self._cards: dict[Face, CardArt] = {}
        self._parts: dict[str, int] = {}  # each one's number, by its JSON
        self._changes: list[list[object]] = []
        self._part_counts: list[int] = []  # how many are needed up to each stop
        before: Sequence[RecordedStop | None] = [None] * len(replay.viewpoints())
        for stop in zip(*map(self._stops_from, replay.viewpoints()), strict=True):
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
            cards=self._cards,
            parts=list(map(json.loads, list(self._parts)[: self._part_counts[count - 1]])),
            changes=self._changes[:count],
        )

    def _page(self, action: str) -> ScreenShown:
        opened = self._presenter.act("", action)
        assert isinstance(opened, TextPresenter)
        shown = opened.present()
        rules = rules_tree(shown.rules) if shown.rules else ()
        return ScreenShown(action, _PAGES[action], shown, rules=rules)

    def _stops_from(self, viewpoint: Viewpoint) -> Iterator[RecordedStop]:
        """Yield what a cursor would show, without going through the whole history at each stop."""
        replay, stops = self._replay, dict(stops_of(self._replay))
        history: list[Event] = []
        game: GamePresenter[Any] | None = None
        for index, faces in enumerate(replay.faces_by_moment(viewpoint)):
            if index not in stops:
                continue
            moment, history = replay.moments[index], history + stops[index]
            view = View(moment.game, viewpoint.seat, dict(faces), history)
            position = Position(view, replay.names, avatars=self._avatars)
            if game:
                game.show(position)
            else:
                game = onlooker(position)
            board = replace(board_of(game), story=())
            setting = BoardSetting.of(game, board)
            self._cards |= setting.cards
            caption = caption_of(stops[index], game)
            yield RecordedStop(moment.step, caption, board, replace(setting, cards={}))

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
        return self._parts.setdefault(json.dumps(plain(value)), len(self._parts))
