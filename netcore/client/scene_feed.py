"""The scene that a client is showing its player."""

import asyncio

from netcore.client.scenes import Scene, Waiting


class SceneFeed:
    """Holds the latest scene, and wakes whoever waits for a newer one."""

    def __init__(self) -> None:
        self.scene: Scene = Waiting()
        self.changed = asyncio.Event()  # a new one for each scene

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
