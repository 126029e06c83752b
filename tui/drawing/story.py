"""The running account of a game, with the chat woven in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from textual.geometry import Region

from netcore.client.scenes import ChatLine
from netcore.games.base import Event, Game, View, Voice
from tui.drawing.canvas import Canvas, Run, wrap

MAX_LINES = 5_000
_RAIL = ("│ ", "faint")


def spoken(line: ChatLine) -> Run:
    """A line with no name is the room's own news."""
    return (f"{line.name}: {line.text}", "magic") if line.name else (line.text, "good")


def _in_full(event: Event, voice: Voice) -> Run:
    return event.tell(voice), "accent" if event.highlight else "muted"


class Teller:
    """How a game is told in the narrow column beside its board. This one does for any."""

    inks: ClassVar[Mapping[str, str]] = {}  # of its own words

    def in_brief(self, events: Sequence[Event], voice: Voice) -> Run:
        """One event, or several that go together. With no text, they are left out."""
        return _in_full(events[-1], voice)

    def goes_with(self, earlier: Sequence[Event], event: Event, voice: Voice) -> bool:
        return False

    def high_points(self, history: Sequence[Event], voice: Voice) -> list[str] | None:
        """For the result, if they tell the game better than a chart of its standings would."""
        return None


@dataclass(frozen=True, slots=True)
class _Entry:
    text: str
    ink: str
    events: Sequence[Event] = ()
    speaker: str = ""


class Story:
    def __init__(self, teller: Teller | None = None, inks: Mapping[str, str] | None = None) -> None:
        """`inks` are the players', by name."""
        self.lines: list[Run] = []  # in full
        self._entries: list[_Entry] = []
        self._teller = teller or Teller()
        self._inks = {**self._teller.inks, **(inks or {})}
        words = "|".join(map(re.escape, sorted(self._inks, key=len, reverse=True)))
        self._words = re.compile(rf"(?<!\w)(?:{words or '(?!)'})(?!\w)")
        self._told = self._shown = 0

    def add(self, text: str, ink: str) -> None:
        self._keep((text, ink), _Entry(text, ink))

    def hear(self, line: ChatLine) -> None:
        self._keep(spoken(line), _Entry(*spoken(line), speaker=line.name))

    def _keep(self, line: Run, entry: _Entry) -> None:
        self.lines += [line] * bool(line[0])
        self._entries += [entry] * bool(entry.text)
        del self.lines[:-MAX_LINES], self._entries[:-MAX_LINES]

    def follow(self, view: View[Game], names: Sequence[str]) -> Sequence[Event]:
        """Tell the events that are new, and give them."""
        if len(view.history) < self._told:  # a spectator's table was reloaded
            self.lines, self._entries, self._told = [], [], 0
        fresh = view.history[self._told :]
        self._told = len(view.history)
        self.tell(fresh, view, names)
        return fresh

    def tell(self, events: Sequence[Event], view: View[Game], names: Sequence[str]) -> None:
        voice, teller = view.voice(names), self._teller
        for event in events:
            earlier = self._entries[-1].events if self._entries else ()
            joins = earlier and teller.goes_with(earlier, event, voice)
            told = (*self._entries.pop().events, event) if joins else (event,)
            self._keep(_in_full(event, voice), _Entry(*teller.in_brief(told, voice), told))

    def coloured(self, text: str, ink: str) -> list[Run]:
        """With the players and the cards in their own colours."""
        return _runs(text, self._letter_inks(text, ink))

    def draw(self, canvas: Canvas, area: Region, *, hold: bool = False) -> None:
        """The newest lines that fit. Only an entry's first row is marked, so chat that wraps
        cannot pose as an event. With `hold`, lines that are not on screen yet have to wait."""
        if not hold:
            self._shown = len(self._entries)
        rows: list[list[Run]] = []
        for age, entry in enumerate(reversed(self._entries[: self._shown])):
            if len(rows) >= area.height:
                break
            rows[:0] = self._rows(entry, area.width - 2, is_newest=age == 0)
        for y, row in enumerate(rows[max(len(rows) - area.height, 0) :], area.y):
            canvas.write(area.x, y, row)

    def _rows(self, entry: _Entry, cells: int, is_newest: bool) -> Iterator[list[Run]]:
        text, ink = entry.text, "text" if is_newest and entry.ink == "muted" else entry.ink
        inks = self._letter_inks(text, ink) if entry.events else [ink] * len(text)
        inks[: len(entry.speaker)] = [self._inks.get(entry.speaker, ink)] * len(entry.speaker)
        mark, at = ("> ", ink) if entry.speaker else ("├ ", "faint"), 0
        for line in wrap(text, cells):
            at = max(text.find(line[0], at), 0)
            yield [mark, *_runs(line, inks[at:])]
            mark, at = _RAIL, at + len(line)

    def _letter_inks(self, text: str, ink: str) -> list[str]:
        inks = [ink] * len(text)
        for word in self._words.finditer(text):
            inks[word.start() : word.end()] = [self._inks[word[0]]] * len(word[0])
        return inks


def _runs(text: str, inks: Sequence[str]) -> list[Run]:
    runs = groupby(zip(text, inks, strict=False), key=lambda letter: letter[1])
    return [("".join(letter for letter, _ in run), ink) for ink, run in runs]
