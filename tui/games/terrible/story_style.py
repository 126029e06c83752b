"""The story of a duel, in few words."""

from collections.abc import Sequence
from typing import ClassVar

from netcore.games.base import Event, Voice
from netcore.games.terrible import Kind
from netcore.games.terrible import events as duel
from netcore.games.wording import whose
from tui.drawing.canvas import Run
from tui.drawing.story import StoryStyle
from tui.games.terrible import art

_BIG = (duel.Entered, duel.Banished, duel.Hurt, duel.Countered, duel.Broke, duel.Transformed)


class DuelStoryStyle(StoryStyle):
    """Hides routine events, and picks the high points for the result screen."""

    inks: ClassVar = {kind.printed: art.ink(kind) for kind in Kind}

    def summary(self, events: Sequence[Event], voice: Voice) -> Run:
        match event := events[-1]:
            case duel.Drew(_, drawn) if not drawn.are_known(voice):
                return "", ""
            case duel.Entered(how="played") | duel.Spent(how="countered"):
                return "", ""
            case duel.Deal():
                return "Five cards each.", "muted"
            case duel.TurnBegan(seat):
                return f"── {whose(voice, seat)} turn", "faint"
            case duel.Hurt():
                return event.tell(voice), "bold bad"
        return super().summary(events, voice)

    def high_points(self, history: Sequence[Event], voice: Voice) -> list[str]:
        lines, turn = [], ""
        for event in history:
            if isinstance(event, duel.TurnBegan):
                turn = f"Turn {event.number}"
            elif isinstance(event, _BIG) or (isinstance(event, duel.Divined) and event.hit):
                lines.append(f"{turn:<9}{event.tell(voice)}")
        return lines
