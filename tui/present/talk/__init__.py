"""The players' moods, and what is said at a table. Nothing here reads the face of a card."""
