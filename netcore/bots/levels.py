"""How well a bot can be asked to play. The menu needs this before it needs any bot."""

LEVELS = ("easy", "normal", "hard")
