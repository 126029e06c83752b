"""The logs behind a room's score: which this member can pass on, and which to ask whom for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from netcore.codec import Value, blob
from netcore.errors import Malformed
from netcore.room.ledger import Ledger
from netcore.room.limits import MAX_LOGS_OFFERED
from netcore.room.score import MARK_SIZE, Score, Scoreboard, Verdict
from netcore.room.statements import Key

MAX_BAD_LOGS = 3  # from one member, who is then not asked again until the room is next opened
MAX_TRIES = 2  # for one log, from one member
_PREFIX = 8  # bytes of a game's id
_OFFER = _PREFIX + MARK_SIZE + 1  # the last says whether the log settles the game


@dataclass(frozen=True, slots=True)
class Want:
    holder: Key
    game: bytes
    mark: bytes


class Shelf:
    def __init__(self, ledger: Ledger) -> None:
        self.score = Score()
        self.files: dict[str, Verdict] = {}  # the logs at hand, by name, oldest first
        self.version = 0  # rises at each change of those two
        self._ledger = ledger
        self._offers: dict[Key, list[bytes]] = {}
        self._content_at: object = None  # when nothing was last wanted
        self._tries: Counter[Want] = Counter()
        self._bad: Counter[Key] = Counter()

    def put(self, verdict: Verdict, file: str | None) -> bool:
        """Whether it is news. A log that has grown takes back what it showed before."""
        before = self.files.get(file or "")
        sole = before if before and list(self.files.values()).count(before) == 1 else None
        news = self.score.add(verdict, instead_of=sole)
        if file and verdict != before and verdict in self.score.verdicts[verdict.game]:
            self.files[file], news = verdict, True
        self.version += news
        return news

    def discard(self, file: str) -> None:
        """The verdict stands."""
        self.version += bool(self.files.pop(file, None))

    def file_with(self, mark: bytes) -> str | None:
        return next((name for name, verdict in self.files.items() if verdict.mark == mark), None)

    def counts(self, verdict: Verdict) -> bool:
        """Only if a host announced the game, and each member who sat in it said so too."""
        admitted, players = self._ledger.admitted, self._ledger.games.get(verdict.game)
        if players is None:
            return False
        willing = {admitted[key].member.fingerprint for key in players}
        others = {entry.fingerprint for entry in verdict.entries} - willing - {""}
        return not others or others.isdisjoint(a.member.fingerprint for a in admitted.values())

    def board(self, since: float = 0) -> Scoreboard:
        return self.score.board(lambda verdict: verdict.started >= since and self.counts(verdict))

    # Other members

    def offer(self) -> bytes:
        latest = list(self.files.values())[-MAX_LOGS_OFFERED:]
        return b"".join(v.game[:_PREFIX] + v.mark + bytes([v.settled]) for v in latest)

    def offered(self, holder: Key, value: Value) -> None:
        data = blob(value)
        if len(data) % _OFFER or len(data) > _OFFER * MAX_LOGS_OFFERED:
            raise Malformed("a list of logs is cut short or too long")
        self._content_at = None
        self._offers[holder] = [data[at : at + _OFFER] for at in range(0, len(data), _OFFER)]

    def unlinked(self, holder: Key) -> None:
        self._offers.pop(holder, None)

    def wants(self) -> Iterator[Want]:
        """Each holder's newest first."""
        state = (self.version, len(self._ledger.games))
        if state != self._content_at:
            wanted = False
            for want in self._search():
                wanted = True
                yield want
            self._content_at = None if wanted else state

    def _search(self) -> Iterator[Want]:
        games = {game[:_PREFIX]: game for game in self._ledger.games}
        for holder, offers in self._offers.items():
            for offer in reversed(offers) if self._bad[holder] < MAX_BAD_LOGS else ():
                game, mark = games.get(offer[:_PREFIX]), offer[_PREFIX:-1]
                if game and self.score.has_space(game, settled=bool(offer[-1])):
                    want, known = Want(holder, game, mark), self.score.verdicts.get(game, ())
                    if self._tries[want] < MAX_TRIES and all(v.mark != mark for v in known):
                        yield want

    def tried(self, want: Want, *, bad: bool) -> None:
        """It did not bring what was offered. A link that was merely lost is not `bad`."""
        self._tries[want] += 1
        self._bad[want.holder] += bad

    def is_lacked(self) -> bool:
        """Whether anyone who is linked has yet to show the result of one of our games."""
        ours = {v.game[:_PREFIX] for v in self.files.values() if v.settled and self.counts(v)}
        shown = ({o[:_PREFIX] for o in offers if o[-1]} for offers in self._offers.values())
        return any(ours - theirs for theirs in shown)
