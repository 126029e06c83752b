"""Playing against bots alone, which needs no room."""

import secrets
from collections.abc import Sequence
from typing import NoReturn

from netcore.catalog import GAMES
from netcore.client.client import Client
from netcore.client.terms import in_full
from netcore.errors import Problem
from netcore.formats.journal import Journal, Seating
from netcore.phrases import phrase
from netcore.room.seating import bot_names
from netcore.storage.seat import SeatFile
from netcore.table.charter import PROTOCOL, Charter, Place, SeatKeys, SignedCharter
from netcore.table.terms import Terms


async def play(client: Client, terms: Terms, levels: Sequence[str]) -> NoReturn:
    """Play one game after another against bots of these levels, until cancelled."""
    if refusal := GAMES[terms.game].refuses(1 + len(levels)):
        raise Problem(phrase("{refusal}; change the number.", refusal=refusal))
    while True:
        seating = _seat_bots(client, in_full(terms), levels)
        seat = SeatFile.create(client.store, Journal(seating), client.clock.unix_time())
        async with client.at_table(seat) as match:
            await match.until_moved_on()


def _seat_bots(client: Client, terms: Terms, levels: Sequence[str]) -> Seating:
    names = [client.me.name, *bot_names(besides=client.me.name)]
    keys = [SeatKeys.draw(secrets.SystemRandom()) for _ in range(1 + len(levels))]
    places = tuple(
        Place(each.member(names[seat], client.identity), bot=seat > 0, keeper=0)
        for seat, each in enumerate(keys)
    )
    now = int(client.clock.unix_time())
    charter = Charter(PROTOCOL, GAMES[terms.game].version, terms, now, places)
    signed = SignedCharter(charter, [charter.sign(each) for each in keys])
    return Seating(signed, dict(enumerate(keys)), dict(enumerate(levels, 1)))
