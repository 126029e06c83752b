"""One player's part in one game. This package has no I/O and no clock."""
