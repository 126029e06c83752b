"""What happens in Terrible Monster. docs/reference/events.md gives the JSON form of each event.

An event names a card as what it was at that moment, whatever Transform has done since.
"""

from netcore.games.terrible.events.plays import (
    NO_EFFECT,
    Banished,
    Broke,
    Countered,
    Divined,
    Entered,
    Hastened,
    Peeked,
    Played,
    Sabotaged,
    Salvaged,
    Sought,
    Spent,
    Transformed,
    Warded,
)
from netcore.games.terrible.events.turns import (
    Deal,
    Discarded,
    Drew,
    Hidden,
    Hurt,
    Shuffled,
    Started,
    Threw,
    TurnBegan,
    holds,
)

__all__ = [
    "NO_EFFECT",
    "Banished",
    "Broke",
    "Countered",
    "Deal",
    "Discarded",
    "Divined",
    "Drew",
    "Entered",
    "Hastened",
    "Hidden",
    "Hurt",
    "Peeked",
    "Played",
    "Sabotaged",
    "Salvaged",
    "Shuffled",
    "Sought",
    "Spent",
    "Started",
    "Threw",
    "Transformed",
    "TurnBegan",
    "Warded",
    "holds",
]
