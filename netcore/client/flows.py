"""The six ways in which an evening can begin. A front end gives one of them to a `Session`."""

from collections.abc import Awaitable, Callable

from netcore.address import Address
from netcore.client import hosting, joining, lobby, resuming, solo
from netcore.client.client import Client
from netcore.client.client import check_confinement as check_confinement
from netcore.client.hosting import Changes as Changes
from netcore.client.hosting import Hosting as Hosting
from netcore.client.joining import Joining as Joining
from netcore.client.lobby import Lobby
from netcore.client.me import DEFAULT_NAME as DEFAULT_NAME
from netcore.client.me import Me as Me
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import KeptSeat
from netcore.link.invite import Invite
from netcore.phrases import Phrase
from netcore.ports.store import Store
from netcore.room.limits import MAX_BOTS as MAX_BOTS
from netcore.room.plan import Format, Plan
from netcore.storage.seat import free_seating
from netcore.table.terms import Terms

# Takes a new client to the room or the lobby where it stays. Against bots it never returns.
Flow = Callable[[Client], Awaitable[RoomRunner | Lobby]]


def play(terms: Terms, bots: int, level: str) -> Flow:
    return lambda client: solo.play(client, terms, [level] * bots)


def host(terms: Terms, how: Hosting) -> Flow:
    return lambda client: hosting.host(client, terms, how)


def join(invite: Invite, how: Joining | None = None) -> Flow:
    return lambda client: joining.join(client, invite, how or Joining())


def watch(invite: Invite, how: Joining | None = None) -> Flow:
    return lambda client: lobby.watch(client, invite, how or Joining())


def reopen(
    name: str | None, how: Hosting, changes: Changes | None = None, *, renamed: bool = False
) -> Flow:
    """Open a saved room, by default the newest. Unless `renamed`, the player keeps their name."""
    return lambda client: hosting.reopen(client, name, how, changes or Changes(), renamed=renamed)


def resume(listen: Address | None = None, game_id: str | None = None) -> Flow:
    """Take a saved seat again, by default the one that `resumable` gives."""
    return lambda client: resuming.resume(client, listen, game_id)


# What a front end may want to know before it chooses one


def refuses(game: str, format_: Format | None, players: int) -> Phrase | None:
    """Return why so many cannot play a game or a series of it, or None if they can."""
    return Plan(Terms(game), format_).refuses(players)


def resumable(store: Store) -> KeptSeat | None:
    """Return the seat that `resume` would take, if there is one."""
    if not (seating := free_seating(store)):
        return None
    charter = seating.signed.charter
    others = [name for seat, name in enumerate(charter.names) if seat not in seating.keys]
    return KeptSeat(charter.terms, tuple(others))
