"""Coming to someone else's table to watch."""

import asyncio
from contextlib import suppress

from netcore.errors import Problem
from netcore.net.caller import Caller
from netcore.net.guest import GuestLobby
from netcore.net.invite import AnyInvite, OnlineInvite
from netcore.net.lobby import Start
from netcore.net.refusals import Refusal, Refused, Unreachable
from netcore.net.tasks import Tasks
from netcore.session.joining import HOST, REMATCH, RETRY, enter
from netcore.session.match import Match
from netcore.session.room import Room


async def watch(room: Room, invite: AnyInvite) -> None:
    if isinstance(invite, OnlineInvite):
        await room.go_online(room.relays(invite.relay), invite.words)
    caller = Caller(invite, room.online)
    room.show_calling(caller.place)
    watched = None
    while True:
        try:
            start = await _ask_to_watch(room, caller)
        except Refused as refused:
            if watched is None or refused.refusal is not Refusal.BUSY:
                raise
            start = None
        if start is None or start.signed.charter.game_id == watched:
            room.dialogue.show(REMATCH)
            await asyncio.sleep(RETRY)
            continue
        watched = start.signed.charter.game_id
        following = Tasks()
        async with room.watching(start.signed) as match:
            try:
                following.spawn(_follow(room, caller, match))
                await match.until_rematch()
            finally:
                await following.close()


async def _ask_to_watch(room: Room, caller: Caller) -> Start:
    lobby = await enter(room, caller, None)
    try:
        lobby.ask_to_watch()
        return await lobby.wait()
    finally:
        room.leave_lobby()
        lobby.link.abort()


async def _follow(room: Room, caller: Caller, match: Match) -> None:
    """Keep a link to the host for as long as it plays this game."""
    with suppress(Problem):
        while True:
            with suppress(Unreachable, Refused):  # the caller stops after three wrong answers
                link = await caller.call()
                try:
                    # A lobby here means that the host has gone on to the next game.
                    lobby = GuestLobby(link, None, room.chat, link.abort)
                    lobby.ask_to_watch()
                    if (await lobby.wait()).signed.charter.game_id != match.charter.game_id:
                        return
                    await match.watch_through(HOST, link)
                finally:
                    link.abort()
            if match.is_settled:
                return
            await asyncio.sleep(RETRY)
