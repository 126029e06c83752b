"""Cards as ElGamal ciphertexts under one seat's key, or under the sum of several."""

from collections.abc import Sequence
from typing import NamedTuple

from netcore.crypto.group import G, Point, add, combine, hash_to_point, subtract, total


class Masked(NamedTuple):
    """A card as an ElGamal ciphertext, with the mask r."""

    a: Point  # r G
    b: Point  # the face's point + r times the key


def face_point(face: int) -> Point:
    return hash_to_point("face", face)


def open_card(face: int, key: Point) -> Masked:
    """Return a card that everybody can read, because its mask is 1."""
    return Masked(G, add(face_point(face), key))


def remask(cards: Sequence[Masked], masks: Sequence[int], key: Point) -> tuple[Masked, ...]:
    """Add a mask to each card. It keeps its face, but cannot be linked to its old ciphertext."""
    sums = []
    for card, mask in zip(cards, masks, strict=True):
        sums += [[(1, card.a), (mask, G)], [(1, card.b), (mask, key)]]
    return pair_up(combine(sums))


def unmask(card: Masked, shares: Sequence[Point]) -> Point:
    """Return the face's point, given a share for each key that the card is under.

    A share is the key's secret times `card.a`.
    """
    return subtract(card.b, total(shares))


def flatten(cards: Sequence[Masked]) -> list[Point]:
    return [point for card in cards for point in card]


def pair_up(points: Sequence[Point]) -> tuple[Masked, ...]:
    return tuple(map(Masked, points[::2], points[1::2]))
