"""Computer players: a View in, a move out."""
