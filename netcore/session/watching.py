"""Coming to someone else's table to watch, which makes nobody a member."""

import asyncio
from contextlib import suppress

from netcore.errors import Problem
from netcore.net.caller import Caller
from netcore.net.guest import GuestLobby
from netcore.net.invite import AnyInvite, OnlineInvite
from netcore.net.lobby import Start
from netcore.net.refusals import Refusal, Refused, Unreachable
from netcore.net.tasks import Tasks
from netcore.session.match import Match
from netcore.session.venue import Venue
from netcore.session.visiting import HOST, REMATCH, RETRY, LobbyCompany


async def watch(venue: Venue, invite: AnyInvite) -> None:
    if isinstance(invite, OnlineInvite):
        await venue.go_online(venue.relays(invite.relay), invite.words)
    caller = Caller(invite, venue.online)
    venue.show_calling(caller.place)
    company, watched = LobbyCompany(venue), None
    while True:
        try:
            start = await _ask_to_watch(company, caller)
        except Refused as refused:
            if watched is None or refused.refusal is not Refusal.BUSY:
                raise
            start = None
        if start is None or start.signed.charter.game_id == watched:
            venue.dialogue.show(REMATCH)
            await asyncio.sleep(RETRY)
            continue
        watched = start.signed.charter.game_id
        following = Tasks()
        async with venue.watching(start.signed, rematch=True) as match:
            try:
                following.spawn(_follow(venue, caller, match))
                await match.until_moved_on()
            finally:
                await following.close()


async def _ask_to_watch(company: LobbyCompany, caller: Caller) -> Start:
    lobby = await company.enter(caller, None)
    try:
        lobby.ask_to_watch()
        return await lobby.wait()
    finally:
        company.lobby = None
        lobby.link.abort()


async def _follow(venue: Venue, caller: Caller, match: Match) -> None:
    """Keep a link to the host for as long as it plays this game."""
    with suppress(Problem):
        while True:
            with suppress(Unreachable, Refused):  # the caller stops after three wrong answers
                link = await caller.call()
                try:
                    # A lobby here means that the host has gone on to the next game.
                    lobby = GuestLobby(link, None, venue.chat, link.abort)
                    lobby.ask_to_watch()
                    if (await lobby.wait()).signed.charter.game_id != match.charter.game_id:
                        return
                    await match.watch_through(HOST, link)
                finally:
                    link.abort()
            if match.is_settled:
                return
            await asyncio.sleep(RETRY)
