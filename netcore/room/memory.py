"""What a member keeps of a room until it is next opened. Chat is not kept."""

from collections.abc import Iterable, Iterator

from netcore.codec import Value, blob, decode, fields, number, string
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.room.news import SeriesDropped
from netcore.room.room import Room
from netcore.room.statements import EPOCH_SIZE, MAX_EPOCHS, Key, Statement, StatementKind, read_key


def remember(room: Room) -> Iterator[Value]:
    """Yield the records that a saved room holds."""
    gossip, members = room.gossip, room.ledger.members
    yield ["life", gossip.epoch]
    yield from (["fact", fact.wire()] for fact in room.ledger.facts.values())
    for key in sorted(room.ledger.old_members | room.ledger.old_removals):
        is_removed = key in room.ledger.old_removals
        yield ["old removal" if is_removed else "old member", key]  # not translated
    yield from (["blocked", fingerprint] for fingerprint in sorted(gossip.blocked))
    for said in gossip.latest.values():
        if said.author in members and not members[said.author].door_guest:
            yield ["said", said.wire()]
    yield from gossip.log_index.records()
    yield from room.debts.records()
    for name in gossip.series.own:
        yield from gossip.series.frames(name)
    yield room.series.record()


def recall(room: Room, records: Iterable[Value]) -> None:
    """Load saved records into a room that has just been made. Raises Malformed."""
    gossip = room.gossip
    for record in records:
        match record:
            case ["life", epoch]:
                gossip.number = (number(epoch, MAX_EPOCHS - 1) + 1) * EPOCH_SIZE
            case ["fact", fact]:
                room.ledger.add(Statement.parse(fact), trusted=True)
            case ["old member", key]:
                room.ledger.old_members.add(_admitted(room, key))
            case ["old removal", key]:
                room.ledger.old_removals.add(_admitted(room, key))
            case ["blocked", fingerprint]:
                gossip.blocked.add(string(fingerprint))
            case ["series", series, statements]:
                gossip.series.keep(gossip.series.take(series, statements, trusted=True))
            case ["part", followed, part, aside]:
                room.series.recall(followed, part, aside)
            case ["said", said]:
                gossip.take(Statement.parse(said), trusted=True)
            case ["wait", wait]:
                room.debts.recall_wait(wait)
            case ["aside", game]:
                room.debts.put_aside.add(blob(game))
            case ["series dropped"]:  # from a migration
                room.ports.chat.note(SeriesDropped())
            case _:
                gossip.log_index.recall(record)
    if room.me not in room.ledger.admitted:
        raise Malformed(phrase("it does not list you"))
    if gossip.latest.pop((StatementKind.STATUS, room.me), None):
        room.own_avatar.avatar = gossip.statuses.pop(room.me).avatar
    room.series.withdraw_guests()
    room.agenda = gossip.agendas.get(room.latest_host or b"")


def identity_of(key: Key, records: Iterable[Value]) -> bytes | None:
    """Return the identity under which this room key was let in. Raises Malformed."""
    for record in records:
        match record:
            case ["fact", [StatementKind.ADMISSION, _, _, bytes(body), _]]:
                _, identity, subject, _, _ = fields(fields(decode(body), 3)[0], 5)
                if subject == key:
                    return blob(identity)
    return None


def _admitted(room: Room, value: Value) -> Key:
    if (key := read_key(value)) not in room.ledger.admitted:
        raise Malformed(phrase("it lists someone who was never let in"))
    return key
