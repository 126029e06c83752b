"""What a member keeps of a room until it is next opened. Chat is not kept."""

from collections.abc import Iterable, Iterator

from netcore.codec import Value, blob, number, string
from netcore.errors import Malformed
from netcore.room.room import Room
from netcore.room.statements import LIFE, MAX_LIVES, Kind, Statement


def remember(room: Room) -> Iterator[Value]:
    circle, members = room.circle, room.ledger.members
    yield ["life", circle.number // LIFE]
    yield from (["fact", fact.wire()] for fact in room.ledger.facts.values())
    for said in circle.latest.values():
        if said.author in members and not members[said.author].lodger:
            yield ["said", said.wire()]
    yield from circle.shelf.records()
    yield from room.debts.records()


def recall(room: Room, records: Iterable[Value]) -> None:
    """Into a room that has just been made. Raises Malformed."""
    circle = room.circle
    for record in records:
        match record:
            case ["life", life]:
                circle.number = (number(life, MAX_LIVES - 1) + 1) * LIFE
            case ["fact", fact]:
                room.ledger.add(Statement.parse(fact), trusted=True)
            case ["said", said]:
                circle.take(Statement.parse(said), trusted=True)
            case ["wait", wait]:
                room.debts.recall_wait(wait)
            case ["aside", game]:
                room.debts.put_aside.add(blob(game))
            case ["news", text]:  # from a migration
                room.kit.chat.note(string(text))
            case _:
                circle.shelf.recall(record)
    if room.me not in room.ledger.admitted:
        raise Malformed("it does not list you")
    if circle.latest.pop((Kind.CARD, room.me), None):
        del circle.cards[room.me]
    room.agenda = circle.agendas.get(room.last_speaker or b"")
