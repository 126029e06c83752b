"""Telling a key that is held down from one that is pressed again. Only their rhythm differs."""

REPEAT_GAP = 0.12  # seconds; keyboards repeat faster than this, and fingers seldom do
LONGEST_DELAY = 1.2  # seconds before a held key begins to repeat
RELEASE = 0.5  # seconds of silence that end a hold; a slow line delivers the repeats in bursts


class RepeatDetector:
    """Follows the timing of key presses, to find those that the keyboard repeated."""

    def __init__(self) -> None:
        self._key, self._at = "", 0.0
        self._presses = 0
        self._was_quick = self._held = False

    def is_held(self, key: str, now: float) -> bool:
        """Note a press, and return whether it is a repeat.

        The first repeat cannot be told from a second press, so it counts as one.
        """
        gap, self._at = now - self._at, now
        if key != self._key or gap > (RELEASE if self._held else LONGEST_DELAY):
            self._key, self._presses = key, 1
            self._was_quick = self._held = False
            return False
        self._presses += 1
        quick = gap < REPEAT_GAP
        self._held |= quick and (self._was_quick or self._presses == 3)
        self._was_quick = quick
        return self._held
