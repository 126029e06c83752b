"""The one-key taunts. A taunt is sent as an ordinary line of chat."""

from netcore.client.scenes import Taunt
from netcore.rate import Rate
from tui.talk.moods import Mood

TAUNT_RATE = Rate(per_second=1 / 3, burst=2)
HEARD_RATE = Rate(per_second=1 / 2, burst=3)  # looser: a network can bunch lines up

TAUNTS = {
    "y": (Taunt.YES, Mood.TRIUMPHANT),
    "n": (Taunt.NO, Mood.BEATEN),
    "u": (Taunt.DOUBT, Mood.SUSPICIOUS),
    "i": (Taunt.INNOCENCE, Mood.INNOCENT),
    "f": (Taunt.THREAT, Mood.FIERCE),
    "g": (Taunt.PRAISE, Mood.PLEASED),
}
MOOD_OF: dict[object, Mood] = dict(TAUNTS.values())


def is_wanted(text: object, table_talk: bool) -> bool:
    """Return whether to show a line of chat: taunts are hidden when table talk is off."""
    return table_talk or text not in MOOD_OF
