"""The story of Monster Boo, in few words."""

from collections.abc import Sequence
from typing import ClassVar

from netcore.games.base import Event, Voice
from netcore.games.boo import events as boo
from netcore.games.boo.cards import COLOURS, NAMES, SHAPES, trait
from netcore.games.wording import counted, does, listed, verb, who, whom
from tui.drawing.canvas import Run
from tui.drawing.story import StoryStyle
from tui.games.boo import art


class BooStoryStyle(StoryStyle):
    """Shortens events, and merges a run of like claims into one line."""

    inks: ClassVar = {
        **{name: art.ink(face) for face, name in enumerate(NAMES)},
        **{colour: colour.lower() for colour in COLOURS},
        **dict.fromkeys(SHAPES, "text"),
    }

    def merges_with(self, earlier: Sequence[Event], event: Event, voice: Voice) -> bool:
        run = (*earlier, event)
        plays = [e for e in run if isinstance(e, boo.Played) and e.card not in voice.faces]
        alike = len({trait(play.head, play.side) for play in plays}) == 1
        return alike and len({play.seat for play in plays if play.left}) == len(run)

    def summary(self, events: Sequence[Event], voice: Voice) -> Run:
        match events[-1]:
            case boo.Drew():
                return "", ""
            case boo.Played():
                return _claims([each for each in events if isinstance(each, boo.Played)], voice)
            case boo.Shouted(seat, accused, shouters) if voice.you not in shouters[1:]:
                return f"{does(voice, seat, 'boo')} {whom(voice, accused)}!", "bold accent"
            case boo.Verdict(face=int(face), honest=True):
                return f"{NAMES[face]}: true!", "bold good"
            case boo.Verdict(face=int(face)):
                return f"{NAMES[face]}: a lie!", "bold bad"
            case boo.TookPile(seat, _, cards, False):
                return f"{does(voice, seat, 'take')} {counted(len(cards), 'card')}.", "muted"
            case boo.Gave(seat, _, card, False) if card not in voice.faces:
                return f"{does(voice, seat, 'add')} one more.", "muted"
            case boo.Headed(face=face):
                return f"New pile: {NAMES[face]}", "muted"
            case boo.Flipped(side):
                return f"Now match {side.upper()}.", "muted"
        return super().summary(events, voice)


def _claims(plays: Sequence[boo.Played], voice: Voice) -> Run:
    play = plays[-1]
    says = "say" if len(plays) > 1 else verb(voice, play.seat, "say")
    text = f"{listed(who(voice, each.seat) for each in plays)} {says} {trait(play.head, play.side)}"
    if (face := voice.faces.get(play.card)) is not None and not play.is_true(face):
        text += f", with {NAMES[face]}"
    return (f"{text}.", "muted") if play.left else (f"{text}. Last card!", "bold accent")
