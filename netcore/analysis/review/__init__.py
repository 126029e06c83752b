"""Judging the choices of a game by what the chooser could know. No I/O."""
