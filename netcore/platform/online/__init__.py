"""Reaching friends anywhere through iroh, which is imported only once a player goes online."""
