"""When each of a room's games was played, by this member's own clock.

The time in a charter is only its host's claim. Of a game that this member did not see, whoever
passes its log on says how long ago it was, which does not depend on how their clock is set.
"""

from collections.abc import Callable, Container, Iterable, Iterator

from netcore.codec import Value, blob, number, optional
from netcore.crypto.hashing import DIGEST_SIZE

UNKNOWN = 0  # before any other date


class GameDates:
    """The date of each game, which orders the score and picks out tonight's games."""

    def __init__(self, wall_clock: Callable[[], float], seen: Container[bytes]) -> None:
        """`seen` holds the games whose tables this member has seen lately."""
        self._wall_clock, self._seen = wall_clock, seen
        self._dates: dict[bytes, int] = {}  # in seconds since 1970

    def note_now(self, game: bytes) -> None:
        """Date a game as played now, unless it has a date already."""
        self._dates.setdefault(game, int(self._wall_clock()))

    def note(self, game: bytes, told: int = UNKNOWN) -> None:
        """Date a game whose log has just come. `told` is its sender's date, from `read_age`."""
        if game in self._seen:
            self.note_now(game)
        elif told != UNKNOWN:
            self._dates.setdefault(game, told)

    def in_order(self, games: Iterable[bytes], since: float) -> list[bytes]:
        """Return those of the games that were played since that date, the oldest first."""
        dated = sorted((self._dates.get(game, UNKNOWN), game) for game in games)
        return [game for date, game in dated if date >= since]

    def age(self, game: bytes) -> Value:
        """Encode how many seconds ago a game was, unless our clock has been put back since."""
        now, date = int(self._wall_clock()), self._dates.get(game, UNKNOWN)
        return [now - date] if UNKNOWN < date <= now else []

    def read_age(self, value: Value) -> int:
        """Turn another member's `age` of a game into a date by our clock. Raises Malformed."""
        age = optional(number, value)
        return UNKNOWN if age is None else max(UNKNOWN, int(self._wall_clock()) - age)

    def records(self) -> Iterator[Value]:
        for game, date in self._dates.items():
            yield ["date", game, date]

    def recall(self, game: Value, date: Value) -> None:
        self._dates[blob(game, DIGEST_SIZE)] = number(date)
