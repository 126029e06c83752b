"""A group of friends, from one game to the next. No I/O and no clock."""
