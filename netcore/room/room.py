"""One member's part in a room, with no I/O of its own: it is handed clocks, links and randomness.

Call its methods. After each, and at its `deadline`, call `work`.
"""

from dataclasses import replace
from itertools import filterfalse, islice

from netcore.avatars import favourite
from netcore.codec import Value
from netcore.crypto.signing import Signer, fingerprint
from netcore.formats.standings import UnfinishedDuel
from netcore.node.chat import ChatLine, Taunt, chat_wire, read_chat
from netcore.room.admissions import Admissions
from netcore.room.agenda import MAX_TERM, Agenda
from netcore.room.announcer import Announcer
from netcore.room.consent import Consent, PlayerKind
from netcore.room.debts import Debts
from netcore.room.gossip import RoomGossip
from netcore.room.host import RoomHost
from netcore.room.ledger import Ledger, pledge, subject_of
from netcore.room.limits import MAX_BLOCKED, MAX_LISTED_DUELS, MAX_PRESENT
from netcore.room.participation import Participation
from netcore.room.ports import RoomPorts
from netcore.room.score import Scoreboard
from netcore.room.statements import Key, Statement, StatementKind
from netcore.room.status import Activity, Contact, MemberStatus, OwnAvatar, Ready
from netcore.room.succession import choose_next_host, claims_to_host, highest_term
from netcore.table.charter import Member, SeatKeys, SignedCharter
from netcore.text import tell_apart

HOSTLESS_AFTER = 20.0  # seconds without a host, after which anyone may take over
# Seconds more for each program ahead in line, so that two seldom take over at once.
TAKE_OVER_STAGGER = 1.5
TICK = 0.5  # the longest sleep
MAX_PASSES = 6  # in one `work`: a host who is also a player answers itself


