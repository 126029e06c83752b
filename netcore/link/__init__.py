"""Invites, encrypted links and the ways to dial them, for a lobby, a table and a room."""
