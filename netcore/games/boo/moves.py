"""The actions of Monster Boo. A prompt's topic is the name of its main action."""

PLAY = "play"  # one card, face down; the target is the pile
BOO = "boo"
PASS = "pass"
GIFT = "gift"  # one card, for the liar
HEAD = "head"  # one Monster, for the empty pile
FAIRIES = "fairies"  # the whole hand, to show that it has no Monster
