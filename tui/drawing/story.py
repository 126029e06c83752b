"""The story of a game: a running account of its events, mixed with the chat."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from textual.geometry import Region

from netcore.client.scenes import ChatLine
from netcore.games.base import Event, Game, View, Voice
from tui.drawing.canvas import Canvas, Run, wrap
from tui.drawing.tones import run_of
from tui.present.chat import line_of

MAX_LINES = 5_000
_RAIL = ("│ ", "faint")


def chat_run(line: ChatLine) -> Run:
    """Return a line of chat as text and ink. A line with no name is the room's own news."""
    return run_of(line_of(line))


def _full_text(event: Event, voice: Voice) -> Run:
    return event.tell(voice), "accent" if event.highlight else "muted"


class StoryStyle:
    """How a game's events are shortened and coloured in the column beside its board.

    This base class suits any game.
    """

    inks: ClassVar[Mapping[str, str]] = {}  # for the game's own words, such as cards' names

    def summary(self, events: Sequence[Event], voice: Voice) -> Run:
        """Return one line for an event, or for several that merge. Empty text hides them."""
        return _full_text(events[-1], voice)

    def merges_with(self, earlier: Sequence[Event], event: Event, voice: Voice) -> bool:
        """Return whether an event should share a line with the `earlier` ones."""
        return False

    def high_points(self, history: Sequence[Event], voice: Voice) -> list[str] | None:
        """Return lines for the result screen, or None if a chart of standings says more."""
        return None


class _Entry(NamedTuple):
    text: str
    ink: str
    events: Sequence[Event] = ()
    speaker: str = ""


class Story:
    """Keeps a game's story both in full, as `lines`, and in brief, for `draw`."""

    def __init__(
        self, style: StoryStyle | None = None, inks: Mapping[str, str] | None = None
    ) -> None:
        """`inks` gives each player's ink, by name."""
        self.lines: list[Run] = []  # in full
        self._entries: list[_Entry] = []
        self._style = style or StoryStyle()
        self._inks = {**self._style.inks, **(inks or {})}
        words = "|".join(map(re.escape, sorted(self._inks, key=len, reverse=True)))
        self._words = re.compile(rf"(?<!\w)(?:{words or '(?!)'})(?!\w)")
        self._told = self._shown = 0

    def add(self, text: str, ink: str) -> None:
        self._keep((text, ink), _Entry(text, ink))

    def add_chat(self, line: ChatLine) -> None:
        self._keep(chat_run(line), _Entry(*chat_run(line), speaker=line.name))

    def _keep(self, line: Run, entry: _Entry) -> None:
        self.lines += [line] * bool(line[0])
        self._entries += [entry] * bool(entry.text)
        del self.lines[:-MAX_LINES], self._entries[:-MAX_LINES]

    def follow(self, view: View[Game], names: Sequence[str]) -> Sequence[Event]:
        """Add the events of the view that are new, and return them."""
        if len(view.history) < self._told:  # a spectator's table was reloaded
            self.lines, self._entries, self._told = [], [], 0
        fresh = view.history[self._told :]
        self._told = len(view.history)
        self.tell(fresh, view, names)
        return fresh

    def tell(self, events: Sequence[Event], view: View[Game], names: Sequence[str]) -> None:
        voice, style = view.voice(names), self._style
        for event in events:
            earlier = self._entries[-1].events if self._entries else ()
            joins = earlier and style.merges_with(earlier, event, voice)
            told = (*self._entries.pop().events, event) if joins else (event,)
            self._keep(_full_text(event, voice), _Entry(*style.summary(told, voice), told))

    def coloured(self, text: str, ink: str) -> list[Run]:
        """Return the text with the names of players and cards in their own colours."""
        return _runs(text, self._letter_inks(text, ink))

    def draw(self, canvas: Canvas, area: Region, *, hold: bool = False) -> None:
        """Draw the newest lines that fit. With `hold`, those not yet on screen stay hidden.

        Only an entry's first row is marked, so chat that wraps cannot pose as an event.
        """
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
