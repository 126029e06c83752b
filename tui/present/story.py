"""The story of a game: a running account of its events, mixed with the chat."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat

from netcore.games.base import Event, Voice
from tui.language import say
from tui.present.board import Mention, StoryLine
from tui.present.data import Line, Tone

MAX_LINES = 5_000
BRIEF_LINES = 60  # more than the tallest window shows
BRIEF_EVENTS = 2 * BRIEF_LINES  # told after a jump: about half of them are hidden, or merge
WORDED_AT_ONCE = 20  # more events, as after a jump in a replay, are told in full only when read


def in_full(event: Event, voice: Voice) -> Line | None:
    """Tell an event in the player's language, unless they need not hear of it."""
    told = event.tell(voice)
    return Line(say(told), Tone.NOTABLE if event.highlight else Tone.QUIET) if told else None


class Story:
    """Keeps a game's story in brief and in full."""

    def __init__(
        self,
        summary: Callable[[Sequence[Event], Voice], Line | None],
        merges_with: Callable[[Sequence[Event], Event, Voice], bool],
        mentions: Iterable[Mention],
    ) -> None:
        self._summary, self._merges_with = summary, merges_with
        self._mentions = {mention.words: mention for mention in mentions}
        self._mentioned = any_of(tuple(self._mentions))
        self._all: deque[Line | tuple[Event, Voice]] = deque(maxlen=MAX_LINES)
        self._merged: Sequence[Event] = ()  # those that the last brief line tells of
        self.brief: deque[StoryLine] = deque(maxlen=BRIEF_LINES)

    def clear(self) -> None:
        self._all.clear()
        self.brief.clear()
        self._merged = ()

    def add(self, line: Line) -> None:
        """Add chat or news. Only its speaker is coloured, so that it cannot pose as an event."""
        speaker = self._mentions.get(line.speaker)
        self._all.append(line)
        player = (speaker,) if speaker and not speaker.ink else ()
        self.brief.append(StoryLine(line.text, line.tone, line.speaker, player))
        self._merged = ()

    def tell(self, events: Sequence[Event], voice: Voice) -> None:
        if len(events) > WORDED_AT_ONCE:
            self._all += zip(events, repeat(voice))
        else:  # a Voice holds every face so far, which is too much to keep for each step
            self._all += filter(None, (in_full(event, voice) for event in events))
        for event in events[-BRIEF_EVENTS:]:
            merges = self._merged and self._merges_with(self._merged, event, voice)
            told = (*self._merged, event) if merges else (event,)
            if line := self._summary(told, voice):
                if merges:
                    self.brief.pop()
                self.brief.append(self._coloured(line))
                self._merged = told

    def lines(self) -> list[Line]:
        """Return the whole story, in full."""
        lines = (each if isinstance(each, Line) else in_full(*each) for each in self._all)
        return [line for line in lines if line]

    def _coloured(self, line: Line) -> StoryLine:
        """Return a line with the players and cards that it names."""
        found = dict.fromkeys(self._mentioned.findall(line.text))
        return StoryLine(line.text, line.tone, mentions=tuple(self._mentions[w] for w in found))


@lru_cache(maxsize=256)
def any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    """Return a pattern that finds these words whole, the longest first."""
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{either or '(?!)'})(?!\w)")
