"""The logs behind a room's score: which this member holds, can pass on, and still wants."""

from collections import Counter
from collections.abc import Callable, Iterator

from netcore.codec import Value, blob, encode, number, string
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.room.game_dates import GameDates
from netcore.room.game_logs import GameLogs
from netcore.room.ledger import Ledger
from netcore.room.limits import MAX_LOGS_OFFERED
from netcore.room.log_summary import LogSummary
from netcore.room.offers import LogOffer, Offers, Slot
from netcore.room.result import GameResult, ResultState
from netcore.room.statements import Key, Statement, read_key

# Bytes of a saved room that other players' logs may take up.
MAX_BYTES_A_PLAYER = 2 << 20
MAX_BYTES_IN_ALL = 20 << 20
BYTES_RESERVED = 50_000  # for each player, even once the total is used up
RESULT_BYTES = 400  # about what is kept of a game that everyone has signed


class LogIndex:
    """The summaries of a room's logs, the results that they give, and the files that hold them."""

    def __init__(
        self, ledger: Ledger, me: str, sign: Callable[[Value], Statement], dates: GameDates
    ) -> None:
        """`me` is our fingerprint, and `sign` makes our statement of a log."""
        self.me, self.dates = me, dates
        self.results: dict[bytes, GameResult] = {}  # by game
        self.games: dict[bytes, GameLogs] = {}  # except games settled before the room was opened
        self.files: dict[bytes, str] = {}  # the names of the logs that we hold, by log hash
        self.own_files: dict[bytes, str] = {}  # our own logs that may yet grow, by game
        self.unread: set[bytes] = set()  # games whose own log we have not read since opening
        self.announced: set[bytes] = set()  # this room's unsettled games of protocols 1 and 2
        self.offers = Offers(ledger.room, self._is_wanted, dates)
        self.version = 0  # rises at each change of what is saved
        self._ledger, self._sign = ledger, sign
        self._taken: dict[Slot, LogOffer] = {}  # the latest last
        self._refused: dict[Slot, int] = {}  # the numbers of offers whose log was no use
        self._own: dict[bytes, LogOffer] = {}  # our offers since the room was opened
        self._bytes: Counter[Key] = Counter()

    def belongs(self, log: LogSummary) -> bool:
        return log.room == self._ledger.room or log.game in self.announced

    def expect(self, game: bytes, file: str) -> None:
        """Note our own log of a game, to be read whenever the room opens until it has a result."""
        if self.own_files.get(game) != file and not self.has_own_result(game):
            self.own_files[game] = file
            self.dates.note_now(game)
            self.version += 1

    def put_own(self, log: LogSummary, file: str, *, calling_off: int = 0) -> None:
        """Take the summary of our own log, and offer that log to the other members."""
        held = self.games.get(log.game)
        known = bool(held and self.me in held.logs and held.logs[self.me].log_hash == log.log_hash)
        if not self.belongs(log) or (known and log.log_hash in self.files and not calling_off):
            return
        if self._add(self.me, log, calling_off):
            self.files = {log_hash: name for log_hash, name in self.files.items() if name != file}
            self.files[log.log_hash] = file
            self.dates.note(log.game)
            said: Value = [log.game, log.log_hash, int(log.has_result), calling_off]
            self._own[log.game] = offer = LogOffer.read(self._sign(said).wire())
            self._keep(offer)
        if log.has_result:
            self.own_files.pop(log.game, None)

    def done_reading(self, game: bytes) -> None:
        self.unread.discard(game)
        self.version += 1

    def awaits_own_log(self, game: bytes) -> bool:
        """Return whether we have only others' logs of this game so far, and ours is being read."""
        return game in self.unread and self.me not in self.games[game].logs

    def call_off(self, game: bytes) -> None:
        """Offer to end a game with no result, which it does if the other player offers that too."""
        held = self.games[game]
        step = held.unsigned_from(self.me)  # after a crash, our own log can lack our last move
        self.put_own(held.logs[self.me], self.own_files[game], calling_off=step)

    def held(self, offer: LogOffer) -> LogSummary | None:
        """Return the offered log if we have it already, from another player."""
        logs = self.games[offer.game].logs.values() if offer.game in self.games else ()
        return next((log for log in logs if log.log_hash == offer.log_hash), None)

    def put(self, offer: LogOffer, log: LogSummary) -> bool:
        """Take the verified log that a checked offer names. Return whether it is worth a file."""
        author, is_new = offer.statement.author, self.held(offer) is None
        player = self._ledger.admitted[author].member.fingerprint
        fits = log.game == offer.game and self.belongs(log) and log.people(player)
        self._bytes[author] += is_new * (RESULT_BYTES if log.is_unanimous else _size(log))
        if not (fits and self._is_open(log.game) and self._add(player, log, offer.calling_off)):
            self._refused[offer.slot] = offer.statement.number
            return False
        self._keep(offer)
        self.take_date(offer)
        return log.log_hash not in self.files

    def take_date(self, offer: LogOffer) -> None:
        """Date a game from an offer, if the game has a result here and no date yet."""
        if offer.game in self.results:
            self.dates.note(offer.game, offer.date)
            self.version += 1

    def add_file(self, log_hash: bytes, name: str) -> None:
        self.files[log_hash] = name
        self.version += 1

    def discard(self, name: str) -> None:
        """Forget a log's file. The result that it gave still stands."""
        self.files = {log_hash: each for log_hash, each in self.files.items() if each != name}
        self.version += 1

    def others_files(self, game: bytes) -> list[str]:
        """Return the other players' logs of a game in which we may still have to move."""
        logs = self.games[game].logs if game in self.games and game in self.own_files else {}
        names = (self.files.get(log.log_hash) for log in logs.values())
        return [name for name in dict.fromkeys(names) if name and name != self.own_files[game]]

    def shareable_offers(self) -> list[LogOffer]:
        """Return the offers whose logs we hold and so can pass on, the latest last."""
        offers = [each for each in self._taken.values() if each.log_hash in self.files]
        return offers[-MAX_LOGS_OFFERED:]

    def is_lacked(self) -> bool:
        """Return whether a linked member has yet to fetch a log that we have just offered."""
        return any(map(self.offers.is_lacked, self._own.values()))

    def has_own_result(self, game: bytes) -> bool:
        return game in self.games and self.games[game].has_own_result(self.me)

    def _is_open(self, game: bytes) -> bool:
        """Return whether another player's log of this game could change anything."""
        if game in self.games:
            return not self.has_own_result(game)
        return game not in self.results or game in self.announced

    def _is_wanted(self, offer: LogOffer) -> bool:
        author, taken = offer.statement.author, self._taken.get(offer.slot)
        latest = max(taken.statement.number if taken else 0, self._refused.get(offer.slot, 0))
        if author not in self._ledger.admitted or offer.statement.number <= latest:
            return False
        used = self._bytes[author]
        has_space = used < MAX_BYTES_A_PLAYER and self._bytes.total() < MAX_BYTES_IN_ALL
        ours = offer.game in self.own_files  # or we could owe a move and never hear of it
        return (ours or has_space or used < BYTES_RESERVED) and self._is_open(offer.game)

    def _add(self, player: str, log: LogSummary, calling_off: int) -> bool:
        is_conclusive = not self._is_open(log.game) and log.game not in self.games
        if is_conclusive and not log.has_result:
            return False
        logs = self.games.setdefault(log.game, GameLogs())
        added = logs.add(player, log, calling_off=calling_off)
        self._judge(log.game)
        self.version += 1
        return added

    def _judge(self, game: bytes) -> None:
        """Work out a game's result again. One kept from format 2 stands until a log decides it."""
        result, before = self.games[game].result(self.me), self.results.get(game)
        if result.state is ResultState.DECIDED or not before or before.players is not None:
            self.results[game] = result

    def _keep(self, offer: LogOffer) -> None:
        self._taken.pop(offer.slot, None)
        self._taken[offer.slot] = offer

    # In a saved room

    def records(self) -> Iterator[Value]:
        """Yield the records for a saved room. Of a settled game, only the result is kept."""
        unsettled = {game for game, logs in self.games.items() if not logs.is_conclusive(self.me)}
        for game, result in self.results.items():
            if game not in unsettled or result.players is None:
                yield ["result", result.wire()]
        saved = {game: self.games[game].records() for game in sorted(unsettled)}
        yield from (["log", record] for records in saved.values() for record in records)
        whole = {game for game in unsettled if len(saved[game]) == len(self.games[game].logs)}
        for offer in self._taken.values():
            has_file = offer.log_hash in self.files
            if offer.game in whole or (has_file and offer.game not in unsettled):
                yield ["offer", offer.statement.wire(), self.files.get(offer.log_hash, "")]
        settled = self.games.keys() - unsettled
        for game in sorted(self.own_files.keys() - settled):
            yield ["own", game, self.own_files[game]]
        for game in sorted(self.announced - settled):
            yield ["announced", game]
        for key, used in self._bytes.items():
            yield ["used", key, used]
        yield from self.dates.records()

    def recall(self, record: Value) -> None:
        """Take one record of a saved room. Raises Malformed."""
        match record:
            case ["result", written]:
                result = GameResult.read(written)
                self.results[result.game] = result
            case ["log", written]:
                self._judge(GameLogs.read_into(self.games, written))
            case ["offer", statement, file]:
                self._keep(offer := LogOffer.read(statement))
                if file:
                    self.files[offer.log_hash] = string(file)
            case ["own", game, file]:
                self.own_files[blob(game, DIGEST_SIZE)] = string(file)
            case ["announced", game]:
                self.announced.add(blob(game, DIGEST_SIZE))
            case ["used", key, used]:
                self._bytes[read_key(key)] = number(used)
            case ["date", game, date]:
                self.dates.recall(game, date)
            case _:
                raise Malformed(phrase("a record is of no known kind"))


def _size(log: LogSummary) -> int:
    return len(encode(log.wire()))
