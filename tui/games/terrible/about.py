"""Terrible Monster in a menu."""

from netcore.phrases import phrase
from tui.games.about import AboutGame

ABOUT = AboutGame(
    blurb=phrase("A duel of 16 cards, where one counter at the right moment decides it all."),
    goal=phrase("Take your opponent's last life with monsters and spells, before they take yours."),
    credit=phrase(
        "Terrible Monster is by Shun, with an English edition by Sweet Lemon Publishing."
    ),
)
