"""A replay as data for the page's script: each stop of the viewer, for every viewpoint at once.

Whatever only some may see has an audience: a bit for each viewpoint, in the order of `viewpoints`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from netcore.formats.replay import Replay
from netcore.games.base import Event, Game, Voice
from netcore.games.needs import Card, Face
from tui.games.catalog import board_for
from tui.games.table_layout import CardArt, Zone

Json = dict[str, Any]


class ReplayFrames:
    """The frames of a replay, with the viewpoints and the card pictures that they refer to."""

    def __init__(self, replay: Replay, inks: Sequence[str]) -> None:
        self._inks = inks  # by seat
        self._replay, self._board = replay, board_for(type(replay.moments[0].game))
        self.looks: dict[CardArt, int] = {}  # each picture's number, in order
        viewpoints = replay.viewpoints()
        self.viewpoints = [viewpoint.label for viewpoint in viewpoints]
        self.frames: list[Json] = []
        self._faces: Sequence[dict[Card, Face]] = ()  # by viewpoint, at the current moment
        events: list[Event] = []
        faces_by_moment = zip(*map(replay.faces_by_moment, viewpoints), strict=True)
        for moment, self._faces in zip(replay.moments, faces_by_moment, strict=True):
            events += moment.events
            is_stop = self._board.is_replay_stop(moment.game, moment.events)
            if is_stop or moment is replay.moments[-1]:
                self.frames.append(self._frame(moment.step, moment.game, events))
                events = []

    def _frame(self, step: int, game: Game, events: Sequence[Event]) -> Json:
        layout, is_bluff = self._board.layout(game, self._replay.names), self._board.is_bluff
        return {
            "step": step,
            "banner": layout.banner,
            "rows": [[self._zone(game, zone) for zone in row] for row in layout.rows],
            "lines": [line for event in events for line in self._story_lines(event)],
            "big": any(event.highlight for event in events),
            "bluff": _audience(any(is_bluff(e, faces) for e in events) for faces in self._faces),
        }

    def _zone(self, game: Game, zone: Zone) -> Json:
        cards = [self._card(game, card) for card in zone.cards[:-1]]
        cards += (self._card(game, card, zone.is_true) for card in zone.cards[-1:])
        ink = "muted" if zone.seat is None else self._inks[zone.seat]
        fields = zone._asdict() | {"cards": cards, "ink": ink}
        del fields["is_true"]
        return fields

    def _card(self, game: Game, card: Card, is_true: Callable[[Face], bool] | None = None) -> Json:
        face = next((faces[card] for faces in self._faces if card in faces), None)
        if face is None:
            return {"seen": 0}
        look = self.looks.setdefault(self._board.card_art(game, face), len(self.looks))
        seen = _audience(card in faces for faces in self._faces)
        stamp = {"true": is_true(face)} if is_true else {}
        return {"look": look, "seen": seen, **stamp}

    def _story_lines(self, event: Event) -> Iterator[Json]:
        """Tell an event as each viewpoint saw it. The reader is no player, so nobody is "you"."""
        texts = [event.tell(Voice(self._replay.names, None, faces)) for faces in self._faces]
        for text in dict.fromkeys(filter(None, texts)):
            seen = _audience(each == text for each in texts)
            yield {"text": text, "seen": seen, "big": event.highlight}


def _audience(sees: Iterable[bool]) -> int:
    return sum(seen << bit for bit, seen in enumerate(sees))
