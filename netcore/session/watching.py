"""Coming to someone else's table to watch."""

import asyncio
from contextlib import suppress

from netcore.errors import Problem
from netcore.net.guest import Caller, GuestLobby, Unreachable
from netcore.net.invite import Invite
from netcore.net.lobby import Start
from netcore.net.refusals import Refusal, Refused
from netcore.net.tasks import Tasks
from netcore.record.seat import Seating
from netcore.session.joining import HOST, REMATCH, RETRY, enter
from netcore.session.room import Stage
from netcore.session.runner import Runner
from netcore.session.scenes import Waiting


async def watch(stage: Stage, invite: Invite) -> None:
    caller = Caller(invite)
    stage.show(Waiting(f"Calling {invite.address}..."))
    watched = None
    while True:
        try:
            start = await _ask_to_watch(stage, caller)
        except Refused as refused:
            if watched is None or refused.refusal is not Refusal.BUSY:
                raise
            start = None
        if start is None or start.signed.charter.game_id == watched:
            stage.show(REMATCH)
            await asyncio.sleep(RETRY)
            continue
        watched = start.signed.charter.game_id
        following = Tasks()
        async with stage.watching(Seating(start.signed)) as runner:
            try:
                following.spawn(_follow(stage, caller, runner, watched))
                await stage.until_rematch(runner)
            finally:
                await following.close()


async def _ask_to_watch(stage: Stage, caller: Caller) -> Start:
    lobby = await enter(stage, caller, None)
    try:
        lobby.ask_to_watch()
        return await lobby.wait()
    finally:
        stage.lobby = None
        lobby.link.abort()


async def _follow(stage: Stage, caller: Caller, runner: Runner, game_id: bytes) -> None:
    """Keep a link to the host for as long as it plays this game."""
    with suppress(Problem):
        while True:
            with suppress(Unreachable, Refused):  # the caller stops after three wrong answers
                link = await caller.call()
                try:
                    # A lobby here means that the host has gone on to the next game.
                    lobby = GuestLobby(link, None, stage.chat, link.abort)
                    lobby.ask_to_watch()
                    if (await lobby.wait()).signed.charter.game_id != game_id:
                        return
                    await runner.mesh.serve(HOST, link)
                finally:
                    link.abort()
            if runner.settled.is_set():
                return
            await asyncio.sleep(RETRY)
