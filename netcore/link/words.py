"""Words that are easy to say aloud and to spell: one for each value of a byte."""

import difflib
from collections.abc import Sequence
from functools import reduce

from netcore.phrases import Phrase, phrase

MAX_WORD = 40  # letters of a typed word that are looked at

_LIST = """
acorn amber anchor antler apple apron arrow attic autumn badger bagel bamboo banjo barrel basket
beacon beetle biscuit blanket blizzard blossom bonnet bottle boulder bramble breeze bridge
bronze broom bubble bucket buffalo butter cabin cactus camel candle canyon carpet carrot castle
cauldron cavern cherry chimney cinder circus claw clover cobweb coconut comet compass copper
cricket crimson crystal cupcake curtain dagger daisy dolphin donkey dragon drizzle drum dungeon
dusk eagle echo eclipse elbow engine falcon fang feather fern fiddle flask flute foggy forest
fossil fountain frost fudge garden garlic ghost giant ginger glacier glove goblin golden goose
granite gravy guitar hammer harvest hazel hedgehog helmet hermit hollow hornet howl iceberg
igloo insect island ivory jacket jaguar jelly jester jigsaw jungle kettle koala kraken ladder
lagoon lantern lava lemon lilac lizard lobster lunar magic magnet maple marble meadow melon
mermaid midnight mirror misty mitten monkey moth muffin mummy mushroom napkin nectar needle
noodle nutmeg oatmeal ocean octopus ogre olive onion orange orbit orchid otter owl oyster
pancake panda parrot peanut pebble pelican pencil penguin pepper phantom piano pickle pillow
pirate planet plume potion pretzel pudding pumpkin puppet purple puzzle quartz quilt rabbit
radish rainbow raven ribbon river robot ruby sailor salmon scarf scroll shadow shovel silver
skull slime snail spider spinach spooky squid statue storm sugar sunset swamp teapot temple
thimble thorn thunder tiger timber toad toffee tomato torch tower troll trumpet tulip tunnel
turnip turtle umbrella unicorn valley vampire velvet violin volcano waffle wagon walnut walrus
weasel whisper window winter witch wolf wombat yeti zebra zigzag zombie
"""  # not translated

WORDS = tuple(_LIST.split())


def spell(data: bytes) -> str:
    return "-".join(WORDS[byte] for byte in data)


def check_word(words: Sequence[str]) -> str:
    """The sum in GF(256) of the words, weighted x, x^2, ... from the last to the first.

    With the check word's own weight of 1, no weight is zero and no two are equal. So the sum
    shows up any one wrong word, and any swap of two.
    """
    return WORDS[reduce(lambda total, word: _times_x(total ^ WORDS.index(word)), words, 0)]


def _times_x(byte: int) -> int:
    return byte << 1 ^ (0x11D if byte & 0x80 else 0)  # x^8 + x^4 + x^3 + x^2 + 1


def starting_with(letters: str) -> list[str]:
    return [word for word in WORDS if word.startswith(letters)]


def objection_to(typed: str) -> Phrase | None:
    """Return the fault in what was typed, or None if it is one of the words."""
    if typed in WORDS:
        return None
    word = repr(typed[:MAX_WORD])
    for near in difflib.get_close_matches(typed[:MAX_WORD], WORDS, n=1):
        return phrase(
            "{word} is not an invite word; did you mean {near}?", word=word, near=repr(near)
        )
    return phrase("{word} is not an invite word; check it with the host.", word=word)
