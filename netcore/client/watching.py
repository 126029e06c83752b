"""Coming to someone else's table to watch, which makes nobody a member."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count

from netcore.client.client import Client, Company
from netcore.client.match import Match
from netcore.client.scenes import RoomScene, Scene, Waiting
from netcore.client.table_scene import rules_for
from netcore.errors import Problem
from netcore.link.caller import Caller
from netcore.link.invite import Invite, OnlineInvite
from netcore.link.link import Link
from netcore.link.lobby import Roster, wait_for_start
from netcore.link.refusals import Impostor, Refusal, Refused, Unreachable
from netcore.node.chat import ChatLine
from netcore.table.charter import SignedCharter
from netcore.tasks import Tasks

HOST = 0  # its seat
RETRY = 2.0


class Lobby(Company):
    """What a spectator sees between the host's games."""

    def __init__(self, venue: Client) -> None:
        super().__init__()
        self._venue = venue
        self._shown: tuple[Link, Roster] | None = None
        self._lines = count(1)

    async def wait(self, caller: Caller) -> SignedCharter:
        """Until the host sits down. Raises Problem."""
        link, venue = await caller.call(), self._venue

        def show(roster: Roster) -> None:
            self._shown, link.on_quality = (link, roster), venue.show
            venue.show()

        try:
            return await wait_for_start(link, show, self._hear)
        finally:
            self._shown = None
            link.abort()

    def scene(self) -> Scene | None:
        if not self._shown:
            return None
        venue, (link, roster) = self._venue, self._shown
        host, *others = (replace(p, ready=True) for p in venue.introduce(roster.places))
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
            chat=venue.chat.lines,
            online=venue.status,
            tonight=self.tonight(),
        )

    def _hear(self, text: str) -> None:
        if self._shown:
            line = ChatLine(self._shown[1].places[HOST].member.name, text)
            self._venue.chat.hear(b"host", next(self._lines), line, time.monotonic())
            self._venue.show()


async def watch(venue: Client, invite: Invite) -> None:
    if isinstance(invite, OnlineInvite):
        await venue.go_online(venue.relays(invite.relay), invite.words)
    caller = Caller(invite, venue.online)
    venue.show_calling(caller.place)
    lobby = venue.company = Lobby(venue)
    watched = None
    while True:
        try:
            signed = await lobby.wait(caller)
        except Refused as refused:
            if watched is None or refused.refusal is not Refusal.BUSY:
                raise
            signed = None
        if signed is None or signed.charter.game_id == watched:
            venue.dialogue.show(Waiting("Waiting for the host to start the rematch..."))
            await asyncio.sleep(RETRY)
            continue
        watched = signed.charter.game_id
        following = Tasks()
        async with venue.watching(signed, rematch=True) as match:
            try:
                following.spawn(_follow(venue, caller, match))
                await match.until_moved_on()
            finally:
                await following.close()


async def _follow(venue: Client, caller: Caller, match: Match) -> None:
    """Keep a link to the host for as long as it plays this game."""
    with suppress(Problem):
        while True:
            with suppress(Unreachable, Refused):  # the caller stops after three wrong answers
                try:
                    link = await caller.call()
                except Impostor as impostor:
                    venue.chat.note(str(impostor))
                    venue.show()
                    return
                try:
                    signed = await _start_at_once(link)
                    if signed.charter.game_id != match.charter.game_id:
                        return
                    await match.watch_through(HOST, link)
                finally:
                    link.abort()
            if match.is_settled:
                return
            await asyncio.sleep(RETRY)


async def _start_at_once(link: Link) -> SignedCharter:
    """Raises Unreachable on a roster, which means that the host has got up from the table."""
    return await wait_for_start(link, lambda _: link.abort(), lambda _: None)
