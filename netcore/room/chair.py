"""The host's job: choosing who plays next, and gathering their signatures."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from netcore.errors import Malformed
from netcore.games.wording import listed
from netcore.room.agenda import MAX_CALLED_OFF, Agenda, Bot, Plan, Proposal
from netcore.room.card import Doing
from netcore.room.circle import Circle
from netcore.room.consent import COUNTDOWN
from netcore.room.limits import MAX_BOTS, MAX_TABLES
from netcore.room.seating import BOT_NAMES, Party, propose
from netcore.room.series import Bout, Entrant, Series
from netcore.room.statements import Key
from netcore.room.umpire import Umpire
from netcore.table.charter import SERIES_ID_SIZE, SeriesGame, SignedCharter
from netcore.text import look_of

SIGNING_TIMEOUT = 10.0  # after any countdown
CATCHING_UP = 2.0
NEVER = float("-inf")


class Chair:
    def __init__(
        self,
        circle: Circle,
        agenda: Agenda,
        hasty: bool,  # nobody is at the keyboard to stop a countdown
        rng: Random,
        wall: Callable[[], float],
        note: Callable[[str], None],
    ) -> None:
        self.agenda = replace(agenda, proposals=(), heir=None)
        self.again = 0  # start by itself once everyone is ready, and there are so many
        self.me, self._circle, self._hasty = circle.me, circle, hasty
        self._rng, self._wall = rng, wall
        self._umpire = Umpire(circle, note)
        self._proposed: dict[bytes, float] = {}  # when
        self._signatures: dict[tuple[bytes, int], bytes] = {}  # checked, by game and seat
        self._spent: dict[Key, bytes] = {}  # each member's last seat key that is no more use
        self._start_by = NEVER
        self._begun = False  # anything, under us

    # What the host decides

    def set_plan(self, plan: Plan) -> None:
        if plan.particulars != self.agenda.plan.particulars:
            self.again = 0
        self.stop()
        self._change(plan=plan)

    def add_bot(self, level: str) -> None:
        plan, cards = self.agenda.plan, self._circle.cards
        people = [cards[key].name for key in self._circle.present() if key in cards]
        taken = {look_of(name) for name in people}
        free = [name for name in BOT_NAMES if name not in (bot.name for bot in plan.bots)]
        if len(plan.bots) < min(MAX_BOTS, plan.most_players - 1):
            name = min(free, key=lambda name: look_of(name) in taken)
            self._change(plan=replace(plan, bots=(*plan.bots, Bot(name, level))))

    def remove_bot(self, name: str) -> None:
        plan = self.agenda.plan
        self.set_plan(replace(plan, bots=tuple(bot for bot in plan.bots if bot.name != name)))

    def objection(self) -> str | None:
        """Why the next game cannot start just now."""
        agenda, party = self.agenda, self.party()
        if agenda.running or agenda.proposals:
            return "A series is under way." if agenda.running else "A game is starting."
        if not party.members:
            return "Nobody is ready."
        if refusal := agenda.plan.refuses(len(party)):
            return f"{refusal}; wait until more are ready, or add a bot."
        pairs = agenda.plan.format and agenda.plan.format.in_pairs
        if not pairs and (apart := self._apart(party.members)):
            names = listed(self._circle.cards[key].name for key in apart)
            return f"{names} cannot reach the other players; sit in, or have everyone go online."
        return None

    def start(self, now: float) -> None:
        """As soon as the players' cards have caught up with the plan."""
        self._start_by = now + CATCHING_UP

    def stop(self) -> None:
        """Whatever is counting down."""
        self._start_by = NEVER
        for proposal in self.agenda.proposals:
            self._call_off(proposal)

    def end_series(self) -> None:
        self.stop()
        if series := self.agenda.running:
            self._change(series=replace(series, stopped=True))

    # What follows by itself

    def work(self, absent: Mapping[Key, float], now: float) -> None:
        for proposal in self.agenda.proposals:
            self._gather(proposal, now)
        if series := self.agenda.running:
            self._begun = True
            self._run(series, absent, now)
        elif now < self._start_by or self._is_full():
            self._start(now)

    def party(self) -> Party:
        """When seats are short, whoever has sat out longest goes first."""
        plan, me = self.agenda.plan, self.me
        willing = self._ready()
        bots = [bot.name for bot in plan.bots]
        seats = plan.most_players - (len(bots) if plan.players else 0)
        chosen = sorted(willing, key=self._last_played)[:seats]
        members = sorted((key for key in willing if key in chosen), key=lambda k: k != me)
        return Party(members, bots[: plan.most_players - len(members)])

    def _last_played(self, key: Key) -> int:
        """The place, among the starts that we know of, of the latest that seated this member."""
        circle, last = self._circle, -1
        member = (circle.ledger.admitted[key].member.identity, circle.cards[key].name)
        for at, start in enumerate(circle.starts.values()):
            if any((p.member.identity, p.member.name) == member for p in start.charter.places):
                last = at
        return last

    def _start(self, now: float) -> None:
        if self.objection():
            return
        party, cards = self.party(), self._circle.cards
        if format_ := self.agenda.plan.format:
            people = (Entrant(cards[key].name, key) for key in party.members)
            entrants = (*people, *(Entrant(name, None) for name in party.bots))
            self._change(series=Series(self._rng.randbytes(SERIES_ID_SIZE), format_, entrants))
        elif not self._propose(party, None, now):
            return
        self.again, self._start_by, self._begun = 0, NEVER, True

    def _is_full(self) -> bool:
        if self.agenda.once and self._begun and not self.again:
            return False
        if players := self.agenda.plan.players:
            return len(self.party()) == players
        everyone = bool(self.again) and self._ready() == self._circle.present()
        return everyone and len(self.party()) >= self.again

    def _ready(self) -> list[Key]:
        circle = self._circle
        consent = self.agenda.consent(circle.ledger.room, self.me)
        seated = {key for proposal in self.agenda.proposals for key in proposal.members}
        offers = ((key, circle.cards[key].ready) for key in circle.present() if key not in seated)
        return [
            key
            for key, ready in offers
            if ready and ready.consent == consent and ready.seat.seat_key != self._spent.get(key)
        ]

    def _apart(self, members: Sequence[Key]) -> list[Key]:
        """Those who would need a go-between from outside the table."""
        reached = self._circle.reach(members[0], members)
        return [key for key in members if key not in reached]

    def _run(self, series: Series, absent: Mapping[Key, float], now: float) -> None:
        starting = {proposal.game_id for proposal in self.agenda.proposals}
        series = self._umpire.judge(series, starting, absent, self.agenda.plan.terms.grace, now)
        apart = []
        for fixture in series.due():
            entrants = [series.entrants[each] for each in fixture]
            members = [entrant.key for entrant in entrants if entrant.key]
            if fixture not in series.due() or not set(members) <= set(self._ready()):
                continue
            if self._apart(members):
                apart.append(fixture)
                continue
            party = Party(members, [entrant.name for entrant in entrants if not entrant.key])
            if proposal := self._propose(party, game := series.next_game, now):
                series = series.adding(Bout(fixture, proposal.game_id, number=game.number))
        self._change(series=self._umpire.apart(series, apart, now))

    def _propose(self, party: Party, game: SeriesGame | None, now: float) -> Proposal | None:
        plan, circle = self.agenda.plan, self._circle
        countdown = not (plan.players or self._hasty)
        started = int(self._wall())
        proposal = propose(party, plan, circle.cards, circle.ledger, started, countdown, game)
        if not proposal or len(self.agenda.proposals) >= MAX_TABLES:
            return None
        if proposal.game_id in self.agenda.called_off:  # the same table, within the same second
            charter = replace(proposal.charter, started=proposal.charter.started + 1)
            while charter.game_id in self.agenda.called_off:
                charter = replace(charter, started=charter.started + 1)
            proposal = replace(proposal, charter=charter)
        self._proposed[proposal.game_id] = now
        self._change(proposals=(*self.agenda.proposals, proposal))
        return proposal

    def _gather(self, proposal: Proposal, now: float) -> None:
        game, charter = proposal.game_id, proposal.charter
        present, cards = self._circle.present(), self._circle.cards
        for key in proposal.members:
            self._collect(proposal, key)
        unsigned = [seat for seat in charter.seats if (game, seat) not in self._signatures]
        if not unsigned:
            signatures = [self._signatures[game, seat] for seat in charter.seats]
            self._circle.add_start(SignedCharter(charter, signatures))
            self._forget(proposal)
            return
        failed = late = now >= self._proposed[game] + COUNTDOWN + SIGNING_TIMEOUT
        for seat in charter.people(unsigned):
            sitter, member = proposal.sitters[seat], charter.places[seat].member
            assert sitter
            ready = cards[sitter].ready
            failed |= sitter not in present or not ready or ready.seat != member
            if late:  # or a member who never signs would hold up every start
                self._spent[sitter] = member.seat_key
        if failed:
            self._call_off(proposal)

    def _collect(self, proposal: Proposal, key: Key) -> None:
        """Take a member's signatures from their card."""
        card, game = self._circle.cards[key], proposal.game_id
        if card.doing is Doing.SIGNING and card.game == game:
            with suppress(Malformed, IndexError):
                for seat, signature in card.signatures:
                    if (game, seat) not in self._signatures:
                        self._signatures[game, seat] = proposal.charter.check(seat, signature)

    def _call_off(self, proposal: Proposal) -> None:
        self._forget(proposal)
        series, called_off = self.agenda.series, (*self.agenda.called_off, proposal.game_id)
        series = series and series.without(proposal.game_id)
        self._change(called_off=called_off[-MAX_CALLED_OFF:], series=series)
        self._begun = series is not None

    def _forget(self, proposal: Proposal) -> None:
        game = proposal.game_id
        del self._proposed[game]
        self._signatures = {at: each for at, each in self._signatures.items() if at[0] != game}
        self._change(proposals=tuple(p for p in self.agenda.proposals if p is not proposal))

    def _change(self, **changes: object) -> None:
        self.agenda = replace(self.agenda, **changes)  # type: ignore[arg-type]
