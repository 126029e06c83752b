"""Setting a table, and playing at it against bots alone."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from netcore.catalog import GAMES
from netcore.codec import decode, encode
from netcore.errors import Problem
from netcore.net.host import HostLobby
from netcore.record.seat import SeatFile
from netcore.session.room import Room
from netcore.table.charter import SeatKeys
from netcore.table.terms import Terms


def check_seats(terms: Terms, seats: int) -> None:
    if refusal := GAMES[terms.game].refuses(seats):
        raise Problem(f"{refusal}; change the number.")


def open_lobby(
    room: Room,
    terms: Terms,
    levels: Sequence[str],
    start_at: int | None,
    keys: SeatKeys | None = None,
) -> HostLobby:
    rules = GAMES[terms.game]
    terms = replace(terms, options=rules.with_defaults(terms.options))
    terms = Terms.read(decode(encode(terms.wire())))  # as the guests will read them
    keys = keys or SeatKeys.draw(secrets.SystemRandom())
    lobby = HostLobby(
        rules, terms, room.me.name, room.identity, keys, room.chat, room.show, start_at
    )
    for level in levels:
        lobby.add_bot(level)
    return lobby


async def play(room: Room, terms: Terms, levels: Sequence[str]) -> None:
    check_seats(terms, 1 + len(levels))
    while True:
        seating = await open_lobby(room, terms, levels, start_at=1 + len(levels)).seating()
        async with room.playing(SeatFile.create(room.me.home, seating, None)) as match:
            await match.until_rematch()
