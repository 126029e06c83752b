"""Converts the records of a saved room of format 2 into those of the current format.

Its score becomes an opening score, which is this member's alone and is never sent. Its series is
dropped. Its members and removals stand, but are never sent, since any host could sign such a
removal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from netcore.avatars import favourite
from netcore.codec import (
    Value,
    at_most,
    blob,
    decode,
    encode,
    fields,
    flag,
    number,
    one_of,
    optional,
    string,
)
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.crypto.signing import SIGNATURE_SIZE
from netcore.games.limits import MAX_SEATS
from netcore.room.limits import MAX_PRESENT, MAX_SERIES_GAMES
from netcore.room.plan import Format, SeriesKind
from netcore.room.result import GameResult, ResultState, SeatOutcome, SeatResult
from netcore.room.statements import Key, read_key
from netcore.room.status import Activity, SeriesPart
from netcore.table.charter import Member
from netcore.text import NAME


@dataclass(frozen=True, slots=True)
class _Verdict:
    """What format 2 kept of one log."""

    started: int
    settled: bool  # it ends in a result or in evidence
    winner: int | None
    entries: tuple[SeatResult, ...]

    @property
    def is_won_or_drawn(self) -> bool:
        return self.winner is not None or SeatOutcome.DREW in (e.outcome for e in self.entries)


def migrate(records: Iterable[Value], saved: int) -> Iterator[Value]:
    """Yield the converted records. Raises Malformed.

    `saved` is when the room was saved, in seconds since 1970.
    """
    members: dict[Key, str] = {}  # fingerprints
    removed: set[Key] = set()
    rest: list[Value] = []  # these are read once it is known who the members are
    announced: defaultdict[bytes, set[Key]] = defaultdict(set)  # with the members who consented
    verdicts: defaultdict[bytes, list[_Verdict]] = defaultdict(list)
    agendas: list[tuple[int, bool]] = []  # each one's term, and whether it has a running series
    for record in records:
        match record:
            case ["fact", ["game", _, _, body, _]]:
                game, consents = fields(decode(blob(body)), 2)
                players = at_most(MAX_SEATS, lambda pair: read_key(fields(pair, 2)[0]), consents)
                announced[blob(game, DIGEST_SIZE)].update(players)
            case ["fact", ["admission", _, _, body, _]]:
                member = Member.read(fields(decode(blob(body)), 3)[0])
                members[member.seat_key] = member.fingerprint
                yield record
            case ["fact", ["removal", _, _, body, _]]:
                removed.add(read_key(decode(blob(body))))
            case ["fact", ["hosting", *_]]:
                pass
            case ["said", ["card", author, _, body, _]]:
                name, contact, program, *_ = fields(decode(blob(body)), 9)
                status = [name, contact, program, [], 0, Activity.GONE.value, b"", [], []]
                status += [b"", SeriesPart.NONE.value, favourite(NAME.read(name)), 0]
                rest.append(_unsigned("card", author, status))
            case ["said", ["agenda", author, _, body, _]]:
                head, _, _, _, series, _ = fields(decode(blob(body)), 6)
                agendas.append((number(fields(head, 5)[0]), bool(optional(_is_running, series))))
                rest.append(_unsigned("agenda", author, _agenda(head)))
            case ["verdict", verdict, _]:
                verdicts[blob(fields(verdict, 5)[0], DIGEST_SIZE)].append(_verdict(verdict))
            case _:
                yield record
    for key in members:
        yield ["old removal" if key in removed else "old member", key]  # not translated
    yield from rest

    def counts(game: bytes) -> bool:
        """Return whether a host announced this game, and every member in it consented."""
        willing = {members.get(key) for key in announced.get(game, ())}
        players = {entry.fingerprint for entry in verdicts[game][0].entries}
        return game in announced and (players - willing).isdisjoint(members.values())

    opening = [_result(game, each) for game, each in verdicts.items() if counts(game)]
    yield from (["result", result.wire()] for result in _with_shared_identities_by_name(opening))
    for result in opening:  # only its host's clock is known, which may have been ahead
        yield ["date", result.game, max(0, min(verdicts[result.game][0].started, saved))]
    decided = {result.game for result in opening if result.state is not ResultState.UNFINISHED}
    for game in sorted(announced.keys() - decided):
        yield ["announced", game]
    if max(agendas, default=(0, False))[1]:
        yield ["series dropped"]  # not translated


def _unsigned(kind: str, author: Value, body: Value) -> Value:
    """Make a statement with the number 0, which is never passed on and which any other replaces."""
    return ["said", [kind, author, 0, encode(body), bytes(SIGNATURE_SIZE)]]


def _agenda(head: Value) -> Value:
    term, title, plan, kept, once = fields(head, 5)
    particulars, bots = fields(plan, 2)
    return [[term, title, [fields(particulars, 4)[:3], bots], kept, once], 0, [], [], [], [], []]


def _is_running(series: Value) -> bool:
    _, written, listed, played, stopped = fields(series, 5)
    format_, bouts = Format.read(written), at_most(MAX_SERIES_GAMES, lambda b: fields(b, 4), played)
    ends = [end for _, _, end, _ in bouts if end not in ("open", "replay")]
    if format_.style is SeriesKind.FIRST_TO:
        wins = Counter(optional(number, winner) for *_, winner in bouts if winner)
        is_complete = "void" in ends or max(wins.values(), default=0) >= format_.length
    else:
        are_people = at_most(MAX_PRESENT, lambda entrant: bool(fields(entrant, 3)[1]), listed)
        pairs = sum(map(any, combinations(are_people, 2)))
        is_complete = len(ends) >= (format_.length or pairs)
    return not (is_complete or flag(stopped))


def _verdict(value: Value) -> _Verdict:
    _, started, settled, winner, listed = fields(value, 5)
    entries = at_most(MAX_SEATS, _entry, listed)
    won = optional(lambda seat: number(seat, len(entries)), winner)
    return _Verdict(number(started), flag(settled), won, entries)


def _entry(value: Value) -> SeatResult:
    name, fingerprint, outcome = fields(value, 3)
    return SeatResult(NAME.read(name), string(fingerprint), one_of(SeatOutcome, outcome))


def _result(game: bytes, verdicts: Sequence[_Verdict]) -> GameResult:
    """Judge one game by the score rule of format 2."""
    heeded = [verdict for verdict in verdicts if verdict.settled] or verdicts
    by_seat = zip(*(verdict.entries for verdict in heeded), strict=False)
    entries = tuple(min(each, key=lambda e: list(SeatOutcome).index(e.outcome)) for each in by_seat)
    winners = {verdict.winner for verdict in heeded if verdict.is_won_or_drawn}
    cheats = {seat for seat, entry in enumerate(entries) if entry.outcome is SeatOutcome.CHEATED}
    if len(winners) > 1 or winners & cheats:
        return GameResult(game, ResultState.DISPUTED, (), None)
    state = ResultState.DECIDED if heeded[0].settled else ResultState.UNFINISHED
    return GameResult(game, state, entries, None, next(iter(winners), None))


def _with_shared_identities_by_name(results: Sequence[GameResult]) -> Iterator[GameResult]:
    """Mark the identities that ever held two seats at one table, which format 2 scored by name."""
    seats = (Counter(entry.fingerprint for entry in result.entries) for result in results)
    shared = {key for counted in seats for key, count in counted.items() if count > 1}
    for result in results:
        entries = (replace(entry, by_name=entry.fingerprint in shared) for entry in result.entries)
        yield replace(result, entries=tuple(entries))
