"""The host's job: choosing who plays next, and gathering their signatures."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from netcore.avatars import favourite, nearest_free
from netcore.room.agenda import MAX_CALLED_OFF, Agenda, Proposal
from netcore.room.consent import COUNTDOWN
from netcore.room.gossip import RoomGossip
from netcore.room.limits import MAX_BOTS, MAX_TABLES
from netcore.room.news import Objection, Obstacle
from netcore.room.plan import Plan, PlannedBot
from netcore.room.ports import RoomPorts
from netcore.room.seating import BOT_NAMES, Party, collect_signatures, propose
from netcore.room.series import Entrant, Series
from netcore.room.statements import Key
from netcore.table.charter import SERIES_ID_SIZE
from netcore.text import name_key

SIGNING_TIMEOUT = 10.0  # seconds to sign, after any countdown
START_TIMEOUT = 2.0  # seconds for the statuses to catch up, once the host has said "start"
NEVER = float("-inf")


class RoomHost:
    """The part of a member that exists only while they are the host. It writes the agenda."""

    def __init__(
        self, gossip: RoomGossip, agenda: Agenda, is_program: bool, ports: RoomPorts
    ) -> None:
        self.agenda = replace(agenda, proposals=(), next_host=None)
        self.again = 0  # if not 0, start once all are ready and they are at least so many
        self.me, self._gossip, self._ports = gossip.me, gossip, ports
        self._is_program = is_program  # if so, nobody is at the keyboard to stop a countdown
        # For each proposed game: when it was proposed, and the checked signatures by seat.
        self._pending: dict[bytes, tuple[float, dict[int, bytes]]] = {}
        self._used_keys: dict[Key, bytes] = {}  # each member's last seat key that is used up
        self._start_by = NEVER
        self._begun = False  # whether we have started a game or a series

    # What the host decides

    def set_plan(self, plan: Plan) -> None:
        if plan.particulars != self.agenda.plan.particulars:
            self.again = 0
        self.stop()
        self._change(plan=plan)

    def add_bot(self, level: str) -> None:
        plan = self.agenda.plan
        taken = {name_key(status.name) for status in self._gossip.present_statuses().values()}
        free = [name for name in BOT_NAMES if name not in (bot.name for bot in plan.bots)]
        if len(plan.bots) < min(MAX_BOTS, plan.most_players - 1):
            name = min(free, key=lambda name: name_key(name) in taken)
            self._change(plan=replace(plan, bots=(*plan.bots, PlannedBot(name, level))))

    def remove_bot(self, name: str) -> None:
        plan = self.agenda.plan
        self.set_plan(replace(plan, bots=tuple(bot for bot in plan.bots if bot.name != name)))

    def objection(self) -> Objection | None:
        """Return why the next game cannot start just now, or None if it can."""
        agenda, party = self.agenda, self.party()
        if agenda.proposals:
            return Objection(Obstacle.STARTING)
        if not party.members:
            return Objection(Obstacle.NOBODY_READY)
        if agenda.plan.refuses(len(party)):
            return Objection(Obstacle.SEATS)
        pairs = agenda.plan.format and agenda.plan.format.in_pairs
        reached = self._gossip.reach(party.members[0], party.members)  # with no outside go-between
        if not pairs and (apart := [key for key in party.members if key not in reached]):
            return Objection(Obstacle.APART, tuple(self._gossip.statuses[k].name for k in apart))
        return None

    def start(self, now: float) -> None:
        """Start the next game as soon as the players' statuses have caught up with the plan."""
        self._start_by = now + START_TIMEOUT

    def stop(self) -> None:
        """Call off every start that is pending."""
        self._start_by = NEVER
        for proposal in self.agenda.proposals:
            self._call_off(proposal)

    # What follows by itself

    def work(self, now: float) -> None:
        self._give_bots_avatars()
        for proposal in self.agenda.proposals:
            self._gather(proposal, now)
        if now < self._start_by or self._is_full():
            self._start(now)

    def _give_bots_avatars(self) -> None:
        names = [bot.name for bot in self.agenda.plan.bots]
        had = {name: avatar for name, avatar in self.agenda.avatars if name in names}
        for name in names:
            if name not in had:
                worn = [status.avatar for status in self._gossip.present_statuses().values()]
                had[name] = nearest_free(favourite(name), [*worn, *had.values()])
        self._change(avatars=tuple(had.items()))

    def party(self) -> Party:
        """Choose who plays next. When seats are short, whoever has sat out longest goes first."""
        plan, me = self.agenda.plan, self.me
        willing = self._without_blocked(self._ready())
        bots = [bot.name for bot in plan.bots]
        seats = plan.most_players - (len(bots) if plan.players else 0)
        chosen = sorted(willing, key=self._last_played)[:seats]
        members = sorted((key for key in willing if key in chosen), key=lambda k: k != me)
        return Party(members, bots[: plan.most_players - len(members)])

    def _without_blocked(self, ready: Sequence[Key]) -> list[Key]:
        """Leave out whomever we block if we play, and any other member who blocks one of the rest.

        Among the others it is the blocker who sits out, or anyone could keep anyone from playing.
        """
        gossip = self._gossip
        liked = [key for key in ready if not (self.me in ready and gossip.is_blocked(key))]
        offers = ((key, gossip.statuses[key].ready) for key in liked)
        return [key for key, offer in offers if offer and offer.avoids.isdisjoint(liked)]

    def _last_played(self, key: Key) -> int:
        """Return the index of the latest known start that seated this member, or -1."""
        gossip, last = self._gossip, -1
        member = (gossip.ledger.admitted[key].member.identity, gossip.statuses[key].name)
        for at, start in enumerate(gossip.starts.values()):
            if any((p.member.identity, p.member.name) == member for p in start.charter.places):
                last = at
        return last

    def _start(self, now: float) -> None:
        if self.objection():
            return
        party, plan = self.party(), self.agenda.plan
        gossip, statuses = self._gossip, self._gossip.statuses
        if plan.format:
            people = (gossip.entrant(key, statuses[key].name) for key in party.members)
            plan = replace(plan, bots=tuple(bot for bot in plan.bots if bot.name in party.bots))
            entrants = (*people, *map(Entrant, party.bots))
            self._change(series=Series(plan, entrants, self._ports.rng.randbytes(SERIES_ID_SIZE)))
            readies = ((key, statuses[key].ready) for key in party.members)
            self._used_keys.update((key, ready.seat.seat_key) for key, ready in readies if ready)
        elif not self._propose(party, now):
            return
        self.again, self._start_by, self._begun = 0, NEVER, True

    def _is_full(self) -> bool:
        """Return whether enough players are ready for the game to start by itself."""
        if self.agenda.once and self._begun and not self.again:
            return False
        if players := self.agenda.plan.players:
            return len(self.party()) == players
        everyone = bool(self.again) and self._ready() == self._gossip.present()
        return everyone and len(self.party()) >= self.again

    def _ready(self) -> list[Key]:
        gossip = self._gossip
        consent = self.agenda.consent(gossip.ledger.room, self.me)
        seated = {key for proposal in self.agenda.proposals for key in proposal.members}
        offers = {key: s.ready for key, s in gossip.present_statuses().items() if s.ready}
        willing = (key for key in offers if key not in seated and offers[key].consent == consent)
        return [key for key in willing if offers[key].seat.seat_key != self._used_keys.get(key)]

    def _propose(self, party: Party, now: float) -> bool:
        agenda = self.agenda
        # A table that was called off within this second needs a later time, to get a new id.
        for started in count(int(self._ports.wall_clock())):
            proposal = propose(party, agenda.plan, self._gossip, started, None)
            if not proposal or proposal.game_id not in agenda.called_off:
                break
        if not proposal or len(agenda.proposals) >= MAX_TABLES:
            return False
        proposal = replace(proposal, countdown=not (agenda.plan.players or self._is_program))
        self._pending[proposal.game_id] = (now, {})
        self._change(proposals=(*agenda.proposals, proposal))
        return True

    def _gather(self, proposal: Proposal, now: float) -> None:
        """Start the game once all have signed, or call it off if someone will not."""
        charter, (proposed_at, known) = proposal.charter, self._pending[proposal.game_id]
        present, statuses = self._gossip.present(), self._gossip.statuses
        if collect_signatures(proposal, known, self._gossip):
            self._forget(proposal)
            return
        failed = late = now >= proposed_at + COUNTDOWN + SIGNING_TIMEOUT
        for seat in charter.people(seat for seat in charter.seats if seat not in known):
            key, member = proposal.seat_members[seat], charter.places[seat].member
            assert key
            ready = statuses[key].ready
            failed |= key not in present or not ready or ready.seat != member
            if late:  # or a member who never signs would hold up every start
                self._used_keys[key] = member.seat_key
        if failed:
            self._call_off(proposal)

    def _call_off(self, proposal: Proposal) -> None:
        self._forget(proposal)
        self._change(called_off=(*self.agenda.called_off, proposal.game_id)[-MAX_CALLED_OFF:])
        self._begun = False

    def _forget(self, proposal: Proposal) -> None:
        del self._pending[proposal.game_id]
        self._change(proposals=tuple(p for p in self.agenda.proposals if p is not proposal))

    def _change(self, **changes: object) -> None:
        self.agenda = replace(self.agenda, **changes)  # type: ignore[arg-type]
