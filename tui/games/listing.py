"""The games as the menu lists them until the catalog has loaded, which takes a while.

A game that is missing here appears a moment later.
"""

from typing import NamedTuple

from netcore.phrases import Filling, phrase
from tui.games.boo.about import ABOUT as ABOUT_BOO
from tui.games.terrible.about import ABOUT as ABOUT_DUEL


class ListedGame(NamedTuple):
    """A game's line in the menu."""

    key: str
    title: Filling
    blurb: "Filling | None"


LISTED = (
    ListedGame("boo", phrase("Monster Boo"), ABOUT_BOO.blurb),
    ListedGame("terrible", phrase("Terrible Monster"), ABOUT_DUEL.blurb),
)
