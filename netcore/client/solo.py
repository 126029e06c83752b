"""Playing against bots alone, which needs no room."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import replace

from netcore.catalog import GAMES
from netcore.client.client import Client
from netcore.codec import decode, encode
from netcore.errors import Problem
from netcore.formats.journal import Seating
from netcore.room.seating import bot_names
from netcore.storage.seat import SeatFile
from netcore.table.charter import PROTOCOL, Charter, Place, SeatKeys, SignedCharter
from netcore.table.terms import Terms


def in_full(terms: Terms) -> Terms:
    """With every option, and as another player would read them."""
    terms = replace(terms, options=GAMES[terms.game].with_defaults(terms.options))
    return Terms.read(decode(encode(terms.wire())))


async def play(venue: Client, terms: Terms, levels: Sequence[str]) -> None:
    if refusal := GAMES[terms.game].refuses(1 + len(levels)):
        raise Problem(f"{refusal}; change the number.")
    while True:
        seating = _seat_bots(venue, in_full(terms), levels)
        async with venue.playing(SeatFile.create(venue.me.home, seating, None)) as match:
            await match.until_moved_on()


def _seat_bots(venue: Client, terms: Terms, levels: Sequence[str]) -> Seating:
    names = [venue.me.name, *bot_names(besides=venue.me.name)]
    keys = [SeatKeys.draw(secrets.SystemRandom()) for _ in range(1 + len(levels))]
    places = tuple(
        Place(each.member(names[seat], venue.identity), bot=seat > 0, keeper=0)
        for seat, each in enumerate(keys)
    )
    charter = Charter(PROTOCOL, GAMES[terms.game].version, terms, int(time.time()), places)
    signed = SignedCharter(charter, [charter.sign(each) for each in keys])
    return Seating(signed, dict(enumerate(keys)), dict(enumerate(levels, 1)))
