"""Who is a member: whoever has an unbroken chain of admissions and vouches from the founder.

Facts are only ever added, and neither their order nor any clock matters. So two halves of a room
agree again once each has the other's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from copy import copy
from dataclasses import dataclass
from typing import Self

from netcore.codec import Value, fields, flag
from netcore.crypto.hashing import digest
from netcore.crypto.signing import Signer, check_signature
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.room.limits import MAX_ADMISSIONS
from netcore.room.statements import Key, Statement, StatementKind, read_key
from netcore.table.charter import ROOM_ID_SIZE, Member

FACT_ID_SIZE = 12


@dataclass(frozen=True, slots=True)
class Admission:
    """How one person was first let into the room."""

    member: Member  # with the room key in place of a seat key
    by: Key
    door_guest: bool  # came by SSH or the web, and plays on the machine of whoever let them in


def room_id(founder: Key) -> bytes:
    return digest("room id", founder)[:ROOM_ID_SIZE]


def pledge(signer: Signer, room: bytes, host: Key, member: Member) -> bytes:
    """Sign, as a newcomer, who lets us in and as whom, so that nobody else can list our key."""
    return signer.sign("room member", room, host, member.wire())


def check_pledge(signature: Value, room: bytes, host: Key, member: Member) -> None:
    check_signature(member.seat_key, signature, "room member", room, host, member.wire())


def subject_of(fact: Statement) -> Key:
    """Return the member whom a fact is about. Raises Malformed."""
    match fact.kind, fact.value:
        case StatementKind.ADMISSION, [[_, _, subject, _, _], _, _]:
            return read_key(subject)
        case ((StatementKind.VOUCH | StatementKind.REMOVAL), subject):
            return read_key(subject)
    raise Malformed(phrase("a fact is of no known kind"))


def fact_id(fact: Statement) -> bytes:
    """Return a fact's id. It depends only on the kind, the author and the subject."""
    return digest("room fact", fact.kind.value, fact.author, subject_of(fact))[:FACT_ID_SIZE]


