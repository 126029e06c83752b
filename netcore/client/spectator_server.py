"""A host's side of the lobby, where spectators who are no members wait for its next game."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from netcore.client.client import Client
from netcore.client.match import Match
from netcore.codec import Value
from netcore.games.limits import MAX_SEATS
from netcore.link.link import Link
from netcore.link.lobby import Roster
from netcore.link.refusals import Refusal
from netcore.link.streams import BROKEN
from netcore.node.chat import ChatLine, Taunt
from netcore.room.limits import MAX_WATCHERS
from netcore.room.room import Room
from netcore.table.charter import Place
from netcore.tasks import Tasks
from netcore.text import CHAT, NAME


class SpectatorServer:
    """Tells waiting spectators of the next table and the chat, and counts all who watch."""

    def __init__(self, client: Client, room: Room, wake: Callable[[], None]) -> None:
        self._client, self._room, self._wake = client, room, wake
        self._shown: dict[Link, Roster | None] = {}  # what each spectator was last sent
        self._chat: tuple[ChatLine, ...] = ()  # as last passed on
        self._goodbyes = Tasks()

    def count_watchers(self) -> None:
        """Put in a host's agenda how many who are no members wait here or watch our table."""
        if host := self._room.as_host:
            match = self._client.match
            watchers = len(self._shown) + (match.links.strangers if match else 0)
            host.agenda = replace(host.agenda, watchers=min(watchers, MAX_WATCHERS))

    def roster(self) -> Roster:
        room, agenda = self._room, self._room.agenda
        assert agenda
        plan, statuses = agenda.plan, room.gossip.statuses
        ready = [key for key in room.present if key != room.me and statuses[key].ready]
        people = [room.member, *(room.ledger.admitted[key].member for key in ready)]
        own = statuses[room.me].ready
        bots = (Place(bot, True, 0) for bot in (own.bots if own else ()))
        places = (*(Place(each, False, at) for at, each in enumerate(people)), *bots)[:MAX_SEATS]
        capacity = min(plan.most_players, MAX_SEATS)
        return Roster(plan.terms, places, capacity, bool(plan.players), agenda.watchers)

    async def welcome(self, link: Link) -> None:
        """Serve one spectator who knew the words, for as long as they wait."""
        if (match := self._client.match) and match.is_seated:
            return await match.welcome(link)
        if not self._room.as_host or len(self._shown) >= MAX_WATCHERS:
            refusal = Refusal.CROWDED if self._room.as_host else Refusal.CLOSED
            return await link.say_goodbye(refusal.wire())
        self._shown[link] = None
        self._wake()
        try:
            with suppress(*BROKEN):
                await link.receive()  # they have nothing to say, so this ends with the link
        finally:
            link.abort()
            self._shown.pop(link, None)
            self._wake()
        return None

    def update(self) -> None:
        """Tell each spectator what has changed."""
        self._pass_chat_on()
        if not self._room.as_host:
            self._dismiss(Refusal.CLOSED.wire())
        for link, shown in self._shown.items():
            if (roster := self.roster()) != shown:
                self._shown[link] = roster
                link.send(["roster", roster.wire()])

    def started(self, match: Match) -> None:
        """Tell the spectators that the host has sat down. Each calls again to see the table."""
        self._dismiss(["start", match.signed.wire()])

    async def close(self) -> None:
        links = list(self._shown)
        self._dismiss(Refusal.CLOSED.wire())
        await asyncio.gather(*(link.finish() for link in links))
        await self._goodbyes.close()

    def _pass_chat_on(self) -> None:
        """Send new lines as the host's own, since a spectator could check no other member's."""
        lines, old = self._client.chat.lines, self._chat
        fresh = lines[next((n for n, x in enumerate(lines, 1) if old and x is old[-1]), 0) :]
        self._chat = lines
        members = self._room.names() if fresh else {}
        for line in (line for line in fresh if line.name in members.values()):
            said = _as_the_hosts(line, members.get(self._room.me))
            for link in (link for link, shown in self._shown.items() if shown):
                link.send(said)

    def _dismiss(self, last_word: Value) -> None:
        while self._shown:
            link, _ = self._shown.popitem()
            link.send(last_word)
            self._goodbyes.spawn_contained(link.finish())
            self._wake()


def _as_the_hosts(line: ChatLine, host: str | None) -> Value:
    """Return the frame for a member's line. A taunt comes with its author, unless that is us."""
    if isinstance(line.text, Taunt):
        return ["taunt", line.text.value, [] if line.name == host else [NAME.clean(line.name)]]
    return [
        "chat",
        CHAT.clean(f"{line.text}" if line.name == host else f"{line.name}: {line.text}"),
    ]
