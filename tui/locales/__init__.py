"""The languages that are installed, each in a folder with its catalog and its rules pages."""

from netcore.platform.rules_pages import rules_text


def rules_page(game: str) -> str:
    """Return a game's rules in Markdown, in the player's language."""
    return rules_text(game)
