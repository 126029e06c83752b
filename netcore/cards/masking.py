"""Cards as ElGamal ciphertexts under the table's joint key."""

from collections.abc import Sequence
from typing import NamedTuple

from netcore.cards.group import G, Point, add, combine, hash_to_point, read_points, subtract, total
from netcore.codec import Value


class Masked(NamedTuple):
    a: Point  # r G
    b: Point  # the face's point + r times the joint key


def face_point(face: int) -> Point:
    return hash_to_point("face", face)


def open_card(face: int, joint_key: Point) -> Masked:
    """A card that everybody can read, because its mask is 1."""
    return Masked(G, add(face_point(face), joint_key))


def remask(cards: Sequence[Masked], masks: Sequence[int], joint_key: Point) -> tuple[Masked, ...]:
    sums = []
    for card, mask in zip(cards, masks, strict=True):
        sums += [[(1, card.a), (mask, G)], [(1, card.b), (mask, joint_key)]]
    return pair_up(combine(sums))


def unmask(card: Masked, shares: Sequence[Point]) -> Point:
    """The face's point, given every seat's share: its card key times `card.a`."""
    return subtract(card.b, total(shares))


def flatten(cards: Sequence[Masked]) -> list[Point]:
    return [point for card in cards for point in card]


def pair_up(points: Sequence[Point]) -> tuple[Masked, ...]:
    return tuple(map(Masked, points[::2], points[1::2]))


def read_cards(count: int, value: Value) -> tuple[Masked, ...]:
    return pair_up(read_points(2 * count, value))
