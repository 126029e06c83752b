"""Who the host is, and who takes over when the host goes.

Each new host publishes an agenda with a higher term than any before it. Every member follows the
highest term among those who are present and claim to be the host.
"""

from collections.abc import Iterable

from netcore.room.agenda import Agenda
from netcore.room.gossip import RoomGossip
from netcore.room.statements import Key, StatementKind
from netcore.room.status import SeriesPart


def highest_term(gossip: RoomGossip, hosts: Iterable[Key]) -> Key | None:
    """Return whichever of these hosts has the highest term. The lower key wins a tie."""
    return min(hosts, key=lambda key: (-gossip.agendas[key].term, key), default=None)


def claims_to_host(gossip: RoomGossip, key: Key) -> bool:
    """Return whether another member, whom we have not blocked, says that they are the host."""
    since = gossip.statuses[key].hosting_from
    agenda = gossip.latest.get((StatementKind.AGENDA, key))
    return bool(since and agenda and agenda.number >= since) and not gossip.is_blocked(key)


def choose_next_host(gossip: RoomGossip, agenda: Agenda, present: Iterable[Key]) -> Key | None:
    """Prefer a person. A program only carries on a room that has more to play."""
    statuses, members = gossip.statuses, gossip.ledger.members

    def is_able(key: Key) -> bool:
        if key == gossip.me or key not in members or members[key].door_guest:
            return False
        status = statuses[key]
        has_more_to_play = status.part is SeriesPart.PLAYING or bool(agenda.kept and status.ready)
        return has_more_to_play or not status.program

    return min(filter(is_able, present), key=lambda key: statuses[key].program, default=None)
