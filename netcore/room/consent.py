"""One member's consent to play. This is the only place where a room signs a charter."""

from dataclasses import dataclass
from enum import Enum, auto

from netcore import catalog
from netcore.crypto.signing import Signer, derive
from netcore.formats.journal import Seating
from netcore.room.agenda import Agenda, Proposal
from netcore.room.gossip import RoomGossip
from netcore.room.news import ReadinessEnd, StartFailed
from netcore.room.participation import Participation
from netcore.room.plan import Plan
from netcore.room.ports import RoomPorts
from netcore.room.seating import collect_signatures, series_table
from netcore.room.series import Series
from netcore.room.statements import Key
from netcore.room.status import Ready, Signatures
from netcore.table.charter import PROTOCOL, Place, SeatKeys, SeriesGame, SignedCharter

COUNTDOWN = 5.0
MAX_FAILED_STARTS = 5  # in a row, after which a bot stops being ready by itself
LONGEST_BACK_OFF = 15.0  # seconds before signing, in a series whose starts keep failing
START_PATIENCE = 25.0  # seconds after signing, if the host says neither "go" nor "stop"


class PlayerKind(Enum):
    """Who is playing, which decides how the member becomes ready."""

    PERSON = auto()  # by saying so
    SCRIPT = auto()  # by joining, for one charter
    BOT = auto()  # by joining, and again after a failed start


@dataclass(frozen=True, slots=True)
class PendingStart:
    """A table for which we have signed, and whose start we are waiting for."""

    proposal: Proposal
    host: Key | None  # None in a series
    signatures: Signatures
    at: float
    ready: Ready
    collected: dict[int, bytes]  # in a series: everyone's, by seat


