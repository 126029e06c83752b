"""How a host makes a table out of those who are ready."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from netcore.games.limits import MAX_SEATS
from netcore.room.agenda import Plan, Proposal
from netcore.room.card import Card, Ways
from netcore.room.ledger import Ledger
from netcore.room.statements import Key
from netcore.table.charter import Charter, Member, Place

BOT_NAMES = ("Moth", "Newt", "Wisp", "Grub", "Sprig", "Tuft", "Midge", "Burr")


@dataclass(frozen=True, slots=True)
class Visitor:
    """A player whose client knows no rooms. They play only with the host, who then has seat 0."""

    member: Member
    protocol: int
    ways: Ways


@dataclass(frozen=True, slots=True)
class Party:
    """Who is to play together."""

    members: Sequence[Key]
    visitors: Sequence[Visitor] = ()
    bots: Sequence[str] = ()  # by name

    def __len__(self) -> int:
        return len(self.members) + len(self.visitors) + len(self.bots)


def bot_names(besides: str) -> list[str]:
    return [name for name in BOT_NAMES if name.casefold() != besides.casefold()]


def propose(
    party: Party,
    plan: Plan,
    cards: Mapping[Key, Card],
    ledger: Ledger,
    started: int,
    countdown: bool,
) -> Proposal | None:
    """None until each member's card has what their seat needs. The first of them runs the bots."""
    readies = [ready for key in party.members if (ready := cards[key].ready)]
    if len(readies) < len(party.members) or not plan.rules or len(party) > MAX_SEATS:
        return None
    places, ways = [], []
    for seat, (key, ready) in enumerate(zip(party.members, readies, strict=True)):
        entry = ledger.admitted[key]
        lodges = entry.lodger and entry.by in party.members
        places.append(Place(ready.seat, False, party.members.index(entry.by) if lodges else seat))
        ways.append(replace(cards[key].ways, online_key=ready.online_key))
    for visitor in party.visitors:
        places.append(Place(visitor.member, False, len(places)))
        ways.append(visitor.ways)
    keeper = next(seat for seat, place in enumerate(places) if place.keeper == seat)
    spares = {bot.name: bot for bot in readies[keeper].bots}
    places += [Place(spares[name], True, keeper) for name in party.bots if name in spares]
    if len({place.member.seat_key for place in places}) < len(party):
        return None
    charter = Charter(plan.protocol, plan.rules.version, plan.terms, started, tuple(places))
    others = len(places) - len(party.members)
    ways += [Ways()] * len(party.bots)
    return Proposal(charter, (*party.members, *[None] * others), tuple(ways), countdown)
