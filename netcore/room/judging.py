"""The score rule, which turns the players' logs of one game into its result."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from netcore.games.needs import Seat
from netcore.room.log_summary import LogStage, LogSummary, People
from netcore.room.result import GameResult, ResultState, SeatOutcome, SeatResult

Logs = Mapping[str, LogSummary]  # one for each player who has given one, by their fingerprint
# The players who would end the game with no result, each unless they sign in this step or later.
CallingOff = Mapping[str, int]


def judge(
    logs: Logs, me: str, convicted: People = frozenset(), calling_off: CallingOff | None = None
) -> GameResult:
    """Return the result of a game.

    `me` is our own fingerprint, and `convicted` are the cheats that earlier logs have proved.
    """
    if (own := logs.get(me)) and own.has_result:
        return _decided(own, own.cheats, own.moved)

    cheats = convicted | cheats_in(logs.values())
    played = (log for log in logs.values() if log.stage is not LogStage.ABANDONED)
    moved = frozenset().union(*(log.moved for log in played))
    heeded = {player: log for player, log in logs.items() if _is_heeded(player, log, cheats)}
    if finished := [log for log in heeded.values() if log.stage is LogStage.FINISHED]:
        # A result that only cheats have signed disputes no other, whoever hands it on.
        finished = [log for log in finished if log.signers - cheats] or finished
        log = _longest(finished)
        if len({each.winner for each in finished}) > 1:
            return _undecided(log, ResultState.DISPUTED, cheats, moved)
        return _decided(log, cheats, log.moved)  # as those who signed it count it

    live = [log for player, log in heeded.items() if not _is_superseded(player, log, heeded)]
    result = _unfinished(live, _longest(live or logs.values()), cheats, moved)
    if result.duellists and set(result.duellists) <= _still_calling_off(logs, calling_off or {}):
        called_off = _undecided(_longest(live), ResultState.CALLED_OFF, cheats, moved)
        return replace(called_off, duellists=result.duellists, steps=result.steps)
    return result


def cheats_in(logs: Collection[LogSummary]) -> People:
    """Return the people whom one log convicts, or two logs together."""
    distinct = {log.log_hash: log for log in logs}.values()
    forkers = (one.forkers(other) for one, other in combinations(distinct, 2))
    return frozenset().union(*(log.cheats for log in distinct), *forkers)


def _is_heeded(player: str, log: LogSummary, cheats: People) -> bool:
    """Return whether a log counts. A cheat's does only if someone else has signed its result."""
    vouchers = (log.people(player) | log.signers) - cheats
    return bool(vouchers) and log.stage is not LogStage.ABANDONED


def _is_superseded(player: str, log: LogSummary, logs: Logs) -> bool:
    """Return whether another branch of the game has overtaken this log.

    That is so if its player, or all who stay in it, went on or were voted out on that branch.
    """
    for other in logs.values():
        if (parting := log.parts_from(other)) is not None:
            elsewhere = other.signed_after(parting) | other.voted_out
            if log.people(player) & elsewhere or (log.staying and log.staying <= elsewhere):
                return True
    return False


def _unfinished(
    live: Sequence[LogSummary], log: LogSummary, cheats: People, moved: frozenset[Seat]
) -> GameResult:
    """Judge a game that no log finishes.

    `log` is the longest of `live`, or any log if none counts.
    """
    agreed = bool(live) and all(log.parts_from(other) is None for other in live)
    level = [other for other in live if other.head == log.head]
    staying = frozenset.intersection(*(each.staying for each in level)) if agreed else log.people()
    if agreed and log.stage is LogStage.UNSIGNED and 0 < len(staying) <= 2:  # either could sign it
        return _decided(log, cheats, moved)
    if agreed:  # a notice of leaving holds, even if a longer log leaves it out
        staying = staying.intersection(*(each.staying for each in live))
    clean = staying - cheats
    silent = log.voted_out if agreed else frozenset()
    has_no_bots = sum(seat.person in clean for seat in log.seats) == 1
    if len(clean) == 1 and (staying & cheats or has_no_bots):
        return _result(log, ResultState.DECIDED, cheats, moved, winner=min(clean), silent=silent)
    if len(staying) < 2:  # those who went have lost, whatever becomes of the game against bots
        return _result(log, ResultState.UNFINISHED, cheats, moved, silent=silent, undecided=clean)

    result = _undecided(log, ResultState.UNFINISHED, cheats, moved)
    can_go_on = agreed and all(each.stage is LogStage.OPEN for each in live) and log.room
    if not (can_go_on and len(staying) == len(clean) == 2 and staying <= moved):
        return result
    owing = staying.intersection(*(each.owing for each in level))
    if len(owing) == 1:
        (debtor,), (creditor,) = owing, staying - owing
        owed = _result(log, ResultState.OWED, cheats, moved, winner=creditor, silent=silent | owing)
        result = replace(owed, winner=None, debtor=debtor)
    return replace(result, duellists=tuple(sorted(staying)), steps=log.steps)


def _still_calling_off(logs: Logs, calling_off: CallingOff) -> set[Seat]:
    """Return the people whose offer to call the game off still stands.

    An offer lapses if its maker plays on, or else the other player could accept it once they are
    losing.
    """
    return {
        person
        for player, step in calling_off.items()
        for person in logs[player].people(player)
        if all(log.last_signed(person) <= step for log in logs.values())
    }


def _longest(logs: Iterable[LogSummary]) -> LogSummary:
    """Return the longest log. A tie goes to one which shows that a voted-out player chose to go."""
    return max(logs, key=lambda log: (log.steps, -len(log.voted_out), log.log_hash))


def _decided(log: LogSummary, cheats: People, moved: frozenset[Seat]) -> GameResult:
    return _result(log, ResultState.DECIDED, cheats, moved, winner=log.winner, silent=log.voted_out)


def _undecided(
    log: LogSummary, state: ResultState, cheats: People, moved: frozenset[Seat]
) -> GameResult:
    """Return a result in which only the cheats have lost."""
    return _result(log, state, cheats, moved, undecided=log.people())


def _result(
    log: LogSummary,
    state: ResultState,
    cheats: People,
    moved: frozenset[Seat],
    *,
    winner: Seat | None = None,
    silent: People = frozenset(),
    undecided: People = frozenset(),
) -> GameResult:
    is_drawn = state is ResultState.DECIDED and winner is None

    def outcome(seat: Seat, person: Seat) -> SeatOutcome:
        if seat in cheats:
            return SeatOutcome.CHEATED
        if seat not in moved or person in undecided:
            return SeatOutcome.NONE
        if person in cheats:
            return SeatOutcome.LOST
        if seat == winner:
            return SeatOutcome.WON
        if person in silent:
            return SeatOutcome.SILENT
        return SeatOutcome.DREW if is_drawn and person in log.staying else SeatOutcome.LOST

    seats = enumerate(log.seats)
    entries = tuple(SeatResult(s.name, s.fingerprint, outcome(at, s.person)) for at, s in seats)
    players = frozenset(log.seats[person].fingerprint for person in log.people() & moved)
    if winner is not None and log.seats[winner].person in cheats:
        winner = None
    return GameResult(log.game, state, entries, players, winner, series=log.series)
