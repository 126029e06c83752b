"""What has been signed in one series: forfeits, withdrawals and changes. Nothing is taken back."""

from collections import Counter, defaultdict
from collections.abc import Set

from netcore.codec import blob, fields, number
from netcore.errors import Malformed
from netcore.room.limits import MAX_SERIES_STATEMENTS
from netcore.room.series import Change, Forfeit, Series
from netcore.room.statements import Key, Statement, StatementKind

SeriesStatement = Forfeit | Change | int  # the last is the place of an entrant who withdraws


class SeriesRecord:
    """The statements of one series, and who has signed each."""

    def __init__(self, series: Series, room: bytes) -> None:
        self.series, self._room = series, room
        self.statements: list[Statement] = []
        self._signers: defaultdict[SeriesStatement, set[Key]] = defaultdict(set)
        self._counts: Counter[Key] = Counter()

    def add(self, statement: Statement, *, trusted: bool = False) -> bool:
        """Add a statement.

        Return False if it is known or past its author's limit. Raises Malformed.
        """
        author, said = statement.author, self._read(statement)
        if author in self.signers(said) or author in self._flooders:
            return False
        if not trusted:
            statement.check(self._room)
        self.statements.append(statement)
        self._signers[said].add(author)
        self._counts[author] += 1
        return True

    def signers(self, said: SeriesStatement) -> Set[Key]:
        return self._signers.get(said, frozenset())

    @property
    def withdrawn(self) -> frozenset[int]:
        series, flooders = self.series, self._flooders
        entrants = ((at, series.entrants[at]) for at in series.people)
        gone = (at for at, e in entrants if self.signers(at) or flooders & {e.key, e.machine})
        return frozenset((*gone, *series.withdrawn))

    @property
    def forfeits(self) -> list[Forfeit]:
        """The forfeits that more than half of the machines have signed."""
        series, flooders = self.series, self._flooders
        return [
            said
            for said, signers in self._signers.items()
            if isinstance(said, Forfeit)
            and 2 * len(set(map(series.machine_of, signers | flooders))) > len(series.machines)
        ]

    def changes(self, standings: bytes) -> list[Change]:
        """Return the changes that anyone has signed for these standings."""
        return [s for s in self._signers if isinstance(s, Change) and s.standings == standings]

    def yet_to_agree(self, change: Change) -> list[int]:
        series, withdrawn, signers = self.series, self.withdrawn, self.signers(change)
        remaining = (at for at in series.people if at not in withdrawn)
        return [at for at in remaining if series.entrants[at].key not in signers]

    @property
    def _flooders(self) -> set[Key]:
        """Those who have reached the limit on statements.

        Members may hold different statements of theirs. So that all still agree, they count as
        having withdrawn, and as having signed every forfeit.
        """
        return {key for key, count in self._counts.items() if count >= MAX_SERIES_STATEMENTS}

    def _read(self, statement: Statement) -> SeriesStatement:
        series, author, (name, value) = self.series, statement.author, fields(statement.value, 2)
        if blob(name) != series.id or not series.machine_of(author):
            raise Malformed("a statement is not of this series")
        if statement.kind is StatementKind.FORFEIT:
            return Forfeit.read(value, len(series.entrants))
        if statement.kind is StatementKind.CHANGE:
            return Change.read(value)
        entrant = series.entrants[place := number(value, len(series.entrants))]
        speaks_for_them = author in (entrant.key, entrant.machine)
        if statement.kind is not StatementKind.WITHDRAWAL or not speaks_for_them:
            raise Malformed("a statement is out of place")
        return place
