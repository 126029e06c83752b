"""Coming to someone else's table to watch, which makes nobody a member."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from itertools import count

from netcore.avatars import Avatars
from netcore.client.client import Client
from netcore.client.joining import Joining, start_calling
from netcore.client.match import Match, rules_for
from netcore.client.players import players_in, with_avatars
from netcore.client.scenes import Errand, RoomScene, Waiting
from netcore.errors import Problem
from netcore.link.caller import Caller
from netcore.link.handshakes import TO_WATCH
from netcore.link.invite import Invite, OnlineInvite
from netcore.link.link import Link
from netcore.link.lobby import Roster, wait_for_start
from netcore.link.refusals import Impostor, Refusal, Refused, Unreachable
from netcore.node.chat import ChatLine, Taunt
from netcore.table.charter import SignedCharter
from netcore.tasks import Tasks

HOST = 0  # its seat
RETRY = 2.0


async def watch(client: Client, invite: Invite, joining: Joining) -> "Lobby":
    joining.check(invite)
    if isinstance(invite, OnlineInvite):
        await client.go_online(client.relays(invite.relay), invite.words)
    return Lobby(client, start_calling(client, invite))


class Lobby:
    """A spectator who is no member: they wait for each of the host's games, and watch it."""

    def __init__(self, client: Client, caller: Caller) -> None:
        self._client, self._caller = client, caller
        self._shown: tuple[Link, Roster] | None = None
        self._lines = count(1)

    async def run(self) -> None:
        """Watch one game after another until cancelled, or raise a Problem."""
        client, watched = self._client, None
        while True:
            try:
                signed = await self._wait_for_start()
            except Refused as refused:
                if watched is None or refused.refusal is not Refusal.BUSY:
                    raise
                signed = None
            if signed is None or signed.charter.game_id == watched:
                client.feed.show(Waiting(Errand.REMATCH))
                await asyncio.sleep(RETRY)
                continue
            watched, following = signed.charter.game_id, Tasks()
            async with client.at_table(signed) as match:
                try:
                    following.spawn(_follow(client, self._caller, match))
                    await match.until_moved_on()
                finally:
                    await following.close()

    async def _wait_for_start(self) -> SignedCharter:
        link, client = await self._caller.call(TO_WATCH), self._client

        def show(roster: Roster) -> None:
            self._shown, link.on_quality = (link, roster), client.refresh
            client.refresh()

        try:
            return await wait_for_start(link, show, self._hear)
        finally:
            self._shown = None
            link.abort()

    def scene(self) -> RoomScene | None:
        if not self._shown:
            return None
        client, (link, roster) = self._client, self._shown
        players = players_in(roster.places, client.friends, client.tonight())
        host, *others = (replace(p, ready=True) for p in with_avatars(players, Avatars()))
        return RoomScene(
            rules_for(roster.terms.game),
            roster.terms,
            (replace(host, link=link.quality), *others),
            you=None,
            hosting=False,
            capacity=roster.capacity,
            starts_when_full=roster.starts_when_full,
            invites={},
            watchers=roster.watchers,
            chat=client.chat.lines,
            online=client.online_status,
            tonight=client.tonight(),
        )

    def _hear(self, text: str | Taunt, author: str | None) -> None:
        if self._shown:
            line = ChatLine(author or self._shown[1].places[HOST].member.name, text)
            self._client.chat.hear(b"host", next(self._lines), line, self._client.clock.now())
            self._client.refresh()


async def _follow(client: Client, caller: Caller, match: Match) -> None:
    """Keep a link to the host for as long as it plays this game."""
    with suppress(Problem):
        while True:
            with suppress(Unreachable, Refused):  # the caller stops after three wrong answers
                try:
                    link = await caller.call(TO_WATCH)
                except Impostor as impostor:
                    client.note(impostor.reason)
                    return
                try:
                    signed = await _start_at_once(link)
                    if signed.charter.game_id != match.charter.game_id:
                        return
                    await match.links.watch_through(HOST, link)
                finally:
                    link.abort()
            if match.is_settled:
                return
            await asyncio.sleep(RETRY)


async def _start_at_once(link: Link) -> SignedCharter:
    """Return the game in play. Raise Unreachable on a roster: the host has left the table."""
    return await wait_for_start(link, lambda _: link.abort(), lambda _said, _by: None)
