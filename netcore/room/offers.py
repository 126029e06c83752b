"""The logs that other members have offered, and which to ask whom for next."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from netcore.codec import Value, at_most, blob, fields, flag, number
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.room.game_dates import UNKNOWN, GameDates
from netcore.room.limits import MAX_LOGS_OFFERED, OFFERS_A_FRAME
from netcore.room.statements import Key, Statement, StatementKind

MAX_BAD_LOGS = 3  # from one member, who is then not asked again until the room is next opened

Slot = tuple[Key, bytes]  # a player and a game


@dataclass(frozen=True, slots=True)
class LogOffer:
    """A player's statement of their log of one game. Whoever holds that log passes it on."""

    statement: Statement
    game: bytes
    log_hash: bytes
    has_result: bool
    # If not 0, the player offers to call the game off, unless they sign from this step on.
    calling_off: int
    date: int = UNKNOWN  # of the game, as its holder told us; it is no part of the statement

    @classmethod
    def read(cls, value: Value, date: int = UNKNOWN) -> Self:
        """Parse an offer without checking its signature. Raises Malformed."""
        statement = Statement.parse(value)
        if statement.kind is not StatementKind.LOG:
            raise Malformed(phrase("a statement is out of place"))
        game, log_hash, has_result, calling_off = fields(statement.value, 4)
        hashes = (blob(game, DIGEST_SIZE), blob(log_hash, DIGEST_SIZE))
        return cls(statement, *hashes, flag(has_result), number(calling_off), date)

    @property
    def slot(self) -> Slot:
        return self.statement.author, self.game


@dataclass(frozen=True, slots=True)
class LogRequest:
    """A log to fetch, and the member to ask for it."""

    holder: Key
    offer: LogOffer


class Offers:
    """The logs on offer. Each holder has its own list, so that nobody can crowd out another."""

    def __init__(
        self, room: bytes, is_wanted: Callable[[LogOffer], bool], dates: GameDates
    ) -> None:
        self.fetching: dict[bytes, Key] = {}  # holders by game, as noted by whoever fetches
        self._room, self._is_wanted, self._dates = room, is_wanted, dates
        self._held: dict[Key, dict[Slot, LogOffer]] = {}  # the latest last
        self._untried: dict[Key, dict[Slot, LogOffer]] = {}  # the holder whose turn it is first
        self._bad: Counter[Key] = Counter()

    def write(self, offer: LogOffer) -> Value:
        """Encode an offer for another member, with the age of its game."""
        return [offer.statement.wire(), self._dates.age(offer.game)]

    def take(self, holder: Key, value: Value) -> None:
        """Add a frame of offers to this holder's list. Raises Malformed."""
        offers = at_most(OFFERS_A_FRAME, self._read, value)
        for lists in (self._held, self._untried):
            listed = lists.setdefault(holder, {})
            for offer in offers:
                listed.pop(offer.slot, None)
                listed[offer.slot] = offer
            while len(listed) > MAX_LOGS_OFFERED:
                del listed[next(iter(listed))]

    def unlinked(self, holder: Key) -> None:
        self._held.pop(holder, None)
        self._untried.pop(holder, None)

    def next_want(self) -> LogRequest | None:
        """Return the next log to fetch, taking the holders in turn and each one's latest first.

        A game that is `fetching` waits, since that log may be all that is needed. So does a holder
        who would be past the limit if all that they are sending turned out bad. Whoever has to wait
        keeps their place in the line.
        """
        sending = Counter(self.fetching.values())
        for holder, untried in list(self._untried.items()):
            for offer in reversed(list(untried.values())):
                if self._bad[holder] + sending[holder] >= MAX_BAD_LOGS:
                    break
                if offer.game not in self.fetching:
                    del untried[offer.slot]
                    if self._is_wanted(offer) and self._is_true(holder, offer):
                        self._untried[holder] = self._untried.pop(holder)
                        return LogRequest(holder, offer)
        return None

    def blame(self, holder: Key) -> None:
        """Note that this holder sent something that no honest member would."""
        self._bad[holder] += 1

    def awaited(self) -> Iterator[bytes]:
        """Yield the games whose logs are still to be fetched."""
        yield from self.fetching
        for holder, untried in self._untried.items():
            if self._bad[holder] < MAX_BAD_LOGS:
                yield from (offer.game for offer in untried.values() if self._is_wanted(offer))

    def is_lacked(self, own: LogOffer) -> bool:
        """Return whether a linked member holds neither this log nor the result of its game."""

        def covers(offer: LogOffer) -> bool:
            return offer.game == own.game and (offer.has_result or offer.log_hash == own.log_hash)

        return not all(any(map(covers, held.values())) for held in self._held.values())

    def _read(self, value: Value) -> LogOffer:
        statement, age = fields(value, 2)
        return LogOffer.read(statement, self._dates.read_age(age))

    def _is_true(self, holder: Key, offer: LogOffer) -> bool:
        try:
            offer.statement.check(self._room)
        except Malformed:
            self.blame(holder)
            return False
        return True
