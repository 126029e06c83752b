"""Standard output that has stopped taking what is written to it."""

import os


def mute(descriptor: int) -> None:
    """Send all further writes nowhere, so that none can fail, not even Python's last flush."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
