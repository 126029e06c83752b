"""How often a player may taunt, and the face that goes with each taunt."""

from netcore.client.scenes import Taunt
from netcore.rate import Rate
from tui.present.talk.moods import Mood

TAUNT_RATE = Rate(per_second=1 / 3, burst=2)
HEARD_RATE = Rate(per_second=1 / 2, burst=3)  # looser: a network can bunch lines up

MOOD_OF: dict[object, Mood] = {
    Taunt.YES: Mood.TRIUMPHANT,
    Taunt.NO: Mood.BEATEN,
    Taunt.DOUBT: Mood.SUSPICIOUS,
    Taunt.INNOCENCE: Mood.INNOCENT,
    Taunt.THREAT: Mood.FIERCE,
    Taunt.PRAISE: Mood.PLEASED,
}


def is_wanted(text: object, table_talk: bool) -> bool:
    """Return whether to show a line of chat: taunts are hidden when table talk is off."""
    return table_talk or text not in MOOD_OF
