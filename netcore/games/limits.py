"""How large a game can be. The formats of the log and the wire set these."""

MAX_SEATS = 8
MAX_OPTIONS = 8
MAX_CARDS = 96  # in one operation, so that its proof fits in a message
