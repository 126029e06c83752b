"""The facts of a room: who was let in, who has hosted, and who was removed.

Facts are only ever added, so two halves of a room agree again once each has the other's.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from netcore.cards.hashing import digest
from netcore.cards.signing import Signer, check_signature
from netcore.codec import Value, fields, flag
from netcore.errors import Malformed
from netcore.room.limits import MAX_ADMISSIONS
from netcore.room.statements import Key, Kind, Statement, read_key
from netcore.table.charter import ROOM_ID_SIZE, Member

FACT_ID_SIZE = 12


@dataclass(frozen=True, slots=True)
class Admission:
    member: Member  # with the room key in place of a seat key
    by: Key
    lodger: bool  # an SSH guest, on the machine of whoever let them in


def room_id(founder: Key) -> bytes:
    return digest("room id", founder)[:ROOM_ID_SIZE]


def pledge(signer: Signer, room: bytes, host: Key, member: Member) -> bytes:
    """A newcomer's word on who lets them in as whom, so that no other can list their key."""
    return signer.sign("room member", room, host, member.wire())


def check_pledge(signature: Value, room: bytes, host: Key, member: Member) -> None:
    check_signature(member.seat_key, signature, "room member", room, host, member.wire())


def fact_id(fact: Statement) -> bytes:
    """Two facts that say the same of the same subject are one."""
    match fact.kind, fact.value:
        case Kind.ADMISSION, [[_, _, subject, _, _], _, _]:
            pass
        case Kind.HOSTING, []:
            subject = fact.author
        case Kind.REMOVAL, subject:
            pass
        case _:
            raise Malformed("a fact is of no known kind")
    return digest("room fact", fact.kind.value, subject)[:FACT_ID_SIZE]


class Ledger:
    def __init__(self, room: bytes) -> None:
        self.room = room
        self.facts: dict[bytes, Statement] = {}  # by id, each after those that it rests on
        self.admitted: dict[Key, Admission] = {}
        self.hosts: set[Key] = set()  # all who ever were
        self.removed: dict[Key, Key] = {}  # and by whom

    def __contains__(self, key: Key) -> bool:
        return key in self.admitted and key not in self.removed

    @property
    def members(self) -> Mapping[Key, Admission]:
        return {key: entry for key, entry in self.admitted.items() if key not in self.removed}

    @property
    def identities(self) -> set[str]:
        """The fingerprints of all who were ever admitted. A removal changes no result."""
        return {entry.member.fingerprint for entry in self.admitted.values()}

    def add(self, fact: Statement, *, trusted: bool = False) -> bool:
        """False if it is known already, rests on one that is not, or is past a limit.

        Raises Malformed. What we stored ourselves is `trusted`.
        """
        name = fact_id(fact)
        if name in self.facts or not self._rests_on_what_is_known(fact):
            return False
        entry = self._read_admission(fact) if fact.kind is Kind.ADMISSION else None
        if not trusted:
            fact.check(self.room)
        if entry:
            self.admitted[entry.member.seat_key] = entry
        elif fact.kind is Kind.HOSTING:
            self.hosts.add(fact.author)
        else:
            self.removed[read_key(fact.value)] = fact.author
        self.facts[name] = fact
        return True

    def credentials(self, key: Key) -> list[Statement]:
        """The facts that lead from the founder to this member."""
        line = {key}
        while (key := self.admitted[key].by) not in line:
            line.add(key)

        def subject(fact: Statement) -> Value:
            is_admission = fact.kind is Kind.ADMISSION
            return fields(fields(fact.value, 3)[0], 5)[2] if is_admission else fact.author

        facts = (fact for fact in self.facts.values() if fact.kind is not Kind.REMOVAL)
        return [fact for fact in facts if subject(fact) in line]

    def _rests_on_what_is_known(self, fact: Statement) -> bool:
        author = fact.author
        match fact.kind:
            case Kind.ADMISSION if not self.admitted:
                return room_id(author) == self.room
            case Kind.ADMISSION:
                return author in self.hosts and len(self.admitted) < MAX_ADMISSIONS
            case Kind.HOSTING:
                return author in self.admitted and not self.admitted[author].lodger
        target = read_key(fact.value)  # of a removal; anyone may remove themselves
        return target in self.admitted and (author in self.hosts or author == target)

    def _read_admission(self, fact: Statement) -> Admission:
        member, lodger, signature = fields(fact.value, 3)
        entry = Admission(Member.read(member), fact.author, flag(lodger))
        check_pledge(signature, self.room, fact.author, entry.member)
        if not self.admitted and entry.member.seat_key != fact.author:
            raise Malformed("a room does not begin with its founder")
        return entry
