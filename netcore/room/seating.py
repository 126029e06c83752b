"""How a table is made out of those who are ready: by a host, or in a series by its players."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.room.agenda import Proposal
from netcore.room.ledger import Ledger
from netcore.room.plan import Plan
from netcore.room.progress import Due
from netcore.room.series import Series
from netcore.room.statements import Key
from netcore.room.status import Activity, Contact, MemberStatus
from netcore.table.charter import PROTOCOL, Charter, Place, SeriesGame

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
    party: Party,
    plan: Plan,
    statuses: Mapping[Key, MemberStatus],
    ledger: Ledger,
    started: int,
    countdown: bool,
    series_game: SeriesGame | None,
) -> Proposal | None:
    """None until each member's card has what their seat needs. The first of them runs the bots."""
    readies = [ready for key in party.members if (ready := statuses[key].ready)]
    if len(readies) < len(party.members) or not plan.rules or len(party) > MAX_SEATS:
        return None
    places, contact = [], []
    for seat, (key, ready) in enumerate(zip(party.members, readies, strict=True)):
        entry = ledger.admitted[key]
        lodges = entry.ssh_guest and entry.by in party.members
        places.append(Place(ready.seat, False, party.members.index(entry.by) if lodges else seat))
        contact.append(replace(statuses[key].contact, online_key=ready.online_key))
    keeper = next(seat for seat, place in enumerate(places) if place.keeper == seat)
    spares = {bot.name: bot for bot in readies[keeper].bots}
    places += [Place(spares[name], True, keeper) for name in party.bots if name in spares]
    if len({place.member.seat_key for place in places}) < len(party):
        return None
    table = (plan.rules.version, plan.terms, started, tuple(places))
    charter = Charter(PROTOCOL, *table, ledger.room, series_game)
    contact += [Contact()] * len(party.bots)
    return Proposal(charter, (*party.members, *[None] * len(party.bots)), tuple(contact), countdown)


def series_table(
    series: Series, due: Due, statuses: Mapping[Key, MemberStatus], ledger: Ledger
) -> Proposal | None:
    """Each of its players makes the same, once all their cards name this game."""
    entrants = [series.entrants[at] for at in due.fixture]
    party = Party([e.key for e in entrants if e.key], [e.name for e in entrants if not e.key])
    readies = [ready for key in party.members if (ready := statuses[key].ready)]
    if {(ready.consent, ready.number) for ready in readies} != {(series.id, due.number)}:
        return None
    game = SeriesGame(series.id, due.number)
    return propose(party, series.plan, statuses, ledger, readies[0].since, False, game)


def signatures_on(
    proposal: Proposal, status: MemberStatus, known: Mapping[int, bytes]
) -> dict[int, bytes]:
    """The true ones on this card that are not known yet, by seat."""
    found = {}
    if status.activity is Activity.SIGNING and status.game == proposal.game_id:
        with suppress(Malformed, IndexError):
            for seat, signature in status.signatures:
                if seat not in known:
                    found[seat] = proposal.charter.check(seat, signature)
    return found
