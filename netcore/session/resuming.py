"""Playing against bots, and taking a saved seat again."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.codec import decode, encode
from netcore.errors import Problem
from netcore.net.guest import Caller
from netcore.net.host import HostLobby, welcome_late
from netcore.net.interfaces import EVERYWHERE
from netcore.net.invite import Invite
from netcore.net.routes import Routes
from netcore.record.seat import SeatFile
from netcore.session.joining import reclaim
from netcore.session.room import Stage
from netcore.table.charter import SeatKeys
from netcore.table.terms import Terms


def check_seats(terms: Terms, seats: int) -> None:
    if refusal := GAMES[terms.game].refuses(seats):
        raise Problem(f"{refusal}; change the number.")


def open_lobby(
    stage: Stage,
    terms: Terms,
    levels: Sequence[str],
    start_at: int | None,
    keys: SeatKeys | None = None,
) -> HostLobby:
    rules = GAMES[terms.game]
    defaults = {name: values[0] for name, values in rules.option_values.items()}
    terms = Terms.read(
        decode(encode(replace(terms, options=defaults | dict(terms.options)).wire()))
    )
    keys = keys or SeatKeys.draw(secrets.SystemRandom())
    lobby = HostLobby(
        rules, terms, stage.name, stage.identity, keys, stage.chat, stage.show_lobby, start_at
    )
    for level in levels:
        lobby.add_bot(level)
    return lobby


async def play(stage: Stage, terms: Terms, levels: Sequence[str]) -> None:
    check_seats(terms, 1 + len(levels))
    while True:
        seating = await open_lobby(stage, terms, levels, start_at=1 + len(levels)).seating()
        async with stage.playing(SeatFile.create(stage.me.home, seating, None), None) as runner:
            await stage.until_rematch(runner)


async def resume(stage: Stage, listen: Address | None) -> None:
    seat = SeatFile.take_newest(stage.me.home)
    if seat is None:
        raise Problem("There is no saved game to resume; start one with `monsterboo play`.")
    seating, saved = seat.journal.seating, seat.journal.routes
    if saved is None:
        stage.name = seating.signed.charter.places[0].member.name  # for a rematch
        async with stage.playing(seat, None) as runner:
            await stage.until_rematch(runner)
        return await play(stage, seating.signed.charter.terms, list(seating.levels.values()))

    try:
        routes = await _listen_again(stage, Routes.read(saved), listen)
    except BaseException:
        seat.close()
        raise
    if not seating.started:
        routes = await _catch_the_start(stage, seat, routes)
    async with stage.playing(seat, routes, rematch=False) as runner:
        runner.rerouted(routes)
        if routes.door:
            stage.gate.door = routes.door
            stage.gate.on_guest = partial(welcome_late, signed=seating.signed, mesh=runner.mesh)
            if routes.relay:
                stage.gate.wait_at(routes.relay, routes.door)
        return await stage.until_rematch(runner)


async def _catch_the_start(stage: Stage, seat: SeatFile, routes: Routes) -> Routes:
    if not await reclaim(stage, seat, Caller(Invite.parse(seat.journal.invite)), routes):
        raise Problem("The game that you signed for did not start with you; join a table again.")
    assert seat.journal.routes is not None
    return Routes.read(seat.journal.routes)


async def _listen_again(stage: Stage, routes: Routes, chosen: Address | None) -> Routes:
    """Where the others last knew us, if that is still to be had. Failing that, we dial them."""
    if chosen:
        await stage.gate.listen(chosen)
        return replace(routes, listen=stage.gate.address, confined=chosen.is_loopback)
    if old := routes.listen:
        hosts = [old.host] if routes.confined else [old.host, EVERYWHERE]
        for address in (Address(host, port) for host in hosts for port in (old.port, 0)):
            with suppress(Problem):
                await stage.gate.listen(address)
                break
    return replace(routes, listen=stage.gate.address)
