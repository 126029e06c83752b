"""Learning from past games: reviews, practice and the player's record."""