class Room:
    """One member's copy of a room. It makes the other parts of this package and drives them."""

    def __init__(
        self,
        room: bytes,
        keys: SeatKeys,
        identity: Signer,
        name: str,
        player_kind: PlayerKind,
        ports: RoomPorts,
    ) -> None:
        self.keys, self.me, self.ports = keys, keys.signer.public, ports
        self.player_kind, self._is_program = player_kind, player_kind is not PlayerKind.PERSON
        self.name, self.contact = name, Contact()
        self.activity, self.game = Activity.IDLE, b""
        self.ledger = Ledger(room)
        own = fingerprint(identity.public)
        self.gossip = RoomGossip(
            keys.signer, own, self.ledger, ports.links, self._on_fact, ports.wall_clock
        )
        self.debts = Debts(self.gossip.log_index)
        self.admissions = Admissions(self.gossip)
        self.series = Participation(self.gossip, self._is_program, lambda: ports.seats.saved())
        self.own_avatar = OwnAvatar(favourite(name))
        self.consent = Consent(self.gossip, self.series, identity, player_kind, ports)
        self._announcer = Announcer(self.gossip, ports.chat.note, self.name_of)
        self.host: Key | None = None
        self.agenda: Agenda | None = None  # the host's, or the last host's
        self.as_host: RoomHost | None = None  # while we are the host
        self.present: list[Key] = []
        self._identity = identity
        self._hosting_from = 0
        self._sits_out = False  # we are the host, and have said that we are not ready
        self._hosted_at = self._worked = ports.clock()
        self._seen: set[Key] = set()  # everyone present since the room was opened

    def found(self, agenda: Agenda) -> None:
        """Start a new room as its founder. The room's id must have been made from our key."""
        self.gossip.record(StatementKind.ADMISSION, [self.member.wire(), 0, self.pledge(self.me)])
        self.agenda = agenda
        self.take_over()

    @property
    def member(self) -> Member:
        return self.keys.member(self.name, self._identity)

    def pledge(self, host: Key) -> bytes:
        return pledge(self.keys.signer, self.ledger.room, host, self.member)

    @property
    def is_door_guest(self) -> bool:
        return self.me in self.ledger.admitted and self.ledger.admitted[self.me].door_guest

    @property
    def is_out_for_good(self) -> bool:
        ledger = self.ledger
        return self.me in ledger.admitted and ledger.is_shut_out(self.me, ledger.founder)

    def given_name(self, key: Key) -> str:
        return (self.gossip.statuses.get(key) or self.ledger.admitted[key].member).name

    def names(self) -> dict[Key, str]:
        """Return a distinct name for every member, present or absent."""
        keys = [*self.present, *self.gossip.absent(self.present)]
        return dict(zip(keys, tell_apart([self.given_name(key) for key in keys]), strict=True))

    def name_of(self, key: Key) -> str:
        return self.names().get(key) or self.given_name(key)

    def tables(self) -> list[SignedCharter]:
        """Return the charters of the games that are in play."""
        statuses = self.gossip.statuses_of(self.present).values()
        games = {status.game for status in statuses if status.activity is Activity.PLAYING}
        return [signed for game, signed in self.gossip.starts.items() if game in games]

    def scoreboard(self, since: float = 0) -> Scoreboard:
        return self.debts.scoreboard(self.ledger.identities, since)

    def unfinished(self) -> tuple[UnfinishedDuel, ...]:
        listed = self.debts.listed(self.ledger.identities, self.ports.wall_clock())
        return tuple(islice(listed, MAX_LISTED_DUELS))

    # Any member

    def receive(self, peer: Key, frame: Value) -> None:
        """Take a member's frame.

        Raises Malformed, which should close the link and blames nobody.
        """
        if chat := self.gossip.receive(peer, frame):
            self._hear(chat, peer)

    def say(self, said: str | Taunt) -> None:
        self.ports.chat.add(ChatLine(self.name_of(self.me), said), self.ports.clock())
        self.gossip.flood(self.gossip.sign(StatementKind.CHAT, chat_wire(said)))

    def set_ready(self, ready: bool) -> None:
        self.series.set_ready(ready)
        if self.series.playing:
            return
        self._sits_out = not ready
        if ready and self.host and self.agenda:
            self.consent.give(self.host, self.agenda)
        elif not ready:
            self.consent.withdraw()

    def stop_start(self) -> None:
        """Stop our own table's countdown or, as the host, every table that we have proposed."""
        if self.as_host and self.as_host.agenda.proposals and not self.series.next_game:
            self.as_host.stop()
            self.as_host.again = 0
        elif self.consent.counting:
            self.set_ready(False)

    def block(self, key: Key, blocked: bool) -> None:
        """Block or unblock a member.

        We alone stop hearing, sitting with or following them as host.
        """
        fingerprints, whom = self.gossip.blocked, self.ledger.admitted[key].member.fingerprint
        if not blocked:
            fingerprints.discard(whom)
        elif len(fingerprints) < MAX_BLOCKED and whom != self.member.fingerprint:
            fingerprints.add(whom)
            if (playing := self.series.playing) and not self.series.could_enter(playing):
                self.series.set_aside()

    def admit(self, member: Member, pledged: bytes, *, door_guest: bool) -> bool:
        """Let a newcomer in. Return False if the room is full. Raises Malformed."""
        fits = member.seat_key in self.present or len(self.present) < MAX_PRESENT
        return fits and self.admissions.admit(member, pledged, door_guest=door_guest)

    def go(self, activity: Activity, game: bytes = b"") -> None:
        """Set what our status says that we are doing, and at which game."""
        self.activity, self.game = activity, game

    @property
    def latest_host(self) -> Key | None:
        """The latest host that we know of, present or not."""
        hosts = [key for key in self.gossip.agendas if key in self.ledger]
        return highest_term(self.gossip, filterfalse(self.gossip.is_blocked, hosts))

    @property
    def hostless_until(self) -> float | None:
        """When anyone may take over as the host, or None while there is one."""
        return None if self.host else self._hosted_at + HOSTLESS_AFTER

    @property
    def can_take_over(self) -> bool:
        due = self.hostless_until
        return due is not None and self.ports.clock() >= due and self._could_host

    def take_over(self, *, again: bool = False) -> None:
        """Become the host. With `again`, a host who has only been away keeps their term."""
        assert self.agenda and self._could_host
        terms = [said.term for key, said in self.gossip.agendas.items() if key in self.ledger]
        term = self.agenda.term if again else min(max(terms, default=0) + 1, MAX_TERM)
        agenda = self.ports.on_taking(replace(self.agenda, term=term, once=False, watchers=0))
        self.as_host = RoomHost(self.gossip, agenda, self._is_program, self.ports)
        self._hosting_from = self.gossip.number
        self.gossip.publish(self.as_host.agenda, even_if_said=True)

    def leave(self, *, for_tonight: bool = False, for_good: bool = False) -> None:
        """Name the next host, and say goodbye. `work` sends it.

        Unless the player has chosen to go, they keep their place in a series.
        """
        if for_good or (for_tonight and self.series.leaving_withdraws):
            self.series.withdraw()
        elif for_tonight:
            self.series.set_aside()
        self.series.withdraw_guests()
        if self.as_host:
            self.as_host.stop()
            self.hand_on(self.next_host)
            self.gossip.publish(self.as_host.agenda)
        self.consent.withdraw()
        self.go(Activity.GONE)
        if for_good:
            self.gossip.record(StatementKind.REMOVAL, self.me)

    # The host

    @property
    def next_host(self) -> Key | None:
        """The member who would become the host if we left now."""
        assert self.agenda
        return choose_next_host(self.gossip, self.agenda, self.present)

    def hand_on(self, next_host: Key | None) -> None:
        if self.as_host:
            self.as_host.agenda = replace(self.as_host.agenda, next_host=next_host)

    # What follows by itself

    def deadline(self) -> float:
        counting = [self.consent.counting[1]] if self.consent.counting else []
        return min(self._worked + TICK, self.gossip.wake_at, *counting)

    def work(self) -> None:
        """Do all that is due, and send the other members what has changed."""
        now = self._worked = self.ports.clock()
        for _ in range(MAX_PASSES if self.me in self.ledger else 0):
            before = self.gossip.number
            self._step(now)
            if self.gossip.number == before:
                break
        self.debts.work(self._tables_by_identity(), now, self.ports.wall_clock())
        self.gossip.flush(now)

    def _step(self, now: float) -> None:
        if self.me not in self.gossip.statuses:
            self.gossip.publish(self._status())
        self._update_present()
        if self.activity is not Activity.GONE:
            if self.as_host:
                self.as_host.work(now)
                self.gossip.publish(self.as_host.agenda)
            self._follow_host(now)
            self._update_members_and_series(now)
            self._take_part(now)
        self.gossip.publish(self._status())

    def _update_present(self) -> None:
        before, self.present = self.present, self.gossip.present()
        self._seen.update(self.present)
        lost = [key for key in before if key not in self.present and key in self.ledger]
        self._announcer.lost(lost)

    def _tables_by_identity(self) -> dict[str, set[bytes]]:
        """Map the fingerprint of each member who is present to the games they are playing."""
        here: dict[str, set[bytes]] = {}
        for key in self.present:
            games = here.setdefault(self.ledger.admitted[key].member.fingerprint, set())
            if (status := self.gossip.statuses[key]).activity is Activity.PLAYING:
                games.add(status.game)
        return here

    def _update_members_and_series(self, now: float) -> None:
        gossip, bots = self.gossip, dict(self.agenda.avatars if self.agenda else ())
        self.own_avatar.update(self.me, gossip.statuses_of(self.present), bots.values())
        self.consent.avoids = frozenset(filter(gossip.is_blocked, self.present))
        self.admissions.work(self.present)
        if self.host and self.agenda and not self.series.playing:
            self.consent.follow(self.host, self.agenda)
            self.consent.enter_a_new_series(self.host, self.agenda)
        self.series.work(self.present, now)
        self._announcer.series_is(self.series.shown or gossip.series.progress(self.series.followed))

    def _follow_host(self, now: float) -> None:
        """Work out who the host is, and take over if it is our turn."""
        if self.host and self.host not in self.ledger:  # they will not be back
            self._hosted_at = now - HOSTLESS_AFTER
        self.host = host = highest_term(self.gossip, filter(self._claims, self.present))
        if host != self.me:
            self.as_host, self._hosting_from = None, 0
        if last_host := host or self.latest_host:
            self.agenda = self.gossip.agendas[last_host]
        if host:
            self._hosted_at = now
            self._announcer.host_is(host)
        if not self.as_host and self._could_host and self._is_our_turn(last_host, now):
            self.take_over()

    def _claims(self, key: Key) -> bool:
        return self.as_host is not None if key == self.me else claims_to_host(self.gossip, key)

    def _is_our_turn(self, last_host: Key | None, now: float) -> bool:
        assert self.agenda
        if self.agenda.next_host == self.me and last_host in self._seen:
            return True
        if not self._is_program or self.hostless_until is None:
            return False
        programs = sorted(key for key in self.present if self.gossip.statuses[key].program)
        return now >= self.hostless_until + TAKE_OVER_STAGGER * programs.index(self.me)

    @property
    def _could_host(self) -> bool:
        return self.agenda is not None and self.me in self.ledger and not self.is_door_guest

    def _take_part(self, now: float) -> None:
        """Count down to our next table, sign it, and wait for its start."""
        consent = self.consent
        if signed := consent.signed:
            if consent.await_start(signed, now):
                self.go(Activity.PLAYING, signed.proposal.game_id)
            elif not consent.signed and signed.host == self.me and self.agenda:
                consent.give(self.me, self.agenda)
        counting = consent.counting
        if playing := self.series.playing:
            consent.consider_in(playing.series, self._ready(), now)
        elif self.host and self.agenda:
            if self._is_ready_unasked():
                consent.give(self.host, self.agenda)
            if self._is_free:
                consent.consider(self.host, self.agenda, self.name, now)
        else:
            consent.counting = counting = None
        if counting:
            self._announcer.stopped(counting[0], now)
        is_starting = bool(consent.counting or consent.signed)
        self._announcer.tell_who_stopped(self.present, is_starting, now)

    def _is_ready_unasked(self) -> bool:
        """Return whether we are ready by being the host, where nothing starts until we say so."""
        if not self.as_host or self._sits_out or self.consent.is_given or self.consent.signed:
            return False
        agenda = self.as_host.agenda
        by_itself = agenda.plan.players or self.as_host.again or agenda.proposals
        return self._is_free and not by_itself and self.player_kind is not PlayerKind.BOT

    @property
    def _is_free(self) -> bool:
        return self.activity in (Activity.IDLE, Activity.WATCHING)

    def _ready(self) -> Ready | None:
        return self.consent.offer(self.name) if self._is_free else None

    def _status(self) -> MemberStatus:
        series, looks = self.series, self.own_avatar
        where = (self.name, self.contact, self._is_program, self.gossip.linked, self._hosting_from)
        rest = (series.followed, series.part, looks.avatar, looks.arrival)
        if (signed := self.consent.signed) and self.activity is not Activity.GONE:
            ready = None if signed.host else signed.ready  # the others make their table from it
            game = signed.proposal.game_id
            return MemberStatus(*where, Activity.SIGNING, game, ready, signed.signatures, *rest)
        return MemberStatus(*where, self.activity, self.game, self._ready(), (), *rest)

    def _hear(self, said: Statement, source: Key) -> None:
        """Show and pass on a line of chat.

        It must be from its author's current epoch, so that old lines cannot be played back.
        """
        status = self.gossip.latest.get((StatementKind.STATUS, said.author))
        if said.author == self.me or said.author not in self.ledger or not status:
            return
        said.check(self.ledger.room)
        line = ChatLine(self.name_of(said.author), read_chat(said.value))
        current = said.epoch == status.epoch
        shown = None if self.gossip.is_blocked(said.author) else line
        if current and self.ports.chat.hear(said.author, said.number, shown, self.ports.clock()):
            self.gossip.flood(said, source)

    def _on_fact(self, fact: Statement) -> None:
        is_removal = fact.kind is StatementKind.REMOVAL
        if is_removal and (removed := self.admissions.note_removal(fact)) is not None:
            self._announcer.removal(fact.author, subject_of(fact), removed)
