"""The ways to reach another player, and the dialling that keeps a link to them up."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from netcore.errors import Problem
from netcore.link import relay
from netcore.link.handshakes import HANDSHAKE_TIMEOUT
from netcore.link.streams import BROKEN, Rank, Stream
from netcore.platform.tcp import TcpStream
from netcore.room.status import Contact
from netcore.tasks import contained

HEAD_START = 0.3  # of each dialer over the next
FIRST_RETRY = 0.2
SLOWEST_UPGRADE = 20.0  # looking for a better link while a worse one serves

Attempt = Callable[[], Awaitable[Stream]]  # may raise one of BROKEN


@dataclass(frozen=True, slots=True)
class Target:
    """Someone to keep a link to."""

    contact: Callable[[], Contact]
    relay_token: bytes
    calls_first: bool  # where both sides dial one meeting place, one of them has to
    rank: Callable[[], int]  # of our best link to them; 0 for none
    call: Callable[[Stream], Awaitable[object]]  # does our side of a handshake, and keeps the link
    answer: Callable[[Stream], Awaitable[None]]
    patience: float = 1  # times the slowest retry, for someone who may not come at all


class Dialer(Protocol):
    rank: Rank  # of its streams
    slowest_retry: float  # seconds

    def attempts(self, target: Target) -> Iterable[Attempt]:
        """They are all made at once."""

    def speaks_first(self, target: Target) -> bool: ...


class Direct:
    """Every address that the player is known by."""

    rank = Rank.DIRECT
    slowest_retry = 2.0

    def attempts(self, target: Target) -> Iterable[Attempt]:
        return [partial(TcpStream.connect, address) for address in target.contact().addresses]

    def speaks_first(self, target: Target) -> bool:
        return True


class ByKey:
    """The player's online key, wherever they are now."""

    rank = Rank.ONLINE
    slowest_retry = 1.0

    def __init__(self, dial: Callable[[bytes], Awaitable[Stream]]) -> None:
        self._dial = dial

    def attempts(self, target: Target) -> Iterable[Attempt]:
        key = target.contact().online_key
        return [partial(self._dial, key)] if key else []

    def speaks_first(self, target: Target) -> bool:
        return True


class Transit:
    """Both sides wait at a transit relay."""

    rank = Rank.RELAYED
    slowest_retry = 1.0

    def attempts(self, target: Target) -> Iterable[Attempt]:
        place, side = target.contact().relay, relay.CALLER if target.calls_first else relay.ANSWERER
        return [partial(relay.dial, place, target.relay_token, side)] if place else []

    def speaks_first(self, target: Target) -> bool:
        return target.calls_first


def dialers_for(by_key: ByKey | None, transit: bool) -> list[Dialer]:
    """The best first."""
    return [Direct(), *filter(None, [by_key]), *([Transit()] if transit else [])]


async def keep_dialling(target: Target, dialers: Sequence[Dialer], lost: asyncio.Event) -> None:
    """By each dialer that could better our link. `lost` is set whenever any link goes."""
    async with asyncio.TaskGroup() as group:
        for place, dialer in enumerate(dialers):
            group.create_task(_keep_dialling(target, dialer, place * HEAD_START, lost))


async def _keep_dialling(target: Target, dialer: Dialer, delay: float, lost: asyncio.Event) -> None:
    await asyncio.sleep(delay)
    pause = FIRST_RETRY
    while True:
        if target.rank() < dialer.rank:
            await asyncio.gather(*(_attempt(target, dialer, a) for a in dialer.attempts(target)))
        while target.rank() >= dialer.rank:
            pause = FIRST_RETRY + delay
            lost.clear()
            await lost.wait()
        await asyncio.sleep(pause)  # also after a link, or a peer could make us dial flat out
        slowest = SLOWEST_UPGRADE if target.rank() else dialer.slowest_retry * target.patience
        pause = min(2 * pause, slowest)


async def _attempt(target: Target, dialer: Dialer, attempt: Attempt) -> None:
    with contained(), suppress(*BROKEN):
        stream = await attempt()
        if target.rank() >= dialer.rank:  # another attempt was quicker
            stream.abort()
        elif dialer.speaks_first(target):
            await call(stream, target.call)
        else:
            await target.answer(stream)


async def call(stream: Stream, shake_hands: Callable[[Stream], Awaitable[object]]) -> None:
    """The stream is closed unless the handshake succeeds."""
    linked = False
    try:
        with suppress(Problem, *BROKEN):  # refused: they are not ready for us yet
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                await shake_hands(stream)
            linked = True
    finally:
        if not linked:
            stream.abort()
