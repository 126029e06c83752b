"""Until the review calls `practice_screen`."""

from tui.app.screens.local_table import practice_screen as PracticeScreen  # noqa: N812

__all__ = ["PracticeScreen"]
