"""How a table is made out of those who are ready: by a host, or in a series by its players."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.room.agenda import Proposal
from netcore.room.gossip import RoomGossip
from netcore.room.plan import Plan
from netcore.room.progress import DueGame
from netcore.room.series import Series
from netcore.room.statements import Key
from netcore.room.status import Activity, Contact
from netcore.table.charter import PROTOCOL, Charter, Place, SeriesGame, SignedCharter

BOT_NAMES = ("Moth", "Newt", "Wisp", "Grub", "Sprig", "Tuft", "Midge", "Burr")


@dataclass(frozen=True, slots=True)
class Party:
    """Who is to play together."""

    members: Sequence[Key]
    bots: Sequence[str] = ()  # by name

    def __len__(self) -> int:
        return len(self.members) + len(self.bots)


def bot_names(besides: str) -> list[str]:
    return [name for name in BOT_NAMES if name.casefold() != besides.casefold()]


def propose(
    party: Party, plan: Plan, gossip: RoomGossip, started: int, series_game: SeriesGame | None
) -> Proposal | None:
    """Make a table, or return None until each member's status has what their seat needs.

    The first member who is on their own machine runs the bots.
    """
    statuses, ledger = gossip.statuses, gossip.ledger
    readies = [ready for key in party.members if (ready := statuses[key].ready)]
    if len(readies) < len(party.members) or not plan.rules or len(party) > MAX_SEATS:
        return None
    places, contact = [], []
    for seat, (key, ready) in enumerate(zip(party.members, readies, strict=True)):
        entry = ledger.admitted[key]
        has_host_here = entry.door_guest and entry.by in party.members
        keeper = party.members.index(entry.by) if has_host_here else seat
        places.append(Place(ready.seat, False, keeper))
        contact.append(replace(statuses[key].contact, online_key=ready.online_key))
    keeper = next(seat for seat, place in enumerate(places) if place.keeper == seat)
    spares = {bot.name: bot for bot in readies[keeper].bots}
    places += [Place(spares[name], True, keeper) for name in party.bots if name in spares]
    if len({place.member.seat_key for place in places}) < len(party):
        return None
    table = (plan.rules.version, plan.terms, started, tuple(places))
    charter = Charter(PROTOCOL, *table, ledger.room, series_game)
    contact += [Contact()] * len(party.bots)
    return Proposal(charter, (*party.members, *[None] * len(party.bots)), tuple(contact))


def series_table(series: Series, due: DueGame, gossip: RoomGossip) -> Proposal | None:
    """Make the table for a game of a series, once all its players' statuses name that game.

    Each of them makes the same one.
    """
    entrants = [series.entrants[at] for at in due.fixture]
    party = Party([e.key for e in entrants if e.key], [e.name for e in entrants if not e.key])
    readies = [ready for key in party.members if (ready := gossip.statuses[key].ready)]
    if {(ready.consent, ready.number) for ready in readies} != {(series.id, due.number)}:
        return None
    return propose(party, series.plan, gossip, readies[0].since, SeriesGame(series.id, due.number))


def collect_signatures(proposal: Proposal, known: dict[int, bytes], gossip: RoomGossip) -> bool:
    """Add to `known`, by seat, the valid signatures that the table's members have published.

    Once every seat has signed, announce the start of the game and return True.
    """
    charter = proposal.charter
    for status in (gossip.statuses[key] for key in proposal.members):
        if status.activity is Activity.SIGNING and status.game == proposal.game_id:
            with suppress(Malformed, IndexError):
                for seat, signature in status.signatures:
                    if seat not in known:
                        known[seat] = charter.check(seat, signature)
    if is_complete := len(known) == len(charter.places):
        gossip.add_start(SignedCharter(charter, [known[seat] for seat in charter.seats]))
    return is_complete
