"""A group of friends, from one game to the next. This package has no I/O and no clock."""
