"""The facts of a room: who was let in, who has hosted, who was removed, and what was played.

Facts are only ever added, so two halves of a room agree again once each has the other's.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from netcore.cards.hashing import DIGEST_SIZE, digest
from netcore.cards.signing import Signer, check_signature
from netcore.codec import Value, at_most, blob, fields, flag
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.room.limits import MAX_ADMISSIONS, MAX_GAMES, MAX_GAMES_A_HOST
from netcore.room.statements import Key, Kind, Statement, read_key
from netcore.table.charter import Member

ROOM_ID_SIZE = 16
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


def consent_to(signer: Signer, room: bytes, host: Key, game_id: bytes) -> bytes:
    """A player's word that a game is this room's. Without it, any old log could be brought in."""
    return signer.sign("room game", room, host, game_id)


def check_consent(player: Key, signature: Value, room: bytes, host: Key, game_id: bytes) -> None:
    check_signature(player, signature, "room game", room, host, game_id)


def fact_id(fact: Statement) -> bytes:
    """Two facts that say the same of the same subject are one."""
    match fact.kind, fact.value:
        case Kind.ADMISSION, [[_, _, subject, _, _], _, _]:
            pass
        case Kind.HOSTING, []:
            subject = fact.author
        case Kind.REMOVAL, subject:
            pass
        case Kind.GAME, [game_id, _]:
            subject = [fact.author, game_id]
        case _:
            raise Malformed("a fact is of no known kind")
    return digest("room fact", fact.kind.value, subject)[:FACT_ID_SIZE]


class Ledger:
    def __init__(self, room: bytes) -> None:
        self.room = room
        self.people: dict[bytes, Statement] = {}  # by id, each after those that it rests on
        self.announcements: dict[bytes, Statement] = {}
        self.admitted: dict[Key, Admission] = {}
        self.hosts: set[Key] = set()  # all who ever were
        self.removed: dict[Key, Key] = {}  # and by whom
        self.games: dict[bytes, set[Key]] = {}  # and the players who consented
        self._announced: Counter[Key] = Counter()

    def __contains__(self, key: Key) -> bool:
        return key in self.admitted and key not in self.removed

    @property
    def members(self) -> Mapping[Key, Admission]:
        return {key: entry for key, entry in self.admitted.items() if key not in self.removed}

    def facts(self) -> Iterator[tuple[bytes, Statement]]:
        yield from self.people.items()
        yield from self.announcements.items()

    def add(self, fact: Statement, *, trusted: bool = False) -> bool:
        """False if it is known already, rests on one that is not, or is past a limit.

        Raises Malformed. What we stored ourselves is `trusted`.
        """
        name = fact_id(fact)
        kept = self.announcements if fact.kind is Kind.GAME else self.people
        if name in kept or not self._rests_on_what_is_known(fact):
            return False
        entry = self._read_admission(fact) if fact.kind is Kind.ADMISSION else None
        if not trusted:
            fact.check(self.room)
        if entry:
            self.admitted[entry.member.seat_key] = entry
        elif fact.kind is Kind.HOSTING:
            self.hosts.add(fact.author)
        elif fact.kind is Kind.REMOVAL:
            self.removed[read_key(fact.value)] = fact.author
        elif not self._add_game(fact, trusted):
            return False
        kept[name] = fact
        return True

    def credentials(self, key: Key) -> list[Statement]:
        """The facts that lead from the founder to this member."""
        line = {key}
        while (key := self.admitted[key].by) not in line:
            line.add(key)

        def subject(fact: Statement) -> Value:
            is_admission = fact.kind is Kind.ADMISSION
            return fields(fields(fact.value, 3)[0], 5)[2] if is_admission else fact.author

        facts = (fact for fact in self.people.values() if fact.kind is not Kind.REMOVAL)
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
            case Kind.REMOVAL:  # anyone may remove themselves
                target = read_key(fact.value)
                return target in self.admitted and (author in self.hosts or author == target)
        has_space = len(self.announcements) < MAX_GAMES
        return author in self.hosts and has_space and self._announced[author] < MAX_GAMES_A_HOST

    def _read_admission(self, fact: Statement) -> Admission:
        member, lodger, signature = fields(fact.value, 3)
        entry = Admission(Member.read(member), fact.author, flag(lodger))
        check_pledge(signature, self.room, fact.author, entry.member)
        if not self.admitted and entry.member.seat_key != fact.author:
            raise Malformed("a room does not begin with its founder")
        return entry

    def _add_game(self, fact: Statement, trusted: bool) -> bool:
        named, listed = fields(fact.value, 2)
        game_id = blob(named, DIGEST_SIZE)
        pairs = at_most(MAX_SEATS, lambda pair: fields(pair, 2), listed)
        consents = {read_key(player): signature for player, signature in pairs}
        if not consents or consents.keys() - self.admitted.keys():
            return False
        for player, signature in () if trusted else consents.items():
            check_consent(player, signature, self.room, fact.author, game_id)
        self.games.setdefault(game_id, set()).update(consents)
        self._announced[fact.author] += 1
        return True
