"""A game for those who have nothing installed: a web page, and a few lines for a chat."""
