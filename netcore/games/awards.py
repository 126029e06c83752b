"""Awards: something true to say of every player, once a game is over."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from netcore.games.needs import Seat


class Award(NamedTuple):
    """Something that a player did, which the game's presenter puts into words."""

    id: str
    number: int = 0  # how often, or how many
    about: tuple[int, ...] = ()  # whatever else it names, such as faces


Nomination = tuple[Seat, Award]

FOR_TURNING_UP = Award("good_sport")


def share_out(seats: int, nominations: Iterable[Nomination]) -> tuple[Award, ...]:
    """Give each seat its first nomination, preferring one that nobody has been given yet."""
    nominations, given = list(nominations), dict[Seat, Award]()
    for seat, award in nominations:
        if all(award.id != other.id for other in given.values()):
            given.setdefault(seat, award)
    for seat, award in nominations:
        given.setdefault(seat, award)
    return tuple(given.get(seat, FOR_TURNING_UP) for seat in range(seats))


def leader(scores: Mapping[Seat, int], least: int = 1) -> Iterator[tuple[Seat, int]]:
    """Yield the seat that has more than any other, with its score. A tie yields nothing."""
    most = max(scores.values(), default=0)
    top = [seat for seat, score in scores.items() if score == most]
    if most >= least and len(top) == 1:
        yield top[0], most
