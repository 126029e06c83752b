"""The player's hand in Monster Boo, in which every card keeps its place."""

from collections import Counter
from collections.abc import Iterable

from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Face


class Hand:
    """The faces in each place of the hand, and which place is chosen.

    Cards are followed by their faces, since their handles change at every pick.
    """

    def __init__(self) -> None:
        self.places: list[Face | None] = [None] * HAND_SIZE
        self.chosen: int | None = None
        self._spent: int | None = None

    @property
    def face(self) -> Face | None:
        return None if self.chosen is None else self.places[self.chosen]

    @property
    def filled(self) -> list[int]:
        """The places that hold a card."""
        return [place for place, face in enumerate(self.places) if face is not None]

    def hold(self, faces: Iterable[Face]) -> None:
        """Make the hand hold these faces. Old cards stay in place, and new ones fill the gaps."""
        unplaced = Counter(faces)
        # Of two Fairies, the one that goes must be the one that was played.
        for place in sorted(range(HAND_SIZE), key=lambda place: place == self._spent):
            face = self.places[place]
            if face is not None and unplaced[face]:
                unplaced[face] -= 1
            else:
                self.places[place] = None
        if self.face is None:
            self.chosen = None
        for face in sorted(unplaced.elements()):
            self.places[self.places.index(None)] = face

    def spend(self) -> None:
        """Note that the chosen card is being played."""
        self._spent, self.chosen = self.chosen, None
