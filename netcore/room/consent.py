"""One member's `ready`, and the only place where a room makes them sign a charter."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Protocol

from netcore import catalog
from netcore.cards.signing import Signer, derive
from netcore.record.journal import Seating
from netcore.room.agenda import Agenda, Proposal
from netcore.room.card import Ready, Signatures
from netcore.room.ledger import Ledger
from netcore.room.limits import MAX_SERIES_GAMES
from netcore.room.statements import Key
from netcore.table.charter import PROTOCOL, Place, SeatKeys, SignedCharter

COUNTDOWN = 5.0
MAX_FAILED_STARTS = 5  # in a row, that a program signs for
START_PATIENCE = 25.0  # seconds after signing, if the host says neither "go" nor "stop"


class Habit(Enum):
    """How a member comes to be ready."""

    PERSON = auto()  # by saying so
    SCRIPT = auto()  # by joining, for one charter
    BOT = auto()  # by joining, and again after a failed start


class Seats(Protocol):
    def signing(self, seating: Seating, proposal: Proposal) -> None:
        """Save the seat. If this raises, nothing is signed."""

    def started(self, signed: SignedCharter) -> None: ...

    def failed(self, *, for_good: bool) -> None:
        """Unless it is for good, the game may have started out of our hearing."""


@dataclass(frozen=True, slots=True)
class Signed:
    proposal: Proposal
    host: Key
    signatures: Signatures
    at: float


class Consent:
    def __init__(
        self,
        keys: SeatKeys,
        identity: Signer,
        ledger: Ledger,
        habit: Habit,
        rng: Random,
        seats: Seats,
        note: Callable[[str], None],
    ) -> None:
        self.standing = habit is not Habit.PERSON  # for whatever is planned, until we sign
        self.counting: tuple[Proposal, float] | None = None  # and when we will sign it
        self.signed: Signed | None = None
        self.failures = 0
        self.online_key: Callable[[SeatKeys], bytes | None] = lambda keys: None
        self._me, self._identity = keys.signer.public, identity
        self._ledger, self._habit, self._rng = ledger, habit, rng
        self._seats, self._note = seats, note
        self._given: tuple[Key, Agenda] | None = None  # as things stood when it was
        self._charters = 0  # signed since then
        self._keys: SeatKeys | None = None
        self._offer: tuple[object, Ready] | None = None

    @property
    def is_given(self) -> bool:
        return self._given is not None

    def give(self, host: Key, agenda: Agenda) -> None:
        self._given, self._charters = (host, agenda), 0

    def withdraw(self) -> None:
        self._given, self._keys, self.counting, self.standing = None, None, None, False

    def sat_down(self) -> None:
        """By a start or by a resume. Only a series, or a program's wish for one, outlasts that."""
        self.counting = None
        if self._given and not (self._given[1].running or self.standing):
            self.withdraw()

    def follow(self, host: Key, agenda: Agenda) -> None:
        """Consent lapses when what it named changes."""
        room = self._ledger.room
        if self.standing:
            self._given = (host, agenda)
        elif self._given:
            old_host, old = self._given
            if old.consent(room, old_host) == agenda.consent(room, host):
                return
            series = agenda.running
            same = (old_host, old.plan.particulars) == (host, agenda.plan.particulars)
            begun = series and not old.running and series.format == old.plan.format
            entered = same and series and begun and series.place_of(self._me) is not None
            if entered or (host == old_host == self._me and not (old.running or series)):
                self._given = (host, agenda)
                return
            self.withdraw()
            if not (old.running or series or host == self._me):
                what = "game" if old_host == host else "host"
                self._note(f"The {what} has changed, so you are no longer ready.")

    def offer(self, name: str) -> Ready | None:
        """For the card of a member who is free to sit down."""
        if not self._given or self.signed:
            return None
        host, agenda = self._given
        keys = self._keys = self._keys or SeatKeys.draw(self._rng)
        consent, bots = agenda.consent(self._ledger.room, host), agenda.plan.bots
        what = (consent, keys, name, bots, online_key := self.online_key(keys))
        if not self._offer or self._offer[0] != what:
            seat = keys.member(name, self._identity)
            spares = (_bot_keys(keys, b.name).member(b.name, self._identity) for b in bots)
            self._offer = (what, Ready(consent, seat, online_key, tuple(spares)))
        return self._offer[1]

    def consider(self, host: Key, agenda: Agenda, name: str, now: float) -> None:
        """Count down to a table that seats us as we asked, and then sign it."""
        if self._given:  # the same consent, with the plan's latest bots
            self._given = (host, agenda)
        ready = self.offer(name)
        ours = (p for p in agenda.proposals if ready and self._is_safe(p, agenda, ready))
        if not (ready and (proposal := next(ours, None))):
            self.counting = None
            return
        if not self.counting or self.counting[0].game_id != proposal.game_id:
            told = self._habit is Habit.PERSON and host != self._me and not agenda.plan.players
            self.counting = (proposal, now + COUNTDOWN * (proposal.countdown or told))
        if now >= self.counting[1]:
            self._sign(host, agenda, proposal, ready, now)

    def await_start(
        self, start: SignedCharter | None, agenda: Agenda | None, now: float
    ) -> SignedCharter | None:
        """`agenda` is that of the host for whom we signed. Gives the start, once it has come."""
        assert self.signed
        called_off = bool(agenda and self.signed.proposal.game_id in agenda.called_off)
        if start:
            self.signed, self.failures = None, 0
            self._seats.started(start)
        elif called_off or now >= self.signed.at + START_PATIENCE:
            own = self.signed.host == self._me  # or any guest could make a host give up
            self.signed, self.failures = None, self.failures + (not own)
            self._seats.failed(for_good=called_off)
            self.withdraw()
            self.standing = self._habit is Habit.BOT and self.failures < MAX_FAILED_STARTS
            if own and agenda:
                self.give(self._me, agenda)
            self._note("The game could not start, because someone dropped out.")
        return start

    def _sign(
        self, host: Key, agenda: Agenda, proposal: Proposal, ready: Ready, now: float
    ) -> None:
        charter, keys = proposal.charter, self._keys
        assert keys is not None
        self._keys, self.counting, self.standing = None, None, False  # first: they are spent
        self._charters += 1
        if not agenda.running or self._charters >= MAX_SERIES_GAMES:
            self._given = None
        planned = {bot.name: bot.level for bot in agenda.plan.bots}
        own, levels = {}, {}
        for seat, place in enumerate(charter.places):
            if place.member == ready.seat:
                own[seat] = keys
            elif place.member in ready.bots:
                own[seat] = _bot_keys(keys, place.member.name)
                levels[seat] = planned[place.member.name]
        self._seats.signing(Seating(SignedCharter(charter, ()), own, levels), proposal)
        signatures = tuple((seat, charter.sign(each)) for seat, each in own.items())
        self.signed = Signed(proposal, host, signatures, now)

    def _is_safe(self, proposal: Proposal, agenda: Agenda, ready: Ready) -> bool:
        return (
            self._seats_us_as_asked(proposal, ready)
            and self._is_as_planned(proposal, agenda)
            and self._seats_only_members(proposal, agenda)
        )

    def _is_as_planned(self, proposal: Proposal, agenda: Agenda) -> bool:
        """The game that we agreed to, and for this room's score and its series."""
        charter, plan, series = proposal.charter, agenda.plan, agenda.running
        rules = catalog.find(charter.terms.game, charter.rules_version)
        if not rules or rules is not plan.rules or rules.refuses(len(charter.places)):
            return False
        series_game = series.game_of(proposal.game_id) if series else None
        if rules.refuses_options(charter.terms.options) or (plan.format and not series_game):
            return False
        named = (charter.protocol, charter.terms, charter.room, charter.series_game)
        return named == (PROTOCOL, plan.terms, self._ledger.room, series_game)

    def _seats_only_members(self, proposal: Proposal, agenda: Agenda) -> bool:
        """And the plan's bots. As people, a host's bots would give it the votes to expel anyone."""
        members, places = self._ledger.members, proposal.charter.places
        bots = [place.member.name for place in places if place.bot]
        people = [(k, p) for k, p in zip(proposal.sitters, places, strict=True) if not p.bot]
        planned = {bot.name for bot in agenda.plan.bots}
        if len(planned.intersection(bots)) + len({key for key, _ in people}) < len(places):
            return False
        return all(
            key and key in members and members[key].member.identity == place.member.identity
            for key, place in people
        )

    def _seats_us_as_asked(self, proposal: Proposal, ready: Ready) -> bool:
        """A bot listed as ours would make us answer for whatever its real owner signs."""
        places = proposal.charter.places
        seat = next((at for at, place in enumerate(places) if place.member == ready.seat), None)
        if seat is None or proposal.sitters[seat] != self._me:
            return False
        for at, place in enumerate(places):
            if place.member in ready.bots:
                safe = place == Place(place.member, True, seat)
            elif at == seat or place.keeper == seat:
                safe = not place.bot and (place.keeper == at or self._is_lodging(proposal, at))
            else:
                safe = True
            if not safe:
                return False
        return True

    def _is_lodging(self, proposal: Proposal, seat: int) -> bool:
        """Whether this seat is an SSH guest's, and its keeper's is the machine that they use."""
        place = proposal.charter.places[seat]
        entry = self._ledger.admitted.get(proposal.sitters[seat] or b"")
        if not entry or entry.member.identity != place.member.identity:
            return False
        return entry.lodger and entry.by == proposal.sitters[place.keeper]


def _bot_keys(keys: SeatKeys, name: str) -> SeatKeys:
    """They are spent with the seat key that they come from."""
    return SeatKeys(derive(keys.seed, "bot", name))
