"""One member's part in a series: entering it, choosing their next game, and what they sign."""

from collections.abc import Callable, Mapping, Set

from netcore.codec import Value, at_most, blob, one_of
from netcore.room.delays import LEAST_WAIT, Delays, is_ready
from netcore.room.gossip import RoomGossip
from netcore.room.limits import MAX_SERIES_KEPT
from netcore.room.progress import DueGame, SeriesProgress
from netcore.room.series import Change, Entrant, Forfeit, Series, SeriesStatement
from netcore.room.statements import Key, StatementKind
from netcore.room.status import Activity, MemberStatus, SeriesPart

# A program stays in a stalled series for so many seconds, or for five grace times if that is
# longer.
PROGRAMS_PATIENCE = 600.0
ENDING = b""  # in place of a late friend's key, as the subject of a question


class Participation:
    """The series that this member follows, and their answers to what it asks of them.

    A change to a series has a subject: the key of a late friend who asks to join, or ENDING.
    """

    def __init__(self, gossip: RoomGossip, is_program: bool, save: Callable[[], bool]) -> None:
        """`save` saves the room, and says whether it could."""
        self.followed, self.part = b"", SeriesPart.NONE  # as our status shows them
        self.put_aside: set[bytes] = set()
        self.paused = False  # our player has said that they are not ready
        self.shown: SeriesProgress | None = None  # ours, or else one that others here are playing
        self.delays = Delays(gossip)  # of the series that is shown
        self.next_game: DueGame | None = None  # the game that we would sign for now
        self._gossip, self._book, self._me = gossip, gossip.series, gossip.me
        self._is_program, self._save = is_program, save
        self._here: Mapping[Key, MemberStatus] = {}  # the statuses of those present
        self._answers: dict[Key, bool] = {}  # our answers to changes, by subject
        self._agreed_forfeits: list[Forfeit] = []  # until they have been signed and saved
        self._moved: tuple[object, float] = (None, 0.0)  # where the series got to, and when

    @property
    def playing(self) -> SeriesProgress | None:
        return self._book.progress(self.followed) if self.part is SeriesPart.PLAYING else None

    @property
    def aside(self) -> Series | None:
        """The latest series that we have put aside and could take up again."""
        progresses = filter(None, map(self._book.progress, reversed(self._book.own)))
        return next((each.series for each in progresses if self.could_enter(each)), None)

    @property
    def is_ready(self) -> bool:
        """Whether we would sit down at our next game.

        Entering a series makes us ready for all of it, but a person's next game waits while a
        change is open.
        """
        if not self.playing or self.paused or self.question is not None:
            return False
        others = (status for key, status in self._here.items() if key != self._me)
        declined = any(is_ready(status, self.followed) for status in others)
        return self._is_program or self.proposed is None or declined

    def could_enter(self, progress: SeriesProgress) -> bool:
        """Return whether a series lists us, has games left, and lies about nothing.

        That covers both its entrants and any results that it claims to carry over.
        """
        series = progress.series
        if progress.is_over or series.place_of(self._me) in (None, *progress.withdrawn):
            return False
        people = (series.entrants[at] for at in series.people if at not in progress.withdrawn)
        return all(map(self._is_acceptable, people)) and self._book.is_sound(series.id)

    def is_settled(self, progress: SeriesProgress) -> bool:
        """Return whether a series is over, with no log on its way that could override a forfeit."""
        if not (progress.is_over and progress.rests_on_forfeits):
            return progress.is_over
        games = [each.game for each in self._here.values() if each.activity is Activity.PLAYING]
        for game in self._gossip.starts.keys() & games:
            charter = self._gossip.starts[game].charter
            ours = charter.series_game and charter.series_game.series == progress.series.id
            if ours and 2 * games.count(game) > len(charter.people(charter.seats)):
                return False
        return not any(self._gossip.log_index.offers.awaited())

    # What the player decides

    def enter(self, series: Series) -> bool:
        self._book.learn(series)
        if not ((progress := self._book.progress(series.id)) and self.could_enter(progress)):
            return False
        self._book.keep(series)
        self.put_aside = self.put_aside.intersection(self._book.own) - {series.id}
        self.followed, self.part = series.id, SeriesPart.PLAYING
        self.paused, self._answers = False, {}
        return True

    def set_ready(self, ready: bool) -> None:
        """Pause or go on.

        Being ready also declines an open change, or enters or asks to join a series.
        """
        if self.playing:
            self.paused = not ready
            self._answers.update(dict.fromkeys(self.subjects if ready else (), False))
        elif not (ready and self.shown):
            self.part = SeriesPart.NONE
        elif not self.enter(self.shown.series):
            self.followed, self.part = self.shown.series.id, SeriesPart.ASKING

    def sat_down(self) -> None:
        self._answers.pop(ENDING, None)

    def set_aside(self) -> None:
        if self.playing:
            self.put_aside.add(self.followed)
        self.part = SeriesPart.NONE

    def withdraw(self) -> None:
        if playing := self.playing:
            place = playing.series.place_of(self._me) or 0
            self._sign(playing.series, StatementKind.WITHDRAWAL, place)
        self.set_aside()

    @property
    def leaving_withdraws(self) -> bool:
        """Whether leaving now takes us out of the series.

        It does not if those for whom we are waiting would then win by having stalled.
        """
        if not (playing := self.playing):
            return False
        own, delays = playing.series.place_of(self._me), self.delays
        we_are_awaited = any(delay.entrants == (own,) for delay in delays.open)
        will_move = delays.has_majority and not delays.starting
        return delays.idle_for < LEAST_WAIT or we_are_awaited or will_move

    def withdraw_guests(self, staying: Set[Key] = frozenset()) -> None:
        """Withdraw our door guests from every series, since their seats end with their door."""
        for progress in filter(None, map(self._book.progress, self._book.own)):
            series = progress.series
            for at in () if progress.is_over else set(series.people) - progress.withdrawn:
                entrant = series.entrants[at]
                if entrant.machine == self._me != entrant.key and entrant.key not in staying:
                    self._sign(series, StatementKind.WITHDRAWAL, at)

    @property
    def forfeits(self) -> list[Forfeit]:
        """The forfeits that we could sign just now, and have not."""
        if not (playing := self.playing) or self.shown is not playing:
            return []
        own = (playing.series.place_of(self._me),)
        return [f for f in self.delays.forfeits if f.losers != own and not self._has_signed(f)]

    def agree_to_forfeits(self) -> None:
        self._agreed_forfeits = self.forfeits

    def agree(self, subject: Key) -> None:
        """Agree to let this late friend in or, if the subject is ENDING, to end the series."""
        self._answers = {**dict.fromkeys(self._answers, False), subject: True}

    @property
    def subjects(self) -> list[Key]:
        """The subjects of the changes that are being asked for."""
        if not (playing := self.playing):
            return []
        asking = (self.followed, SeriesPart.ASKING)
        late = (key for key, status in self._here.items() if (status.series, status.part) == asking)
        friends = (k for k in late if playing.has_a_seat_for(k) and not self._gossip.is_blocked(k))
        ending = self._answers.get(ENDING) or self._signers(Change(playing.hash, None))
        return [*[ENDING] * bool(ending), *friends]

    @property
    def question(self) -> Key | None:
        """The subject of a change that our player has yet to answer."""
        unanswered = (subject for subject in self.subjects if subject not in self._answers)
        return None if self._is_program or self.proposed is not None else next(unanswered, None)

    @property
    def proposed(self) -> Key | None:
        """The subject of the change that we agree to."""
        return next((subject for subject in self.subjects if self._answers.get(subject)), None)

    def yet_to_agree(self, progress: SeriesProgress, subject: Key) -> list[int]:
        return self._book.records[progress.series.id].yet_to_agree(self._change(progress, subject))

    # What follows by itself

    def work(self, present: list[Key], now: float) -> None:
        gossip = self._gossip
        self._here = gossip.statuses_of(present)
        self._follow()
        before, self.shown = self.shown, self._to_show()
        if not (self.shown and before and before.series == self.shown.series):
            self.delays = Delays(gossip)
        if self.shown:
            self.delays.update(self.shown, self._here, now)
        if playing := self.playing:
            self._take_part(playing, now)
        own = playing.series.place_of(self._me) if playing and self.is_ready else None
        self.next_game = next((due for due in self.delays.starting if own in due.fixture), None)

    def _follow(self) -> None:
        for key, status in self._here.items():
            entry, name = self._gossip.ledger.admitted[key], status.series
            is_our_guest = entry.door_guest and entry.by == self._me
            is_new_series = status.part is SeriesPart.PLAYING and name not in self._book.own
            if is_our_guest and is_new_series and self._book.is_sound(name):
                self._book.keep(self._book.records[name].series)  # in order to withdraw them
        if self.part is SeriesPart.NONE or not (progress := self._book.progress(self.followed)):
            self.part = SeriesPart.NONE
        elif successor := progress.carried_over():
            if not self.enter(successor):
                self.followed = successor.id
                self.part = SeriesPart.ASKING if self.part is SeriesPart.ASKING else SeriesPart.NONE
        elif self.is_settled(progress) or (self.playing and self._has_withdrawn(progress)):
            self.part = SeriesPart.NONE

    def _has_withdrawn(self, progress: SeriesProgress) -> bool:
        return progress.series.place_of(self._me) in progress.withdrawn

    def _to_show(self) -> SeriesProgress | None:
        if self.part is not SeriesPart.NONE:
            return self._book.progress(self.followed)
        statuses = (each for key, each in self._here.items() if not self._gossip.is_blocked(key))
        names = (status.series for status in statuses if status.part is SeriesPart.PLAYING)
        sound = (name for name in names if name not in self.put_aside and self._book.is_sound(name))
        others = map(self._book.progress, sound)
        return next((each for each in others if each and not each.is_over), None)

    def _take_part(self, progress: SeriesProgress, now: float) -> None:
        series, delays = progress.series, self.delays
        if self._is_program:
            self._act_as_a_program(progress, now)
        if (subject := self.proposed) is not None and not delays.in_play:
            changes = self._book.records[series.id].changes(progress.hash)
            # One friend for any one standings, so that a series never becomes two.
            signed = [c for c in changes if self._has_signed(c) and bool(c.friend) == bool(subject)]
            if not signed:
                self._sign(series, StatementKind.CHANGE, self._change(progress, subject).wire())
        self._agreed_forfeits = [each for each in self.forfeits if each in self._agreed_forfeits]
        if self._agreed_forfeits:
            self._sign_forfeits(series)

    def _sign_forfeits(self, series: Series) -> None:
        """Sign the agreed forfeits. They must be saved before they are sent, or are undone."""
        record = self._book.records[series.id]
        before = len(record.statements)
        for forfeit in self._agreed_forfeits:
            self._sign(series, StatementKind.FORFEIT, forfeit.wire())
        if not self._save():
            self._book.go_back(series.id, before)

    def _act_as_a_program(self, progress: SeriesProgress, now: float) -> None:
        """Agree to forfeits, and to any late friend whom another entrant would let in.

        Put the series aside if it stalls for too long.
        """
        self.agree_to_forfeits()
        for subject in filter(None, self.subjects):
            if self._signers(self._change(progress, subject)):
                self.agree(subject)
        if self.delays.in_play or self._moved[0] != (progress.series.id, progress.hash):
            self._moved = ((progress.series.id, progress.hash), now)
        if now >= self._moved[1] + max(PROGRAMS_PATIENCE, 5 * progress.series.plan.terms.grace):
            self.set_aside()

    def _is_acceptable(self, entrant: Entrant) -> bool:
        known = entrant.key in self._gossip.ledger.admitted
        true = known and entrant == self._gossip.entrant(entrant.key, entrant.name)
        return true and not self._gossip.is_blocked(entrant.key)

    def _change(self, progress: SeriesProgress, subject: Key) -> Change:
        name = self._gossip.statuses[subject].name if subject else ""
        return Change(progress.hash, self._gossip.entrant(subject, name) if subject else None)

    def _signers(self, said: SeriesStatement) -> Set[Key]:
        return self._book.records[self.followed].signers(said)

    def _has_signed(self, said: SeriesStatement) -> bool:
        return self._me in self._signers(said)

    def _sign(self, series: Series, kind: StatementKind, said: Value) -> None:
        self._book.records[series.id].add(self._gossip.sign(kind, [series.id, said]), trusted=True)

    # In a saved room

    def record(self) -> Value:
        aside = sorted(self.put_aside.intersection(self._book.own))
        return ["part", self.followed, self.part.value, aside]

    def recall(self, followed: Value, part: Value, aside: Value) -> None:
        """Restore our part from a saved room, after the series themselves. Raises Malformed."""
        self.followed, self.part = blob(followed), one_of(SeriesPart, part)
        self.put_aside = set(at_most(MAX_SERIES_KEPT, blob, aside))
        if self.followed not in self._book.own:
            self.followed, self.part = b"", SeriesPart.NONE
