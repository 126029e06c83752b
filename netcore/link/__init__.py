"""Invites, handshakes and encrypted links between players, on the ports and asyncio alone."""
