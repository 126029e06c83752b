"""One player's evening, on the ports and asyncio alone. Front ends use `session` and `flows`."""
