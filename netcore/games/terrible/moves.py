"""The actions of Terrible Monster. A prompt's topic is the name of its main action."""

from netcore.phrases import phrase_in

THROW = "throw"  # the target indexes THROWS
PLAY = "play"  # one card, face up
END = "end"
COUNTER = "counter"
BREAK = "break"
PASS = "pass"  # no counter, no break, or no monster for Summons
DISCARD = "discard"  # cards, for a Study or the hand limit
SUMMON = "summon"  # one monster from the hand
SEEK = "seek"  # one card of the deck
SABOTAGE = "sabotage"  # the target is a position in the opponent's hand

# The target of each of these is a Kind.
REVIVE = "revive"
BANISH = "banish"
SALVAGE = "salvage"
DIVINE = "divine"

THROWS = ("rock", "paper", "scissors")  # each beats the one before it
SIGNS = (  # the same, for a player
    phrase_in("a throw", "rock"),
    phrase_in("a throw", "paper"),
    phrase_in("a throw", "scissors"),
)
