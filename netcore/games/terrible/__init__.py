"""Terrible Monster, a duel by Shun."""

from netcore.games.terrible.cards import Kind
from netcore.games.terrible.rules import TerribleMonster
from netcore.games.terrible.state import FaceUp, Phase

__all__ = ["FaceUp", "Kind", "Phase", "TerribleMonster"]
