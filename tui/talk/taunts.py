"""The one-key taunts. A taunt is sent as an ordinary line of chat."""

from netcore.rate import Rate
from tui.talk.moods import Mood

TAUNT_RATE = Rate(per_second=1 / 3, burst=2)
HEARD_RATE = Rate(per_second=1 / 2, burst=3)  # looser: a network can bunch lines up

TAUNTS = {
    "y": ("Yesss!", Mood.TRIUMPHANT),
    "n": ("Nooo!", Mood.BEATEN),
    "u": ("Uh-huh. Sure.", Mood.SUSPICIOUS),
    "i": ("I would never lie.", Mood.INNOCENT),
    "f": ("Fear me!", Mood.FIERCE),
    "g": ("Good one!", Mood.PLEASED),
}
MOOD_OF = dict(TAUNTS.values())


def is_wanted(text: str, table_talk: bool) -> bool:
    """Return whether to show a line of chat: taunts are hidden when table talk is off."""
    return table_talk or text not in MOOD_OF
