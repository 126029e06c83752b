"""A host's tally of a series: how each game ended, and who forfeits."""

from collections.abc import Callable, Mapping, Sequence

from netcore.games.wording import listed
from netcore.room.card import Doing
from netcore.room.circle import Circle
from netcore.room.result import State
from netcore.room.series import Bout, End, Fixture, Series
from netcore.room.statements import Key

LOG_ON_ITS_WAY = 3.0  # seconds after a table has emptied, before anyone forfeits it
NO_RESULT_AFTER = 15.0  # and before it is played again
GONE_AFTER = 20.0  # of absence, or the grace time if that is longer
APART_AFTER = 30.0  # for which players cannot reach each other, before their game is void


class Umpire:
    def __init__(self, circle: Circle, note: Callable[[str], None]) -> None:
        self._circle, self._note = circle, note
        self._since: dict[bytes, float] = {}  # when each table was first found empty
        self._apart: dict[tuple[bytes, Fixture], float] = {}  # by series too

    def judge(
        self,
        series: Series,
        starting: set[bytes],
        absent: Mapping[Key, float],
        grace: float,
        now: float,
    ) -> Series:
        """`absent` says for how long each member has been."""
        cards = [self._circle.cards[key] for key in self._circle.present()]
        live = starting | {c.game for c in cards if c.doing in (Doing.SIGNING, Doing.PLAYING)}
        seated = {entrant for b in series.open if b.game in live for entrant in b.fixture}
        for at, entrant in enumerate(series.entrants):
            if (key := entrant.key) and not entrant.gone and at not in seated:
                away = absent.get(key, 0) >= max(grace, GONE_AFTER)
                series = series.losing(at) if away or key not in self._circle.ledger else series
        for bout in series.open:
            series = self._conclude(series, bout, bout.game in live, now)
        while bout_ := next(filter(None, (_walkover(series, f) for f in series.due())), None):
            series = series.adding(bout_)
        return series

    def apart(self, series: Series, fixtures: Sequence[Fixture], now: float) -> Series:
        """All those whose players are ready just now, but cannot reach each other."""
        self._apart = {(series.id, f): self._apart.get((series.id, f), now) for f in fixtures}
        for fixture in fixtures:
            if now >= self._apart[series.id, fixture] + APART_AFTER and fixture in series.due():
                del self._apart[series.id, fixture]
                entrants = (series.entrants[each] for each in fixture)
                names = listed(entrant.name for entrant in entrants if entrant.key)
                self._note(f"{names} cannot reach each other, so their game is left out.")
                series = series.adding(Bout(fixture, end=End.VOID))
        return series

    def _conclude(self, series: Series, bout: Bout, live: bool, now: float) -> Series:
        shelf, game = self._circle.shelf, bout.game
        result = shelf.results.get(game)
        settled = result is not None and result.state in (State.DECIDED, State.DISPUTED)
        if not settled and (live or game in shelf.offers.awaited()):
            self._since.pop(game, None)
            return series
        seated = series.seated(bout.fixture)
        if result and result.winner is not None and len(result.entries) == len(seated):
            return series.ending(bout, End.WON, seated[result.winner])
        if settled:
            return series.ending(bout, End.REPLAY)
        waited = now - self._since.setdefault(game, now)
        left = [each for each in seated if not series.entrants[each].gone]
        if waited >= LOG_ON_ITS_WAY and len(left) == 1:
            return series.ending(bout, End.FORFEIT, left[0])
        return series.ending(bout, End.REPLAY) if waited >= NO_RESULT_AFTER else series


def _walkover(series: Series, fixture: Fixture) -> Bout | None:
    here = [each for each in fixture if not series.entrants[each].gone]
    if len(here) == 1:
        return Bout(fixture, end=End.FORFEIT, winner=here[0])
    has_a_person = any(series.entrants[each].key for each in here)
    return None if has_a_person else Bout(fixture, end=End.VOID)