class Ledger:
    """The signed facts of a room (admissions, vouches and removals), and the members they make."""

    def __init__(self, room: bytes) -> None:
        self.room = room
        self.facts: dict[bytes, Statement] = {}  # by id, each after those that it rests on
        self.admitted: dict[Key, Admission] = {}  # everyone ever let in, the founder first
        self.identities: set[str] = set()  # their fingerprints. A removal changes no result
        # What our own file of format 2 said. It is never sent.
        self.old_members: set[Key] = set()  # each starts a chain
        self.old_removals: set[Key] = set()
        self._backing: dict[tuple[Key, Key], Statement] = {}  # by author and subject
        self._removals: dict[tuple[Key, Key], Statement] = {}  # by author and subject
        self._used: Counter[tuple[StatementKind, Key]] = Counter()  # how much of each quota is used
        self._known: tuple[int, dict[Key, Key], dict[Key, Admission]] | None = None

    def __contains__(self, key: Key) -> bool:
        return key in self.members

    @property
    def founder(self) -> Key:
        return next(iter(self.admitted))

    @property
    def members(self) -> Mapping[Key, Admission]:
        return self._membership()[1]

    def add(self, fact: Statement, *, trusted: bool = False) -> bool:
        """Add a fact.

        Return False if it is known, rests on an unknown one, or is past a limit. Raises Malformed.
        A fact that we stored ourselves is `trusted`, and is not checked again.
        """
        name, author, subject = fact_id(fact), fact.author, subject_of(fact)
        if name in self.facts or not self._rests_on_what_is_known(fact, subject):
            return False
        if not (trusted or self.has_room_for(fact.kind, author)):
            return False
        entry = self._read_admission(fact) if fact.kind is StatementKind.ADMISSION else None
        if not trusted:
            fact.check(self.room)
        if entry:
            self.admitted.setdefault(subject, entry)
            self.identities.add(entry.member.fingerprint)
        if fact.kind is StatementKind.REMOVAL:
            self._removals[author, subject] = fact
        else:
            self._backing.setdefault((author, subject), fact)
            self._used.update((fact.kind, key) for key, _ in self._quotas(author))
        self.facts[name] = fact
        return True

    def has_room_for(self, kind: StatementKind, author: Key) -> bool:
        """Return whether the author's quotas allow another fact of this kind.

        Removals have no quota, since there is at most one for each other fact.
        """
        quotas = self._quotas(author) if kind is not StatementKind.REMOVAL and self.admitted else ()
        return all(self._used[kind, key] < most for key, most in quotas)

    def trying(self, facts: Iterable[Statement], *, trusted: bool = False) -> Self:
        """Return a copy of the ledger with these facts added. Raises Malformed."""
        trial = copy(self)
        vars(trial).update({name: copy(value) for name, value in vars(self).items()})
        for fact in facts:
            trial.add(fact, trusted=trusted)
        return trial

    # Who stands for whom

    def backers(self, key: Key) -> list[Key]:
        """Return those with a chain of their own who have let this person in, or vouch for them."""
        chained = self._membership()[0]
        backing = (by for by, subject in self._backing if subject == key != by and by in chained)
        return [by for by in backing if (by, key) not in self._removals]

    def has_spoken_of(self, author: Key, key: Key) -> bool:
        """Return whether the author has ever admitted, vouched for or removed this person."""
        return (author, key) in self._backing or (author, key) in self._removals

    def can_remove(self, author: Key, key: Key) -> bool:
        """Return whether the author may remove this member.

        The founder can remove anyone. Anyone else can only take back their own admission or vouch.
        """
        backs = author == self.founder or author in self.backers(key)
        return backs and key not in (author, self.founder)

    def is_shut_out(self, key: Key, by: Key) -> bool:
        """Return whether nothing that `by` could sign would make this key a member again."""
        final = any((author, key) in self._removals for author in (by, key))
        return final or key in self._barred()

    def unchained(self) -> Set[Key]:
        """Return those who are members only because our own file of format 2 says so."""
        return self.members.keys() - self._chains({self.founder}).keys()

    def credentials(self, key: Key) -> list[Statement]:
        """Return the facts that lead from the founder to this member, and those they rest on."""
        chained, steps = self._membership()[0], set()
        while key in chained:
            line = list(self._line(key))
            steps |= {(self.admitted[each].by, each) for each in line} | {(chained[key], key)}
            if (key := chained[key]) == line[0]:
                break
        wanted = {fact_id(self._backing[step]) for step in steps if step in self._backing}
        return [fact for name, fact in self.facts.items() if name in wanted]

    def removals(self) -> list[Statement]:
        return list(self._removals.values())

    def _membership(self) -> tuple[dict[Key, Key], dict[Key, Admission]]:
        """Return everyone who has a chain, each with their backer, and those who have not left."""
        size = len(self.facts) + len(self.old_members) + len(self.old_removals)
        if not self._known or self._known[0] != size:
            old = (k for k in self.old_members if (self.admitted[k].by, k) not in self._removals)
            chained = self._chains([*list(self.admitted)[:1], *old])
            staying = (k for k in self.admitted if k in chained and (k, k) not in self._removals)
            self._known = (size, chained, {key: self.admitted[key] for key in staying})
        return self._known[1:]

    def _chains(self, roots: Iterable[Key]) -> dict[Key, Key]:
        """Map everyone who has a chain from a root to their backer. Leaving breaks no chain."""
        backed, barred = defaultdict(list), self._barred()
        for author, subject in self._backing:
            if (author, subject) not in self._removals:
                backed[author].append(subject)
        chained: dict[Key, Key] = {}
        for root in roots:
            edge = [(root, root)]
            for before, key in edge:
                if key not in chained and key not in barred:
                    chained[key] = before
                    edge += ((key, subject) for subject in backed[key])
        return chained

    def _barred(self) -> Set[Key]:
        """Return those whom the founder has removed, which no vouch outweighs."""
        if not self.admitted or (founder := self.founder) in self.old_removals:
            return self.old_removals
        return self.old_removals | {key for by, key in self._removals if by == founder != key}

    def _line(self, key: Key) -> Iterator[Key]:
        """Yield this person, whoever first let them in, and so on up to the founder."""
        yield key
        while key != self.founder:
            yield (key := self.admitted[key].by)

    def _quotas(self, author: Key) -> list[tuple[Key, int]]:
        """Whose quotas a fact by this author counts towards, each with its size.

        Whatever one person and all the keys that they let in can sign is so at most half of their
        inviter's quota, and no part of the founder's. It also bounds the length of a chain.
        Someone for whom the founder vouches counts as the founder's own guest.
        """
        line = []
        for key in self._line(author):
            line.append(key)
            if (self.founder, key) in self._backing:
                break
        return [(key, MAX_ADMISSIONS >> steps) for steps, key in enumerate(reversed(line))]

    def _rests_on_what_is_known(self, fact: Statement, subject: Key) -> bool:
        author, is_admission = fact.author, fact.kind is StatementKind.ADMISSION
        if not self.admitted:  # the first fact is the founder's admission of themselves
            return is_admission and author == subject and room_id(author) == self.room
        if not (entry := self.admitted.get(author)):
            return False
        if fact.kind is StatementKind.REMOVAL:
            may = author in (subject, self.founder) or (author, subject) in self._backing
            return may and subject in self.admitted
        return not entry.door_guest and (is_admission or subject in self.admitted)

    def _read_admission(self, fact: Statement) -> Admission:
        member, door_guest, signature = fields(fact.value, 3)
        entry = Admission(Member.read(member), fact.author, flag(door_guest))
        check_pledge(signature, self.room, fact.author, entry.member)
        return entry
