"""How the cards of Monster Boo are shown, in any front end."""

from collections.abc import Iterator
from functools import lru_cache

from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import (
    COLOURS,
    FAIRY,
    KIND_NAMES,
    SHAPES,
    Side,
    colour_of,
    name_of,
    shape_of,
    trait_name,
)
from netcore.games.needs import Face
from netcore.phrases import Catalog
from tui.language import _, current, pgettext, say
from tui.present.art import MONSTERS, CardArt
from tui.present.board import CardShown, Mention
from tui.present.data import Line, Tone


def ink(face: Face) -> str:
    return "magic" if face == FAIRY else COLOURS[colour_of(face)].lower()


def picture(face: Face) -> int:
    """Return the place of a card's sprite in MONSTERS."""
    return len(SHAPES) if face == FAIRY else shape_of(face)


def card_art(game: MonsterBoo, face: Face) -> CardArt:
    return CardArt(say(name_of(face)), MONSTERS[picture(face)], ink(face))


def face_up(face: Face, side: Side) -> CardShown:
    """Return a card with its two traits: its colour, and then its shape."""
    return _face_up(face, side, current())


@lru_cache(maxsize=256)
def _face_up(face: Face, side: Side, _language: Catalog | None) -> CardShown:
    if face == FAIRY:
        words = (pgettext("colour of a Fairy", "any"), say(name_of(face)))
    else:
        words = (say(trait_name(face, Side.COLOUR)), say(trait_name(face, Side.SHAPE)))
    tones = (Tone.STRONG if own is side else Tone.PLAIN for own in (Side.COLOUR, Side.SHAPE))
    text = _("A Fairy is true on any pile.") if face == FAIRY else ""
    return CardShown(face, say(name_of(face)), text, tuple(map(Line, words, tones)))


def mentions() -> Iterator[Mention]:
    yield from (Mention(say(name_of(face)), ink=ink(face)) for face in range(FAIRY + 1))
    yield from (Mention(say(KIND_NAMES[colour]), ink=colour.lower()) for colour in COLOURS)
    yield from (Mention(say(KIND_NAMES[shape]), ink="text") for shape in SHAPES)
