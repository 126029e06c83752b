"""Coming to someone else's table, to play or to watch."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace

from netcore.address import Address
from netcore.errors import Problem
from netcore.net.guest import Caller, GuestLobby, Unreachable
from netcore.net.interfaces import EVERYWHERE
from netcore.net.invite import Invite
from netcore.net.lobby import Start
from netcore.net.refusals import Refusal, Refused
from netcore.net.routes import Routes
from netcore.net.tasks import Tasks
from netcore.node.runner import Runner
from netcore.node.scenes import Waiting
from netcore.node.stage import Stage
from netcore.record.seat import SeatFile, Seating
from netcore.table.charter import SeatKeys

HOST = 0  # its seat
RETRY = 2.0
_REMATCH = Waiting("Waiting for the host to start the rematch...")


async def join(stage: Stage, invite: Invite, listen: Address | None) -> None:
    routes = await _open_routes(stage, invite, listen)
    caller = Caller(invite)
    stage.show(Waiting(f"Calling {invite.address}..."))
    keys, start = await _take_seat(stage, caller, routes)
    while True:
        places = start.signed.charter.places
        ours = next(s for s, p in enumerate(places) if p.member.seat_key == keys.signer.public)
        game_routes = _with_introductions(routes, start, ours)
        seat = SeatFile.create(
            stage.me.home, Seating(start.signed, {ours: keys}), game_routes.wire()
        )
        async with stage.playing(seat, game_routes) as runner:
            await stage.until_rematch(runner)
            stage.show(_REMATCH)
        keys, start = await _take_seat_again(stage, caller, routes)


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
            stage.show(_REMATCH)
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


async def _open_routes(stage: Stage, invite: Invite, listen: Address | None) -> Routes:
    place = invite.address
    if listen is None and not (invite.public and place.is_loopback):
        listen = Address("127.0.0.1" if place.is_loopback or stage.me.ssh_pass else EVERYWHERE, 0)
    if listen:
        await stage.gate.listen(listen)
    routes = Routes(listen is None or listen.is_loopback, stage.gate.address)
    return replace(routes, relay=place) if invite.public else replace(routes, book={HOST: (place,)})


def _with_introductions(routes: Routes, start: Start, ours: int) -> Routes:
    for seat, addresses in start.book.items():
        if seat != ours:
            routes = routes.learn(seat, addresses)
    if start.relay and not routes.relay and start.relay.is_loopback == routes.confined:
        return replace(routes, relay=start.relay)
    return routes


async def _take_seat(stage: Stage, caller: Caller, routes: Routes) -> tuple[SeatKeys, Start]:
    keys = SeatKeys.draw(secrets.SystemRandom())
    member = keys.member(stage.name, stage.identity)
    lobby = await _enter(stage, caller, keys)
    try:
        lobby.ask_for_seat(member, routes.own_addresses(), stage.me.ssh_pass)
        return keys, await lobby.wait()
    finally:
        stage.lobby = None
        lobby.link.abort()


async def _take_seat_again(stage: Stage, caller: Caller, routes: Routes) -> tuple[SeatKeys, Start]:
    while True:
        try:
            return await _take_seat(stage, caller, routes)
        except Unreachable as error:
            raise Problem(
                "The host has gone, so there is no rematch; host one yourself."
            ) from error
        except Refused as refused:
            if refused.refusal not in (Refusal.STARTED, Refusal.BUSY):
                raise
        await asyncio.sleep(RETRY)


async def _enter(stage: Stage, caller: Caller, keys: SeatKeys | None) -> GuestLobby:
    def changed() -> None:
        stage.lobby = lobby
        stage.show_lobby()

    lobby = GuestLobby(await caller.call(), keys, stage.chat, changed)
    return lobby


async def _ask_to_watch(stage: Stage, caller: Caller) -> Start:
    lobby = await _enter(stage, caller, None)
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
