"""The reasons that a hint or a review gives for a move in a duel."""
