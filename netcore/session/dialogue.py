"""What a session is showing its player, and their yes when it asks."""

import asyncio

from netcore.session.scenes import Scene, Waiting


class Dialogue:
    def __init__(self) -> None:
        self.scene: Scene = Waiting("Setting the table...")
        self.changed = asyncio.Event()  # a new one for each scene
        self._agreed = asyncio.Event()

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def ask(self, question: str) -> None:
        """Returns once the player has said yes."""
        self._agreed.clear()
        self.show(Waiting(question, asks=True))
        await self._agreed.wait()

    def agree(self) -> None:
        self._agreed.set()
