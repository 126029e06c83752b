"""asyncio and threads: one player's evening. Named commands in, scenes out."""
