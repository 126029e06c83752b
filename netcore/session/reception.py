"""A host's lobby for those who are not members: spectators, and players with older clients.

They see the next table as if it were all that there is, with the host in seat 0.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from netcore import catalog
from netcore.cards.signing import check_signature, read_signing_key
from netcore.codec import Value
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.net.latecomers import first_word
from netcore.net.link import Link
from netcore.net.lobby import lobby_line, read_lobby_line
from netcore.net.refusals import Refusal
from netcore.net.roster import Roster
from netcore.net.routes import read_addresses
from netcore.net.streams import BROKEN
from netcore.net.tasks import Tasks
from netcore.room.agenda import Proposal
from netcore.room.card import Ways
from netcore.room.chair import Chair
from netcore.room.limits import MAX_WATCHERS
from netcore.room.room import Room
from netcore.room.seating import Visitor
from netcore.session.match import Match
from netcore.session.venue import Venue
from netcore.table.charter import PROTOCOL, Member, Place
from netcore.text import CHAT


@dataclass(slots=True)
class _Caller:
    seat_key: bytes | None  # None for a spectator
    shown: Roster | None = None
    asked: Proposal | None = None  # to sign


class Reception:
    def __init__(self, venue: Venue, room: Room, stir: Callable[[], None]) -> None:
        self._venue, self._room, self._stir = venue, room, stir
        self._callers: dict[Link, _Caller] = {}
        self._lines = count(room.circle.number)  # which rises from one opening to the next
        self._goodbyes = Tasks()

    @property
    def watchers(self) -> int:
        return sum(caller.seat_key is None for caller in self._callers.values())

    def link_to(self, seat_key: bytes) -> Link | None:
        return next((link for link, c in self._callers.items() if c.seat_key == seat_key), None)

    def roster(self, newest: int = PROTOCOL) -> Roster:
        """Until there is a charter, members stand in it under their room keys."""
        room, agenda = self._room, self._room.agenda
        assert agenda
        plan, cards = agenda.plan, room.circle.cards
        ready = [key for key in room.present if key != room.me and cards[key].ready]
        people = [room.member, *(room.ledger.admitted[key].member for key in ready)]
        visitors = list(agenda.visitors)
        people = [*people[: MAX_SEATS - len(visitors)], *visitors]
        own = cards[room.me].ready
        bots = (Place(bot, True, 0) for bot in (own.bots if own else ()))
        places = (*(Place(each, False, at) for at, each in enumerate(people)), *bots)[:MAX_SEATS]
        protocol = min(newest, plan.protocol)
        rules = catalog.edition(plan.terms.game, protocol) or plan.rules
        capacity, full = min(plan.most_players, MAX_SEATS), bool(plan.players)
        version = rules.version if rules else 0
        return Roster(version, plan.terms, places, capacity, full, agenda.watchers, protocol)

    async def welcome(self, link: Link) -> None:
        """Serve one caller who knew the words, for as long as they stay."""
        if (hello := await first_word(link)) is None:
            return None
        if (match := self._venue.match) and match.is_seated:
            return await match.welcome(link, hello)
        try:
            with suppress(*BROKEN):
                if refusal := self._take_in(link, hello):
                    return await link.say_goodbye(refusal.wire())
                self._stir()
                while True:
                    self._take(link, await link.receive())
        finally:
            link.abort()
            self._forget(link)
        return None

    def update(self) -> None:
        """Tell each caller what has changed."""
        chair = self._room.chair
        for link, caller in list(self._callers.items()):
            if not chair:
                self.send_away(link, Refusal.CLOSED)
            elif caller.seat_key and caller.seat_key not in chair.visitors:
                self.send_away(link, Refusal.REMOVED)
            elif caller.seat_key and chair.agenda.plan.format:
                self.send_away(link, Refusal.STARTED)
            elif not self._ask_to_sign(link, caller, chair):
                self._show(link, caller, self.roster(link.protocol))

    def started(self, match: Match) -> None:
        """The host has sat down, so the lobby is over."""
        start, seats = match.start(), [place.member.seat_key for place in match.charter.places]
        for link, caller in list(self._callers.items()):
            if caller.seat_key and caller.seat_key not in seats:
                self.send_away(link, Refusal.STARTED)
            elif link.protocol < match.charter.protocol:
                self.send_away(link, Refusal.VERSION)
            else:
                seat = seats.index(caller.seat_key) if caller.seat_key else None
                self._see_off(link, start.for_seat(seat).wire())

    def pass_on(self, text: str) -> None:
        """As the host's own line, since these clients could check no other member's."""
        line = next(self._lines)
        for link, caller in self._callers.items():
            if caller.shown and not caller.asked:
                said = lobby_line(self._room.keys.signer, caller.shown, line, CHAT.clean(text))
                link.send(["chat", said])

    def send_away(self, link: Link, refusal: Refusal) -> None:
        self._see_off(link, refusal.wire())

    async def close(self) -> None:
        links = list(self._callers)
        for link in links:
            self.send_away(link, Refusal.CLOSED)
        await asyncio.gather(*(link.finish() for link in links))
        await self._goodbyes.close()

    def _see_off(self, link: Link, last_word: Value) -> None:
        link.send(last_word)
        self._forget(link)
        self._goodbyes.spawn(link.finish())

    def _forget(self, link: Link) -> None:
        if caller := self._callers.pop(link, None):
            if self._room.chair and caller.seat_key:
                self._room.chair.visitors.pop(caller.seat_key, None)
            self._stir()

    def _take_in(self, link: Link, hello: Value) -> Refusal | None:
        if not (chair := self._room.chair):
            return Refusal.CLOSED
        agenda = chair.agenda
        match hello:
            case _ if not catalog.edition(agenda.plan.terms.game, link.protocol):
                return Refusal.VERSION
            case ["watch"] | ["return", _, _]:  # the roster tells if they still have a seat
                if self.watchers >= MAX_WATCHERS:
                    return Refusal.CROWDED
                self._callers[link] = _Caller(None)
            case ["join", named, proof, _, addresses, *more]:
                member = Member.read(named)
                check_signature(member.seat_key, proof, "guest", link.binding)
                if member.seat_key in chair.visitors or member.seat_key in self._room.ledger:
                    raise Malformed("that key has a seat already")
                if agenda.plan.format or agenda.proposals:
                    return Refusal.STARTED
                if 1 + len(chair.visitors) + len(agenda.plan.bots) >= agenda.plan.most_players:
                    return Refusal.FULL
                ways = Ways(read_addresses(addresses), read_signing_key(more[0]) if more else None)
                chair.visitors[member.seat_key] = Visitor(member, link.protocol, ways)
                self._callers[link] = _Caller(member.seat_key)
                link.on_quality = self._stir
            case _:
                raise Malformed("a frame is of no known kind")
        return None

    def _take(self, link: Link, frame: Value) -> None:
        caller, chair = self._callers.get(link), self._room.chair
        if not (caller and chair):
            return
        match frame:
            case ["chat", said] if caller.seat_key and caller.shown:
                with suppress(Malformed):  # it may have crossed a roster with another first key
                    self._hear(link, said, caller.shown)
            case ["signature", game_id, signature] if caller.seat_key:
                chair.visitor_signed(caller.seat_key, game_id, signature)
            case _:
                raise Malformed("a frame is of no known kind")
        self._stir()

    def _hear(self, source: Link, said: Value, roster: Roster) -> None:
        author, number, line = read_lobby_line(said, roster)
        seat = roster.seat_of(author)
        if author != self._callers[source].seat_key or seat is None:
            raise Malformed("a line of chat is another's")
        if self._venue.chat.hear(author, number, line, time.monotonic()):
            self._room.say(line.text, visitor=roster.places[seat].member.name)
            for link, caller in self._callers.items():
                if link is not source and caller.shown and caller.shown.places == roster.places:
                    link.send(["chat", said])

    def _ask_to_sign(self, link: Link, caller: _Caller, chair: Chair) -> bool:
        """Whether this caller's part in a start is under way."""
        asked, proposal = caller.asked, chair.with_visitors
        if asked and asked.game_id not in chair.agenda.called_off:
            return True
        caller.asked = None
        if not proposal or all(
            p.member.seat_key != caller.seat_key for p in proposal.charter.places
        ):
            return False
        charter, shown = proposal.charter, self.roster(link.protocol)
        counts = (shown.capacity, shown.starts_when_full, shown.watchers)
        final = Roster(
            charter.rules_version, charter.terms, charter.places, *counts, charter.protocol
        )
        self._show(link, caller, final)
        link.send(["sign", charter.wire()])
        caller.asked = proposal
        return True

    @staticmethod
    def _show(link: Link, caller: _Caller, roster: Roster) -> None:
        if roster != caller.shown:
            caller.shown = roster
            link.send(["roster", roster.wire()])
