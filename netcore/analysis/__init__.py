"""Judging moves, and what a player can do with their logs."""
