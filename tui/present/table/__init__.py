"""One game of a session: the wait for it, the table, and its result."""
