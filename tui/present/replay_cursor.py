"""A place in a replay and a viewpoint, with the game's presenter kept at both."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any

from netcore.avatars import Avatar
from netcore.formats.replay import SPECTATOR, Replay, Viewpoint
from netcore.games.base import Event, Game, View
from tui.games.catalog import presenter_for
from tui.language import _, say
from tui.present.board import BoardShown
from tui.present.data import Line, Tone
from tui.present.game import GamePresenter, Position
from tui.present.keys import by_key
from tui.present.presenter import ActionList


class StopKind(StrEnum):
    """What has happened since the stop before. A bluff is a lie being told, caught or not."""

    USUAL = "usual"
    BIG = "big"
    BLUFF = "bluff"


def stops_of(replay: Replay, *, whole: bool = True) -> Iterator[tuple[int, list[Event]]]:
    """Yield the number of each moment that is worth showing, with the events that led up to it."""
    events: list[Event] = []
    for index, moment in enumerate(replay.moments):
        events += moment.events
        is_last = whole and moment is replay.moments[-1]
        if is_last or presenter_for(type(moment.game)).is_replay_stop(moment.game, moment.events):
            yield index, events
            events = []


def onlooker(position: Position[Any]) -> GamePresenter[Any]:
    """Return the game's presenter for someone who can make no move."""
    return presenter_for(type(position.view.game))(position, lambda _move: None, by_key)


def board_of(game: GamePresenter[Any]) -> BoardShown:
    """Return the table without what a zone offers in play, such as to look through the discards."""
    board = game.build(ActionList())
    zones = (replace(zone, action="") if zone.action else zone for zone in board.zones)
    return replace(board, zones=tuple(zones))


def caption_of(events: Sequence[Event], game: GamePresenter[Any]) -> tuple[Line, ...]:
    """Tell in full what led up to a stop. What the brief story leaves out is QUIET."""
    voice, lines = game.voice, []
    for event in events:
        if told := event.tell(voice):
            usual = Tone.PLAIN if game.summary((event,), voice) else Tone.QUIET
            lines.append(Line(say(told), Tone.NOTABLE if event.highlight else usual))
    return tuple(lines)


def viewpoint_in_words(viewpoint: Viewpoint, replay: Replay) -> str:
    if viewpoint.open_cards:
        return _("All cards open")
    if viewpoint.seat is None:
        return _("As a spectator")
    # Translators: whose cards a replay shows.
    return _("As {name}", name=replay.names[viewpoint.seat])


class ReplayCursor:
    """Moves among a replay's stops, which are the moments that its game finds worth showing."""

    def __init__(
        self, replay: Replay, avatars: tuple[Avatar, ...] = (), *, whole: bool = True
    ) -> None:
        """Start at the first stop. A replay that is not yet `whole` must have one already."""
        self._avatars = avatars
        self._take(replay, whole)
        self.at = 0  # among the stops
        self._look_afresh()

    def extend(self, replay: Replay, *, whole: bool) -> None:
        """Take a longer copy of the same replay, and keep the place."""
        before = self.viewpoint
        self._take(replay, whole)
        if self.viewpoint != before:
            self._look_afresh()

    def _take(self, replay: Replay, whole: bool) -> None:
        self.replay, self.whole = replay, whole
        self.viewpoints = replay.viewpoints() if whole else [SPECTATOR]  # keys come at the end
        self.viewpoint = self.viewpoints[0]
        end, stops = self._view(-1), dict(stops_of(replay, whole=whole))
        self.stops, self._events = list(stops), list(stops.values())
        self.kinds = tuple(_kind_of(events, end) for events in stops.values())

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    @property
    def at_end(self) -> bool:
        return self.whole and self.at == self.last

    def go(self, at: int) -> None:
        self.at = min(max(at, 0), self.last)
        self.game.show(self._position())
        self._describe()

    def look_from(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self._look_afresh()

    def _look_afresh(self) -> None:
        self.game = onlooker(self._position())
        self._describe()

    def _describe(self) -> None:
        self.board, self.caption = board_of(self.game), caption_of(self._events[self.at], self.game)

    def nearest(self, kind: StopKind, direction: int) -> int | None:
        """Return the place of the nearest stop of a kind in that direction, if there is one."""
        ahead = range(self.at + direction, len(self.stops) if direction > 0 else -1, direction)
        return next((at for at in ahead if self.kinds[at] is kind), None)

    def _view(self, index: int) -> View[Game]:
        return self.replay.view(index, self.viewpoint.seat, open_cards=self.viewpoint.open_cards)

    def _position(self) -> Position[Any]:
        return Position(self._view(self.stops[self.at]), self.replay.names, avatars=self._avatars)


def _kind_of(events: list[Event], end: View[Game]) -> StopKind:
    is_bluff = presenter_for(type(end.game)).is_bluff
    if any(is_bluff(event, end.faces) for event in events):
        return StopKind.BLUFF
    return StopKind.BIG if any(event.highlight for event in events) else StopKind.USUAL
