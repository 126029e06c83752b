"""Something true to say of every player, once a game is over."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from netcore.games.needs import Seat


class Award(NamedTuple):
    title: str
    reason: str


Claim = tuple[Seat, Award]

FOR_TURNING_UP = Award("Good sport", "took a seat at the table")


def share_out(seats: int, claims: Iterable[Claim]) -> tuple[Award, ...]:
    """Each seat gets the first that it has a claim to, among those not yet given if it can."""
    claims, given = list(claims), dict[Seat, Award]()
    for seat, award in claims:
        if all(award.title != other.title for other in given.values()):
            given.setdefault(seat, award)
    for seat, award in claims:
        given.setdefault(seat, award)
    return tuple(given.get(seat, FOR_TURNING_UP) for seat in range(seats))


def leader(scores: Mapping[Seat, int], least: int = 1) -> Iterator[tuple[Seat, int]]:
    """The seat with more than any other, if there is one: a tie earns no superlative."""
    most = max(scores.values(), default=0)
    top = [seat for seat, score in scores.items() if score == most]
    if most >= least and len(top) == 1:
        yield top[0], most
