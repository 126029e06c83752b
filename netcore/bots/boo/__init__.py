"""Bots for Monster Boo."""
