"""The first record of a saved room, which is all that a list of rooms needs."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from typing import Self

from netcore.codec import MAX_ITEMS, Value, at_most, exactly, fields, flag, number, optional, string
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.text import NAME, TITLE, WORD


@dataclass(frozen=True, slots=True)
class ListedMember:
    """A member of a saved room, with the fingerprint of their identity key."""

    name: str
    fingerprint: str


@dataclass(frozen=True, slots=True)
class RoomSummary:
    """A saved room's members and score. Its fields are the keys of `rooms --json`."""

    name: str
    id: str
    members: tuple[ListedMember, ...]
    standings: tuple[ScoreRow, ...]  # of all time, the best first
    head_to_head: tuple[Rival, ...] = ()
    debts: tuple[UnfinishedDuel, ...] = ()

    def record(self) -> Value:
        tables = (self.members, self.standings, self.head_to_head)
        rows = ([astuple(row) for row in table[:MAX_ITEMS]] for table in tables)
        return [self.name, self.id, *rows, [_write_debt(debt) for debt in self.debts]]

    @classmethod
    def read(cls, value: Value, version: int) -> Self:
        parts = fields(value, 6) if version > 2 else [*fields(value, 4), [], []]
        name, room, members, rows, rivals, debts = parts
        return cls(
            TITLE.read(name),
            string(room),
            tuple(ListedMember(NAME.read(n), string(key)) for n, key in _lists(members, 2)),
            tuple(
                ScoreRow(NAME.read(n), string(k), *map(number, r)) for n, k, *r in _lists(rows, 6)
            ),
            tuple(
                Rival(NAME.read(n), string(k), *map(number, r)) for n, k, *r in _lists(rivals, 5)
            ),
            at_most(MAX_ITEMS, _read_debt, debts),
        )


def _write_debt(debt: UnfinishedDuel) -> Value:
    assert debt.debtor is not None
    you = [] if debt.you is None else [debt.you]
    return [debt.game_id, debt.game, debt.names, you, debt.debtor, int(debt.counted)]


def _read_debt(value: Value) -> UnfinishedDuel:
    game_id, game, names, you, debtor, counted = fields(value, 6)
    return UnfinishedDuel(
        string(game_id),
        WORD.read(game),
        exactly(2, NAME.read, names),
        optional(lambda each: number(each, 2), you),
        number(debtor, 2),
        flag(counted),
    )


def _lists(value: Value, length: int) -> Iterator[list[Value]]:
    return iter(at_most(MAX_ITEMS, lambda entry: fields(entry, length), value))
