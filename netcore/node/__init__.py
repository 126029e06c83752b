"""One player's part in one game. No I/O and no clock."""
