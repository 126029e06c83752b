"""The analyst for Monster Boo."""