class Consent:
    """Tracks what this member is ready for, checks and signs a table, and awaits its start."""

    def __init__(
        self,
        gossip: RoomGossip,
        series: Participation,
        identity: Signer,
        kind: PlayerKind,
        ports: RoomPorts,
    ) -> None:
        self.ready_for_anything = kind is not PlayerKind.PERSON  # holds until we next sign
        self.counting: tuple[Proposal, float] | None = None  # a table, and when we will sign it
        self.signed: PendingStart | None = None
        self.failures = 0
        self.ended_by: ReadinessEnd | None = None  # until we are ready again
        self.avoids: frozenset[Key] = frozenset()  # those here whom we have blocked
        self._gossip, self._ledger, self._me = gossip, gossip.ledger, gossip.me
        self._series, self._identity = series, identity
        self._kind, self._ports, self._note = kind, ports, ports.chat.note
        self._given: tuple[Key, Agenda] | None = None  # the host and agenda that we agreed to
        self._keys: SeatKeys | None = None
        self._offer: tuple[object, Ready] | None = None

    @property
    def is_given(self) -> bool:
        return self._given is not None

    def give(self, host: Key, agenda: Agenda) -> None:
        self._given, self.ended_by = (host, agenda), None

    def withdraw(self) -> None:
        self._given, self._keys, self.counting, self.ready_for_anything = None, None, None, False

    def sat_down(self) -> None:
        """Note that a game has started or resumed. Only a program stays ready after that."""
        self.counting = self.ended_by = None
        if self._given and not self.ready_for_anything:
            self.withdraw()

    def follow(self, host: Key, agenda: Agenda) -> None:
        """Withdraw our consent if the host or the game that it named has changed."""
        room = self._ledger.room
        if self._given and not self.ready_for_anything and not host == self._given[0] == self._me:
            old_host, old = self._given
            if old.consent(room, old_host) != agenda.consent(room, host):
                self.withdraw()
                if host != self._me:
                    self.ended_by = ReadinessEnd.GAME if old_host == host else ReadinessEnd.HOST
        if agenda.proposals:  # a game goes ahead without us, so that is old news
            self.ended_by = None
        if self._given or self.ready_for_anything:  # keep up with the plan's latest bots
            self._given = (host, agenda)

    def enter_a_new_series(self, host: Key, agenda: Agenda) -> None:
        """Enter the series that the host has just drawn up, if it is what we were ready for."""
        if self._given and (series := agenda.series) and series.id not in self._gossip.series.own:
            old_host, old = self._given
            if (old_host, old.plan.particulars) == (host, series.plan.particulars):
                self._series.enter(series)

    def offer(self, name: str) -> Ready | None:
        """Return what our status should offer for the next game of our series or of the host."""
        playing, due = self._series.playing, self._series.next_game
        if playing and not self.signed and self._series.is_ready:
            series, since = playing.series, int(self._ports.wall_clock())
            return self._ready(series.id, series.plan, name, due.number if due else 0, since)
        if playing or self.signed or not self._given:
            return None
        host, agenda = self._given
        return self._ready(agenda.consent(self._ledger.room, host), agenda.plan, name, 0, 0)

    def _ready(self, consent: bytes, plan: Plan, name: str, number: int, since: int) -> Ready:
        keys = self._keys = self._keys or SeatKeys.draw(self._ports.rng)
        online_key = self._ports.online_key(keys)
        what = (consent, keys, name, plan.bots, online_key, self.avoids, number)
        if not self._offer or self._offer[0] != what:
            seat = keys.member(name, self._identity)
            bots = tuple(_bot_keys(keys, b.name).member(b.name, self._identity) for b in plan.bots)
            self._offer = (what, Ready(consent, seat, online_key, bots, self.avoids, number, since))
        return self._offer[1]

    def consider(self, host: Key, agenda: Agenda, name: str, now: float) -> None:
        """Count down to a table of the host's that seats us as we asked, and then sign it."""
        ready, plan = self.offer(name), agenda.plan
        ours = (p for p in agenda.proposals if ready and self._is_safe(p, plan, ready))
        if ready and not plan.format and (proposal := next(ours, None)):
            told = self._kind is PlayerKind.PERSON and host != self._me and not plan.players
            if self._has_counted_down(proposal, COUNTDOWN * (proposal.countdown or told), now):
                self._sign(host, plan, proposal, ready, now)
        else:
            self.counting = None

    def consider_in(self, series: Series, ready: Ready | None, now: float) -> None:
        """Count down to our next game in a series, and then sign it.

        We make the table ourselves, from the statuses, so ours must show `ready` first.
        """
        if self._given or self.ready_for_anything:  # that was for the host's next game
            self.withdraw()
        due, is_shown = self._series.next_game, self._gossip.statuses[self._me].ready == ready
        table = series_table(series, due, self._gossip) if due and ready and is_shown else None
        if table and ready and self._is_safe(table, series.plan, ready):
            seconds = COUNTDOWN * (self._kind is PlayerKind.PERSON and not series.plan.players)
            back_off = min(self.failures**2, LONGEST_BACK_OFF)
            if self._has_counted_down(table, max(seconds, back_off), now):
                self._sign(None, series.plan, table, ready, now)
        else:
            self.counting = None

    def await_start(self, signed: PendingStart, now: float) -> bool:
        """Return whether the signed game has started. Give up if it is called off or too late."""
        gossip, host, game = self._gossip, signed.host, signed.proposal.game_id
        if host:
            called_off = host in gossip.agendas and game in gossip.agendas[host].called_off
        else:
            collect_signatures(signed.proposal, signed.collected, gossip)
            called_off = self._has_anyone_backed_out(signed)
        if start := gossip.starts.get(game):
            self.signed, self.failures = None, 0
            self._ports.seats.started(start)
            self._series.sat_down()
        elif called_off or now >= signed.at + START_PATIENCE:
            # A host's own failures do not count, or any guest could make it give up.
            self.signed, self.failures = None, self.failures + (host != self._me)
            self._ports.seats.failed(for_good=called_off and host is not None)
            self.withdraw()
            tries_again = self._kind is PlayerKind.BOT and self.failures < MAX_FAILED_STARTS
            self.ready_for_anything = tries_again and host is not None
            self._note(StartFailed())
        return start is not None

    def _has_anyone_backed_out(self, signed: PendingStart) -> bool:
        """Return whether another player of a series' table has turned to something else."""
        table = signed.proposal
        for key, place in zip(table.members, table.charter.places, strict=False):
            status = self._gossip.statuses[key]
            offered = status.ready and (status.ready.seat, status.ready.number)
            is_elsewhere = key != self._me and status.game != table.game_id
            if is_elsewhere and offered != (place.member, signed.ready.number):
                return True
        return False

    def _has_counted_down(self, proposal: Proposal, seconds: float, now: float) -> bool:
        if not self.counting or self.counting[0].game_id != proposal.game_id:
            self.counting = (proposal, now + seconds)
        return now >= self.counting[1]

    def _sign(
        self, host: Key | None, plan: Plan, proposal: Proposal, ready: Ready, now: float
    ) -> None:
        charter, keys = proposal.charter, self._keys
        assert keys is not None
        self.withdraw()  # first, so that these keys can never sign twice
        planned = {bot.name: bot.level for bot in plan.bots}
        own, levels = {}, {}
        for seat, place in enumerate(charter.places):
            if place.member == ready.seat:
                own[seat] = keys
            elif place.member in ready.bots:
                own[seat] = _bot_keys(keys, place.member.name)
                levels[seat] = planned[place.member.name]
        if self._ports.seats.signing(Seating(SignedCharter(charter, ()), own, levels), proposal):
            signatures = tuple((seat, charter.sign(each)) for seat, each in own.items())
            self.signed = PendingStart(proposal, host, signatures, now, ready, dict(signatures))

    def _is_safe(self, proposal: Proposal, plan: Plan, ready: Ready) -> bool:
        return (
            self._seats_us_as_asked(proposal, ready)
            and self._is_as_planned(proposal, plan, ready)
            and self._seats_only_members(proposal, plan)
        )

    def _is_as_planned(self, proposal: Proposal, plan: Plan, ready: Ready) -> bool:
        """Return whether this is the game that we agreed to, for this room and its series."""
        charter = proposal.charter
        rules = catalog.find(charter.terms.game, charter.rules_version)
        if not rules or rules is not plan.rules or rules.refuses(len(charter.places)):
            return False
        if rules.refuses_options(charter.terms.options):
            return False
        series_game = SeriesGame(ready.consent, ready.number) if ready.number else None
        named = (charter.protocol, charter.terms, charter.room, charter.series_game)
        return named == (PROTOCOL, plan.terms, self._ledger.room, series_game)

    def _seats_only_members(self, proposal: Proposal, plan: Plan) -> bool:
        """Return whether every seat holds a member or one of the plan's bots.

        If a host could list its bots as people, it would have the votes to expel anyone.
        """
        members, places = self._ledger.members, proposal.charter.places
        bots = [place.member.name for place in places if place.bot]
        people = [(k, p) for k, p in zip(proposal.seat_members, places, strict=True) if not p.bot]
        planned = {bot.name for bot in plan.bots}
        if len(planned.intersection(bots)) + len({key for key, _ in people}) < len(places):
            return False
        identities = {key: members[key].member.identity for key in members.keys() - self.avoids}
        return all(key and identities.get(key) == place.member.identity for key, place in people)

    def _seats_us_as_asked(self, proposal: Proposal, ready: Ready) -> bool:
        """Return whether we have the seat that we offered, and keep only our bots and door guests.

        A stranger's bot that was listed as ours would make us answer for whatever it signs.
        """
        places = proposal.charter.places
        seat = next((at for at, place in enumerate(places) if place.member == ready.seat), None)
        if seat is None or proposal.seat_members[seat] != self._me:
            return False
        for at, place in enumerate(places):
            if place.member in ready.bots:
                safe = place == Place(place.member, True, seat)
            elif at == seat or place.keeper == seat:
                safe = not place.bot and (place.keeper == at or self._is_door_guest(proposal, at))
            else:
                safe = True
            if not safe:
                return False
        return True

    def _is_door_guest(self, proposal: Proposal, seat: int) -> bool:
        """Return whether this seat is a door guest's, and is kept by the machine that they use."""
        place = proposal.charter.places[seat]
        entry = self._ledger.admitted.get(proposal.seat_members[seat] or b"")
        if not entry or entry.member.identity != place.member.identity:
            return False
        return entry.door_guest and entry.by == proposal.seat_members[place.keeper]


def _bot_keys(keys: SeatKeys, name: str) -> SeatKeys:
    """Derive a bot's keys from ours, so that they are used up together."""
    return SeatKeys(derive(keys.seed, "bot", name))
